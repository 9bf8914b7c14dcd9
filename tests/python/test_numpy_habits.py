"""NumPy's functions on our arrays, the buffer protocol, and DLPack."""

import gc
import io
import weakref

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

A = np.array([[0.5, 2.0, 0.25], [4.0, 0.0, 0.75]], "float32")
K = np.array([3, 0, 2, 2, 5], "int32")

# Each is exact in these values, so NumPy's own result is the oracle.
OUR_WORK = [
    "np.sqrt(a)",
    "np.absolute(-a)",
    "np.maximum(a, 1)",
    "np.add(A, a)",
    "A + a",
    "A[0] * a",
    "A < a",
    "np.float32(2) / (a + 1)",
    "np.float64(2) * a",
    "A.T @ a",
    "K << k",
    "np.logical_and(a, A - 2)",
    "np.logical_not(k)",
    "np.isnan(a)",
    "np.sum(a, axis=0)",
    "np.mean(a, 0, keepdims=True)",
    "np.amax(a, axis=1, out=None)",
    "np.argmin(a, axis=1)",
    "np.cumsum(k, dtype=None)",
    "np.count_nonzero(a, axis=1)",
    "np.where(a > 1, a, A * 2)",
    "np.clip(k, 1, 3)",
    "np.round(a)",
    "np.sort(k)",
    "np.argsort(k, kind='stable')",
    "np.concatenate([k, K])",
    "np.stack([a, a], axis=1)",
    "np.roll(k, 2)",
    "np.pad(k, 1, mode='edge')",
    "np.take(k, [4, 0])",
    "np.nonzero(k)[0]",
    "np.bincount(k)",
    "np.histogram(k, 2)[0]",
    "np.dot(a, a.T)",
    "np.reshape(a, (3, 2))",
    "np.ravel(a)",
    "np.transpose(a)",
    "np.copy(a)",
    "np.astype(a, np.int16)",
    "np.zeros_like(a)",
    "np.full_like(k, 7, dtype='uint8')",
]

NUMPYS_WORK = [
    "np.hypot(a, 1)",
    "np.float_power(a, 2)",
    "np.add(a, 1, dtype='float64')",
    "np.add.reduce(a)",
    "np.add.outer(k, k)",
    "np.modf(a)[0]",
    "np.array(1j) + a",
    "np.timedelta64(3, 's') * k",
    "np.sum(a, 0, 'float64')",
    "np.round(a, 1)",
    "np.pad(k, 1, mode='maximum')",
    "np.histogram(k, 'auto')[0]",
    "np.where(k)[0]",
    "np.median(a, axis=0)",
    "np.block([[a], [a]])",
    "np.linalg.inv(a[:, :2])",
    "np.emath.sqrt(-a)",
]


def both_ways(expression):
    names = {"np": np, "A": A, "K": K}
    ours = eval(expression, names | {"a": sg.upload(A), "k": sg.upload(K)})
    return ours, eval(expression, names | {"a": A, "k": K})


@pytest.mark.parametrize("expression", OUR_WORK)
def test_what_we_have_stays_our_work(expression):
    ours, numpys = both_ways(expression)
    assert isinstance(ours, sg.Array)
    assert_same(ours, numpys)


@pytest.mark.once
@pytest.mark.parametrize("expression", NUMPYS_WORK)
def test_the_rest_runs_in_numpy(expression):
    ours, numpys = both_ways(expression)
    assert (type(ours), ours.dtype) == (np.ndarray, numpys.dtype)
    assert np.array_equal(ours, numpys)


def test_numpys_functions_fuse_and_have_our_bits():
    x = sg.random(5000, seed=1, dtype="float32").eval()
    expected = (sg.atan2(sg.sin(x), x) + 1).sum()
    sg.report(clear=True)
    assert np.sum(np.arctan2(np.sin(x), x) + 1) == expected
    assert [row["op"] for row in sg.report()] == ["sum"]
    assert (np.shape(x), np.ndim(x), np.size(x)) == ((5000,), 1, 5000)


@pytest.mark.parametrize(
    "write",
    [
        "np.multiply(a, 2, out=a)",
        "np.add(A[0], 1, out=a)",
        "np.hypot(a, 3, out=a)",
        "np.add(a, 1, out=a, where=A > 1)",
        "np.modf(A, a, A.copy())",
        "np.cumsum(A, 1, None, a)",
        "np.add.at(a, ([0, 0], [1, 1]), 1)",
        "np.copyto(a, 7)",
        "np.copyto(dst=a, src=7)",
        "np.fill_diagonal(a, 9)",
        "np.put(a, [1], 8)",
    ],
)
@pytest.mark.parametrize("is_pinned", [False, True])
def test_what_numpy_writes_reaches_the_array(write, is_pinned):
    ours, numpys = (sg.pinned if is_pinned else sg.zeros)(A.shape, A.dtype), A.copy()
    ours[...] = A
    for a in (ours, numpys):
        eval(write, {"np": np, "A": A, "a": a})
    assert not np.array_equal(numpys, A)
    assert_same(ours, numpys)


