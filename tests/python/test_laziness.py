"""Laziness is invisible, and cheap."""

import threading

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

ZERO = "@compute fun zero(x: Buffer<Int>) { x[global_invocation_id.x] = 0 }"


def programs():
    return sg._core.counters()["programs"]


def test_an_expression_keeps_the_values_from_before_a_kernel():
    x = sg.upload([1, 2, 3])
    y = x + 1
    z = y * x
    sg.compile(ZERO).zero(x)
    assert (x.tolist(), y.tolist(), z.tolist()) == ([0, 0, 0], [2, 3, 4], [2, 6, 12])


def test_an_expression_keeps_the_values_of_an_expression_that_is_then_written():
    y = sg.arange(3) + 1
    z = y * 2
    y += 10
    assert (y.tolist(), z.tolist()) == ([11, 12, 13], [2, 4, 6])


def test_writing_a_row_settles_readers_of_the_whole():
    x = sg.upload([[1, 2], [3, 4]])
    y = x + 0
    sg.compile(ZERO).zero(x[1])
    assert (x.tolist(), y.tolist()) == ([[1, 2], [0, 0]], [[1, 2], [3, 4]])


@pytest.mark.parametrize("part", [slice(None), slice(1, None, 2)])
def test_assigning_an_expression_of_the_target_is_one_launch_and_keeps_the_expression(part):
    x, expected = sg.upload([1, 2, 3, 4]), np.array([1, 2, 3, 4])
    y = x[part] * 2 + 1
    expected[part] = kept = expected[part] * 2 + 1
    sg.report(clear=True)
    x[part] = y
    assert len(sg.report()) == 1
    assert_same(x, expected)
    x[:] = 0
    assert_same(y, kept)
    y[:] = 5
    assert x.tolist() == [0] * 4


def test_new_scalars_and_lengths_compile_nothing():
    (sg.upload([1.0, 2.0]) * 3.0 + 0.5).sum()
    before = programs()
    for k in range(2, 20):
        assert (sg.upload([1.0] * k) * float(k) + 0.25).sum() == k * (k + 0.25)
    assert programs() == before


def test_a_long_chain_stays_small():
    x = sg.upload([0, 1])
    before = programs()
    for _ in range(20_000):
        x = x + 1
    assert x.tolist() == [20_000, 20_001]
    assert programs() - before <= 4


def test_shared_operands_do_not_multiply_the_work():
    x = sg.upload([1], "uint64")
    for _ in range(63):
        x = x + x
    assert x.tolist() == [2**63]


def test_a_fused_sum_stores_no_array():
    x = sg.upload(np.ones(1 << 20, "float32"))
    x.sum()
    before = sg.memory()
    chain = ((x + 1) * 2) ** 2
    assert chain.sum() == 16 << 20
    assert all(sg.memory()[side] <= before[side] for side in before)


@pytest.mark.once
def test_data_follows_the_work_between_back_ends():
    x, expected = sg.upload(np.arange(5000)), np.arange(5000)
    for step, backend in enumerate(["gpu", "cpu", "gpu", "gpu", "cpu"]):
        with sg.using(backend=backend):
            x *= step + 2
        expected *= step + 2
        assert x[-1] == expected[-1]
    assert_same(x, expected)


def test_threads_may_share_arrays(backend):
    x, totals = sg.upload(np.arange(100_000)), {}

    def work(k):
        with sg.using(backend=backend):
            totals[k] = {(x * k + 1).sum() for _ in range(20)}

    threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert totals == {k: {sum(range(100_000)) * k + 100_000} for k in range(4)}
