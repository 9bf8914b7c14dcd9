"""Gradients of random programs and kernels, against central differences. None may be refused.

With `--long` there are 1,024 of each. A failure shows its seed and its source.
"""

import numpy
import pytest
from generator.differentiable import RandomKernel, RandomProgram
from gradient_oracle import assert_gradient, assert_second_gradient, weighed
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

BATCHES = 16


def seeds(batch, backend, long_run, on_cpu):
    count = 64 if long_run else on_cpu if backend == "cpu" else 1
    return range(batch, count * BATCHES, BATCHES)


def check(case, seed, f, oracle):
    try:
        assert_gradient(f, case.points, oracle)
        if seed % 5 == 0:
            assert_second_gradient(f, case.points, tolerance=1e-4)
        gradient = sg.grad(lambda points: f(*points))
        with sg.using(backend="cpu", threads=1):
            expected = gradient(case.points)
        for pair in zip(gradient(case.points), expected, strict=True):
            assert_same(*pair)
    except Exception as error:
        error.add_note(f"seed {seed}\n{case.source}")
        raise


@pytest.mark.parametrize("batch", range(BATCHES))
def test_array_programs(batch, backend, long_run):
    for seed in seeds(batch, backend, long_run, 4):
        case = RandomProgram(seed)
        ours, numpys = case.function(np), case.function(numpy)
        check(
            case,
            seed,
            lambda *xs, f=ours: weighed(f(*xs)),
            lambda *xs, f=numpys: weighed(f(*xs), numpy),
        )


@pytest.mark.parametrize("batch", range(BATCHES))
def test_kernels(batch, backend, long_run):
    for seed in seeds(batch, backend, long_run, 4):
        case = RandomKernel(seed)
        run = case.function(sg)
        check(case, seed, lambda *xs, f=run: weighed(f(*xs)), None)
