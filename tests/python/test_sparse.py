"""seengpu.sparse. SciPy is the oracle for values, and sums in Python for their order."""

import pickle

import numpy
import pytest
import scipy.sparse
from support import assert_same

import seengpu as sg
import seengpu.numpy as np
from seengpu.sparse import csr_array

LENGTHS = [3, 0, 32, 33, 0, 1100, 5, 2500, *range(300), 0]
COLUMNS = 50


def with_rows(lengths, dtype="float32"):
    """Columns repeat within a row, and are not sorted."""
    random, starts = numpy.random.default_rng(0), numpy.cumsum([0, *lengths])
    data = (random.normal(size=starts[-1]) * 4).astype(dtype)
    parts = data, random.integers(0, COLUMNS, starts[-1]), starts
    return scipy.sparse.csr_array(parts, shape=(len(lengths), COLUMNS))


def in_documented_order(terms):
    sums = [terms[at : at + 32].cumsum(axis=0)[-1] for at in range(0, len(terms), 32)]
    return in_documented_order(numpy.array(sums)) if len(sums) > 1 else sum(sums, terms[:0].sum(0))


@pytest.mark.parametrize("columns", [(), (5,)])
def test_each_row_is_summed_in_the_documented_order(columns):
    matrix = with_rows(LENGTHS)
    x = numpy.random.default_rng(1).normal(size=(COLUMNS, *columns)).astype("float32")
    terms = (x[matrix.indices].T * matrix.data).T
    expected = [in_documented_order(row) for row in numpy.split(terms, matrix.indptr[1:-1])]
    assert_same(csr_array(matrix) @ x, numpy.array(expected))
    with sg.using(check=True):
        assert_same(csr_array(matrix) @ x, numpy.array(expected))


@pytest.mark.parametrize(
    ("of_matrix", "of_x"),
    [("int8", "int8"), ("int64", "float32"), ("float64", "complex64"), ("complex64", "complex128")],
)
def test_types_and_transposes_are_scipys(of_matrix, of_x):
    matrix = with_rows([3, 0, 70, 1], "int8").astype(of_matrix)
    x = numpy.arange(2 * COLUMNS).reshape(-1, 2).astype(of_x)
    if "complex" in of_matrix:
        matrix, x = matrix * (1 + 2j), x * (3 - 1j)
    ours = csr_array(matrix)
    assert_same(ours @ np.asarray(x), matrix @ x)
    assert_same(ours.T @ x[:4, 0], matrix.T @ x[:4, 0])
    assert_same(np.asarray(x[:4].T) @ ours, x[:4].T @ matrix)
    assert_same(x[:4, 1] @ ours, x[:4, 1] @ matrix)
    assert_same(ours.T.T.toarray(), matrix.toarray())


def test_a_matrix_owns_its_structure_and_lends_its_entries():
    data, indices, starts = np.asarray([1.0, 2, 3]), np.asarray([2, 0, 1]), np.asarray([0, 1, 3])
    matrix = csr_array((data, indices, starts), shape=(2, 3))
    data[0] = indices[0] = matrix.indices[0] = matrix.indptr[1] = 10**6
    assert (matrix.T @ [1, 10]).tolist() == [20, 30, 1]
    matrix.data[0] = 5
    assert (matrix.T @ [1, 10]).tolist() == [20, 30, 5]
    again = pickle.loads(pickle.dumps(matrix))
    assert again.toarray().tolist() == [[0, 0, 5], [2, 3, 0]]
    assert repr(again) == "<csr_array of shape (2, 3), with 3 entries of float64>"


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (2, 3)], ids=str)
def test_a_matrix_with_no_entries(shape):
    matrix = csr_array(scipy.sparse.coo_array(shape))
    assert_same(matrix @ numpy.ones(shape[1]), numpy.zeros(shape[0]))
    assert_same(matrix.T.toarray(), numpy.zeros(shape[::-1]))


def test_a_product_is_recorded_in_a_graph():
    matrix, x = csr_array(scipy.sparse.eye_array(40, k=1)), np.arange(40.0)
    sg.graph(lambda: np.copyto(x, matrix @ x)).run(3)
    assert x.tolist() == [*range(3, 40), 0, 0, 0]


@pytest.mark.parametrize(
    ("indices", "starts", "message"),
    [
        ([0, 3, 1], [0, 1, 3], r"indices\[1\] is 3, but there are 3 columns"),
        ([0, 1, -1], [0, 1, 3], r"indices\[2\] is -1"),
        ([0, 1, 1], [1, 1, 3], r"indptr\[0\] is 1, but the first row starts at 0"),
        ([0, 1, 1], [0, 4, 3], r"indptr\[1\] is 4, but there are only 3 entries"),
        ([0, 1, 1], [0, -1, 3], r"indptr\[1\] is -1, but the one before it is greater"),
        ([0, 1, 1], [0, 1, 2], r"indptr\[2\] is 2, but there are 3 entries"),
        ([0, 1, 1], [0, 3], "does not suit the shape"),
        ([0, 1], [0, 1, 3], "2 indices for 3 entries"),
        ([0, 1, 1.5], [0, 1, 3], "indices must be integers"),
    ],
)
def test_damaged_indices_are_refused_by_position(indices, starts, message):
    with pytest.raises(sg.Error, match=message):
        csr_array(([1.0, 2, 3], indices, starts), shape=(2, 3))


def test_mistakes_are_refused():
    with pytest.raises(ValueError, match=r"\(2, 2\) and \(3,\) do not match"):
        csr_array(scipy.sparse.eye_array(2)) @ np.ones(3)
    with pytest.raises(TypeError, match="shape="):
        csr_array(([1.0], [0], [0, 1]))
