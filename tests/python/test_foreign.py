"""GLSL and SPIR-V shaders: reflection, the ways to call them, and what is refused."""

import numpy as np
import pytest
from support import assert_same, counting, run_python

import seengpu as sg

pytestmark = pytest.mark.once


@pytest.fixture(autouse=True)
def on_vulkan(backend):
    with sg.using(backend="gpu"):
        yield
        sg.sync()


def shader(declarations, body="", size="local_size_x = 64", extensions=()):
    wanted = "".join(f"#extension GL_{name} : require\n" for name in extensions)
    return sg.from_glsl(
        f"#version 450\n{wanted}layout({size}) in;\n{declarations}\n"
        f"void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}"
    )


def ints(*shape):
    return np.arange(np.prod(shape), dtype=np.int32).reshape(shape)


AXPY = """#version 450
layout(local_size_x = 64) in;
layout(binding = 1) buffer Y { int y[]; };
layout(binding = 0) readonly buffer X { int x[]; };
layout(push_constant) uniform Push { int a; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < y.length()) y[i] += a * x[i];
}"""


@pytest.fixture(scope="module")
def axpy():
    return sg.from_glsl(AXPY, name="axpy")


def test_reflection_orders_buffers_by_set_and_binding():
    kernel = shader(
        """struct Body { vec3 at; float mass; };
        layout(set = 9, binding = 0) writeonly buffer Out { vec4 colours[]; };
        layout(binding = 700) buffer Bodies { Body bodies[]; };
        layout(binding = 2) uniform Scene { mat4 view; } scene;
        layout(binding = 3) readonly buffer Queue { uint count; uint items[]; };
        layout(push_constant) uniform Push { float dt; uvec2 size; };""",
        "colours[i] = scene.view * vec4(bodies[i].at, dt + float(items[count] + size.y));",
        "local_size_x = 8, local_size_y = 4, local_size_z = 2",
    )
    assert (kernel.name, kernel.stage, kernel.workgroup_size) == ("shader", "compute", (8, 4, 2))
    assert [tuple(p.values()) for p in kernel.parameters] == [
        ("scene", "Uniform<Scene>", "read"),
        ("Queue", "Buffer<Queue>", "read"),
        ("bodies", "Buffer<Body>", "read_write"),
        ("colours", "Buffer<Vec4 of Float32>", "write"),
        ("dt", "Float32", "read"),
        ("size", "UVec2", "read"),
    ]
    bodies, colours = np.float32([[1, 2, 3, 0]]), np.zeros((1, 4), "float32")
    scene = {"view": np.diag([2.0, 3, 4, 5])}
    kernel.dispatch(1, scene, np.uint32([1, 0, 7]), bodies, colours, 0.5, (0, 2))
    assert colours.tolist() == [[2, 6, 12, 47.5]]


def test_call_launch_and_dispatch_run_whole_workgroups(axpy):
    x = sg.upload(ints(200))
    for run, reached in [
        (lambda y: axpy(x, y, 3), 200),
        (lambda y: axpy.launch(65, x, y, 3), 128),
        (lambda y: axpy.launch(y, x, y, 3), 200),
        (lambda y: axpy.launch(0, x, y, 3), 0),
        (lambda y: axpy.dispatch(3, x, y, 3), 192),
        (lambda y: axpy.dispatch(sg.upload([1]) + 1, x, y, 3), 128),
        (lambda y: axpy.dispatch(sg.upload([1, 0]) * 1, x, y, 3), 0),
    ]:
        y = sg.ones(200, "int32")
        run(y)
        assert_same(y, 1 + 3 * ints(200) * (ints(200) < reached))


@pytest.mark.parametrize("size", ["local_size_x = 4, local_size_y = 4", "local_size_x = 16"])
def test_a_grid_has_the_axes_that_the_shader_has(size):
    kernel = shader(
        "layout(binding = 0) buffer B { ivec2 cells[]; };",
        """ivec2 at = ivec2(gl_GlobalInvocationID.xy);
        if (at.x < 21 && at.y < 5) cells[at.y * 21 + at.x] = at;""",
        size,
    )
    expected = np.int32([[(x, y) for x in range(21)] for y in range(5)])
    cells, again = sg.zeros((5, 21, 2), "int32"), sg.zeros((5, 21, 2), "int32")
    kernel(cells)
    kernel.dispatch(sg.upload([5, 4]) + 1, again)
    assert_same(cells, expected)
    assert_same(again, expected)
    with pytest.raises(ValueError, match="along 2 axes"):
        kernel(sg.zeros((105, 2), "int32"))


