"""Reading and writing single elements, which takes no launch where the array is on the host."""

import numpy
import pytest
from support import ALL_TYPES, assert_same, side_of

import seengpu as sg
import seengpu.numpy as np

each_class = pytest.mark.parametrize("make", [sg.upload, np.array])


def rows_of(work):
    sg.report(clear=True)
    work()
    return [(row["op"], side_of(row), row["length"], row["reason"]) for row in sg.report()]


@each_class
@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_elements_of_a_strided_view(make, dtype):
    base = (numpy.arange(24) % 5).astype(dtype).reshape(4, 6)
    ours = make(base)
    a, x = base[::-1, 1::2].T, ours[::-1, 1::2].T
    for row, column in numpy.ndindex(a.shape):
        assert x[row, column - 4] == a[row, column]
        x[row - 3, column] = a[row, column] = row + column + 0.75
    assert_same(ours, base)


@pytest.mark.parametrize("value", [numpy.float32(-0.0), numpy.uint64(2**64 - 1), numpy.int8(-3)])
def test_a_scalar_has_its_elements_type_and_bits(value):
    scalar = np.array(numpy.array([1, value], value.dtype))[1]
    assert repr(scalar.item()) == repr(value.item())
    assert_same(scalar, numpy.asarray(value))


@each_class
def test_lazy_readers_keep_the_element_from_before_a_write(make):
    x = make(numpy.arange(4.0))
    doubled, element, view = x * 2, x[1], x[1:]
    x[1] = 9
    x[2] = 8
    assert (doubled.tolist(), float(element), view.tolist()) == ([0, 2, 4, 6], 1, [9, 8, 3])


def test_elements_are_swapped_through_scalars():
    x = np.array([1, 2, 3])
    x[0], x[2] = x[2], x[0]
    x[1] += x[0]
    assert x.tolist() == [3, 5, 1]


@each_class
def test_a_written_index_is_checked_again(make):
    x, indices = make(numpy.arange(3)), make(numpy.array([0, 1]))
    assert x[indices].tolist() == [0, 1]
    indices[1] = 3
    with pytest.raises(IndexError, match="index 3 is out of range"):
        x[indices]


@each_class
def test_a_write_reaches_an_array_that_both_sides_have(make):
    x = make(numpy.arange(4, dtype="int32"))
    with sg.using(backend="gpu"):
        assert x.sum() == 6
    x[0] = 10
    with sg.using(backend="gpu"):
        assert x.sum() == 16
        x[1] = 5
    assert int(x[1]) == 5


def test_a_graph_reads_and_writes_elements_in_each_run():
    x = np.array([1.0, 0.0, 0.0])

    def step():
        x[0] = x[0] * 2
        x[1] = x[1] + x[2]
        x[2] = 5

    graph = sg.graph(step)
    assert x.tolist() == [1, 0, 0]
    graph.run(3)
    assert x.tolist() == [8, 10, 5]


def test_a_scalar_of_pinned_memory_is_a_value():
    x = np.asarray(sg.pinned(2, "float32"))
    before = x[0]
    numpy.asarray(x)[0] = 4
    assert (float(before), float(x[0])) == (0, 4)


def test_a_write_and_the_reading_of_a_scalar_each_have_a_row(backend, no_fallback):
    x = np.array([1, 2], "int32")
    expected = [("map", backend, 1, f"backend is {backend}")]
    assert rows_of(lambda: int(x[1])) == expected
    assert rows_of(lambda: x.__setitem__(0, 3)) == expected


def test_a_profile_has_the_write():
    x = sg.upload([1, 2], "int32")
    with sg.profile() as profile:
        x[0] = 3
    assert [(row["op"], row["length"]) for row in profile.rows] == [("map", 1)]
