"""The patterns that the scheduler fuses, at sizes that get kernels of their own."""

import numpy
import pytest
from algorithm_support import ordered_row_sums
from support import assert_same

import seengpu as sg
import seengpu.numpy as np


def softmax(np, x):
    e = np.exp(x - x.max(axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


def layer_norm(np, x):
    return (x - x.mean(axis=-1, keepdims=True)) / np.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)


def channels_first(np, x):
    scaled = x.reshape(-1, 100, 3) / 3 + 1
    return np.stack([scaled[..., channel] for channel in range(3)], axis=1)


def stack_of_six(np, x):
    return np.stack([x * weight for weight in range(6)])


def waves(np, u):
    before = u
    for _ in range(8):
        curve = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]
        u, before = 2 * u - before + 0.25 * np.pad(curve, 1), u
    return u


def launches_of(program, shape):
    values = numpy.random.default_rng(0).normal(size=shape).astype("float32")
    x = np.array(values)
    sg.report(clear=True)
    result = numpy.asarray(program(np, x))
    numpy.testing.assert_allclose(result, program(numpy, values), rtol=1e-4, atol=1e-5)
    return len(sg.report())


@pytest.mark.parametrize("program", [softmax, layer_norm])
@pytest.mark.parametrize("length", [64, 100, 1000, 4096])
def test_normalising_rows_is_one_launch(program, length):
    assert launches_of(program, (301 if length <= 1000 else 9, length)) == 1


@pytest.mark.parametrize(("program", "most"), [(channels_first, 1), (stack_of_six, 2), (waves, 8)])
def test_rearranged_expressions_are_not_stored_first(program, most):
    assert launches_of(program, (400, 300)) <= most


@pytest.mark.parametrize("shape", [(1000, 40), (301, 300), (17, 5000), (16, 20_000)])
@pytest.mark.parametrize("is_transposed", [False, True])
def test_sums_of_rows_have_the_documented_order(shape, is_transposed, backend):
    values = numpy.random.default_rng(0).normal(size=shape).astype("float32")
    x = np.array(values.T).T if is_transposed else np.array(values)
    for tier in ["interpreter", "native"] if backend == "cpu" else ["auto"]:
        with sg.using(cpu_tier=tier):
            assert_same(x.sum(axis=1), ordered_row_sums(values))
