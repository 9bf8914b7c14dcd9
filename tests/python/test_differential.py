"""Random kernels and array expressions give the oracle's bits, however they are run.

A failure shows its seed and its source. With `--long`, each batch is larger."""

import os

import numpy as np
import pytest
from generator.arrays import RandomExpression
from generator.kernels import RandomKernel
from generator.runs import blaming, check_kernel
from support import assert_same, run_python

import seengpu as sg

BATCHES = 32
FIXED_TIER = "native" if sg.configure()["cpu_tier"] == "native" else "interpreter"


def seeds(batch, count):
    """A longer run repeats a shorter one's seeds."""
    return range(batch, count * BATCHES, BATCHES)


def kernels(batch, count):
    return [RandomKernel(seed) for seed in seeds(batch, count)]


@pytest.mark.once
@pytest.mark.parametrize("batch", range(BATCHES))
def test_kernels_on_the_cpu(batch, long_run):
    for case in kernels(batch, 200 if long_run else 6):
        expected = case.expected()
        for settings in [{"threads": 1}, {"threads": 3}, {"check": True}]:
            check_kernel(case, expected, backend="cpu", cpu_tier=FIXED_TIER, **settings)


@pytest.mark.once
@pytest.mark.parametrize("batch", range(BATCHES))
def test_kernels_on_the_gpu(batch, long_run):
    for case in kernels(batch, 80 if long_run else 2):
        row = check_kernel(case, case.expected(), backend="prefer_gpu", min_len=0)
        if row["backend"] != "vulkan":
            with blaming(case, row):
                assert may_fall_back(row["reason"])


def may_fall_back(reason):
    return reason.startswith("the device has no") and not sg.devices()[0]["float64"]


@pytest.mark.once
@pytest.mark.parametrize("simd", ["sse2", "avx2"])
def test_kernels_on_narrower_vectors(simd, long_run):
    checked = run_python(
        f"""
import sys
sys.path.insert(0, {os.path.dirname(__file__)!r})
from generator.kernels import RandomKernel
from generator.runs import check_kernel
cases = map(RandomKernel, range({1000 if long_run else 50}))
print({{check_kernel(case, case.expected(), backend="cpu")["backend"] for case in cases}})
""",
        SEENGPU_CPU_TIER="interpreter",
        SEENGPU_TEST_SIMD=simd,
    )
    assert checked == "{'interpreter'}"


@pytest.mark.once
def test_little_is_left_out():
    """Subnormals excuse few invocations of an export, and the checker lets many kernels finish."""
    expectations = [RandomKernel(seed).expected() for seed in range(80)]
    assert np.mean([each.promised_share for each in expectations]) > 0.9
    assert np.mean([not each.mistakes for each in expectations]) > 0.4


@pytest.mark.parametrize("batch", range(BATCHES))
def test_array_expressions(batch, backend, long_run):
    for seed in seeds(batch, 60 if long_run else 12 if backend == "cpu" else 2):
        case = RandomExpression(seed)
        with blaming(case, backend):
            for term in case.build():
                assert_same(term.lazy, term.expected)
