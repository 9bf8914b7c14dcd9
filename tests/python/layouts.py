"""Hypothesis strategies for equal arrays in NumPy and in seengpu."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra import numpy as nps
from support import ALL_TYPES

import seengpu as sg

LAYOUTS = ["packed", "lazy", "transposed", "stepped"]
SMALL_SHAPES = nps.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=5)


def small_numbers(rng, shape, dtype):
    """Whole numbers, so that their float sums are exact in any order."""
    low = 0 if np.dtype(dtype).kind in "bu" else -9
    return np.asarray(rng.integers(low, 2 if dtype == "bool" else 10, shape)).astype(dtype)


def pair_of(values, layout):
    """Packed, lazy, transposed, or with gaps and backwards."""
    if layout == "transposed":
        base = values.T.copy()
        return base.T, sg.upload(base).T
    if layout == "stepped":
        base = np.resize(values, [2 * length for length in values.shape])
        key = (*[np.s_[::-2]] * values.ndim, ...)
        base[key] = values
        return base[key], sg.upload(base)[key]
    array = sg.upload(values)
    return values, array.astype(values.dtype) if layout == "lazy" else array


@st.composite
def pairs(draw, shapes=SMALL_SHAPES, dtypes=ALL_TYPES):
    shape, dtype = draw(shapes), draw(st.sampled_from(dtypes))
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    return pair_of(small_numbers(rng, shape, dtype), draw(st.sampled_from(LAYOUTS)))


def indices_into(length, shape):
    return nps.arrays(np.int64, shape, elements=st.integers(-length, length - 1))


@st.composite
def mixed_keys(draw, shape):
    """Positions, slices, new axes, index arrays and masks, side by side or apart."""
    key, axis = [], 0
    count = draw(st.integers(0, 3))  # that all the arrays pick
    while axis < len(shape) and draw(st.integers(0, 5)):
        length = shape[axis]
        kinds = [st.slices(length), st.none()]
        if length:
            kinds += [st.integers(-length, length - 1), indices_into(length, count)]
            kinds.append(indices_into(length, (2, 1)))
        if length >= count:
            kinds.append(st.permutations(np.arange(length) < count).map(lambda m: np.array(m, "?")))
        entry = draw(st.one_of(kinds))
        if entry is None and len(key) > axis:
            continue
        key.append(entry)
        axis += entry is not None
    return tuple(key)


def keys(shape):
    masks = st.integers(1, len(shape) or 1).flatmap(lambda n: nps.arrays(bool, shape[:n]))
    basic = nps.basic_indices(shape, allow_newaxis=True, max_dims=5)
    return st.one_of(basic, mixed_keys(shape), mixed_keys(shape), masks) if shape else basic
