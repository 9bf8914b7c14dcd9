"""Exported WGSL runs under wgpu, on Vulkan, and gives our bits."""

import functools
import itertools

import numpy as np
import pytest
import wgpu
from export_support import (
    SAMPLES,
    STAGES,
    Launch,
    block_of,
    field_values,
    random_launch,
    seeds_for_webgpu,
)
from wgpu.backends.wgpu_native.extras import set_instance_extras

import seengpu as sg

pytestmark = pytest.mark.once
USAGE = wgpu.BufferUsage
SIDE = 64


@functools.cache
def device():
    set_instance_extras(backends=["Vulkan"])
    adapter = wgpu.gpu.request_adapter_sync()
    features = ["vertex-writable-storage"]  # wgpu overlooks that a buffer of SPIR-V is read-only
    return adapter.request_device_sync(required_features=features, required_limits=adapter.limits)


def upload(data, usage):
    return device().create_buffer_with_data(data=bytes(data), usage=usage | USAGE.COPY_SRC)


def bind(encoder, pipeline, interface, buffers, block):
    """Gives the storage buffers."""
    storage = [upload(array.tobytes(), USAGE.STORAGE) for array in buffers]
    bound = dict(zip([b["binding"] for b in interface["buffers"]], storage, strict=True))
    if interface["arguments"]:
        bound[interface["arguments"]["binding"]] = upload(block, USAGE.UNIFORM)
    entries = [{"binding": at, "resource": {"buffer": each}} for at, each in bound.items()]
    if entries:
        layout = pipeline.get_bind_group_layout(interface["group"])
        group = device().create_bind_group(layout=layout, entries=entries)
        encoder.set_bind_group(interface["group"], group)
    return storage


def pipeline_of(kernel):
    module = device().create_shader_module(code=kernel.wgsl())
    return device().create_compute_pipeline(layout="auto", compute={"module": module})


def run(launch):
    pipeline, commands = pipeline_of(launch.kernel), device().create_command_encoder()
    work = commands.begin_compute_pass()
    work.set_pipeline(pipeline)
    storage = bind(work, pipeline, launch.interface, launch.buffers(), launch.block())
    work.dispatch_workgroups(*launch.groups)
    work.end()
    device().queue.submit([commands.finish()])
    return [device().queue.read_buffer(buffer) for buffer in storage]


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    launch = SAMPLES[name]()
    launch.check(run(launch))


@pytest.mark.parametrize("batch", range(4))
def test_random_kernels(batch, long_run):
    compared, count = 0, 150 if long_run else 6
    most = device().limits["max-storage-buffers-per-shader-stage"]
    launches = (
        (seed, random_launch(seed)) for seed in itertools.islice(seeds_for_webgpu(), batch, None, 4)
    )
    fitting = (each for each in launches if len(each[1].interface["buffers"]) <= most)
    for seed, launch in itertools.islice(fitting, count):
        try:
            results = run(launch)
        except sg.CompileError as error:
            assert "subgroup_ballot" in str(error), seed
            continue
        launch.check(results)
        compared += 1
    assert compared > count / 2


def test_fast_maths_is_close():
    expressions = "exp(v) + log(v) + sin(v) / sqrt(v) - fma(v, v, -v) + inverse_sqrt(max(v, 1))"
    source = f"""@compute(math = fast) fun k(x: Buffer<Float>) {{
        let v = x[global_invocation_id.x]
        x[global_invocation_id.x] = {expressions}
    }}"""
    v = np.linspace(0.5, 3, 100, dtype="float32")
    (result,) = run(Launch(sg.compile(source).k, (100,), {"x": v}))
    expected = np.exp(v) + np.log(v) + np.sin(v) / v**0.5 - (v * v - v) + np.maximum(v, 1) ** -0.5
    np.testing.assert_allclose(np.frombuffer(result, "float32"), expected, rtol=1e-3)


def test_a_loop_with_no_exit_is_valid():
    kernel = sg.compile("@compute fun k(x: Buffer<Int>) { loop { x[0] += 1 } }").k
    assert isinstance(pipeline_of(kernel), wgpu.GPUComputePipeline)


# Drawing


