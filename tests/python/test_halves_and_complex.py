"""float16, bfloat16 and complex numbers. NumPy, ml_dtypes and mpmath are the oracles."""

import ctypes
import pickle

import ml_dtypes
import mpmath
import numpy
import pytest
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

HALVES = [numpy.float16, ml_dtypes.bfloat16]
TYPES = [*HALVES, numpy.complex64, numpy.complex128]


def assert_same_halves(ours, expected):
    assert ours.dtype == expected.dtype
    assert_same(numpy.asarray(ours).astype("f4"), expected.astype("f4"))


def every_half(half):
    return numpy.arange(1 << 16, dtype="u2").view(half)


@pytest.mark.parametrize("half", HALVES)
def test_every_half_widens_exactly_and_every_tie_rounds_to_even(half):
    values = numpy.arange(1 << 16, dtype="u2").view(half)
    wide = values.astype("f4")
    assert_same(np.asarray(values).astype("f4"), wide)
    ties = (wide.view("u4") | 1 << (12 if half is numpy.float16 else 15))[numpy.isfinite(wide)]
    near = numpy.concatenate([ties - 1, ties, ties + 1]).view("f4")
    with numpy.errstate(over="ignore"):
        assert_same_halves(np.asarray(near).astype(half), near.astype(half))


def test_a_double_is_rounded_once():
    values = 1 + 2.0**-11 + numpy.array([-1, 0, 1]) * 2.0**-40
    assert np.asarray(values).astype("f2").tolist() == [1, 1, 1 + 2**-10]


@pytest.mark.parametrize("half", HALVES)
def test_halves_are_rounded_after_each_operation(half):
    a = every_half(half)
    b = numpy.random.default_rng(0).permutation(a)
    x, y = np.asarray(a), np.asarray(b)
    with numpy.errstate(all="ignore"):
        assert_same_halves(x * y + x - y, a * b + a - b)
        assert_same_halves(np.sqrt(x + y), numpy.sqrt(a + b))


@pytest.mark.parametrize("half", HALVES)
def test_sums_of_halves_accumulate_in_float32(half):
    ones = np.ones(4096, half)
    assert [float(each) for each in (ones.sum(), ones @ ones, ones.cumsum()[-1])] == [4096] * 3
    assert float((ones * 1000).mean()) == 1000


FUNCTIONS = "sqrt exp expm1 log log1p sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh"


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
@pytest.mark.parametrize("name", FUNCTIONS.split())
def test_a_complex_function_is_accurate_and_has_the_cpus_bits(name, dtype):
    rng = numpy.random.default_rng(0)
    parts = rng.normal(size=(2, 100)) * 10.0 ** rng.uniform(-4, 1, (2, 100))
    z = (parts[0] + 1j * parts[1]).astype(dtype)
    ours = getattr(np, name)(np.asarray(z))
    with mpmath.workdps(40):
        exact = [complex(getattr(mpmath, name)(mpmath.mpc(complex(each)))) for each in z]
    numpy.testing.assert_allclose(numpy.asarray(ours), exact, rtol=8 * numpy.finfo(dtype).eps)
    with sg.using(backend="cpu"):
        assert_same(ours, getattr(np, name)(np.asarray(z)))


def test_the_parts_of_complex_numbers_are_views():
    z = np.array([1 + 2j, 3 + 4j]) * 1
    z.imag[0] = 7
    z.real *= 2
    z[[1]] += 1j
    assert z.tolist() == [2 + 7j, 6 + 5j]
    assert repr(z[0]) == "ndarray(2.0+7.0j, shape=(), dtype=complex128)"


@pytest.mark.parametrize("dtype", TYPES)
def test_pickles_and_dlpack_keep_the_values(dtype):
    class Foreign:
        def __init__(self, array):
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

    x = np.array([[1.5, -2], [0, 96]], dtype)
    for copy in pickle.loads(pickle.dumps(x)), np.from_dlpack(Foreign(x)):
        assert (copy.dtype, copy.tolist()) == (dtype, [[1.5, -2], [0, 96]])


def test_dlpack_says_when_it_copied():
    def flags(array):
        address = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi)
        )
        capsule = array.__dlpack__(max_version=(1, 0))
        return ctypes.c_uint64.from_address(address(capsule, b"dltensor_versioned") + 24).value

    assert (flags(sg.ones(3)), flags(sg.pinned(3))) == (2, 0)


def test_a_kernel_sees_complex_numbers_as_vectors_and_halves_as_floats():
    kernel = sg.compile("""
        @compute fun turn(z: Buffer<Vec2>, h: Buffer<Float>) {
            let i = global_invocation_id.x
            z[i] = Vec2(-z[i].y, z[i].x) * h[i]
            h[i] /= 3
        }""")
    z, h = np.array([1 + 2j, 3j], "c8"), np.array([1, 2], "f2")
    kernel.turn(z, h)
    assert z.tolist() == [-2 + 1j, -6]
    assert_same(h, numpy.array([1, 2], "f2") / 3)


@pytest.mark.parametrize("dtype", TYPES)
def test_a_kernel_refuses_a_host_array_that_it_could_not_write(dtype):
    module = sg.compile("@compute fun clear(x: Buffer<Float>) { x[global_invocation_id.x] = 0 }")
    with pytest.raises(TypeError, match=f"not one of {numpy.dtype(dtype).name}"):
        module.clear(numpy.ones(2, dtype))


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("dtype", ["float16", "int8", "uint16"])
def test_long_arrays_of_narrow_elements(dtype, start):
    """A GPU loads neighbours together, unless they are misaligned or near the end."""
    a, b = (
        numpy.random.default_rng(0).uniform(1, 120, (2, (1 << 18) + 1027)).astype(dtype)[:, start:]
    )
    x, y = np.asarray(a), np.asarray(b.base[1])[start:]
    assert_same(x * y - x, a * b - a)
    assert_same(x < y, a < b)
    assert_same(np.sqrt(np.astype(x - y, "f4") ** 2), numpy.sqrt((a - b).astype("f4") ** 2))
