"""concatenate, stack, roll and pad, against NumPy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as nps
from layouts import SMALL_SHAPES, pairs
from support import assert_same

import seengpu as sg

TYPES = ["uint8", "int16", "float32"]


def axes_of(ndim):
    return st.integers(-ndim, ndim - 1)


@given(nps.array_shapes(min_side=0), st.data())
def test_concatenate(shape, data):
    axis = data.draw(axes_of(len(shape)))
    at = axis % len(shape)
    shapes = st.integers(0, 3).map(lambda n: (*shape[:at], n, *shape[at + 1 :]))
    a, x = zip(*data.draw(st.lists(pairs(shapes, TYPES), min_size=1, max_size=3)), strict=True)
    assert_same(sg.concatenate(x, axis), np.concatenate(a, axis))
    assert_same(sg.concatenate(x, None), np.concatenate(a, None))


@given(SMALL_SHAPES, st.data())
def test_stack(shape, data):
    parts = st.lists(pairs(st.just(shape), TYPES), min_size=1, max_size=3)
    a, x = zip(*data.draw(parts), strict=True)
    axis = data.draw(axes_of(len(shape) + 1))
    assert_same(sg.stack(x, axis), np.stack(a, axis))


@given(pairs(nps.array_shapes(min_side=0), ["int16"]), st.data())
def test_roll(pair, data):
    a, x = pair
    shifts = st.integers(-12, 12)
    axis = data.draw(st.none() | axes_of(a.ndim) | st.tuples(axes_of(a.ndim), axes_of(a.ndim)))
    shift = data.draw(shifts | st.tuples(shifts, shifts))
    assert_same(sg.roll(x, shift, axis), np.roll(a, shift, axis))


@pytest.mark.parametrize("mode", ["constant", "edge", "wrap", "reflect", "symmetric"])
@settings(max_examples=12)
@given(pairs(nps.array_shapes(max_dims=2), ["int16"]), st.data())
def test_pad(mode, pair, data):
    a, x = pair
    one = st.integers(0, 9)
    two = st.tuples(one, one)
    forms = one | two | st.tuples(*[two] * a.ndim)
    widths = data.draw(forms)
    options = {"constant_values": data.draw(forms)} if mode == "constant" else {}
    assert_same(sg.pad(x, widths, mode, **options), np.pad(a, widths, mode, **options))


def test_results_are_copies():
    x = sg.arange(3)
    for result in [sg.concatenate([x]), sg.stack([x]), sg.roll(x, 0), sg.pad(x, 0)]:
        result[...] = 9
    assert x.tolist() == [0, 1, 2]


def test_structs_are_joined():
    point = sg.compile("struct Point { x: Int8, y: Float32 }").Point
    rows = [{"x": n, "y": n / 2} for n in range(3)]
    x = sg.upload(rows, point)
    assert sg.concatenate([x, sg.roll(x, 1)]).tolist() == [*rows, rows[2], *rows[:2]]
    with pytest.raises(TypeError, match="Point and of int64"):
        sg.stack([x, sg.arange(3)])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda x: sg.concatenate([x, x.T]), ValueError, r"\(2, 3\) and \(3, 2\) do not match"),
        (lambda x: sg.concatenate([x, x], 2), IndexError, "axis 2 is out of range"),
        (lambda x: sg.concatenate([]), ValueError, "at least one"),
        (lambda x: sg.stack([x, x[:1]]), ValueError, r"\(2, 3\) and \(1, 3\)"),
        (lambda x: sg.roll(x, (1, 2, 3), (0, 1)), ValueError, "2 items, and needs 1 or 3"),
        (lambda x: sg.pad(x, -1), ValueError, "negative: -1"),
        (lambda x: sg.pad(x, 1, "mean"), TypeError, "constant, edge, wrap"),
        (lambda x: sg.pad(x[:0], 1, "edge"), ValueError, "nothing to copy"),
    ],
)
def test_mistakes(call, error, message):
    with pytest.raises(error, match=message):
        call(sg.zeros((2, 3)))
