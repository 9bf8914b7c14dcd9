"""Data that may have missing values: pandas, Arrow and Polars, and NumPy's masked arrays.

None of those libraries is imported. Each is known by the names of its methods.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import BadValueError

_GIVES_COLUMNS = ("itercolumns", "iter_columns")
_GIVES_MASK = ("isna", "is_null")


def _method(value: object, names: tuple[str, ...]) -> Any:
    return next((getattr(value, name) for name in names if hasattr(type(value), name)), None)


def is_tabular(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return hasattr(value, "recordmask")
    return hasattr(type(value), "__array__") and bool(_method(value, _GIVES_COLUMNS + _GIVES_MASK))


def _own_type(column: Any, present: NDArray[Any]) -> np.dtype[Any]:
    """Asks an empty column, as the libraries turn integers with gaps into floats unasked."""
    if isinstance(column, np.ndarray):
        column = column.reshape(-1)
    dtype = np.asarray(column.head(0) if hasattr(column, "head") else column[:0]).dtype
    return np.array(present.tolist()).dtype if dtype.kind == "O" else dtype


def _column_values(column: Any, wanted: np.dtype[Any] | None) -> NDArray[Any]:
    values, find_missing = np.asarray(column), _method(column, _GIVES_MASK)
    missing = np.asarray(find_missing() if find_missing else np.ma.getmaskarray(column), bool)
    if values.dtype.kind not in "biufO" or not missing.any():
        return values
    present = values[~missing]
    dtype = _own_type(column, present) if wanted is None else wanted
    if dtype.kind in "biu":
        name, count = getattr(column, "name", None), int(missing.sum())
        raise BadValueError(
            f"{'the data' if name is None else f'the column {name!r}'} has {count} missing "
            f"value{'s' * (count > 1)}, the first at position {missing.argmax()}, and {dtype} has "
            'no NaN; fill or drop them, or upload with dtype="float64"'
        )
    if dtype.kind != "f" or np.array(present[:1].tolist()).dtype.kind not in "biuf":
        return values  # not numbers, as the core will say
    filled = np.full(values.shape, np.nan, dtype)
    filled[~missing] = present
    return filled


def _columns_of(table: Any) -> list[Any] | None:
    if give_columns := _method(table, _GIVES_COLUMNS):
        return list(give_columns())
    return [column for _, column in table.items()] if hasattr(type(table), "columns") else None


def _side_by_side(columns: list[NDArray[Any]], wanted: np.dtype[Any] | None) -> NDArray[Any]:
    if wanted is not None:  # first, as the columns' common type may not hold all their values
        columns = [c if c.dtype == wanted else np.asarray(_core.upload(c, wanted)) for c in columns]
    return np.column_stack(columns)


def values_of(data: Any, dtype: object = None) -> NDArray[Any]:
    """A column's values, or a table's side by side, with NaN for the missing ones."""
    is_of_numbers = dtype is not None and not isinstance(dtype, _core.Handle)
    wanted = np.dtype(_core.dtype(_core.rows.sg_zeros(0, dtype))) if is_of_numbers else None
    if (columns := _columns_of(data)) is None:
        values = _column_values(data, wanted).view()
    elif columns:
        values = _side_by_side([_column_values(column, wanted) for column in columns], wanted)
    else:
        values = np.empty((len(data), 0))
    values.flags.writeable = False  # as a kernel's writes might not reach the original
    return values
