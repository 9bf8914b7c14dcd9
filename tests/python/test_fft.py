"""np.fft. The oracle is SciPy's transform in long doubles."""

import numpy
import pytest
import scipy.fft
from support import assert_same, need_wider_floats

import seengpu as sg
import seengpu.numpy as np

# Powers of two, mixed radices, the largest radix, primes, and lengths of several passes.
LENGTHS = [1, 2, 3, 8, 30, 62, 74, 256, 1000, 1009, 4096, 2 * 8192, 3 * 8192 + 1]
ONE_AXIS = ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"]


def signal(name, shape, dtype="float32"):
    parts = numpy.random.default_rng(0).normal(size=(2, *shape)).astype(dtype)
    return parts[0] if name.startswith(("rfft", "ihfft")) else parts[0] + 1j * parts[1]


def assert_as_accurate_as_scipy(name, values, **options):
    ours, theirs = getattr(np.fft, name), getattr(scipy.fft, name)
    result, peer = numpy.asarray(ours(np.asarray(values), **options)), theirs(values, **options)
    need_wider_floats(peer.dtype)
    exact = theirs(values * numpy.longdouble(1), **options)
    assert (result.dtype, result.shape) == (peer.dtype, peer.shape)
    floor = numpy.finfo(peer.dtype).eps / 4 * numpy.linalg.norm(exact)
    assert numpy.linalg.norm(result - exact) <= 3 * max(numpy.linalg.norm(peer - exact), floor)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize(
    ("name", "dtype"), [("fft", "float32"), ("rfft", "float64"), ("irfft", "float32")]
)
def test_each_length_is_accurate(name, dtype, length):
    assert_as_accurate_as_scipy(name, signal(name, (3, length), dtype), n=length)


@pytest.mark.parametrize("name", ONE_AXIS)
@pytest.mark.parametrize(("n", "norm"), [(None, "ortho"), (7, "forward"), (20, None)])
def test_a_middle_axis_is_cut_or_padded(name, n, norm):
    assert_as_accurate_as_scipy(name, signal(name, (2, 12, 9)), n=n, axis=1, norm=norm)


@pytest.mark.parametrize("name", ["fft2", "ifft2", "rfft2", "irfft2", "fftn", "rfftn", "irfftn"])
def test_several_axes(name):
    values = signal(name, (3, 37, 6), "float64")
    assert_as_accurate_as_scipy(name, values)
    assert_as_accurate_as_scipy(name, values, s=(4, -1), axes=(2, 0))


@pytest.mark.once
@pytest.mark.parametrize("length", [30, 1009, 1024, 2 * 8192])
@pytest.mark.parametrize("name", ["ifft", "rfft", "irfft"])
def test_no_back_end_batch_or_layout_changes_a_bit(name, length):
    """Each of these groups the stages into other launches."""
    values, transform = signal(name, (9, length)), getattr(np.fft, name)
    with sg.using(backend="cpu"):
        expected = numpy.asarray(transform(values, length))
    for form in ({"backend": "cpu"}, {"cpu_tier": "interpreter"}, {"backend": "gpu"}):
        with sg.using(**form):
            assert_same(transform(values[4], length), expected[4])
            assert_same(transform(values.T.copy(), length, axis=0), expected.T)


@pytest.mark.once
@pytest.mark.parametrize(("name", "length"), [("fft", 74), ("rfft", 200), ("irfft", 2048)])
def test_the_native_tier_and_the_checker_agree(name, length):
    values = signal(name, (17, length), "float64" if name == "rfft" else "float32")
    with sg.using(check=True):
        expected = numpy.asarray(getattr(np.fft, name)(values, length))
    with sg.using(backend="cpu", cpu_tier="native"):
        assert_same(getattr(np.fft, name)(values, length), expected)
        assert_same(getattr(np.fft, name)(values[3], length), expected[3])


@pytest.mark.parametrize("n", [1, 6, 7])
def test_frequencies_and_shifts(n):
    assert_same(np.fft.fftfreq(n, 0.1), numpy.fft.fftfreq(n, 0.1))
    assert_same(np.fft.rfftfreq(n, d=3), numpy.fft.rfftfreq(n, d=3))
    grid = numpy.arange(3 * n).reshape(3, n)
    assert_same(np.fft.fftshift(grid), numpy.fft.fftshift(grid))
    assert_same(np.fft.ifftshift(grid, axes=1), numpy.fft.ifftshift(grid, axes=1))


def test_other_types_and_empty_arrays():
    assert_same(np.fft.fft([1, 0, 0, 1]), numpy.array([2, 1 + 1j, 0, 1 - 1j]))
    assert np.fft.rfft(np.ones(4, "float16")).dtype == numpy.complex64
    assert np.fft.irfft(np.ones((0, 3))).shape == (0, 4)
    assert np.fft.fft(np.ones(0), 2).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: np.fft.fft([]), ValueError, "at least one point, not 0"),
        (lambda: np.fft.irfft([1.0]), ValueError, "at least one point, not 0"),
        (lambda: np.fft.fft([1.0], 1 << 40), ValueError, "at most 2\\^30"),
        (lambda: np.fft.fft([1.0], norm="both"), ValueError, "backward, ortho or forward"),
        (lambda: np.fft.fft2([1.0]), IndexError, "axis -2"),
        (lambda: np.fft.fftn([[1.0]], s=[1], axes=[0, 1]), ValueError, "1 lengths in s, for 2"),
        (lambda: np.fft.rfft([1j]), TypeError, "needs real numbers"),
    ],
)
def test_mistakes_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_transform_is_recorded_in_a_graph():
    x, spectrum = np.zeros(41), np.zeros(41, "complex128")
    graph = sg.graph(lambda: np.copyto(spectrum, np.fft.fft(x)))
    x[0] = 2
    graph.run()
    numpy.testing.assert_allclose(numpy.asarray(spectrum), 2, atol=1e-14)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_a_long_convolution_uses_transforms(mode):
    a, b = signal("rfft", (3000,), "float64"), signal("rfft", (700,), "float64")
    sg.report(clear=True)
    result = numpy.asarray(np.convolve(a, b, mode))
    assert "convolve" in {row["op"] for row in sg.report()}
    numpy.testing.assert_allclose(result, numpy.convolve(a, b, mode), atol=1e-12)
    a[5] = numpy.nan
    assert_same(np.isnan(np.convolve(a, b, mode)), numpy.isnan(numpy.convolve(a, b, mode)))
