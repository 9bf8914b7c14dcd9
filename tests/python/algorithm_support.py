"""Inputs for the algorithms' tests, and the documented float orders, written in NumPy."""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st
from layouts import LAYOUTS, pair_of


def random_values(seed, shape, dtype, spread="wide"):
    """`wide` values cover the type, with its special values; `few` are small and often equal."""
    random, dtype = np.random.default_rng(seed), np.dtype(dtype)
    if spread == "few" or dtype.kind == "b":
        return random.integers(0 if dtype.kind in "bu" else -3, 4, shape).astype(dtype)
    if dtype.kind != "f":
        return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, True)
    values = np.asarray(random.normal(size=shape) * 2.0 ** random.integers(-20, 20, shape), dtype)
    if spread == "finite":
        return values
    limits = np.finfo(dtype)
    special = [np.nan, -np.nan, np.inf, -np.inf, 0.0, -0.0, limits.max, limits.smallest_subnormal]
    return np.where(random.random(shape) < 0.1, random.choice(special, shape), values).astype(dtype)


def laid_out(values, layout):
    return pair_of(values, layout)[1]


@dataclass
class Sample:
    seed: int
    shape: tuple
    dtype: str
    spread: str
    layout: str

    @property
    def values(self):
        return random_values(self.seed, self.shape, self.dtype, self.spread)

    @property
    def array(self):
        return laid_out(self.values, self.layout)


def samples(shapes, dtypes, spreads=("wide", "few")):
    choices = map(st.sampled_from, (dtypes, spreads, LAYOUTS))
    return st.builds(Sample, st.integers(0, 1 << 32), shapes, *choices)


def around(*sizes):
    return [size + offset for size in sizes for offset in (-1, 0, 1)]


def shapes_with(lengths):
    """One axis of such a length, alone or among short ones."""
    others = st.lists(st.sampled_from([1, 2, 3, 0]), max_size=1)
    parts = st.tuples(others, st.sampled_from(lengths), others)
    return parts.map(lambda part: (*part[0], part[1], *part[2]))


def _in_rows(values, width, filler):
    """Cuts the last axis into rows, filling up the last."""
    lack = -values.shape[-1] % width
    padded = np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, lack)], constant_values=filler)
    return padded.reshape(*values.shape[:-1], -1, width)


def _folded(lanes):
    while lanes.shape[-1] > 1:
        lanes = np.add(*np.split(lanes, 2, axis=-1))
    return lanes[..., 0]


def _runs_in_turn(values):
    return _in_rows(values, 16, 0).cumsum(axis=-1)[..., -1]


def ordered_row_sums(values):
    """The sums along the last axis."""
    while values.shape[-1] >= 32:
        parts = _in_rows(values, 16384, 0)
        lanes = _in_rows(parts, 256, 0).swapaxes(-1, -2)
        values = _folded(_runs_in_turn(lanes).cumsum(axis=-1)[..., -1])
    while values.shape[-1] > 1:
        values = _runs_in_turn(values)
    return values[..., 0]


def _sums_before(sums):
    return np.concatenate([np.full_like(sums[..., :1], -0.0), sums[..., :-1]], axis=-1)


def _node_starts(totals):
    """For each level of the tree over these totals, what it adds to the start of each."""
    children = _in_rows(totals, 32, -0.0)
    is_earlier = np.arange(32) < np.arange(32)[:, None]
    earlier = _folded(np.where(is_earlier, children[..., None, :], totals.dtype.type(-0.0)))
    levels = [earlier.reshape(*totals.shape[:-1], -1)]
    if totals.shape[-1] > 32:
        parents = earlier[..., -1] + children[..., -1]
        levels += [np.repeat(level, 32, axis=-1) for level in _node_starts(parents)]
    return [level[..., : totals.shape[-1]] for level in levels]


def _tile_starts(totals):
    tiles = _in_rows(totals, 8, -0.0).cumsum(axis=-1)
    starts = np.cumsum(_node_starts(tiles[..., -1]), axis=0)[-1][..., None] + _sums_before(tiles)
    return starts.reshape(*totals.shape[:-1], -1)[..., : totals.shape[-1]]


def _line_sums(lines):
    if lines.shape[-1] <= 32:
        return lines.cumsum(axis=-1)
    rows = _in_rows(lines, 1024, -0.0).reshape(*lines.shape[:-1], -1, 32, 32)
    starts = _tile_starts(_folded(rows.cumsum(axis=-2)[..., -1, :]))
    for distance in (1, 2, 4, 8, 16):
        rows[..., distance:] = rows[..., :-distance] + rows[..., distance:]
    within = _sums_before(rows[..., -1].cumsum(axis=-1))[..., None] + rows
    return (starts[..., None, None] + within).reshape(*lines.shape[:-1], -1)[..., : lines.shape[-1]]


def ordered_cumsum(values, axis=None):
    if axis is None:
        values, axis = values.ravel(), 0
    side_by_side = np.prod(values.shape[axis % values.ndim + 1 :])
    with np.errstate(all="ignore"):
        if not values.size or (side_by_side >= 16 and values.shape[axis] <= 16384):
            return values.cumsum(axis=axis)
        return np.moveaxis(_line_sums(np.moveaxis(values, axis, -1)), -1, axis)


def ordered_bincount(values, weights, minlength=0):
    totals = np.zeros(max(minlength, int(values.max()) + 1 if values.size else 0))
    for start in range(0, values.size, 16384):
        chunk = slice(start, start + 16384)
        totals += np.bincount(values[chunk].astype(np.int64), weights[chunk], totals.size)
    return totals


def _fma32(a, b, c):
    """The product is exact in float64. The sum is rounded to odd, so rounding twice is harmless."""
    product = a.astype(np.float64) * b
    total = product + c
    part = total - product
    error = (product - (total - part)) + (c - part)
    steps = (error != 0) & (total.view(np.int64) % 2 == 0)
    return np.where(steps, np.nextafter(total, np.copysign(np.inf, error)), total).astype("float32")


def _chained(a, b):
    sums = np.zeros((a.shape[0], b.shape[1]), np.float32)
    for column, row in zip(a.T, b, strict=True):
        sums = _fma32(column[:, None], row, sums)
    return sums


def _in_lanes(a, b):
    return _folded(np.stack([_chained(a[:, k::32], b[k::32]) for k in range(32)], axis=-1))


def ordered_matmul(a, b):
    """Of two float32 matrices with finite products."""
    k, n = b.shape
    if n == 1 and k >= 64:
        multiply, piece = _in_lanes, 4096
    else:
        multiply, piece = _chained, 1024
    sums = [multiply(a[:, at : at + piece], b[at : at + piece]) for at in range(0, k, piece)]
    while len(sums) > 1:
        sums = [np.cumsum(sums[at : at + 32], axis=0)[-1] for at in range(0, len(sums), 32)]
    return sums[0]
