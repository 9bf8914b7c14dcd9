"""Vectors, matrices, arrays, structs, uniforms and images in kernels."""

import ctypes

import numpy as np
import pytest
from language_support import assert_values, kernel, kernel_source, run, values_of
from support import FLOAT_TYPES, assert_same

import seengpu as sg


def whole_numbers(*shape, dtype="float32"):
    """Small enough that sums of products are exact in any order."""
    return np.random.default_rng(shape).integers(1, 20, shape).astype(dtype)


def apply(expression, result_type, result_like, **inputs):
    """`inputs` are pairs of a type and an array of it."""
    parameters = "".join(f", all_{name}: Buffer<{t}>" for name, (t, _) in inputs.items())
    reads = "".join(f"let {name} = all_{name}[i]; " for name in inputs)
    out = np.zeros_like(result_like, order="C")
    k = kernel(f"{reads}out[i] = {expression}", f"out: Buffer<{result_type}>{parameters}")
    k(out, *(array for _, array in inputs.values()))
    return out


@pytest.mark.parametrize(
    ("vector", "dtype"),
    [("Vec2", "float64"), ("Vec3", "float32"), ("IVec3", "int64"), ("UVec4", "uint32")],
)
def test_vectors_work_on_each_component(vector, dtype):
    a = whole_numbers(70, int(vector[-1]), dtype=dtype)
    b = a[::-1].copy()
    expected = (a + b) * 3 - 2 * b + a % b - a
    found = apply("(a + b) * 3 - 2 * b + a % b + -a", vector, a, a=(vector, a), b=(vector, b))
    assert_same(found, expected)


def test_vector_constructors_and_swizzles():
    table = {
        "Vec4(7)": [7, 7, 7, 7],
        "Vec4(v.xy, 8, 9)": [1, 2, 8, 9],
        "Vec4(0, v.zyx)": [0, 3, 2, 1],
        "Vec4(Vec2(v), Vec2(v.w))": [1, 2, 4, 4],
        "v.wzyx.wwxy": [1, 1, 4, 3],
        "v.abgr": [4, 3, 2, 1],
        "IVec4(v * -0.6)": [0, -1, -1, -2],
        "(v / 2) as UVec4": [0, 1, 1, 2],
        "IVec4(v) << 1": [2, 4, 6, 8],
        "select(v, -v, v > 2)": [1, 2, -3, -4],
        "Vec4(v == Vec4(1, 0, 3, 0))": [1, 0, 1, 0],
        "Vec4(all(v > 1), any(v > 3), all(not (v > 4)), any(v != v))": [0, 1, 1, 0],
    }
    v, out = np.float32([1, 2, 3, 4]), np.zeros((len(table), 4), "float32")
    body = "\n".join(f"out[{n}] = {text}" for n, text in enumerate(table))
    kernel(body, "out: Buffer<Vec4>, v: Vec4").launch(1, out, v)
    assert dict(zip(table, out.tolist(), strict=True)) == table


def test_components_are_assigned_by_swizzle_and_by_index():
    body = """
        var v = a[i]
        v.xz = v.zx
        v[i % 3] += 100
        v.zy.x = v[(i + 1) % 3]
        a[i] = v
        a[i].yx *= Vec2(2, 3)
        a[i][2 - i % 2] -= 1"""
    a = whole_numbers(9, 3)
    expected = a[:, ::-1].copy()
    for i, v in enumerate(expected):
        v[i % 3] += 100
        v[2] = v[(i + 1) % 3]
        v[:2] *= [3, 2]
        v[2 - i % 2] -= 1
    kernel(body, "a: Buffer<Vec3>")(a)
    assert_same(a, expected)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_matrices_are_stored_by_columns_and_multiply_as_in_algebra(size):
    a, v = whole_numbers(5, size, size), whole_numbers(5, size)
    b, mat, vec = a[::-1].copy(), f"Mat{size}", f"Vec{size}"
    inputs = {"a": (mat, a), "b": (mat, b), "v": (vec, v)}
    assert_same(apply("a * b + 2 * a - b / 2", mat, a, **inputs), b @ a + 2 * a - b / 2)
    expected = np.einsum("ncr,nc->nr", a, v) - np.einsum("nr,ncr->nc", v, b) + a[:, 1]
    assert_same(apply("a * v - v * b + a[1]", vec, v, **inputs), expected)