@pytest.mark.once
@pytest.mark.parametrize("function", [np.median, np.cbrt, np.sum, np.sqrt])
def test_numpy_leaves_no_garbage_that_holds_an_array(function):
    gc.disable()
    try:
        alive = weakref.ref(x := sg.upload(A))
        function(x)
        del x
        assert alive() is None
    finally:
        gc.enable()


def test_an_ndarray_is_updated_in_place():
    host = same = A.copy()
    host += sg.upload(A)
    assert host is same
    assert_same(host, 2 * A)
    with pytest.raises(TypeError, match="cast"):
        np.add(sg.upload(A), 1, out=np.zeros(A.shape, "int32"))
    with pytest.raises(sg.Error, match="int32"):
        np.add(sg.upload(A), 1, out=sg.zeros(A.shape, "int32"))


@pytest.mark.once
def test_another_librarys_array_gets_its_turn():
    class Other:
        def __array_ufunc__(self, *arguments, **options):
            return "theirs"

        __array_function__ = __array_ufunc__

    assert np.add(sg.upload(K), Other()) == np.concatenate([sg.upload(K), Other()]) == "theirs"


@pytest.mark.once
@pytest.mark.parametrize("time", [np.datetime64("2020-01-01"), np.timedelta64(3, "s")])
def test_a_time_is_not_taken_for_its_bytes(time):
    with pytest.raises(TypeError, match=type(time).__name__):
        sg.upload([time])
    assert_same(sg.upload(np.ones(8, "uint8")), np.ones(8, "uint8"))


@pytest.mark.once
def test_dtype_is_a_name_that_passes_for_numpys_type():
    dtype = sg.upload(A).dtype
    for same, other in [("float32", "int32"), (np.float32, float), (A.dtype, K.dtype)]:
        assert (dtype == same, same == dtype, dtype != same) == (True, True, False)
        assert (dtype == other, other == dtype, dtype != other) == (False, False, True)
    assert (dtype.kind, dtype.itemsize, {"float32": 1}[dtype]) == ("f", 4, 1)
    assert sg.zeros(1).dtype not in (None, 0, [])
    pair = sg.compile("struct B { a: Int32, b: Int32 }").B  # which is NumPy's letter for uint8
    dtype = sg.zeros(1, pair).dtype
    assert (dtype, dtype.names) == ("B", ("a", "b"))
    assert sg.zeros(1, dtype).tolist() == [{"a": 0, "b": 0}]
    with pytest.raises(TypeError, match="give the struct itself"):
        sg.zeros(1, pair.dtype)


@pytest.mark.once
@pytest.mark.parametrize("dtype", ["f4", "<u2", "?", "b", "d", "int", "float"])
def test_numpys_spellings_of_a_type(dtype):
    made = [sg.upload(K).astype(dtype), sg.upload(K, dtype), sg.ones(1, dtype), sg.pinned(1, dtype)]
    assert {x.dtype for x in made} == {np.dtype(dtype).name}


@pytest.mark.once
def test_code_that_expects_an_ndarrays_dtype():
    assert_same(np.poly(sg.upload(K)), np.poly(K))


def test_sharing_is_not_judged_by_copies():
    x, pinned = sg.upload(K), sg.pinned(3)
    with pytest.raises(TypeError, match="only copies"):
        np.shares_memory(x, x[1:])
    assert np.shares_memory(pinned, pinned[1:])
    assert not np.may_share_memory(x, K)


def test_a_pinned_array_is_a_buffer():
    with sg.pinned((2, 3), "int32") as pinned:
        view, column = memoryview(pinned), memoryview(pinned[:, 1])
        assert (np.dtype(view.format), view.shape, view.readonly) == ("int32", (2, 3), False)
        assert io.BytesIO(np.arange(6, dtype="int32").tobytes()).readinto(pinned) == 24
        pinned *= 2
    assert (view.tolist(), column.tolist()) == ([[0, 2, 4], [6, 8, 10]], [2, 8])
    with pytest.raises(BufferError, match="only a pinned array"):
        memoryview(sg.zeros(3))


def test_dlpack_shares_a_pinned_array_and_copies_another():
    pinned, ordinary = sg.pinned(3, "int32"), sg.upload(K)
    np.from_dlpack(pinned, copy=False)[0] = 5
    np.from_dlpack(pinned, copy=True)[1] = 6
    np.from_dlpack(ordinary)[0] = 9
    assert pinned.tolist() == [5, 0, 0]
    assert_same(np.from_dlpack(ordinary * 2), K * 2)
    with pytest.raises(BufferError, match="only a pinned array"):
        np.from_dlpack(ordinary, copy=False)


class OnAnotherDevice:
    """As a CUDA tensor is: it gives its values only to those who ask for a copy on the host."""

    def __array__(self, dtype=None, copy=None):
        raise TypeError("copy it to the host first")

    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, dl_device=None, **options):
        if dl_device != (1, 0):
            raise BufferError("it is on a device")
        return K.copy().__dlpack__(**options)


def test_a_tensor_on_another_device_comes_through_the_host():
    assert_same(sg.upload(OnAnotherDevice()), K)
    with pytest.raises(ValueError, match="upload copies"):
        sg.from_dlpack(OnAnotherDevice())
    with pytest.raises(sg.Error, match="read-only"):
        sg.compile("@compute fun f(x: Buffer<Int>) { x[0] = 1 }").f(OnAnotherDevice())
