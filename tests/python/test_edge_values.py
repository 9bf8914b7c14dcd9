"""Each operation of the kernel language, at each type, on all pairs of edge values."""

import itertools

import numpy as np
import pytest
from generator import expressions as make
from generator.lanes import Lanes
from generator.operations import COMPARISONS, MATHS, OPERATIONS, SHIFTS
from generator.tree import Apply, Variable
from generator.values import edge_values, scalar, scalar_name
from support import ALL_TYPES, bits

import seengpu as sg

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def binary_formulas(a, b):
    kind = a.type.dtype.kind
    for each in OPERATIONS:
        if kind in each.kinds and each.count > 1 and each.name not in MATHS:
            yield Apply(a.type, each.template, each.meaning, [a, b, a][: each.count])
    symbols = {"b": ["==", "!="], "f": COMPARISONS}.get(kind, COMPARISONS | SHIFTS)
    for symbol in symbols:
        yield make.cast(make.infix(a, symbol, (COMPARISONS | SHIFTS)[symbol], b), a.type.dtype)


def unary_formulas(a):
    for each in OPERATIONS:
        if a.type.dtype.kind in each.kinds and each.count == 1 and each.name not in MATHS:
            yield Apply(a.type, each.template, each.meaning, [a])


def check(formulas, **inputs):
    """Computes formulas of one type, over arrays of one length, in one kernel."""
    formulas = list(formulas)
    count, type = len(inputs["a"]), formulas[0].type
    buffers = [f"all_{name}: Buffer<{scalar_name(data.dtype)}>" for name, data in inputs.items()]
    lines = [f"let {name} = all_{name}[i]" for name in inputs]
    lines += [f"out[{row * count} + i] = {formula}" for row, formula in enumerate(formulas)]
    kernel = sg.compile(
        f"@compute fun all({', '.join(buffers)}, out: Buffer<{type.name}>) {{\n"
        "let i = global_invocation_id.x\n" + "\n".join(lines) + "\n}"
    ).all
    out = np.zeros((len(formulas), count), type.dtype)
    kernel.launch(count, *inputs.values(), out)
    wrong = []
    for formula, actual in zip(formulas, out, strict=True):
        lanes = Lanes((count, 1, 1), (1, 1, 1), 1)
        lanes.values = inputs
        expected = formula.run(lanes)
        is_wrong = bits(actual) != bits(expected)
        for at in np.flatnonzero(is_wrong)[:2]:
            given = ", ".join(f"{name} = {data[at]!s}" for name, data in inputs.items())
            wrong.append(f"{formula} is {actual[at]!s}, not {expected[at]!s}, for {given}")
    assert not wrong, "\n".join(wrong)


def operands(dtype):
    return [Variable(name, scalar(np.dtype(dtype))) for name in "ab"]


def edges(dtype):
    return edge_values(np.dtype(dtype), with_extremes=True)


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_operations_on_values_from_arrays(dtype):
    a, b = operands(dtype)
    left, right = (grid.ravel() for grid in np.meshgrid(edges(dtype), edges(dtype)))
    check([*unary_formulas(a), *binary_formulas(a, b)], a=left, b=right)


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_operations_with_one_literal(dtype, long_run):
    """Both our optimiser and the driver's have rules for these."""
    a = operands(dtype)[0]
    usual = np.array([0, -0.0, 1, np.inf] if "float" in dtype else [0, -1]).astype(dtype)
    for constant in map(make.literal, edges(dtype) if long_run else usual):
        check([*binary_formulas(a, constant), *binary_formulas(constant, a)], a=edges(dtype))


@pytest.mark.once
@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_operations_on_literals_alone(dtype):
    literals = [make.literal(value) for value in edges(dtype)]
    for a in literals:
        binary = [formula for b in literals[::3] for formula in binary_formulas(a, b)]
        with sg.using(cpu_tier="interpreter"):  # they are folded before any tier sees them
            check([*unary_formulas(a), *binary], a=edges(dtype)[:1])


@pytest.mark.parametrize("target", ALL_TYPES)
def test_casts(target):
    inputs = {
        name: np.resize(edges(dtype), len(edges("float32")))
        for name, dtype in zip("abcdefghjkl", ALL_TYPES, strict=True)
    }
    sources = [Variable(name, scalar(data.dtype)) for name, data in inputs.items()]
    sources += [make.literal(value) for dtype in ALL_TYPES for value in edges(dtype)[::3]]
    check([make.cast(source, np.dtype(target)) for source in sources], **inputs)


@pytest.mark.parametrize("dtype", ["int32", "uint32", "int64", "uint64", "float64"])
def test_comparisons_of_a_converted_value_with_a_literal(dtype):
    """Drivers move these to the narrower type. Debian's lavapipe had no Int64(x) below 0."""
    sources = {"a": "int32", "b": "uint32", "c": "int8", "d": "float32"}
    inputs = {name: np.resize(edges(type), len(edges("float32"))) for name, type in sources.items()}
    limits = np.array([0, -1, 5, 2**31 - 1, 2**31, -(2**31), 2**32]).astype(dtype)
    formulas = []
    for (name, data), limit in itertools.product(inputs.items(), map(make.literal, limits)):
        converted = make.cast(Variable(name, scalar(data.dtype)), np.dtype(dtype))
        formulas += [make.infix(converted, s, COMPARISONS[s], limit) for s in ("<", ">", "==")]
    check(formulas, **inputs)
