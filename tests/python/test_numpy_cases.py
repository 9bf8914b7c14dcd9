"""Long arrays, which take other paths than short ones, and habits that once went wrong."""

import collections
import errno
import math

import numpy
import pytest
from support import assert_same, run_python

import seengpu as sg
import seengpu.numpy as np

LONG = 600_001


def long_values(kind):
    rng = numpy.random.default_rng(0)
    return {
        "normal": lambda: rng.normal(size=LONG).astype("f4"),
        "few values": lambda: rng.integers(0, 3, LONG, "i4"),
        "periodic": lambda: (numpy.arange(LONG) % 9).astype("f4"),
        "with NaN": lambda: numpy.where(rng.random(LONG) < 0.6, numpy.nan, rng.random(LONG)),
    }[kind]()


@pytest.mark.parametrize("kind", ["normal", "few values", "periodic", "with NaN"])
def test_selection_in_a_long_line_is_exact(kind):
    values = long_values(kind)
    x, in_order = np.asarray(values), numpy.sort(values)
    assert_same(np.median(x), numpy.median(values))
    assert_same(
        np.quantile(x, 0.999, method="lower"), numpy.quantile(values, 0.999, method="lower")
    )
    for rank in 3, LONG // 3, LONG - 10:
        for parted in np.partition(x, rank), x[np.argpartition(x, rank)]:
            before, at, after = numpy.split(numpy.asarray(parted), [rank, rank + 1])
            assert_same(numpy.concatenate([numpy.sort(before), at, numpy.sort(after)]), in_order)


@pytest.mark.parametrize(
    "expression",
    [
        "np.unique(k, return_index=True, return_inverse=True, return_counts=True)",
        "np.unique((k - 99).astype('i1'), return_inverse=True, return_counts=True)",
        "np.unique(k - 2**40), np.unique((k * 9).astype('u2')), np.unique(k.astype('u8') + 2**63)",
        "np.searchsorted(np.sort(k), k), np.isin(k, k[:99])",
        "np.maximum.accumulate(k), np.bitwise_xor.reduce(k), np.add.reduceat(k, np.sort(k[:99]))",
        "np.repeat(k, k % 3), np.convolve(k, k[:40])",
        "np.sort(k.reshape(-1, 50)), np.sort(k.reshape(-1, 1000)), np.sort(k.reshape(-1, 4000))",
        "[np.argsort(k.reshape(-1, width) % 7, kind='stable') for width in (5, 50, 1000)]",
    ],
)
def test_a_long_array_gives_numpys_integers(expression):
    k = numpy.random.default_rng(0).integers(0, 9000, 20_000)
    expected = eval(expression, {"np": numpy, "k": k})
    for pair in zip(eval(expression, {"np": np, "k": np.asarray(k)}), expected, strict=True):
        assert_same(*pair)


@pytest.mark.parametrize("width", [2, 7, 48, 49, 100, 512, 513, 2049, 4096])
def test_many_rows_are_sorted_stably(width):
    choices = numpy.array([0.0, -0.0, numpy.nan, 1, -1, numpy.inf, 2.5], "f4")
    rows = numpy.random.default_rng(0).choice(choices, (70, width))
    assert_same(np.sort(np.asarray(rows)), numpy.sort(rows, kind="stable"))
    assert_same(np.argsort(np.asarray(rows)), numpy.argsort(rows, kind="stable"))


def test_a_new_array_is_never_a_view_of_an_argument():
    x = np.ones(1)
    for result in np.tile(x, 1), np.diff(x, 0), np.einsum("i->i", x), np.cumprod(x), np.block(x):
        result[0] = 5
    assert x.tolist() == [1]


def test_an_ndarray_refuses_what_numpy_does():
    small = np.ones(2, "u1")
    with pytest.raises(TypeError, match="int16"):
        small += np.ones(2, "i2")
    with pytest.raises(ValueError, match="negative power"):
        10 ** np.arange(-2, 1)
    assert small.tolist() == [1, 1]


@pytest.mark.parametrize("make", [sg.upload, np.asarray])
def test_habits_from_numpy(make):
    class Unit:
        def __radd__(self, other):
            return "reflected"

    x = make([[1.0, 2.0], [3.0, 4.0]])
    assert (x + Unit(), x == object(), 4 in x, 5 in x) == ("reflected", False, True, False)
    assert x[True].shape == (1, 2, 2)
    assert [each.tolist() for each in divmod(x[1], 3)] == [[1, 1], [0, 1]]
    assert sg.upload([x[0], x[1]]).tolist() == x.tolist()
    assert numpy.vstack(collections.namedtuple("Pair", "a b")(x, x)).shape == (4, 2)
    column = numpy.ravel(x[:, 0])
    column *= 10
    numpy.copyto(src=x[0], dst=x[1])
    assert x.tolist() == [[1, 2], [1, 2]]
    total = make(numpy.zeros(()))
    numpy.dot(x[0], x[1], out=total)
    assert total.item() == 5


def test_bounds_that_lie_outside_a_type():
    assert sg.arange(0.5, 3, math.inf).tolist() == [0.5]
    assert sg.clip(sg.upload([1, 200], "uint8"), 0, 300).tolist() == [1, 200]
    assert sg.arange(1, 26).reduce(lambda a, b: a * b, 1.0) == pytest.approx(math.factorial(25))


@pytest.mark.once
@pytest.mark.posix
def test_a_save_that_fails_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.png"
    path.write_bytes(b"old")
    script = f"""
import resource, signal, seengpu as sg
picture = sg.image(sg.random((300, 300), seed=1))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
try:
    picture.save({str(path)!r})
except OSError as error:
    print(error.errno)
"""
    assert run_python(script, SEENGPU_BACKEND="cpu") == str(errno.EFBIG)
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("a.png", b"old")]
