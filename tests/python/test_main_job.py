"""The README's examples, and where their launches run."""

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

BLEND = """
@compute(workgroup_size = 64)
fun blend(a: Buffer<Float>, b: Buffer<Float>, out: Buffer<Float>, t: Float) {
    let i = global_invocation_id.x
    out[i] = a[i] + t * (b[i] - a[i])
}"""


def test_chains():
    x = sg.upload([1, 2, 3])
    assert x.mapGPU(sg.Add(10)).reduceGPU(sg.Sum) == 36
    assert sg.reduceGPU(sg.Sum, sg.mapGPU(sg.Add(10), x)) == 36
    assert x.map(lambda v: v * v).filter(lambda v: v > 1).sum() == 13


def test_a_kernel():
    a, b, out = sg.upload([0.0, 2.0]), sg.upload([4.0, 6.0]), sg.zeros(2)
    sg.compile(BLEND).blend(a, b, out, 0.5)
    assert out.tolist() == [2.0, 4.0]


def test_an_expression_and_its_sum_are_one_launch(backend):
    x = sg.upload([1, 2, 3])
    sg.report(clear=True)
    assert ((x + 1) * 2).sum() == 18
    (row,) = sg.report()
    assert (row["op"], row["length"]) == ("sum", 3)
    assert (row["backend"] == "vulkan") == (backend != "cpu")
    assert backend in row["reason"]


@pytest.mark.once
def test_back_ends_and_thread_counts_give_the_same_bits():
    rng = np.random.default_rng(1)
    a, b = rng.standard_normal((2, 1_234_567), np.float32)
    sums = set()
    for settings in [{"backend": "gpu"}, {"threads": 1}, {"threads": 2}, {"threads": 7}]:
        with sg.using(**settings):
            x, y = sg.upload(a), sg.upload(b)
            sums.add((((x + 1) * 2) ** 2).sum())
            assert_same(2.5 * x + y, 2.5 * a + b)
    (total,) = sums
    assert total == pytest.approx((((a + 1) * 2) ** 2).sum(dtype=np.float64), rel=2e-7)


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        (sg.Add(2), [-1, 2, 7]),
        (sg.Mul(3), [-9, 0, 15]),
        (sg.Scale(0.5), [-1.5, 0.0, 2.5]),
        (sg.Square, [9, 0, 25]),
        (sg.Mul2, [-6, 0, 10]),
    ],
)
def test_map_ops(op, expected):
    assert_same(sg.upload([-3, 0, 5]).map(op), expected)


def test_filter_and_reduce_ops():
    x = sg.upload([4, -3, 0, 5])
    assert x.filter(sg.GreaterThan(0)).tolist() == [4, 5]
    assert x.filter(sg.LessThan(0.5)).tolist() == [-3, 0]
    assert [x.reduce(op) for op in (sg.Sum, sg.Min, sg.Max)] == [6, -3, 5]
    assert_same(x.reduce(sg.FSum), 6.0)
    assert (x.reduce(sg.Sum, init=10), x.reduce(sg.Max, init=10)) == (16, 10)


def test_reduce_with_a_function_folds_from_the_left():
    x = sg.upload([1, 2, 3])
    assert x.reduce(lambda total, v: total * 10 + v) == 123
    assert x.reduce(lambda total, v: total - v, init=10) == 4


def test_map_inplace():
    x = sg.upload([1, 2])
    before = x + 0
    assert x.map_inplace(sg.Add(1)) is x
    assert (x.tolist(), before.tolist()) == ([2, 3], [1, 2])


def test_an_op_in_the_wrong_stage_lists_the_right_ones():
    with pytest.raises(TypeError, match="map takes Add, Mul"):
        sg.upload([1]).map(sg.Sum)
    with pytest.raises(TypeError, match="filter takes an op or a function, not int"):
        sg.upload([1]).filter(3)
