"""The interface of exported code, what each language refuses, and exported C."""

import ctypes
import itertools
import json
import re
import subprocess

import numpy as np
import pytest
from export_support import SAMPLES, STAGES, Launch, random_launch, seeds_for_shaders
from support import run_python

import seengpu as sg

pytestmark = pytest.mark.once

PAINT = """
struct Brush { colour: Vec3, width: UInt8, tips: [Tip; 2] }
struct Tip { is_on: Bool, weight: Float64 }

@compute(workgroup_size = (4, 2))
fun paint(mask: Buffer<Vec2>, gain: Float, out: Image<Int>, brush: Uniform<Brush>) {
    let at = global_invocation_id.xy
    let tip = brush.tips[at.y % 2]
    out[at] += Int(mask[at.x].y * gain * tip.weight + brush.colour.z) + Int(tip.is_on) * brush.width
}"""


def rows(records):
    return [tuple(record.values()) for record in records]


def assert_refused(marked, message, export=None):
    """The section sign marks where the error must point."""
    before = marked[: marked.index("§")]
    with pytest.raises(sg.CompileError) as caught:
        lib = sg.compile(marked.replace("§", ""))
        if export:
            export(lib.k)
    assert message in str(caught.value)
    assert caught.value.line == before.count("\n") + 1
    assert caught.value.column == len(before.rpartition("\n")[2]) + 1


def test_the_interface_of_a_kernel():
    interface = sg.compile(PAINT).paint.interface(float=64)
    buffers, arguments = interface.pop("buffers"), interface.pop("arguments")
    assert json.loads(json.dumps(interface)) == {
        "version": 1,
        "name": "paint",
        "stage": "compute",
        "workgroup_size": [4, 2, 1],
        "group": 0,
        "inputs": [],
        "outputs": [],
    }
    assert rows(buffers) == [
        ("mask", 0, "Buffer<Vec2>", "read", 16),
        ("out", 1, "Image<Int>", "read_write", 4),
    ]
    assert (arguments["binding"], arguments["size"]) == (2, 80)
    assert rows(arguments["fields"]) == [
        ("@threads", 0, "uint32", 3),
        ("gain", 16, "float64", 1),
        ("out.width", 24, "int32", 1),
        ("out.height", 28, "int32", 1),
        ("brush.colour", 32, "float32", 3),
        ("brush.width", 44, "uint32", 1),
        ("brush.tips[0].is_on", 48, "uint32", 1),
        ("brush.tips[0].weight", 56, "float64", 1),
        ("brush.tips[1].is_on", 64, "uint32", 1),
        ("brush.tips[1].weight", 72, "float64", 1),
    ]


@pytest.mark.parametrize("method", ["glsl", "spirv", "c", "interface"])
def test_widths_are_32_unless_given(method):
    export = getattr(sg.compile(PAINT).paint, method)
    assert export() == export(float=32, int=32)
    assert export() != export(float=64) != export(int=64) != export()
    with pytest.raises(ValueError, match="float must be 32 or 64, not 16"):
        export(float=16)
    with pytest.raises(TypeError, match="int must be an integer"):
        export(int="int32")


def test_exporting_needs_no_vulkan():
    script = """
import seengpu as sg
k = sg.compile("@compute fun k(x: Buffer<Float>) { x[0] = 1 }").k
print(k.spirv()[:4].hex(), k.glsl()[:12], "@compute" in k.wgsl(), sg.info()["vulkan"])
"""
    output = run_python(script, SEENGPU_DISABLE_VULKAN="1")
    assert output == "03022307 #version 460 True vulkan-unavailable"


def test_a_users_names_and_strings_stay_out_of_the_code():
    kernel = SAMPLES["names_and_values"]().kernel
    for text in (kernel.glsl(), kernel.wgsl(), kernel.c()):
        assert text.isascii()
        assert "gl_x" in text
        assert not [line for line in text.splitlines() if "gl_x" in line and line[:2] != "//"]


WITH_X = "@compute fun k(x: Buffer<Int>) {{\n{}\n}}".format
NOT_IN_WGSL = {
    **{
        f"@compute fun k(§x: Buffer<{name}>) {{}}": f"WebGPU has no {name}, which 'x' holds"
        for name in ["Int8", "UInt8", "Int16", "UInt16", "Int64", "UInt64", "Float64"]
    },
    "@compute fun k(§n: Int64) {}": "no Int64, which 'n' holds",
    "struct S { a: Int, b: Bool }\n@compute fun k(§s: Buffer<S>) {}": "no Bool in a buffer",
    WITH_X("x[0] = Int(Float64(x§[1]) / 3)"): "WebGPU has no Float64",
    WITH_X("x[0] = UInt8(x§[1]) + 1"): "WebGPU has no UInt8",
    WITH_X("x[0] = Int(§subgroup_ballot(x[1] > 0))"): "UInt64, which subgroup_ballot gives",
    WITH_X("§memory_barrier()\natomic_add(x[0], 1)"): "WebGPU has no memory_barrier",
}


