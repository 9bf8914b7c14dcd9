"""Reductions and the filter, around each size at which they change course."""

import math

import numpy as np
import pytest
from support import ALL_TYPES, assert_same

import seengpu as sg

SIZES = [1, 2, 31, 33, 255, 256, 257, 1023, 1025, 4095, 4097, 8193, 16383, 16384, 16385, 100_003]


def random_values(dtype, size):
    rng = np.random.default_rng(size)
    if np.dtype(dtype).kind == "f":
        return rng.standard_normal(size).astype(dtype)
    return rng.integers(0, 2**64, size, "uint64").astype(dtype)


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_sum_min_and_max(dtype):
    for size in SIZES:
        values = random_values(dtype, size)
        x = sg.upload(values)
        assert (x.min(), x.max()) == (values.min(), values.max())
        if values.dtype.kind == "f":
            bound = 2 * np.finfo(dtype).eps * np.abs(values).sum()
            assert abs(x.sum() - math.fsum(values)) <= bound
        else:
            assert x.sum() == values.sum()


def test_fusing_does_not_change_a_sum():
    x = sg.upload(random_values("float32", 100_003))
    assert (x * x + 1).sum() == (x * x + 1).eval().sum()


def test_zeros_are_ordered():
    x = sg.upload([0.0, -0.0, 0.0])
    assert_same([x.min(), x.max()], [-0.0, 0.0])


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32", "int64"])
def test_filter_keeps_order(dtype):
    for size in [*SIZES, 1024 * 1024 + 1]:
        values = random_values(dtype, size)
        middle = np.sort(values)[size // 2].item()
        assert_same(sg.upload(values).filter(sg.GreaterThan(middle)), values[values > middle])


def test_filter_of_all_and_of_none():
    x = sg.arange(5000)
    assert_same(x.filter(sg.GreaterThan(-1)), np.arange(5000))
    assert_same(x.filter(sg.LessThan(0)), np.arange(0))


def test_an_integer_sum_after_filters_and_maps_is_one_launch():
    values = np.arange(-50, 5000)
    x = sg.upload(values)
    sg.report(clear=True)
    total = x.filter(sg.GreaterThan(0)).map(sg.Square).filter(sg.LessThan(10**6)).sum()
    assert (total, len(sg.report())) == ((np.arange(1000) ** 2).sum(), 1)


def test_a_float_sum_after_a_filter_is_that_of_the_kept_elements():
    values = random_values("float32", 100_003)
    assert (
        sg.upload(values).filter(sg.GreaterThan(-1)).sum() == sg.upload(values[values > -1]).sum()
    )


def test_extremes_after_a_filter():
    x = sg.upload([5, 255, 9], "uint8")
    assert (x.filter(sg.GreaterThan(5)).min(), x.filter(sg.GreaterThan(9)).min()) == (9, 255)
    with pytest.raises(ValueError, match="empty"):
        x.filter(sg.LessThan(5)).max()


def test_a_filter_keeps_the_values_from_before_a_write():
    x = sg.upload([1, 2, 3])
    kept = x.filter(sg.GreaterThan(1))
    x *= 0
    assert (kept.tolist(), (kept + 1).shape) == ([2, 3], (2,))