@pytest.mark.parametrize(
    "part", [np.s_[1:70], np.s_[64:130], np.s_[::3], np.s_[::-1], np.s_[299:]], ids=str
)
@pytest.mark.parametrize("make", [sg.upload, np.array, sg.from_dlpack])
def test_a_view_is_written_through_and_nothing_beside_it(axpy, part, make):
    y, expected = make(ints(300)), ints(300)
    axpy(y[part], y[part], 2)
    expected[part] *= 3
    assert_same(y, expected)


def test_small_arrays_of_every_size_and_pinned_ones_can_be_bound(axpy):
    arrays = [sg.upload(ints(n)) for n in range(1, 300, 7) for _ in range(3)]
    pinned = sg.pinned(100, "int32")
    pinned[...] = ints(100)
    for y in [*arrays, pinned]:  # which is also more launches than a pool has sets
        axpy(y + 1, y, -1)
    assert all((np.asarray(y) == -1).all() for y in [*arrays, pinned])


def test_an_expression_keeps_the_values_from_before_a_write(axpy):
    y = sg.upload(ints(5))
    before = y + 1
    axpy(y, y, 9)
    assert (before.tolist(), y.tolist()) == ([1, 2, 3, 4, 5], [0, 10, 20, 30, 40])


def test_values_are_laid_out_as_the_shader_says():
    members = """int a; vec3 b; mat3 c; layout(row_major) mat2x3 d; float e[2]; Pair f[2];"""
    flat = "a b.x b.y b.z c[0][1] c[2][0] c[2][2] d[0][2] d[1][0] e[0] e[1] f[0].y f[1].x f[1].y"
    kernel = shader(
        f"""struct Pair {{ uint x; float y; }};
        layout(binding = 0) uniform U {{ {members} }};
        layout(binding = 1) buffer B {{ float seen[]; }};
        layout(push_constant) uniform P {{ layout(offset = 20) int g; vec2 h; mat2 k; }};""",
        "".join(
            f"seen[{at}] = float({name});"
            for at, name in enumerate([*flat.split(), "g", "h.y", "k[1][0]"])
        ),
    )
    uniform = {
        "a": -1,
        "b": (2, 3, 4),
        "c": [[0, 5, 0], [0, 0, 0], [6, 0, 7]],
        "d": [[0, 0, 8], [9, 0, 0]],
        "e": [10, 11],
        "f": [{"x": 0, "y": 12}, {"x": 13, "y": 14}],
    }
    seen = sg.zeros(17, "float32")
    kernel.launch(1, uniform, seen, 15, (0, 16), [[0, 0], [17, 0]])
    assert seen.tolist() == [-1, *range(2, 18)]


def test_blocks_with_a_head_a_fixed_size_and_structs():
    kernel = shader(
        """struct Item { int value; float weight; };
        layout(binding = 0) readonly buffer In { int bias; int unused; Item items[]; };
        layout(binding = 1) buffer Out { int total; };
        layout(binding = 1) buffer Alias { uint bits; };""",
        "if (i < items.length()) atomicAdd(total, bias + items[i].value * int(items[i].weight));",
    )
    item = sg.compile("struct Item { value: Int32, weight: Float32 }").Item
    rows = [{"value": 1000, "weight": 0}] + [{"value": v, "weight": 2} for v in range(100)]
    total = sg.zeros(1, "int32")
    kernel(sg.upload(rows, dtype=item), total)
    assert total.tolist() == [100 * 1000 + 2 * sum(range(100))]


def test_shared_memory_and_a_specialised_workgroup():
    kernel = shader(
        """layout(constant_id = 3) const int TIMES = 5;
        shared int row[gl_WorkGroupSize.x * 2];
        layout(binding = 0) buffer B { int x[]; };""",
        """uint at = gl_LocalInvocationIndex;
        row[at] = x[i]; barrier(); x[i] = TIMES * row[31 - at];""",
        "local_size_x = 32, local_size_x_id = 0",
    )
    x = sg.upload(ints(4, 32))
    kernel(x)
    assert kernel.workgroup_size == (32, 1, 1)
    assert_same(x, 5 * ints(4, 32)[:, ::-1])