@pytest.mark.parametrize("source", NOT_IN_WGSL)
def test_wgsl_refuses_what_webgpu_lacks(source):
    assert_refused(source, NOT_IN_WGSL[source], sg.Kernel.wgsl)


def test_a_refusal_points_at_the_line_of_a_python_kernel():
    @sg.compute
    def count(x: sg.Buffer[sg.Int]):
        x[0] = sg.UInt8(x[1]) + 1

    with pytest.raises(sg.CompileError, match=r"(?s)test_export.py:.*no UInt8.*sg\.UInt8\(x"):
        count.wgsl()


def test_wgsl_refuses_wide_widths_and_deep_nesting():
    kernel = sg.compile(WITH_X("if x[0] > 0 { x[0] -= 1\n" * 130 + "}" * 130)).k
    with pytest.raises(ValueError, match="WebGPU has no Float64"):
        kernel.wgsl(float=64)
    with pytest.raises(ValueError, match="WebGPU has no Int64"):
        kernel.wgsl(int=64)
    with pytest.raises(sg.CompileError, match="no nesting past 127 deep"):
        kernel.wgsl()


@pytest.mark.parametrize("export", [sg.Kernel.glsl, sg.Kernel.spirv, sg.Kernel.wgsl])
def test_shaders_refuse_a_subgroup_call_in_a_branch(export):
    source = WITH_X("if local_invocation_index < 5 { x[0] = §subgroup_add(1) }")
    assert_refused(source, "only part of the workgroup may make this subgroup call", export)


# Vertex and fragment functions


def test_the_interfaces_of_stages():
    lib = sg.compile(STAGES)
    vertex, fragment = lib.place.interface(), lib.shade.interface()
    assert (lib.place.stage, lib.shade.stage) == ("vertex", "fragment")
    assert lib.place.workgroup_size == ()
    assert [p["type"] for p in lib.shade.parameters] == ["Shaded", "Image<Float>", "Uniform<Float>"]
    assert (vertex["group"], fragment["group"]) == (0, 1)
    assert rows(vertex["inputs"]) == [("corner", 0, "float32", 2), ("tint", 1, "float32", 3)]
    assert rows(vertex["outputs"]) == [("tint", 0, "float32", 3), ("layer", 1, "int32", 1)]
    assert rows(fragment["inputs"]) == [
        ("from.tint", 0, "float32", 3),
        ("from.layer", 1, "int32", 1),
    ]
    assert rows(fragment["outputs"]) == [("color", 0, "float32", 4)]
    assert rows(vertex["arguments"]["fields"]) == [("turn", 0, "float32", 4)]
    assert lib.cover.interface()["arguments"] is None


def test_a_matrix_or_a_struct_takes_several_locations():
    source = """struct Corner { position: Vec4, bones: UVec2 }
        @vertex fun k(model: Mat2, c: Corner) -> Vec4 { Vec4(model * c.position.xy, c.bones) }"""
    inputs = sg.compile(source).k.interface()["inputs"]
    assert [port["name"] for port in inputs] == ["model[0]", "model[1]", "c.position", "c.bones"]
    assert [port["location"] for port in inputs] == [0, 1, 2, 3]


def test_a_stage_cannot_be_launched():
    lib = sg.compile(STAGES)
    for start in (lib.cover, lambda: lib.cover.launch(3), lambda: lib.cover.dispatch(1)):
        with pytest.raises(TypeError, match="cover is a @vertex function, which cannot be launch"):
            start()
    with pytest.raises(TypeError, match="glow is a @fragment function, which has no form in C"):
        lib.glow.c()


