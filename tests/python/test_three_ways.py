"""Tree reductions, stencils and a tiled product, as source and as Python functions, against NumPy.

tests/lua/three_ways_spec.lua does the same with Lua functions, on the same numbers.
"""

from pathlib import Path

import numpy as np
import pytest
from support import FLOAT_TYPES, assert_same

import seengpu as sg
from seengpu import lang

pytestmark = pytest.mark.once

BLOCK, TILE = 64, 8
Floats = sg.Buffer[sg.Float]
PLACES = {
    "interpreter": {"backend": "cpu", "cpu_tier": "interpreter"},
    "native": {"backend": "cpu", "cpu_tier": "native"},
    "vulkan": {"backend": "gpu"},
}


@sg.compute(workgroup_size=BLOCK)
def tree_sum(values: sg.Buffer[sg.Float], sums: sg.Buffer[sg.Float]):
    partial = sg.Shared[sg.Float[BLOCK]]()
    lane = lang.local_invocation_id.x
    i = lang.global_invocation_id.x
    partial[lane] = values[i] if i < len(values) else 0.0
    lang.barrier()
    half = BLOCK // 2
    while half > 0:
        if lane < half:
            partial[lane] += partial[lane + half]
        lang.barrier()
        half //= 2
    if lane == 0:
        sums[lang.workgroup_id.x] = partial[0]


def at(grid: sg.Image[sg.Float], x: int, y: int) -> float:
    return grid[x % grid.width, lang.clamp(y, 0, grid.height - 1)]


@sg.compute(workgroup_size=(8, 8))
def stencil(grid: sg.Image[sg.Float], out: sg.Image[sg.Float]):
    x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    around = at(grid, x - 1, y) + at(grid, x + 1, y) + at(grid, x, y - 1) + at(grid, x, y + 1)
    out[x, y] = 0.3 * grid[x, y] + around / 7


@sg.compute(workgroup_size=(8, 8))
def smooth(grid: Floats, out: Floats):
    x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    height, width = grid.shape
    if 0 < x < width - 1 and 0 < y < height - 1:
        around = grid[y, x - 1] + grid[y, x + 1] + grid[y - 1, x] + grid[y + 1, x]
        out[y, x] = 0.3 * grid[y, x] + around / 7


@sg.compute(workgroup_size=(TILE, TILE))
def product(a: Floats, b: Floats, out: Floats):
    left, right = sg.Shared[sg.Float[TILE, TILE]](), sg.Shared[sg.Float[TILE, TILE]]()
    x, y = lang.local_invocation_id.x, lang.local_invocation_id.y
    column, row = lang.global_invocation_id.x, lang.global_invocation_id.y
    total = 0.0
    for start in range(0, a.shape[1], TILE):
        left[y, x], right[y, x] = a[row, start + x], b[start + y, column]
        lang.barrier()
        for k in range(TILE):
            total += left[y, k] * right[k, x]
        lang.barrier()
    out[row, column] = total


@sg.compute(workgroup_size=BLOCK)
def row_sums(rows: Floats, sums: Floats):
    partial = sg.Shared[sg.Float[BLOCK]]()
    lane, row = lang.local_invocation_id.x, lang.workgroup_id.x
    partial[lane] = rows[row, lane]
    lang.barrier()
    half = BLOCK // 2
    while half > 0:
        if lane < half:
            partial[lane] += partial[lane + half]
        lang.barrier()
        half //= 2
    if lane == 0:
        sums[row] = partial[0]


@pytest.fixture(params=PLACES)
def place(request):
    with sg.using(**PLACES[request.param]):
        yield request.param


def ways(kernel):
    written = sg.compile_file(Path(__file__).parents[1] / "three_ways.seen")
    return kernel, getattr(written, kernel.name)


def numbers(count, dtype):
    """Of mixed sizes, so that another order of additions gives other bits."""
    i = np.arange(count)
    return ((i * 7919 % 1009 - 500) / (i % 13 * 10 + 3)).astype(dtype)


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_tree_reduction(place, dtype):
    values = numbers(1000, dtype)
    rows = np.pad(values, (0, -len(values) % BLOCK)).reshape(-1, BLOCK)
    expected = rows
    while (half := expected.shape[1] // 2) > 0:
        expected = expected[:, :half] + expected[:, half:]
    assert (expected[:, 0] != rows.cumsum(axis=1)[:, -1]).any()
    for kernel in ways(tree_sum):
        sums = np.zeros(len(rows), dtype)
        kernel.launch(len(values), values, sums)
        assert_same(sums, expected[:, 0])
        assert sg.report()[-1]["backend"] == place
    for kernel in ways(row_sums):
        sums = np.zeros(len(rows), dtype)
        kernel.dispatch(len(rows), rows, sums)
        assert_same(sums, expected[:, 0])


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_stencil_by_axes(place, dtype):
    grid = numbers(19 * 37, dtype).reshape(19, 37)
    around = grid[1:-1, :-2] + grid[1:-1, 2:] + grid[:-2, 1:-1] + grid[2:, 1:-1]
    for kernel in ways(smooth):
        out = np.zeros_like(grid)
        kernel(grid, out)
        assert_same(out, np.pad(0.3 * grid[1:-1, 1:-1] + around / 7, 1))
        assert sg.report()[-1]["backend"] == place


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_tiled_product(place, dtype):
    a, b = numbers(16 * 24, dtype).reshape(16, 24), numbers(24 * 8, dtype).reshape(24, 8)
    for kernel in ways(product):
        out = np.zeros((16, 8), dtype)
        kernel.launch((8, 16), a, b, out)
        assert_same(out, sum(np.outer(a[:, k], b[k]) for k in range(24)))
        assert sg.report()[-1]["backend"] == place


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_stencil(place, dtype):
    grid = numbers(19 * 37, dtype).reshape(19, 37)
    tall = np.pad(grid, ((1, 1), (0, 0)), "edge")
    around = np.roll(grid, 1, 1) + np.roll(grid, -1, 1) + tall[:-2] + tall[2:]
    for kernel in ways(stencil):
        out = np.zeros_like(grid)
        kernel(grid, out)
        assert_same(out, 0.3 * grid + around / 7)
        assert sg.report()[-1]["backend"] == place
