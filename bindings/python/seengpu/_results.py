"""The core's lists and records, as the tuples that NumPy gives."""

import collections
import functools
from typing import Any

from ._dtypes import dtype_named


def one_or_tuple(result: Any) -> Any:
    return tuple(result) if type(result) is list else result


def _reduce(result: Any) -> Any:
    return tuple, (tuple(result),)


@functools.cache
def _class_with(fields: tuple[str, ...]) -> Any:
    """It has no public name, so it is pickled as a plain tuple."""
    base = collections.namedtuple("Result", fields)  # type: ignore[misc]
    return type("Result", (base,), {"__slots__": (), "__reduce__": _reduce})


def named_tuple(record: dict[str, Any]) -> Any:
    if "dtype" in record:
        record["dtype"] = dtype_named(record["dtype"])
    return _class_with(tuple(record))(**record)


def one_or_named_tuple(result: Any) -> Any:
    return named_tuple(result) if type(result) is dict else result
