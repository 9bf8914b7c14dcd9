"""Scalars in kernels: literals, conversions, operators and the widths of Float and Int."""

import itertools

import numpy as np
import pytest
from language_support import assert_values, kernel, run, type_name, values_of
from support import ALL_TYPES, FLOAT_TYPES, INTEGER_TYPES, assert_same

import seengpu as sg


def edge_values(dtype):
    if dtype == "bool":
        return np.array([False, True])
    if dtype in FLOAT_TYPES:
        return np.array([0, -0.0, 0.75, -1.5, 127.9, 300, -3e9, 5e9, 2e19, -np.inf, np.nan], dtype)
    limits = np.iinfo(dtype)
    return np.array([limits.min, limits.min + 1, 0, 1, 7, limits.max // 3, limits.max], dtype)


def converted(values, dtype):
    """As NumPy converts, except that a float saturates and NaN gives 0."""
    if values.dtype.kind != "f" or dtype not in INTEGER_TYPES:
        return values.astype(dtype)
    limits = np.iinfo(dtype)
    finite = np.nan_to_num(values).tolist()
    return np.array([min(max(int(x), limits.min), limits.max) for x in finite], dtype)


@pytest.mark.parametrize("source", ALL_TYPES)
def test_casts_between_all_types(source):
    x = edge_values(source)
    outputs = {dtype: np.zeros((len(x), 2), dtype) for dtype in ALL_TYPES}
    parameters = "".join(f", to_{t}: Buffer<[{type_name(t)}; 2]>" for t in ALL_TYPES)
    body = "\n".join(
        f"to_{t}[i] = [x[i] as {type_name(t)}, {type_name(t)}(x[i])]" for t in ALL_TYPES
    )
    kernel(body, f"x: Buffer<{type_name(source)}>{parameters}")(x, *outputs.values())
    for dtype, found in outputs.items():
        assert_same(found, np.stack([converted(x, dtype)] * 2, axis=1))


def converts_by_itself(source, target):
    """The rules of the reference, with NumPy's word on which sized types hold which."""
    kinds = {"Float": "f", "Int": "i"}
    from_kind, to_kind = (kinds.get(t) or np.dtype(t).kind for t in (source, target))
    if source == target or "b" in (from_kind, to_kind):
        return source == target
    if to_kind == "f":
        return from_kind != "f" or "Float" in (source, target) or np.can_cast(source, target)
    if from_kind == "f":
        return False
    if source == "Int":
        return target in ("int32", "int64")
    if target == "Int":
        return source == "int64" or np.can_cast(source, "int32")
    return np.can_cast(source, target)


@pytest.mark.once
def test_which_types_convert_by_themselves():
    for pair in itertools.product([*ALL_TYPES, "Float", "Int"], repeat=2):
        source, target = (t if t[0].isupper() else type_name(t) for t in pair)
        arguments = "out[i] = x", f"x: {source}, out: Buffer<{target}>"
        if converts_by_itself(*pair):
            kernel(*arguments)
        else:
            with pytest.raises(sg.CompileError, match=f"expected {target}, found {source}"):
                kernel(*arguments)


def test_integer_literals():
    table = {"0xff": 255, "0XfF": 255, "0b1011": 11, "1_000": 1000, "0xffff_ffff": 2**32 - 1}
    table |= {"7u": 7, "010": 10, "-9223372036854775808": -(2**63), "1 << 40": 2**40}
    table |= {"0u - 1u": 2**32 - 1, "-7 / 2": -3, "-7 % 2": -1, "(1 << 63) / 4": 2**61}
    assert_values(table, "int64")
    assert_values({"18446744073709551615": 2**64 - 1, "~0": 2**64 - 1}, "uint64")


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_float_literals_have_the_precision_of_their_context(dtype):
    table = {"0.3": 0.3, "1e-3": 1e-3, "1.5E+2": 150, ".5": 0.5, "2.": 2, "1_0.2_5": 10.25}
    table |= {"1.0 / 3": 1 / 3, "16777217": 16777217, "0.1f": np.float32(0.1), "3.f": 3}
    table |= {"x[0] * 0.1": np.dtype(dtype).type(0.1) * 3, "if x[0] > 0 { 0.7 } else { 1 }": 0.7}
    assert_values(table, dtype, x=np.array([3], dtype))


def test_a_literal_takes_the_type_of_the_other_operand():
    table = {"x[0] + 100": 44, "100 + x[0]": 44, "x[0] & ~8": 192, "x[0] as Int + 100": 300}
    assert_values(table, x=np.uint8([200]))


def test_mixed_operands_meet_in_the_type_that_holds_both():
    inputs = {"a": np.uint8([200]), "b": np.int16([-300]), "c": np.float32([0.1])}
    table = {"a[0] * b[0]": 5536, "a[0] + c[0]": np.float32(0.1) + 200, "a[0] * 0.1": 20}
    table["c[0] + d[0]"] = float(np.float32(0.1)) + 0.2
    assert_values(table, "float64", d=np.float64([0.2]), **inputs)


def truncated_quotient(a, b):
    return b and abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_integer_operators_and_their_assigning_forms(dtype):
    width = 8 * np.dtype(dtype).itemsize
    meanings = {
        "+": lambda a, b: a + b,
        "-": lambda a, b: a - b,
        "*": lambda a, b: a * b,
        "/": truncated_quotient,
        "%": lambda a, b: b and a - b * truncated_quotient(a, b),
        "&": lambda a, b: a & b,
        "|": lambda a, b: a | b,
        "^": lambda a, b: a ^ b,
        "<<": lambda a, b: a << b if 0 <= b < width else 0,
        ">>": lambda a, b: a >> (b if 0 <= b < width else width),
    }
    pairs = np.array(list(itertools.product(edge_values(dtype), repeat=2)))
    body = "let a = x[2 * i]; let b = x[2 * i + 1]\n" + "\n".join(
        f"out[20 * i + {n}] = a {op} b; out[20 * i + 10 + {n}] = a; out[20 * i + 10 + {n}] {op}= b"
        for n, op in enumerate(meanings)
    )
    expected = [[f(a, b) % 2**64 for f in meanings.values()] * 2 for a, b in pairs.tolist()]
    found = run(body, 20 * len(pairs), dtype, threads=len(pairs), x=pairs)
    assert_same(found, np.uint64(expected).astype(dtype).ravel())


def test_a_shift_count_of_a_wider_type_does_not_wrap():
    table = {"x[0] << n[0]": 0, "x[0] >> n[0]": -1, "x[0] << n[1]": -8, "x[0] << 256": 0}
    assert_values(table, x=np.int8([-4]), n=np.int64([2**32 + 1, 1]))


def test_comparisons_and_logic():
    table = {"x[0] < x[1]": True, "x[0] >= x[1]": False, "x[1] > x[0]": True, "x[0] <= 1": True}
    table |= {"x[2] == x[2]": False, "x[2] != x[2]": True, "x[2] >= 0": False, "1 < 1.5": True}
    table |= {"yes ^ yes": False, "yes & true": True, "yes | false": True, "yes == false": False}
    assert_values(table, "bool", before="let yes = x[0] == 1", x=np.float32([1, 2, np.nan]))


def test_an_integer_quotient_becomes_a_float_when_that_is_written_out():
    table = {"Float(n[0] / 2)": 3, "(n[0] / 2) as Float": 3, "n[0] / 2.0": 3.5, "half * 1.0": 3}
    assert_values(table, "float32", before="let half = n[0] / 2", n=np.int32([7]))


def test_float_to_bits_is_32_bits_for_float():
    k = kernel(
        "out[0] = float_to_bits(x[0]); out[1] = float_to_bits(x[0] as Float64)",
        "x: Buffer<Float>, out: Buffer<UInt64>",
    )
    out = np.zeros(2, "uint64")
    k.launch(1, np.float64([0.1]), out)
    assert out.tolist() == [np.float32(0.1).view("u4"), np.float64(0.1).view("u8")]


def test_select_and_round():
    table = {"select(1, 2, x[0] > 0)": 2, "round(x[0])": 2, "round(x[0] + 1)": 4}
    table["Float(select(true, false, x[0] < 0))"] = 1
    assert_values(table, "float32", x=np.float32([2.5]))


@pytest.mark.parametrize("floats", FLOAT_TYPES)
@pytest.mark.parametrize("ints", ["int32", "int64"])
def test_one_kernel_is_specialised_to_its_arrays(floats, ints):
    k = kernel(
        "var f = 1.0; f /= 3; x[i] = scaled(f, t); var big = 1 << 30; n[i] = big * 8 + 1",
        "x: Buffer<Float>, n: Buffer<Int>, t: Float",
        top="fun scaled(a: Float, b: Float) -> Float { a * b }",
    )
    x, n = np.zeros(1, floats), np.zeros(1, ints)
    k(x, n, 0.7)
    assert_same(x, np.ones(1, floats) / 3 * 0.7)
    assert_same(n, np.int64([2**33 + 1]).astype(ints))


@pytest.mark.parametrize(
    ("parameter", "argument", "is_wide"),
    [
        ("Float", 1.0, False),
        ("Float32", 1.0, False),
        ("Float64", 1.0, True),
        ("Buffer<Float64>", np.zeros(1), True),
        ("Buffer<Vec2>", np.zeros((1, 2)), True),
        ("Buffer<Vec2>", np.zeros((1, 2), "float32"), False),
        ("Image<Float>", np.zeros((1, 1)), True),
        ("Image<Float>", np.zeros((1, 1), "uint8"), False),
        ("Buffer<Float>, y: Float64", np.zeros(1, "float32"), False),
    ],
)
def test_what_decides_the_width_of_float(parameter, argument, is_wide):
    out = np.zeros(1, "bool")
    k = kernel("let tiny = 1e-10; out[0] = 1 + tiny != 1", f"out: Buffer<Bool>, x: {parameter}")
    k.launch(1, out, argument, *[1.0] * parameter.count(","))
    assert out[0] == is_wide


@pytest.mark.parametrize(
    ("parameter", "argument", "is_wide"),
    [
        ("Int", 1, False),
        ("UInt64", 1, False),
        ("Int64", 1, True),
        ("Buffer<IVec2>", np.zeros((1, 2), "int64"), True),
        ("Buffer<Int>", np.zeros(1, "int32"), False),
    ],
)
def test_what_decides_the_width_of_int(parameter, argument, is_wide):
    out = np.zeros(1, "bool")
    k = kernel("out[0] = (i + 1) << 40 != 0", f"out: Buffer<Bool>, x: {parameter}")
    k.launch(1, out, argument)
    assert out[0] == is_wide


@pytest.mark.once
@pytest.mark.parametrize("name", ["Float", "Int"])
def test_mixed_widths_name_both_parameters(name):
    k = kernel("b[i] = a[i]", f"a: Buffer<{name}>, b: Buffer<{name}>")
    narrow, wide = f"{name.lower()}32", f"{name.lower()}64"
    with pytest.raises(TypeError, match=f"'a' is {narrow} and 'b' is {wide}"):
        k(np.zeros(1, narrow), np.zeros(1, wide))


def test_a_var_without_a_value_is_zero_each_time_it_is_declared():
    body = "for n in 0..3 { var a: Int; var b: [Int; 4]; a += 1; b[x[0]] += 1; sum += a + b[2] }"
    assert values_of(["sum"], before=f"var sum = 0\n{body}", x=np.int32([2])) == [6]
