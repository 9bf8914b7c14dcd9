"""seengpu.numpy. Each expression runs with it and with NumPy, which is the oracle."""

import pickle

import numpy
import pytest
from support import assert_same, run_python

import seengpu as sg
import seengpu.numpy as np

# Sums and products of these are exact, so the order of operations does not show.
VALUES = {
    "a": numpy.array([[0.5, 2.0, -0.25], [4.0, 0.0, 0.75]], "float32"),
    "k": numpy.array([3, 0, 2, 2, 5, 4], "int32"),
    "u": numpy.array([200, 100, 7], "uint8"),
}

EXPRESSIONS = """
np.array([[1, 2], [3, 4]]); np.array(1.5); np.array(k, dtype=np.float32); np.asarray([True])
np.array([k.sum(), k[0]]); np.array([a, a]); np.array([[k[0], 1.5]], "f4"); np.asarray(k.sum())
np.zeros((2, 3)); np.ones(3, np.int8); np.full((2, 2), 7); np.full(3, a.max()); np.zeros(k[0])
np.full((2, 3), a[0], int); np.zeros_like(a); np.ones_like(k, dtype=bool); np.full_like(k, 2.5)
np.empty((2, 0), "u2"); np.empty_like(a[:0]); np.eye(3); np.eye(2, 4, 1, np.int32); np.identity(2)
np.arange(5); np.arange(1, 2, 0.25); np.arange(int(k.max())); np.linspace(0, 1, 5, dtype="f4")
np.linspace(k.min(), k.max(), 4, False); np.copy(a); a.copy(); np.astype(a, np.int16)
a.astype(int); a.astype(np.float32, copy=False); k.sum().astype("f4")

a + k[:3]; k * k.sum(); k * k[0]; u + u[0]; u * u.sum(); a / a.max(); 2 ** k; -a; k // 2; k % 3
a * np.float64(2); np.float32(2) * k; k.sum() + 1; k.mean() * a; a.sum() > 1; ~(k > 2); k << 1
np.add(a, 1); np.subtract(1, k); np.multiply(k, 0.5); np.divide(k, 2); np.true_divide(1, 4)
np.floor_divide(k, 2); np.mod(-k, 3); np.remainder(a, 2); np.power(k, 2); np.pow(a, 2)
np.negative(k); np.positive(a); np.square(k); np.bitwise_and(k, 1); np.bitwise_or(k, 1)
np.bitwise_xor(k, 1); np.invert(u); np.left_shift(k, 2); np.right_shift(-k, 1); np.fmod(-k, 3)
np.equal(k, 2); np.not_equal(k, 2); np.less(k, 2); np.less_equal(k, 2); np.greater(k, 2)
np.greater_equal(k, 2); np.logical_and(a, k[:3]); np.logical_or(a, 0); np.logical_xor(k, 1)
np.logical_not(a); np.abs(a); np.absolute(-k); np.sign(a); np.sqrt(k); np.floor(a); np.ceil(a)
np.trunc(a); np.round(a); np.round(a / 3, 2); (k * 17).round(-1); k.round(2); np.isnan(a)
np.isinf(a + np.inf); np.isfinite(a * np.nan); np.minimum(a, 1); np.maximum(k, k[2])
np.where(a > 0, a, -1); np.clip(k, 1, 3); np.clip(a, max=1); a.clip(0); k.clip(max=k[0])

k[1]; a[1, 2]; a[-1]; a[:, ::-2]; a[..., np.newaxis]; a[0, 1, ...]; k[k > 2]; k[[4, 0]]
k[k.argmax()]; a[k[1]]; k[k[1] : k[0]]; k[np.argsort(k)]; a[k[:2] // 2, 1]; k.sum()[None]
a.T; a.reshape(3, 2); np.reshape(k, (2, -1)); np.transpose(a); a.transpose(1, 0); a.T.ravel()
np.ravel(a); a.flatten(); np.expand_dims(a, 1); np.expand_dims(k, -1); np.squeeze(a[:1, None])
a[:1, None].squeeze(1); np.swapaxes(a[None], 0, 2); a.swapaxes(-1, 0); np.flip(a); np.flip(a, 1)
np.broadcast_to(k, (2, 6)); np.tile(k, 2); np.tile(a, (2, 1, 2)); np.tile(a, 1); np.tile(a, (0, 2))
np.take(k, [1, 4]); a.take(2, axis=1); np.take(k, 4); np.nonzero(a)[1]; k.nonzero()[0]
np.concatenate([k, u]); np.concatenate((a, a), axis=None); np.stack([a, a], -1); np.roll(a, 1, 1)
np.roll(k, k[2]); np.pad(k, (1, 2), "edge"); np.pad(a, 1, constant_values=a.max())

a.sum(); k.sum(); u.sum(); np.sum(a, 0); np.sum([1, 2]); a.sum(axis=(0, 1), keepdims=True)
u.sum(dtype=np.uint8); k.sum(0, "f4"); (k > 2).sum(); k[k > 2].sum(); k[k > 2].sum(dtype=float)
np.prod(u); u.prod(dtype="u2"); np.min(a); a.max(1); np.amin(k); np.amax(a, 0); k.sum(0)
np.mean(a[:, :2]); k[:4].mean(); a.mean(0, np.float64); k[:4].var(); np.var(a, 0, ddof=1)
a.std(0); np.any(a); a.all(1); np.argmin(a); a.argmax(1, keepdims=True); np.count_nonzero(a, 0)
np.cumsum(a); u.cumsum(dtype=np.uint8); a.cumsum(1); np.diff(k); np.diff(k, 2); np.diff(a, axis=0)
np.diff(k > 2); np.diff(u, 5); np.sort(a); np.sort(a, None); k.argsort(kind="stable")
np.bincount(k); np.bincount(k, k, 8); np.histogram(k, 5)[0]; np.histogram(k, 2, (k[1], k[0]))[1]
k @ k; np.dot(k, k); a.dot(a.T); np.matmul(a.T, a); np.outer(k, a)
"""

