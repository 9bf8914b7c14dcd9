"""Tables for notebooks. They have no colours of their own, so they suit light and dark themes."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from ._array import Array

_GAP = "…"

# Tables


def _cell(value: object, tag: str = "td") -> str:
    is_text = isinstance(value, _Text)
    style = ' style="text-align: left"' if is_text else ""
    return f"<{tag}{style}>{html.escape(str(value))}</{tag}>"


class _Text(str):
    """Prose, which reads better aligned to the left."""


def _shown(value: object) -> object:
    if isinstance(value, list):
        return _Text(", ".join(map(str, value)))
    if isinstance(value, str):
        return _Text(value)
    return "" if value is None else f"{value:,}" if type(value) is int else value


def _table(head: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """The first cell of each row is its heading."""
    top = "".join(_cell(title, "th") for title in head)
    body = "".join(f"<tr>{_cell(row[0], 'th')}{''.join(map(_cell, row[1:]))}</tr>" for row in rows)
    return (
        f"<div><small>{html.escape(caption)}</small><table>"
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _records_table(records: Sequence[Mapping[str, object]], caption: str = "") -> str:
    head = [_Text(k) if isinstance(v, str | list) else k for k, v in records[0].items()]
    return _table(head, ([_shown(value) for value in each.values()] for each in records), caption)


class Facts(dict[str, Any]):
    """A dict that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return _table([], ([name, _Text(_shown(value))] for name, value in self.items()))

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


class Rows(list[dict[str, Any]]):
    """A list of dicts that a notebook shows as a table."""

    def _repr_html_(self) -> str | None:
        return _records_table(self) if self else None

    def __reduce__(self) -> Any:
        return list, (list(self),)


def profile_html(rows: Sequence[Mapping[str, Any]]) -> str | None:
    def record(row: Mapping[str, Any]) -> dict[str, object]:
        ms = None if row["seconds"] is None else round(row["seconds"] * 1e3, 3)
        return {key: {**row, "ms": ms}[key] for key in ("op", "backend", "length", "ms", "reason")}

    total = sum(row["seconds"] or 0 for row in rows) * 1e3
    caption = f"{len(rows)} launch{'es' * (len(rows) != 1)}, {total:.3f} ms"
    return _records_table([record(row) for row in rows], caption) if rows else None


# Arrays

_AT_EACH_END = 4


def _ends(length: int) -> list[slice]:
    if length <= 2 * _AT_EACH_END + 2:
        return [slice(0, length)]
    return [slice(0, _AT_EACH_END), slice(length - _AT_EACH_END, length)]


def _with_gap(parts: Iterable[list[Any]], gap: Any) -> list[Any]:
    first, *rest = parts
    return [*first, gap, *rest[0]] if rest else first


def _labels(length: int) -> list[object]:
    return _with_gap((list(range(length)[part]) for part in _ends(length)), _GAP)


def _number(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, np.floating) else str(value)


def _row(line: "Array") -> list[str]:
    parts = (list(map(_number, np.asarray(line[part]))) for part in _ends(len(line)))
    return _with_gap(parts, _GAP)


def array_html(array: "Array") -> str | None:
    """Only the corners are read. None leaves an array to its `repr`."""
    shape = array.shape
    if not array.size or len(shape) not in (1, 2):
        return None
    caption = f"{' × '.join(f'{length:,}' for length in shape)} {array.dtype}"  # noqa: RUF001
    if fields := array.dtype.names:
        if len(shape) > 1:
            return None
        columns = [_labels(shape[0]), *(_field_column(array, name) for name in fields)]
        return _table(["", *fields], zip(*columns, strict=True), caption)
    head = ["", *_labels(shape[-1])]
    if len(shape) == 1:
        return _table(head, [["", *_row(array)]], caption)
    gap = [_GAP] * len(head)
    rows = (gap if i == _GAP else [i, *_row(array[i])] for i in _labels(shape[0]))
    return _table(head, rows, caption)


def _field_column(array: "Array", name: str) -> list[str]:
    parts = (list(map(_number, np.asarray(array[part])[name])) for part in _ends(len(array)))
    return _with_gap(parts, _GAP)
