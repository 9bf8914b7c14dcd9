"""Uploading from pandas, Arrow and Polars, and what becomes of missing values."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import assert_same

import seengpu as sg

pytestmark = pytest.mark.once


def arrow(values, dtype):
    return pa.array(values, pa.from_numpy_dtype(dtype))


def nullable(values, dtype):
    return pd.array(values, "boolean" if dtype == "bool" else dtype.title().replace("Ui", "UI"))


COLUMNS = {
    "pandas": lambda *given: pd.Series(nullable(*given), index=[7.5, 3.0, 1.0]),
    "a pandas array": nullable,
    "pandas over Arrow": lambda *given: pd.Series(pd.arrays.ArrowExtensionArray(arrow(*given))),
    "Arrow": arrow,
    "a slice of Arrow": lambda values, dtype: arrow([None, *values], dtype)[1:],
    "chunks of Arrow": lambda v, dtype: pa.chunked_array(
        [arrow(v[:1], dtype), arrow(v[1:], dtype)]
    ),
    "Polars": lambda *given: pl.Series(arrow(*given)),
    "a masked array": lambda v, dtype: np.ma.array(
        [each or 0 for each in v], dtype, mask=[each is None for each in v]
    ),
}


@pytest.fixture(params=COLUMNS)
def column(request):
    return COLUMNS[request.param]


@pytest.mark.parametrize(
    ("values", "dtype"),
    [
        ([True, False, True], "bool"),
        ([1, 2, 255], "uint8"),
        ([2**62 + 1, -1, 0], "int64"),
        ([0.1, -0.5, 3.0], "float32"),
    ],
)
def test_a_whole_column_keeps_its_type(column, values, dtype):
    assert_same(sg.upload(column(values, dtype)), np.array(values, dtype))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_missing_float_is_nan(column, dtype):
    given, expected = column([0.1, None, 2.0], dtype), np.array([0.1, np.nan, 2.0], dtype)
    assert_same(sg.upload(given), expected)
    assert_same(sg.maximum(given, 1), np.maximum(expected, 1))


@pytest.mark.parametrize(("value", "dtype"), [(3, "int32"), (3, "int64"), (True, "bool")])
def test_any_other_missing_value_is_an_error_unless_floats_are_asked_for(column, value, dtype):
    given = column([value, None, None], dtype)
    message = rf"has 2 missing values, the first at position 1, and {dtype} has no NaN"
    with pytest.raises(ValueError, match=message):
        sg.upload(given)
    with pytest.raises(ValueError, match=message):
        sg.zeros(3) + given
    assert_same(sg.upload(given, np.float32), np.array([value, np.nan, np.nan], "float32"))


def test_a_missing_float_does_not_become_an_integer(column):
    with pytest.raises(sg.Error, match="has 1 missing value, "):
        sg.upload(column([1.0, None, 2.0], "float64"), "int32")


@pytest.mark.parametrize("make", [pd.DataFrame, pa.table, pl.DataFrame])
def test_a_table_is_its_columns_side_by_side(make):
    table = make({"a": [1, 2], "b": [0.5, None]})
    assert_same(sg.upload(table), [[1, 0.5], [2, np.nan]])
    assert_same(sg.upload(table, "float32"), np.float32([[1, 0.5], [2, np.nan]]))


def test_the_error_names_the_column():
    frame = pd.DataFrame({"price": [1.5, 2.5], "count": pd.array([1, None])})
    with pytest.raises(ValueError, match="the column 'count' has 1 missing value"):
        sg.upload(frame)


@pytest.mark.parametrize(
    "given",
    [
        pd.Series(["1.5", None]),
        pd.Series(pd.to_datetime(["2020-01-01", None])),
        pa.array(["1.5", None]),
    ],
    ids=["pandas text", "pandas times", "Arrow text"],
)
@pytest.mark.parametrize("dtype", [None, "float64"])
def test_a_column_of_something_else_is_refused(given, dtype):
    with pytest.raises(TypeError, match=r"string|datetime64"):
        sg.upload(given, dtype)


def test_a_kernel_reads_a_column_but_does_not_write_a_copy_of_it(column):
    source = "@compute fun f(a: Buffer<Int>, b: Buffer<Int>) { b[0] = a[2] }"
    given, out = column([1, 2, 3], "int32"), sg.zeros(3, "int32")
    sg.compile(source).f(given, out)
    assert out.tolist() == [3, 0, 0]
    with pytest.raises(sg.Error, match="read-only"):
        sg.compile(source).f(out, given)


def test_each_column_is_converted_from_its_own_type():
    table = pd.DataFrame({"id": [2**60 + 1], "weight": [2.0]})
    assert sg.upload(table, "int64").tolist() == [[2**60 + 1, 2]]


def test_a_masked_array_with_no_axes():
    assert_same(sg.upload(np.ma.masked), np.nan)


def test_a_masked_array_is_not_shared():
    with pytest.raises(ValueError, match="masked array cannot be shared"):
        sg.from_dlpack(np.ma.masked_less([1.0, 2.0], 2))
