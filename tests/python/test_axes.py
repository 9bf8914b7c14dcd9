"""Buffers by their axes, tuples, and the ways of giving a kernel its arguments."""

import math

import numpy as np
import pytest
from language_support import assert_refused, assert_values, kernel
from support import assert_same

import seengpu as sg
from seengpu import lang

Floats, Ints = sg.Buffer[sg.Float], sg.Buffer[sg.Int]
CUBE = np.arange(60.0).reshape(3, 4, 5)

COPY = """
fun at(a: Buffer<Float>, k: Int, j: Int, i: Int) -> Float { a[k, j, i] }
@compute fun copy(a: Buffer<Float>, out: Buffer<Float>) {
    let id = global_invocation_id
    out[id.z, id.y, id.x] = at(a, id.z, id.y, id.x) + a.shape[0] * 100
}"""

VIEWS = [
    lambda a: a,
    lambda a: a.transpose(2, 0, 1),
    lambda a: a[1:, ::2, 1:4],
    lambda a: a[::-1, :, ::-2],
]


@pytest.mark.parametrize("view", VIEWS)
def test_views_are_read_and_written_where_they_lie(view):
    copy, expected = sg.compile(COPY).copy, np.zeros_like(CUBE)
    view(expected)[...] = view(CUBE) + len(view(CUBE)) * 100
    a, out = sg.upload(CUBE).eval(), sg.upload(np.zeros_like(CUBE)).eval()
    sg.report(clear=True)
    copy(view(a), view(out))
    assert [row["op"] for row in sg.report()] == ["copy"]
    assert_same(out, expected)
    on_host = np.zeros_like(CUBE)
    copy(view(CUBE), view(on_host))
    assert_same(on_host, expected)


@pytest.mark.parametrize("index", ["0, 4", "1, -1", "3, 0"])
def test_each_axis_is_checked(index):
    grid, out = sg.upload(np.ones((3, 4))), sg.upload([5.0])
    k = kernel(f"out[0] = a[{index}]; a[{index}] = 9", "a: Buffer<Float>, out: Buffer<Float>")

    def run():
        k.launch(1, grid, out)
        sg.sync()

    with pytest.warns(sg.KernelWarning, match="out of range"):
        run()
    assert (out.item(), grid.max()) == (0, 1)


def test_flat_indices_stay_beside_axes():
    out = np.zeros(2)
    k = kernel("out[0] = a[1, 0]; out[1] = a[1]", "a: Buffer<Float>, out: Buffer<Float>")
    k.launch(1, sg.upload(CUBE[0]).T, out)
    assert out.tolist() == [CUBE[0].T[1, 0], CUBE[0].T.flat[1]]


def test_the_number_of_axes_must_fit():
    with pytest.raises(ValueError, match=r"used with 3 axes of Float, but has shape \(4, 5\)"):
        sg.compile(COPY).copy(CUBE[0], np.zeros((4, 5)))
    source = "@compute fun k(a: Buffer<Int>) { a[0, 0] = a§[0, 0, 0] }"
    assert_refused(source, "'a' has 3 axes here, and 2 earlier")


def test_tuples():
    top = "fun split(n: Int) -> (Int, Float) { (n / 10, Float(n % 10) / 2) }"
    before = "var (a, b) = split(47)\nvar c = 1\n(a, c) = (c, a)"
    assert_values({"a": 1, "b": 3.5, "c": 4}, "float32", top=top, before=before)


def test_matrix_products():
    before = "let m = Mat2(1, 2, 3, 4)\nlet v = Vec2(5, 6)"
    m, v = np.array([[1, 3], [2, 4]]), np.array([5, 6])
    table = {
        "(m @ v).y": (m @ v)[1],
        "(v @ m).y": (v @ m)[1],
        "(m @ m)[1].x": (m @ m)[0, 1],
        "v @ v": v @ v,
    }
    assert_values(table, "float32", before=before)


def test_unsigned_values_compare_with_signed_ones():
    before = "let big = 0xffffffffu\nlet minus = i - 1"
    table = {"i < big": 1, "minus < big": 1, "minus == big": 0, "big > minus": 1, "0u <= minus": 0}
    assert_values({f"Int({test})": truth for test, truth in table.items()}, before=before)


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_the_magnitude_of_the_least_integer_stays_negative(dtype):
    least = np.iinfo(dtype).min
    table = {
        "Int(abs(x[0]) < 0)": 1,
        "abs(x[0]) % 7": -(-int(least) % 7),
        "abs(x[0]) >> 31 >> 31 >> 1": -1,
    }
    assert_values(table, dtype, x=np.array([least], dtype))


