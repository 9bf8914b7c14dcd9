"""A graph as boxes and arrows, for notebooks, in the colour of their text."""

import html
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

_MOST_STEPS, _LONGEST_NAME = 24, 16
_WIDTH, _HEIGHT, _COLUMN, _ROW = 124, 40, 164, 64  # of a box, and from one to the next, in pixels

Point = tuple[int, int]


def _corners(steps: Sequence[Mapping[str, Any]]) -> list[Point]:
    """Each step stands one column past the last that it waits for."""
    columns: list[int] = []
    heights: Counter[int] = Counter()
    corners = []
    for step in steps:
        columns.append(column := max((columns[k - 1] + 1 for k in step["after"]), default=0))
        corners.append((1 + column * _COLUMN, _ROW // 2 + heights[column] * _ROW))
        heights[column] += 1
    return corners


def _box(step: Mapping[str, Any], corner: Point) -> str:
    (x, y), op = corner, step["op"]
    name = op if len(op) <= _LONGEST_NAME else op[: _LONGEST_NAME - 1] + "…"
    return (
        f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="6" fill="none" '
        f'stroke="currentColor"/><text x="{x + _WIDTH // 2}" y="{y + 17}">{html.escape(name)}'
        f'</text><text x="{x + _WIDTH // 2}" y="{y + 32}" opacity="0.6">{step["length"]}</text>'
    )


def _arrow(start: Point, end: Point) -> str:
    """One that skips a column arches over it."""
    (x0, y0), (x1, y1) = start, end
    if x1 - x0 > _COLUMN:
        x0, x1, lift = x0 + _WIDTH * 3 // 4, x1 + _WIDTH // 4, _ROW // 2
        line = f"M{x0} {y0}C{x0} {y0 - lift} {x1} {y1 - lift} {x1} {y1}m-4 -6l4 6l3 -7"
    else:
        x0, y0, y1 = x0 + _WIDTH, y0 + _HEIGHT // 2, y1 + _HEIGHT // 2
        line = f"M{x0} {y0}C{x0 + 20} {y0} {x1 - 20} {y1} {x1} {y1}m-7 -4l7 4l-7 4"
    return f'<path d="{line}" fill="none" stroke="currentColor" opacity="0.6"/>'


def graph_html(all_steps: Sequence[Mapping[str, Any]]) -> str:
    steps = all_steps[:_MOST_STEPS]
    corners = _corners(steps)
    shapes = []
    for step, corner in zip(steps, corners, strict=True):
        shapes += [_box(step, corner), *(_arrow(corners[k - 1], corner) for k in step["after"])]
    width = max((x for x, _ in corners), default=0) + _WIDTH + 1
    height = max((y + _ROW for _, y in corners), default=0)
    caption = f"a graph of {len(all_steps)} launch{'es' * (len(all_steps) != 1)}"
    caption += f", of which these are the first {_MOST_STEPS}" * (len(all_steps) > _MOST_STEPS)
    return (
        f'<div style="overflow-x: auto"><small>{caption}</small><br/>'
        f'<svg width="{width}" height="{height}" style="max-width: none" font-size="12" '
        f'text-anchor="middle" fill="currentColor">{"".join(shapes)}</svg></div>'
    )