def draw(language, vertex, fragment, arguments, instances=1):
    """Draws three vertices, and gives the (y, x, channel) image, with y going down."""
    interfaces = [stage.interface() for stage in (vertex, fragment)]
    modules = [
        device().create_shader_module(code=getattr(stage, language)())
        for stage in (vertex, fragment)
    ]
    layouts = [
        {
            "array_stride": 4 * port["count"],
            "attributes": [
                {
                    "format": f"{port['dtype']}x{port['count']}",
                    "offset": 0,
                    "shader_location": port["location"],
                }
            ],
        }
        for port in interfaces[0]["inputs"]
    ]
    pipeline = device().create_render_pipeline(
        layout="auto",
        vertex={"module": modules[0], "buffers": layouts},
        fragment={"module": modules[1], "targets": [{"format": "rgba32float"}]},
    )
    texture = device().create_texture(
        size=(SIDE, SIDE, 1),
        format="rgba32float",
        usage=wgpu.TextureUsage.RENDER_ATTACHMENT | wgpu.TextureUsage.COPY_SRC,
    )
    commands = device().create_command_encoder()
    target = {"view": texture.create_view(), "load_op": "clear", "store_op": "store"}
    work = commands.begin_render_pass(color_attachments=[target | {"clear_value": (0, 0, 0, 0)}])
    work.set_pipeline(pipeline)
    for each in interfaces:
        block = each["arguments"] and block_of(each, field_values(each, arguments))
        bind(work, pipeline, each, [arguments[b["name"]] for b in each["buffers"]], block)
    for slot, port in enumerate(interfaces[0]["inputs"]):
        work.set_vertex_buffer(slot, upload(arguments[port["name"]].tobytes(), USAGE.VERTEX))
    work.draw(3, instances)
    work.end()
    device().queue.submit([commands.finish()])
    layout = {"bytes_per_row": 16 * SIDE}
    data = device().queue.read_texture({"texture": texture}, layout, (SIDE, SIDE, 1))
    return np.frombuffer(data, "float32").reshape(SIDE, SIDE, 4)


def pixel_centres():
    return np.stack(np.meshgrid(np.arange(SIDE) + 0.5, np.arange(SIDE) + 0.5), axis=-1)


@pytest.mark.parametrize("language", ["wgsl", "spirv"])
def test_two_instances_of_a_triangle(language):
    corners = np.float32([(-0.95, 0.4), (-0.9, -0.45), (0.8, 0.1)])
    tints, shifts = np.eye(3, dtype="float32"), np.float32([(-0.5, 0), (0.5, 0)])
    quarter_turn = [(0, 1), (-1, 0)]
    arguments = {"corner": corners, "tint": tints, "shifts": shifts, "turn": quarter_turn}
    arguments |= {"palette": np.float32([[1, 7, 3]]), "gain": 2}
    lib = sg.compile(STAGES)
    image = draw(language, lib.place, lib.shade, arguments, instances=2)

    centres, is_clear = pixel_centres(), np.ones((SIDE, SIDE), bool)
    points = np.dstack([(centres / SIDE * 2 - 1) * (1, -1), np.ones((SIDE, SIDE))])
    is_low = centres[..., 1] > 56
    for instance, shift in enumerate(shifts):
        placed = np.column_stack([corners @ quarter_turn + shift, np.ones(3)])
        weights = points @ np.linalg.inv(placed)
        is_inside = weights.min(axis=-1) > 0.01
        is_clear &= weights.min(axis=-1) < -0.01
        shaded, marked = is_inside & ~is_low, is_inside & is_low
        assert min(shaded.sum(), marked.sum()) > 50
        np.testing.assert_allclose(image[shaded, :3], 2 * weights[shaded], atol=2e-3)
        assert (image[shaded, 3] == 1).all()
        assert (image[marked, :2] == centres[marked]).all()
        assert (image[marked, 2:] == (10 * instance, 7)).all()
    assert is_clear.sum() > SIDE * SIDE / 2
    assert not image[is_clear].any()


@pytest.mark.parametrize("language", ["wgsl", "spirv"])
def test_a_triangle_with_no_attributes(language):
    lib = sg.compile(STAGES)
    image = draw(language, lib.cover, lib.glow, {"level": 0.5})
    np.testing.assert_allclose(image[..., 0], np.sin(0.5), rtol=1e-4)
    assert (image[..., 1:3] == pixel_centres()).all()