@pytest.mark.parametrize(
    ("dtype", "glsl", "feature"),
    [
        ("float64", "double", "float64"),
        ("int64", "int64_t", "int64"),
        ("int16", "int16_t", "int16"),
        ("uint8", "uint8_t", "int8"),
    ],
)
def test_other_types_run_where_the_device_has_them(dtype, glsl, feature):
    kernel = shader(
        f"layout(binding = 0) buffer B {{ {glsl} x[]; }};",
        "x[i] = x[i] * x[i];",
        extensions=["EXT_shader_explicit_arithmetic_types"],
    )
    x = np.arange(64).astype(dtype)
    kernel(x)
    assert_same(x, np.arange(64).astype(dtype) ** 2)
    sg.configure(disable_features=[feature])
    try:
        with pytest.raises(sg.GpuError, match=r"cannot run on .*: the device has no"):
            kernel(x)
    finally:
        sg.configure(disable_features=None)


def test_scalar_layout_subgroups_and_float_atomics():
    kernel = shader(
        """layout(binding = 0, scalar) readonly buffer In { vec3 points[]; };
        layout(binding = 1) buffer Out { float total; };""",
        "float sum = subgroupAdd(points[i].z); if (subgroupElect()) atomicAdd(total, sum);",
        extensions=[
            "EXT_scalar_block_layout",
            "KHR_shader_subgroup_arithmetic",
            "EXT_shader_atomic_float",
        ],
    )
    points, total = ints(128, 3).astype("float32"), sg.zeros(1, "float32")
    kernel(points, total)
    assert total.tolist() == [points[:, 2].sum()]


def test_a_graph_mixes_them_with_kernels_and_rereads_a_uniform():
    add = shader(
        """layout(binding = 0) uniform U { int step; };
        layout(binding = 1) buffer B { int x[]; };""",
        "if (i < x.length()) x[i] += step;",
    )
    lib = sg.compile("@compute fun twice(x: Buffer<Int32>) { x[global_invocation_id.x] *= 2 }")
    x, step, groups = sg.zeros(101, "int32"), sg.ones(1, "int32"), sg.ones(1, "int32")

    def work():
        add(step, x[1:])
        lib.twice(step)
        add.dispatch(groups, {"step": 1000}, x)

    graph = sg.graph(work)
    graph.run()
    with counting() as moved:
        graph.run(times=4)
    assert moved["dispatches"] == 0  # it is replayed
    assert_same(x, (31 * (ints(101) > 0) + 5000 * (ints(101) < 64)).astype("int32"))
    assert 'label="shader' in graph.dot()


@pytest.mark.parametrize("settings", [{"backend": "auto"}, {"check": True}], ids=str)
def test_small_work_goes_to_vulkan_and_is_reported(axpy, settings):
    x, y = sg.upload(ints(3)), sg.upload(ints(3))
    with sg.using(**settings), sg.profile() as profile:
        axpy(x, y, 1)
    row = sg.report()[-1]
    assert (row["op"], row["backend"], row["length"]) == ("axpy", "vulkan", 3)
    assert "foreign" in row["reason"]
    assert "axpy" in str(profile)
    assert y.tolist() == [0, 2, 4]


def test_a_shader_with_no_buffers_and_one_that_is_dropped_while_it_runs():
    shader("").dispatch(2)
    x = sg.zeros(64, "int32")
    shader("layout(binding = 0) buffer B { int x[]; };", "x[i] = int(i);")(x)
    assert_same(x, ints(64))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (lambda x: (x, x), TypeError, r"axpy takes 3 arguments \(x, y, a\), not 2"),
        (lambda x: (sg.zeros(8), x, 1), TypeError, "array of int32, not one of float64"),
        (lambda x: ([1], x, 1), TypeError, "'x' must be an array"),
        (lambda x: (x, x, 1.5), TypeError, "'a' must be an integer"),
        (lambda x: (x, x, 2**31), ValueError, "2147483648"),
        (lambda x: (x[:4], x, 1), ValueError, "number of invocations is not clear"),
        (lambda x: (x[:4], x[2:6], 1), ValueError, "overlaps"),
        (lambda x: (x, np.broadcast_to(np.int32(1), 8), 1), ValueError, "read-only"),
    ],
)
def test_a_bad_argument_changes_nothing(axpy, arguments, error, message):
    x = sg.upload(ints(8))
    with pytest.raises(error, match=message):
        axpy(*arguments(x))
    assert_same(x, ints(8))


