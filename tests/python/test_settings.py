"""Settings, placement, and what the library says about itself."""

import asyncio
import threading

import pytest
from support import run_python

import seengpu as sg

pytestmark = pytest.mark.once


def placement(length, **settings):
    with sg.using(**settings):
        (sg.upload([1.0] * length, "float32") + 1).eval()
    row = sg.report()[-1]
    return row["backend"] == "vulkan", row["reason"]


def test_prefer_gpu_starts_at_min_len():
    assert placement(4095, backend="prefer_gpu") == (False, "below min_len")
    assert placement(4096, backend="prefer_gpu") == (True, "backend is prefer_gpu")
    assert placement(10, backend="prefer_gpu", min_len=10)[0]
    assert not placement(4096, backend="prefer_gpu", min_len_map=5000)[0]
    assert placement(4096, backend="prefer_gpu", min_len_reduce=5000)[0]


@pytest.mark.posix
def test_small_work_never_loads_vulkan():
    script = """
import seengpu as sg
assert (sg.arange(10_000) + 1).sum() == 50_005_000
print("libvulkan" in open("/proc/self/maps").read())
sg.info()
print("libvulkan" in open("/proc/self/maps").read())
"""
    assert run_python(script).split() == ["False", "True"]


def test_auto_takes_large_work_to_hardware_only():
    script = """
import seengpu as sg
lib = sg.compile('''@compute fun f(x: Buffer<Float>) {
    for k in 0..200 { x[global_invocation_id.x] += 1 }
}''')
x = sg.zeros(1 << 18, "float32")
for _ in range(5000):
    lib.f(x)
    row = sg.report()[-1]
    if row["backend"] == "vulkan" or "software" in row["reason"]:
        break
print(sg.info()["has_gpu"], row["backend"] == "vulkan", "software" in row["reason"])
"""
    assert run_python(script, SEENGPU_THREADS="1") in ("True True False", "False False True")


def test_what_the_device_lacks_falls_back_or_raises():
    script = """
import seengpu as sg
with sg.using(backend="prefer_gpu", min_len=0):
    print((sg.upload([0.1]) * 3).tolist(), sg.report()[-1]["reason"])
with sg.using(backend="gpu"):
    try:
        (sg.upload([0.1]) * 3).tolist()
    except sg.GpuError as error:
        print(error)
"""
    fell_back, raised = run_python(script, SEENGPU_DISABLE_FEATURES="float64").splitlines()
    assert fell_back.startswith(str([0.1 * 3]))
    assert "float64" in fell_back
    assert "float64" in raised


def test_using_is_for_one_block_of_one_thread():
    seen = []
    with sg.using(min_len=5):
        with sg.using(math="fast"):
            assert (sg.configure()["min_len"], sg.configure()["math"]) == (5, "fast")
        assert sg.configure()["math"] == "exact"
        thread = threading.Thread(target=lambda: seen.append(sg.configure()["min_len"]))
        thread.start()
        thread.join()
    assert seen == [4096]


def test_using_is_for_one_task():
    async def task(value):
        with sg.using(min_len=value):
            await asyncio.sleep(0)
            return sg.configure()["min_len"]

    async def both():
        return await asyncio.gather(task(1), task(2))

    assert asyncio.run(both()) == [1, 2]


def test_configure_sets_all_or_nothing():
    with pytest.raises(ValueError, match="auto, prefer_gpu, gpu, cpu"):
        sg.configure(min_len_kernel=9, backend="cuda")
    assert sg.configure()["min_len_kernel"] == 0
    assert sg.configure(min_len_kernel=9)["min_len_kernel"] == 9
    assert sg.configure(min_len_kernel=None)["min_len_kernel"] == 0


def test_wrong_settings_list_the_right_ones():
    with pytest.raises(ValueError, match=r"bakend.*backend, cpu_tier"):
        sg.configure(bakend="cpu")
    with pytest.raises(ValueError, match=r"device.*configure"), sg.using(device=0):
        pass


def test_settings_start_from_the_environment():
    script = "import seengpu as sg; s = sg.configure(); print(s['min_len'], s['check'])"
    assert run_python(script, SEENGPU_MIN_LEN="7", SEENGPU_CHECK="1") == "7 True"


def test_a_wrong_variable_is_named():
    script = """
import seengpu as sg
try:
    sg.upload([1]).sum()
except ValueError as error:
    print(error)
"""
    assert "SEENGPU_BACKEND" in run_python(script, SEENGPU_BACKEND="cuda")


def test_info_and_devices():
    info = sg.info()
    assert (info["cpu"], info["vulkan"]) == ("cpu-simd", "vulkan-device")
    (device,) = {d["name"]: d for d in sg.devices() if d["name"] == info["device"]}.values()
    assert info["has_gpu"] == (device["type"] != "software")
    assert device["memory"] > 0
