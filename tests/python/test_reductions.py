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