def test_matrix_constructors_and_indexing():
    before = """
        var m = Mat3(Vec3(1, 2, 3), Vec3(4, 5, 6), Vec3(7, 8, 9))
        m[n[1]][n[2]] = 60
        m[n[0]].xy = Vec2(10, 20)
        m[2][n[0]] *= 2
        let grown = Mat4(m)"""
    table = {"m[1].z": 60, "m[0][1]": 20, "m[n[2]][0]": 14, "m[n[2]][n[2]]": 9, "m[n[1]].y": 5}
    table |= {"grown[3].w": 1, "grown[3].x": 0, "grown[1].z": 60, "Mat2(m)[1].x": 4}
    table |= {"Mat2(5)[1].y": 5, "Mat2(5)[0].y": 0, "Mat2(1, 2, 3, 4)[1].x": 3}
    assert_values(table, "float32", before=before, n=np.int32([0, 1, 2]))


def test_each_invocation_sorts_its_own_local_array():
    body = """
        var row: [Int32; 9]
        for n in 0..row.length {
            let value = x[9 * i + n]
            var at = n
            while at > 0 and row[at - 1] > value { row[at] = row[at - 1]; at -= 1 }
            row[at] = value
        }
        for n in 0..9 { out[9 * i + n] = row[n] }"""
    x = whole_numbers(100, 9, dtype="int32")
    assert_same(run(body, x.size, threads=100, x=x), np.sort(x).ravel())


def test_arrays_are_values():
    top = """
        const PRIMES = [2, 3, 5, 7]
        const GRID: [[Int; 2]; 2] = [[1, 2], [3, 4]]
        fun doubled(a: [Int; 3]) -> [Int; 3] { var b = a; for n in 0..3 { b[n] *= 2 }; b }
        fun total(a: [Int; 3]) -> Int { var sum = 0; for v in a { sum += v }; sum }"""
    before = """
        let n = x[0]
        var a = [n, 20, 30]
        let copy = a
        var other = a
        a[n] = 5
        other[0] = 9
        let first = doubled(a)
        let second = doubled(other)
        var ones = [1; 5]
        ones[n] += 1"""
    table = {"copy[n]": 20, "a[n]": 5, "a[0]": 1, "first[n]": 10, "second[n]": 40, "ones[n]": 2}
    table |= {"total(doubled(doubled(a)))": 144, "PRIMES[n + 2]": 7, "GRID[n][n - 1]": 3}
    table |= {"PRIMES.length": 4, "[4, 5, 6][n]": 5, "(if n > 0 { a } else { copy })[n]": 5}
    assert_values(table, top=top, before=before, x=np.int32([1]))


def test_arrays_of_blocks_that_have_ended_do_not_count_against_the_limit():
    block = "if x[0] > 0 {{ var a: [Int32; 6000]; a[x[0]] += {}; out[0] += a[x[0]] }}"
    with sg.using(backend="cpu"):
        assert run("\n".join(block.format(n) for n in range(5)), x=np.int32([1])) == [10]


@pytest.mark.parametrize(
    "declaration", ["var a = [1, 2, 3]", "let a = [1, 2, 3]", "var a = IVec3(1, 2, 3)"]
)
def test_a_local_index_out_of_range_reads_zero(declaration):
    with pytest.warns(sg.KernelWarning, match="index 3"):
        out = run(f"{declaration}\nout[i] = a[i]", 4)
    assert out.tolist() == [1, 2, 3, 0]


MIXED = """
    struct Inner { flag: Bool, wide: Float64 }
    struct Mixed {
        small: UInt8, v: Vec3, short: Int16, inner: Inner, list: [Int; 3], m: Mat2, last: Int8
    }"""