def test_an_array_must_fill_its_block():
    kernel = shader("layout(binding = 0) buffer B { ivec4 head; ivec3 rest[]; };", "head.x = 1;")
    with pytest.raises(ValueError, match="has 12 bytes, and its block takes 16"):
        kernel(ints(3))
    with pytest.raises(ValueError, match=r"12 bytes after .* elements of 16"):
        kernel(ints(7))


def test_what_is_past_the_device_is_an_error(axpy):
    x, nothing = sg.upload(ints(8)), sg.upload(ints(0))
    axpy(nothing, nothing, 1)
    with pytest.raises(sg.GpuError, match="'x' has 0 bytes"):
        axpy.launch(1, nothing, x, 1)
    with pytest.raises(sg.GpuError, match="16777216 workgroups along z"):
        axpy.dispatch((1, 1, 2**24), x, x, 1)
    with pytest.warns(sg.KernelWarning, match="axpy' was not run"):
        axpy.dispatch(sg.upload([1, 1, 2**24]) * 1, x, x, 1)
        sg.sync()
    with pytest.raises(sg.GpuError, match="4000000 bytes of shared memory"):
        shader("shared int big[1000000];", "big[i] = 1;").dispatch(1)
    with pytest.raises(sg.GpuError, match="1048576 invocations a workgroup"):
        shader("", size="local_size_x = 1024, local_size_y = 1024").dispatch(1)
    with pytest.raises(sg.GpuError, match="40000 bytes of push constants"):
        shader("layout(push_constant) uniform P { int p[10000]; };").dispatch(1, [0] * 10000)
    with sg.using(backend="cpu"), pytest.raises(sg.GpuError, match="backend is cpu"):
        axpy(x, x, 1)
    assert_same(x, ints(8))


@pytest.mark.parametrize(
    ("declarations", "body", "extension", "message"),
    [
        ("layout(binding = 0, r32f) uniform image2D photo;", "", None, "'photo' is an image"),
        ("layout(binding = 0) uniform sampler2D photo;", "", None, "'photo' is an image"),
        ("layout(binding = 0) buffer B { int x; } all[2];", "", None, "array of buffers"),
        ("layout(binding = 0) uniform U { vec4 x[9999]; };", "", None, "takes 159984 bytes"),
        (
            "layout(buffer_reference) buffer B { int x; };"
            "layout(push_constant) uniform P { B b; };",
            "b.x = 1;",
            "EXT_buffer_reference",
            "buffer addresses",
        ),
        ("", "clock2x32ARB();", "ARB_shader_clock", "ShaderClockKHR, which is not supported"),
        ("", 'debugPrintfEXT("hi");', "EXT_debug_printf", "extension SPV_KHR_non_semantic_info"),
        ("", "gl_Position = vec4(0);", None, "'gl_Position' : undeclared"),
    ],
)
def test_what_is_not_supported_is_named(declarations, body, extension, message):
    with pytest.raises(sg.CompileError, match=message):
        shader(declarations, body, extensions=[extension] if extension else [])


def test_a_mistake_in_glsl_has_its_line():
    with pytest.raises(sg.CompileError, match=r"^mine:8: error: 'b'") as caught:
        sg.from_glsl(AXPY.replace("a * x", "b * x"), name="mine")
    assert caught.value.line == 8
    with pytest.raises(sg.CompileError, match="version"):
        sg.from_glsl("")
    with pytest.raises(TypeError, match="must be a string"):
        sg.from_glsl(b"#version 450")
    with pytest.raises(ValueError, match="identifier"):
        sg.from_glsl(AXPY, name='a"b')


def test_a_very_long_expression_does_not_overflow_the_stack():
    kernel = shader("layout(binding = 0) buffer B { uint x; };", "x = i" + "+i" * 30_000 + ";")
    assert len(kernel.spirv()) > 30_000 * 20  # five words for each sum


def test_spirv_comes_back_as_it_went_in(axpy):
    code, x = axpy.spirv(), ints(4)
    for form in [code, bytearray(code), memoryview(b"." + code)[1:], np.frombuffer(code, "<u4")]:
        kernel = sg.from_spirv(form)
        assert (kernel.spirv(), kernel.parameters) == (code, axpy.parameters)
        kernel(x, x, 1)
    assert_same(x, 16 * ints(4))
    for ask in [axpy.glsl, axpy.wgsl, axpy.c, lambda: axpy.source]:
        with pytest.raises(TypeError, match="axpy came from GLSL or SPIR-V"):
            ask()