WRITES = """
k[1] += 5; k[k > 2] = k.sum(); a[0] = a[1, 0]; k[1:] = k[:-1].copy(); a *= a.max(); k.fill(7)
k[0], k[1] = k[1], k[0]; a[a.argmax() // 3][1] = 9; np.put(k, [0, 2], 9); k.sort(); a.sort(0)
np.add(a, 1, out=a); np.sqrt(k[:3], out=a[0]); np.sum(a, 0, out=a[1]); np.clip(k, 1, 3, k)
np.ravel(a)[0] = 8; np.flip(k)[0] = 8; a.flatten()[0] = 8; np.array(k)[0] = 8; np.asarray(k)[0] = 8
np.tile(k, 1)[0] = 8; k.astype(k.dtype)[0] = 8; v = k[2, ...] ;v += 1; s = k[2] ;s += 1
"""


def cases(text):
    return [case for line in text.splitlines() if line for case in line.split("; ")]


def names_for(module):
    return {"np": module} | {name: module.array(values) for name, values in VALUES.items()}


@pytest.mark.parametrize("expression", cases(EXPRESSIONS))
def test_a_result_is_numpys(expression):
    ours, numpys = (eval(expression, names_for(module)) for module in (np, numpy))
    assert type(ours) is np.ndarray
    assert (ours.shape, ours.dtype) == (numpys.shape, numpys.dtype)
    assert numpy.array_equal(numpy.asarray(ours), numpys)
    assert ours._is_scalar == isinstance(numpys, numpy.generic)


@pytest.mark.parametrize("statement", cases(WRITES))
def test_a_write_is_numpys(statement):
    ours, numpys = names_for(np), names_for(numpy)
    for names in (ours, numpys):
        exec(statement, names)
    for name in VALUES:
        assert_same(ours[name], numpys[name])


@pytest.mark.once
def test_maths_functions_are_those_of_their_names():
    x = numpy.array([0.25, 0.5])
    inverses = [
        f"{a}{f}{h}" for a in ("a", "arc") for f in ("sin", "cos", "tan") for h in ("", "h")
    ]
    others = ["sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "exp2", "expm1"]
    for name in [*inverses, *others, "log", "log2", "log10", "log1p", "atan2", "arctan2"]:
        operands = [x + 1] if name.endswith("cosh") else [x, 1 - x] if "tan2" in name else [x]
        expected = getattr(numpy, name)(*operands)
        assert getattr(np, name)(*operands).tolist() == pytest.approx(expected, rel=1e-14), name


@pytest.mark.once
@pytest.mark.parametrize(
    "expression",
    cases("""
float(a.sum()); int(k.sum()); bool(k.min()); k.max().item(); f'{a.mean():.2f}'; str(a[0, 0]); str(k)
round(a.sum() / 3); [10, 20, 30][k[2]]; list(range(k[0])); {k[2]: 1}[2]; [v.dtype for v in k]
np.shape(a); np.ndim(a); np.size(a); len(a); a.itemsize; a.nbytes; k.dtype == np.int32
[row.tolist() for row in a]; [int(v) for v in reversed(k)]; (np.pi, np.e, np.inf); 5 in k
np.add(a, 1, out=a) is a; np.asarray(a) is a
"""),
)
def test_a_host_value_is_numpys(expression):
    assert eval(expression, names_for(np)) == eval(expression, names_for(numpy))


@pytest.mark.once
@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("k[6]", IndexError),
        ("k[a.sum()]", IndexError),
        ("k[::0]", ValueError),
        ("k[1.5:]", TypeError),
        ("hash(k)", TypeError),
        ("range(a.sum())", TypeError),
        ("len(k.sum())", TypeError),
        ("a.sum(2)", IndexError),
        ("np.squeeze(a, 0)", ValueError),
        ("np.broadcast_to(a, 3)", ValueError),
        ("np.diff(k, -1)", ValueError),
        ("np.eye(-1)", ValueError),
        ("np.array([k, u])", ValueError),
        ("np.asarray(k, float, copy=False)", ValueError),
        ("np.add(a, 1, out=k.reshape(2, 3))", TypeError),
        ("np.add(k[0], 1, out=k[0])", TypeError),
        ("np.sort(k, kind='fastest')", ValueError),
        ("np.clip(k, 1, 2, min=1)", ValueError),
    ],
)
def test_an_error_is_of_numpys_kind(statement, error):
    for module in (numpy, np):
        with pytest.raises(error):
            exec(statement, names_for(module))