@pytest.mark.once
def test_structs_are_laid_out_as_in_c():
    def structure(**fields):
        return type("S", (ctypes.Structure,), {"_fields_": list(fields.items())})

    expected = structure(
        small=ctypes.c_uint8,
        v=ctypes.c_float * 3,
        short=ctypes.c_int16,
        inner=structure(flag=ctypes.c_bool, wide=ctypes.c_double),
        list=ctypes.c_int32 * 3,
        m=ctypes.c_float * 4,
        last=ctypes.c_int8,
    )
    mixed = sg.compile(MIXED).Mixed
    assert mixed.itemsize == ctypes.sizeof(expected)
    assert mixed.offsets == {name: getattr(expected, name).offset for name, _ in expected._fields_}


@pytest.mark.parametrize(
    ("start", "name", "finish"),
    [
        ("", "all[i]", ""),
        ("var s = all[i]", "s", "all[i] = s"),
        ("var s: [Mixed; 2]; s[i % 2] = all[i]", "s[i % 2]", "all[i] = s[i % 2]"),
        ("@shared var s: [Mixed; 16]; s[i] = all[i]", "s[i]", "all[i] = s[i]"),
    ],
    ids=["buffer", "variable", "local array", "shared"],
)
def test_fields_of_every_size_are_updated(start, name, finish):
    updates = ["small += 1", "v.zx = Vec2(i, 2)", "short = -3", "inner.flag = i > 9"]
    updates += ["inner.wide = 0.1", "list[i % 3] = i", "m[1][i % 2] = 5", "last -= 1"]
    body = "\n".join([start, *(f"{name}.{update}" for update in updates), finish])
    lib = sg.compile(kernel_source(body, "all: Buffer<Mixed>", MIXED, "16"))
    expected, i = np.ones(16, lib.Mixed.dtype), np.arange(16)
    found = sg.upload(expected, dtype=lib.Mixed)
    lib.k(found)
    expected["small"], expected["short"], expected["last"] = 2, -3, 0
    expected["v"][:, 2], expected["v"][:, 0] = i, 2
    expected["inner"]["flag"], expected["inner"]["wide"] = i > 9, 0.1
    expected["list"][i, i % 3], expected["m"][i, 1, i % 2] = i, 5
    assert (sg.materialize(found) == expected).all()


def test_struct_literals():
    top = """
        struct Span { low: Int, high: Int }
        struct Pair { a: Span, b: Span }
        const UNIT = Span { low: 0, high: 1 }
        fun size(s: Span) -> Int { s.high - s.low }"""
    before = """
        let high = x[0]
        let pair = Pair { b: UNIT, a: Span { high, low: 2, } }
        var found = 0
        if size(Span { low: 1, high }) > 0 and (Span { low: 1, high }).low == 1 { found = 1 }"""
    table = {"size(pair.a)": 7, "size(pair.b)": 1, "found": 1, "[UNIT, pair.a][found].high": 9}
    assert_values(table, top=top, before=before, x=np.int32([9]))


def test_float_in_a_struct_is_32_bits_in_a_64_bit_kernel():
    before, top = "let s = S { x: 0.1, v: Vec2(0.3) }", "struct S { x: Float, v: Vec2 }"
    found = values_of(["s.x", "s.v.y"], "float64", before=before, top=top)
    assert_same(found, np.float32([0.1, 0.3]).astype("float64"))


@pytest.mark.parametrize("spelling", ["Uniform<{}>", "{}"])
def test_uniforms(spelling):
    top = "struct Options { on: Bool, shift: Int8, weights: [Float; 3], m: Mat2 }"
    k = kernel(
        "if o.on { out[i] = o.weights[i] * scale + o.shift + (o.m * v).y }",
        "out: Buffer<Float>, o: {}, scale: {}, v: {}".format(
            *map(spelling.format, ["Options", "Float", "Vec2"])
        ),
        top,
    )
    out = np.zeros(3, "float32")
    k(out, {"on": True, "shift": -1, "weights": [1, 2, 3], "m": [[1, 2], [3, 4]]}, 0.5, (10, 100))
    assert out.tolist() == [419.5, 420, 420.5]


