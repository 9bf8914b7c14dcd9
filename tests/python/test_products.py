"""Products of every shape and layout have the documented order, and fuse with their neighbours."""

import numpy
import pytest
from algorithm_support import ordered_matmul, random_values
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

# As (m, k, n). They reach each kernel and each routine, with ragged edges.
SHAPES = [
    (1, 1, 1),
    (3, 5, 7),
    (200, 3, 2),
    (1, 300, 70),
    (3, 1100, 45),
    (45, 37, 3),
    (7, 130, 100),
    (17, 300, 40),
    (70, 40, 150),
    (150, 70, 1),
    (9, 4200, 1),
    (70, 20, 1),
    (140, 1030, 135),
]

LAYOUTS = {
    "packed": np.asarray,
    "transposed": lambda values: np.asarray(values.T.copy()).T,
    "strided": lambda values: np.asarray(values[::-1].repeat(2, axis=1))[::-1, ::2],
}


def floats(*shape, dtype="float32", seed=0):
    return random_values(seed, shape, dtype, "finite")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_strides_change_no_bit(shape, layout):
    m, k, n = shape
    a, b = floats(m, k), floats(k, n, seed=1)
    expected, lay = ordered_matmul(a, b), LAYOUTS[layout]
    assert_same(lay(a) @ lay(b), expected)
    assert_same(np.asarray(a) @ lay(b), expected)


@pytest.mark.parametrize("dtype", ["float64", "int32", "int64", "uint8", "complex64"])
@pytest.mark.parametrize("shape", [(3, 5, 7), (2, 300, 70), (70, 40, 14), (40, 70, 1)], ids=str)
def test_other_types_are_exact_on_small_integers(shape, dtype):
    m, k, n = shape
    a, b = numpy.random.default_rng(0).integers(-9, 9, (2, max(m, n), k))
    if dtype == "complex64":
        a, b = a + 1j * b, b - 2j * a
    a, b = a[:m].astype(dtype), b[:n].astype(dtype)
    assert_same(np.asarray(a) @ np.asarray(b).T, a @ b.T)
    assert_same(np.asarray(a.T.copy()).T @ np.asarray(b.T.copy()), a @ b.T)


@pytest.mark.parametrize("n", [1, 50])
def test_a_row_does_not_depend_on_its_batch(n):
    x, w = np.asarray(floats(4, 40, 2100)), np.asarray(floats(n, 2100, seed=1))
    together = x @ w.T
    assert_same(x[2, 7] @ w.T, numpy.asarray(together[2, 7]))
    assert_same(x[1, :9] @ w.T, numpy.asarray(together[1, :9]))


def test_stacks_are_broadcast_and_read_in_place():
    a, b = floats(2, 20, 3, 33), floats(3, 33, 18, seed=1)
    expected = [[ordered_matmul(a[i, :, j], b[j]) for j in range(3)] for i in range(2)]
    x, y = np.asarray(a).transpose(0, 2, 1, 3), np.asarray(b)
    sg.report(clear=True)
    assert_same(x @ y, numpy.array(expected))
    assert [row["op"] for row in sg.report()] == ["matmul"]


def test_a_sum_that_underflows_to_minus_zero_keeps_its_sign():
    for k, n in [(70, 1), (70, 40), (70, 3)]:
        a, b = numpy.full((20, k), -1e-200), numpy.full((k, n), 1e-200)
        assert numpy.signbit(numpy.asarray(np.asarray(a) @ np.asarray(b))).all()


@pytest.mark.parametrize("shape", [(3, 5, 7), (2, 2100, 70), (70, 40, 50), (40, 70, 1)], ids=str)
@pytest.mark.parametrize("holds_product", [False, True])
def test_element_wise_work_fuses_on_the_way_in_and_out(shape, holds_product):
    m, k, n = shape
    a, b, bias = floats(m, k), floats(k, n, seed=1), floats(n, seed=2)
    expected = ordered_matmul(a * 2, b)
    x, y, shift = np.asarray(a), np.asarray(b), np.asarray(bias)
    with sg.using(cpu_tier="interpreter"):  # which runs the kernels, as a device does
        sg.report(clear=True)
        product = (x * 2) @ y
        result = np.maximum(product + shift, product) > 0.5
        product = product if holds_product else None
        assert_same(result, numpy.maximum(expected + bias, expected) > 0.5)
        if holds_product:
            assert_same(product, expected)
    assert {row["op"] for row in sg.report()} == {"matmul"}


def test_a_product_has_the_values_from_before_a_write():
    a = floats(30, 30)
    x = np.asarray(a)
    product = x @ x
    x[...] = 0
    assert_same(product - product.max(), (p := ordered_matmul(a, a)) - p.max())


def test_a_long_loop_of_products_does_not_wait_in_a_chain():
    turn, x = np.asarray([[0.0, 1.0], [1.0, 0.0]]), np.asarray([1.0, 2.0])
    for _ in range(5001):
        x = turn @ x + 1
    assert x.tolist() == [5003, 5002]