def test_a_scalar_is_a_value():
    x = np.arange(3.0)
    first = total = x[1]
    x[1] = 7
    total += x.sum()
    assert (float(first), float(total)) == (1, 10)
    cell = same = np.zeros(())
    cell += total
    assert float(same) == 10


def test_the_two_classes_share_storage():
    plain = sg.upload([1, 2, 3])
    x = np.asarray(plain)
    x[0] = 5
    sg.compile("@compute fun add(x: Buffer<Int>, k: Int) { x[2] += k }").add.launch(1, x, x.sum())
    assert plain.tolist() == [5, 2, 13]
    assert (type(plain.sum()), type(plain + 1), type(plain[1:])) == (int, sg.Array, sg.Array)
    for mixed in (plain + x, x.sum() * plain, sg.sqrt(x), sg.stack([plain, x]), x.map(sg.Square)):
        assert type(mixed) is np.ndarray


def test_numpys_functions_call_ours():
    k = np.array(VALUES["k"])
    for function in (numpy.sum, numpy.diff, numpy.flip, numpy.sqrt):
        assert type(function(k)) is np.ndarray
        assert_same(function(k), numpy.asarray(function(VALUES["k"])))
    assert numpy.median(k) == numpy.median(VALUES["k"])
    assert k.__array_namespace__() is np


def test_scalars_work_in_a_graph():
    x, least = np.array([4.0, 1.0, 3.0]), np.zeros(())

    def step():
        least[...] = x[x.argmin()]
        x[...] = x + x.sum()

    sg.graph(step).run(2)
    assert (x.tolist(), float(least)) == ([44, 41, 43], 9)


@pytest.mark.once
def test_pickles_keep_the_class_and_what_is_a_scalar():
    x, total, function = pickle.loads(pickle.dumps([np.arange(3), np.sum([1, 2]), np.flip]))
    assert (type(x), x.tolist(), hash(total), function) == (np.ndarray, [0, 1, 2], 3, np.flip)


@pytest.mark.once
def test_a_handle_that_is_closed_during_a_call_outlives_it():
    x = np.arange(3)

    class Closes:
        def __array__(self, dtype=None, copy=None):
            x.close()
            return numpy.ones(3)

    assert (x + Closes()).tolist() == [1, 2, 3]
    for name in ("shape", "ndim", "size", "dtype"):
        with pytest.raises(ValueError, match="closed"):
            getattr(x, name)


@pytest.mark.once
def test_a_shape_is_read_while_a_kernel_has_the_array():
    """The kernel ends only after the main thread has its answers."""
    script = '''
import threading, numpy, seengpu as sg, seengpu.numpy as np
flags, x = numpy.zeros(2, "int32"), np.zeros((2, 3), "int32")
wait = sg.compile("""@compute fun wait(flags: Buffer<Int>, x: Buffer<Int>) {
    x[0] = atomic_add(flags[0], 1)
    while atomic_add(flags[1], 0) == 0 {}
}""").wait
threading.Thread(target=wait.launch, args=(1, flags, x)).start()
while not flags[0]:
    pass
print(x.shape, x.ndim, x.size, len(x), x.dtype)
flags[1] = 1'''
    assert run_python(script, SEENGPU_BACKEND="cpu") == "(2, 3) 2 6 2 int32"