IN_VERTEX = "@vertex fun k(x: Buffer<Int>) -> Vec4 {{\n{}\nVec4(0) }}".format
BAD_STAGES = {
    "@vertex fun §k() {}": "returns a Vec4 or a struct with a 'position: Vec4', not nothing",
    "struct S { position: Vec3 }\n@vertex fun k(s: S) -> §S { s }": "'position: Vec4', not S",
    "@fragment fun k() -> §Vec3 { Vec3(0) }": "returns a colour as a Vec4, not Vec3",
    "@fragment fun §k() -> Vec4 {}": "can reach its end without returning Vec4",
    "@vertex(§64) fun k() -> Vec4 { Vec4(0) }": "the only option of @vertex is math",
    "@vertex fun k(§on: Bool) -> Vec4 { Vec4(0) }": "'on' is Bool, but what passes between",
    "@vertex fun k(§a: [Vec2; 17]) -> Vec4 { Vec4(0) }": "'a[16]' does not fit: at most 16",
    "@compute fun k(x: Buffer<Int>) { x[0] = §vertex_index }": "only for @vertex functions",
    "@fragment fun k() -> Vec4 { Vec4(§instanceIndex) }": "only for @vertex functions",
    "@fragment fun k() -> Vec4 { §gl_FragCoord }": "did you mean 'frag_coord'?",
    IN_VERTEX("let a = §frag_coord"): "only for @fragment functions, and 'k' is @vertex",
    IN_VERTEX("let a = §workgroup_size"): "only for @compute functions",
    IN_VERTEX("§barrier()"): "only for @compute functions",
    IN_VERTEX("let a = §subgroup_add(1)"): "only for @compute functions",
    IN_VERTEX("§atomic_add(x[0], 1)"): "only for @compute functions",
    IN_VERTEX("@shared var §a: Int"): "a @vertex function has no shared memory",
    IN_VERTEX("x[0] §= 1"): "a @vertex function can only read 'x'",
}


@pytest.mark.parametrize("source", BAD_STAGES)
def test_mistakes_in_stages(source):
    assert_refused(source, BAD_STAGES[source])


# SPIR-V, loaded as anyone else's is


def run_as_spirv(launch):
    shader = sg.from_spirv(launch.kernel.spirv(**launch.widths))
    buffers = launch.buffers()
    types = [re.search(r"<(\w+)>", p["type"])[1].lower() for p in shader.parameters[:-1]]
    plain = [each.reshape(-1).view(type) for each, type in zip(buffers, types, strict=True)]
    with sg.using(backend="gpu"):
        shader.dispatch(launch.groups, *plain, np.frombuffer(launch.block(), "uint32"))
    launch.check([each.tobytes() for each in buffers])


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_as_spirv(name):
    run_as_spirv(SAMPLES[name]())


def test_our_own_shaders_count_the_rounds_of_a_loop():
    launch = SAMPLES["exits_that_hold_before_the_first_round"]()
    (x,) = launch.buffers()
    with sg.using(backend="gpu"):
        launch.kernel(x)
    launch.check([x.tobytes()])


def test_random_kernels_as_spirv(long_run):
    for seed in itertools.islice(seeds_for_shaders(), 300 if long_run else 8):
        run_as_spirv(random_launch(seed))


def test_a_foreign_shader_is_not_exported_nor_a_stage_loaded():
    with pytest.raises(TypeError, match="no kernel source to show or translate"):
        sg.from_glsl(sg.compile(PAINT).paint.glsl()).wgsl()
    with pytest.raises(sg.Error, match="compute"):
        sg.from_glsl(sg.compile(STAGES).cover.glsl())


# C


def run_as_c(launches, folder, compiler="cc"):
    """Builds them into one library, with the flags that the files ask for. Gives each status."""
    paths = [folder / f"{number}.c" for number in range(len(launches))]
    for path, launch in zip(paths, launches, strict=True):
        path.write_text(launch.kernel.c(**launch.widths))
    flags = paths[0].read_text().partition("Clang, and ")[2].splitlines()[0].split()
    command = [compiler, "-shared", "-fPIC", "-o", folder / "all.so", *paths, *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    library, statuses = ctypes.CDLL(folder / "all.so"), []
    for launch in launches:
        buffers = launch.buffers()
        name = "".join(chr(c) if c < 128 else f"_{c:02x}" for c in launch.kernel.name.encode())
        addresses = (ctypes.c_void_p * len(buffers))(*(each.ctypes.data for each in buffers))
        sizes = (ctypes.c_size_t * len(buffers))(*(each.nbytes for each in buffers))
        statuses.append(library[f"seengpu_run_{name}"](addresses, sizes, launch.block()))
        launch.check([each.tobytes() for each in buffers])
    return statuses


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.posix
def test_c_files_link_together_and_give_our_bits(tmp_path, compiler):
    launches = [SAMPLES[name]() for name in ["matmul", "particles", "names_and_values"]]
    tips = [{"is_on": True, "weight": 0.25}, {"is_on": False, "weight": -3}]
    arguments = {
        "mask": np.arange(18.0).reshape(9, 2),
        "gain": 1.5,
        "out": np.ones((3, 9), "int64"),
    }
    arguments["brush"] = {"colour": (1, 2, 3), "width": 200, "tips": tips}
    launches.append(Launch(sg.compile(PAINT).paint, (9, 3), arguments, {"float": 64, "int": 64}))
    assert run_as_c(launches, tmp_path, compiler) == [0, 0, 1, 0]


@pytest.mark.posix
def test_random_kernels_as_c(tmp_path_factory, long_run):
    for seed in itertools.islice(itertools.count(), 100 if long_run else 3):
        run_as_c([random_launch(seed)], tmp_path_factory.mktemp("c"))