def test_shader_writers_built_ins():
    floats = {
        "lerp(2.0, 4.0, 0.25)": 2.5, "saturate(1.5)": 1, "rsqrt(16.0)": 0.25,
        "fmod(-7.5, 2.0)": -1.5,
        "hypot(3e30, 4e30)": math.hypot(3e30, 4e30), "copysign(2.0, -0.0)": -2,
        "Float(is_finite(1.0 / i))": 0, "unpack_unorm4x8(0x00ff0000u).z": 1,
        "unpack_snorm2x16(0x80000000u).y": -1, "unpack_half2x16(0xc1000000u).y": -2.5,
    }  # fmt: skip
    assert_values(floats, "float32")
    integers = {
        "extract_bits(0xabcdu, 4, 8)": 0xBC, "extract_bits(i + 0xf0, 4, 4)": -1,
        "insert_bits(0xffffu, 0u, 4, 8)": 0xF00F, "pack_unorm4x8(Vec4(0, 0.5, 1, 2))": 0xFFFF8000,
        "pack_snorm2x16(Vec2(-1, 1))": 0x7FFF8001,
        "pack_half2x16(Vec2(1.5, -2))": int(np.float16([1.5, -2]).view("uint32")[0]),
    }  # fmt: skip
    assert_values(integers, "int64")


def test_ballot_counts_and_other_barriers():
    out = np.zeros(32, "int32")
    body = """let votes = subgroup_ballot(i % 3 == 0)
    sync_threads(); sync_warp(); thread_fence(); memoryBarrierShared()
    out[i] = subgroup_ballot_bit_count(votes) * 100 + subgroup_ballot_exclusive_bit_count(votes)"""
    kernel(body, "out: Buffer<Int>", options="32")(out)
    assert out.tolist() == [1100 + len(range(0, i, 3)) for i in range(32)]


GROUPED = """
struct State { position: Buffer<Float>, velocity: Buffer<Float>, dt: Float }
fun speed(s: State, i: Int) -> Float { s.velocity[i] }
@compute fun advance(state: State, gain: Float) {
    let i = global_invocation_id.x
    state.position[i] += speed(state, i) * state.dt * gain
}"""


def test_structs_of_buffers_keywords_and_lists():
    advance, position = sg.compile(GROUPED).advance, sg.zeros(2)
    state = {"position": position, "velocity": [1, 0.1], "dt": 0.5}
    advance(state, 2)
    advance.launch(1, gain=4, state=state)
    assert position.tolist() == [3, 0.1]
    for message, call in {
        "has no parameter 'gian'": lambda: advance(state, gian=1),
        "'state' is given twice": lambda: advance(state, state=state),
        "lacks the field 'dt'": lambda: advance({"position": position, "velocity": position}, 1),
        "'state.position' must be an array": lambda: advance(state | {"position": [0, 0]}, 1),
    }.items():
        with pytest.raises(TypeError, match=message):
            call()
    with pytest.raises(ValueError, match="ragged"):
        advance(state | {"velocity": [[1], [2, 3]]}, 1)


# Python's own meaning

TABLE = np.arange(6).reshape(2, 3)


def bump(x: Ints) -> int:
    x[0] += 1
    return x[0]


def halves(n: int) -> tuple[int, int]:
    return n // 2, n - n // 2


def in_order(x: Ints):
    x[0] += bump(x)
    x[bump(x) % 2 + 1] = x[0] + bump(x)
    x[4] = int(x[0] < bump(x) <= 9)
    x[3] = x[0] * 100 + bump(x) * 10 + x[0]


def annotated(x: Ints):
    t = 5
    t: int
    x[0], x[1] = halves(t)


def wide(x: Ints):
    x[0] = int(x[4] / 2)
    x[1] = -x[4] & 0xFFFFFFFF
    for i, v in enumerate((4, 6)):
        x[2] += TABLE[i, v % 3] * v


def floats(x: Floats):
    x[0] = math.floor(x[4] * 50 + 0.5)
    x[1] = math.hypot(3, x[3] + 4)
    x[2] = round(x[4] / 7e7, 2)
    x[3] = float("inf")


@pytest.mark.parametrize("f", [in_order, annotated, wide, floats])
def test_a_python_kernel_gives_pythons_answer(f):
    x = np.array([1, 0, 0, 0, 100000002], "float64" if f is floats else "int64")
    expected = x.tolist()
    f(expected)
    sg.compute(f).launch(1, x)
    assert x.tolist() == expected


def test_a_variable_that_may_be_too_narrow_is_named():
    def masks(x: Ints):
        low = x[0]
        low = low & 0xFFFFFFFF
        x[0] = low

    with pytest.warns(sg.KernelWarning, match=r"test_axes.py.*may need 64 bits"):
        sg.compute(masks)


def test_a_python_struct_of_buffers():
    @sg.struct
    class Pair:
        source: Floats
        target: Floats

    @sg.compute
    def turn(pair: Pair, m: sg.Mat2):
        v = m @ sg.Vec2(pair.source[0], pair.source[1])
        pair.target[lang.global_invocation_id.x] = v[lang.global_invocation_id.x]

    target, m = sg.zeros(2), np.array([[1.0, 2], [3, 4]])
    turn(Pair(source=[5, 6], target=target), m=m)
    assert_same(target, m.T @ [5, 6])
