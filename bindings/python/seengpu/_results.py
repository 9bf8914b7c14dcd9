"""The core's lists and records, as the tuples that NumPy gives."""

import collections
import functools
from typing import Any

from ._dtypes import dtype_named


def one_or_tuple(result: Any) -> Any:
    return tuple(result) if type(result) is list else result


@functools.cache
def _class_with(fields: tuple[str, ...]) -> Any:
    kind = collections.namedtuple("Result", fields)  # type: ignore[misc]
    kind.__reduce__ = lambda self: (tuple, (tuple(self),))  # type: ignore[method-assign,assignment,misc]
    return kind


def named_tuple(record: dict[str, Any]) -> Any:
    if "dtype" in record:
        record["dtype"] = dtype_named(record["dtype"])
    return _class_with(tuple(record))(**record)