def test_an_exported_kernel_can_be_loaded_again():
    lib = sg.compile("""
        @compute fun third(x: Buffer<Float32>) { x[global_invocation_id.x] /= 3 }
        @vertex fun corner() -> Vec4 { Vec4(0, 0, 0, 1) }""")
    x = ints(100).astype("float32")
    sg.from_spirv(lib.third.spirv()).launch(100, x, np.uint32([100, 1, 1, 0]))
    assert_same(x, ints(100).astype("float32") / 3)
    with pytest.raises(sg.CompileError, match="not a compute shader but a vertex shader"):
        sg.from_spirv(lib.corner.spirv())


def test_a_truncated_module_is_an_error(axpy):
    code = axpy.spirv()
    for size in [1, 19, 21, *range(0, len(code), 4)]:
        with pytest.raises(sg.CompileError, match="SPIR-V"):
            sg.from_spirv(code[:size])
    with pytest.raises(sg.CompileError, match="not SPIR-V: it starts with 0x"):
        sg.from_spirv(np.frombuffer(code, ">u4").astype("<u4"))
    with pytest.raises(TypeError, match="must be bytes"):
        sg.from_spirv([1, 2])


def test_a_damaged_module_is_an_error_or_another_valid_shader(axpy, long_run):
    code, random, refused = axpy.spirv(), np.random.default_rng(8), 0
    for at in range(len(code)):
        for mask in [1 << bit for bit in range(8)] if long_run else [random.integers(1, 256)]:
            try:
                kernel = sg.from_spirv(code[:at] + bytes([code[at] ^ mask]) + code[at + 1 :])
            except sg.CompileError:
                refused += 1
            else:  # as when a name or a constant has changed
                assert repr(kernel).startswith("<kernel shader(")
    assert refused > len(code) / 2


def test_damage_that_the_validator_misses_is_an_error(axpy):
    decorate, built_in, global_id, local_index, bitcast, access_chain = 71, 11, 28, 29, 124, 65
    words = np.frombuffer(axpy.spirv(), "<u4")

    def first(op, length):
        return np.flatnonzero(words == length << 16 | op)

    renamed, cast = words.copy(), words.copy()
    (at,) = (i for i in first(decorate, 4) if list(words[i + 2 : i + 4]) == [built_in, global_id])
    renamed[at + 3] = local_index
    cast[first(bitcast, 4)[0] + 3] = words[first(access_chain, 5)[0] + 2]
    for damaged in [renamed, cast]:
        with pytest.raises(sg.CompileError, match="damaged"):
            sg.from_spirv(damaged)


SCRIPT = f"""
import pytest, seengpu as sg
axpy = sg.from_glsl({AXPY!r})
x, y = sg.upload([1, 2], dtype="int32"), sg.upload([5, 5], dtype="int32")
"""


def test_with_no_device_it_reflects_and_does_not_run():
    check = """
assert len(axpy.parameters) == 3
with pytest.raises(sg.GpuError, match="needs a Vulkan device, but disable_vulkan is set"):
    axpy(x, y, 1)
print(y.tolist())"""
    assert run_python(SCRIPT + check, SEENGPU_DISABLE_VULKAN="1") == "[5, 5]"


def test_a_failing_device_raises_and_what_it_made_is_not_rebuilt():
    check = """
sg.configure(fault="oom:1")
with pytest.raises(sg.GpuError) as caught:
    axpy(x, y, 1)
assert (caught.value.kind, y.tolist()) == ("oom", [5, 5])

z = sg.upload([7, 7], dtype="int32")
graph = sg.graph(lambda: axpy(x, z, 10))
axpy(x, y, 1)
sg.configure(fault="lost:1")
with pytest.raises(sg.GpuError, match="foreign shader") as caught:
    y.tolist()
assert caught.value.kind == "device_lost"
with sg.using(backend="gpu"):  # which tries the device again at once
    axpy(x, z, 1)
graph.run()
print(x.tolist(), z.tolist())"""
    assert run_python(SCRIPT + check, SEENGPU_TEST_REOPEN="1") == "[1, 2] [18, 29]"


@pytest.mark.once
def test_packed_triples_are_refused_for_vec3():
    shader = sg.from_glsl("""#version 450
        layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer B { vec3 p[]; };
        void main() { p[gl_GlobalInvocationID.x] += 1.0; }""")
    with pytest.raises(
        ValueError, match=r"std430 lays out even a vec3; give it the shape \(..., 4\)"
    ):
        shader(sg.zeros((4, 3), "float32"))