def test_a_buffer_of_any_shape_is_flat_and_knows_its_length():
    k = kernel(
        "out[0] = a.length; out[1] = v.length; out[2] = a[7]; for each in v { out[3] += each.z }",
        "out: Buffer<Int>, a: Buffer<Int>, v: Buffer<IVec3>",
    )
    out, a = np.zeros(4, "int64"), np.arange(24).reshape(2, 4, 3)
    k.launch(1, out, a, a)
    assert out.tolist() == [24, 8, 7, a[..., 2].sum()]


@pytest.mark.once
def test_access_is_inferred_through_functions():
    k = kernel(
        "copy(b, a); c[i] += 1; atomic_add(d[0], 1)",
        ", ".join(f"{name}: Buffer<Int>" for name in "abcd"),
        top="fun copy(to: Buffer<Int>, from: Buffer<Int>) { to[0] = from[0] }",
    )
    assert [p["access"] for p in k.parameters] == ["read", "write", "read_write", "read_write"]


XY = "let x = i; let y = global_invocation_id.y\n"


@pytest.mark.parametrize(
    ("texel", "channels", "dtype"),
    [("Float", (), "float64"), ("Vec4", (4,), "float32"), ("UInt8", (), "uint8")],
)
def test_images_are_indexed_by_x_then_y(texel, channels, dtype):
    body = """
        b[x, y] = a[a.width - 1 - x, y]
        image_store(c, IVec2(x, y), image_load(a, image_size(a) - 1 - IVec2(x, y)))
        d[x, y] = a[IVec2(x, a.height - 1 - y)]"""
    a = whole_numbers(3, 5, *channels, dtype=dtype)
    b, c, d = (np.zeros_like(a) for _ in range(3))
    kernel(XY + body, ", ".join(f"{name}: Image<{texel}>" for name in "abcd"))(a, b, c, d)
    assert_same([b, c, d], [a[:, ::-1], a[::-1, ::-1], a[::-1]])


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_bytes_read_as_fractions_and_stores_clamp_and_round(dtype):
    copy = kernel(XY + "b[x, y] = a[x, y]", "a: Image<Float>, b: Image<Float>")
    all_bytes = np.arange(256, dtype="uint8").reshape(16, 16)
    fractions, stored = np.zeros((16, 16), dtype), np.ones((1, 7), "uint8")
    copy(all_bytes, fractions)
    assert_same(fractions, all_bytes.astype(dtype) / 255)
    copy(np.array([[-1, 0.001, 0.003, 0.999, 7, np.inf, np.nan]], dtype), stored)
    assert stored.tolist() == [[0, 0, 1, 255, 255, 255, 0]]


@pytest.mark.parametrize(("x", "y", "axis"), [(3, 0, "x"), (-1, 1, "x"), (0, 2, "y")])
def test_each_coordinate_is_range_checked(x, y, axis):
    k = kernel("a[0, 0] = a[x, y]; a[x, y] = 9", "a: Image<Int>, x: Int, y: Int")
    a = np.ones((2, 3), "int32")
    with pytest.warns(sg.KernelWarning, match=rf"a \({axis}\)"):
        k.launch(1, a, x, y)
    assert a.tolist() == [[0, 1, 1], [1, 1, 1]]


@pytest.mark.parametrize("dtype", ["float32", "float64", "uint8"])
def test_sample_is_bilinear_and_clamped(dtype):
    floats = "float32" if dtype == "uint8" else dtype
    image, out = whole_numbers(4, 6, 2, dtype=dtype), np.zeros((50, 2), floats)
    uv = np.random.default_rng(1).uniform(-0.2, 1.2, (50, 2)).astype(floats)
    k = kernel(
        "out[i] = sample(image, uv[i])", "image: Image<Vec2>, uv: Buffer<Vec2>, out: Buffer<Vec2>"
    )
    k.launch(50, image, uv, out)
    for (u, v), found in zip(uv, out * (255 if dtype == "uint8" else 1), strict=True):
        for channel in range(2):
            column = [np.interp(u * 6 - 0.5, range(6), row) for row in image[..., channel]]
            assert found[channel] == pytest.approx(np.interp(v * 4 - 0.5, range(4), column), 1e-5)
