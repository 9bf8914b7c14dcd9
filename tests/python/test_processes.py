"""New processes: the disk cache, missing drivers, forks and exits."""

import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import posix, run_python

pytestmark = pytest.mark.once

JOB = """
import seengpu as sg
lib = sg.compile("@compute fun f(x: Buffer<Float>) { x[global_invocation_id.x] *= 2 }")
x = sg.upload([1.0] * 5000, "float32")
lib.f(x)
assert (x + 1).sum() == 15000
"""
COMPILES = JOB + "print(sg._core.counters()['shader_compiles'])"


def test_a_second_process_does_not_start_shaderc(tmp_path):
    settings = {"SEENGPU_BACKEND": "gpu", "SEENGPU_CACHE_DIR": str(tmp_path)}
    assert int(run_python(COMPILES, **settings)) >= 2
    assert run_python(COMPILES, **settings) == "0"


def test_shaderc_is_started_with_the_device_only_for_a_new_kernel(tmp_path):
    script = """
import seengpu as sg
x = sg.upload([1, 2], "int32")
for k in %s:
    sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] *= %%d }" %% k).f(x)
print(sg._core.counters()["shader_compiles"])"""
    settings = {"SEENGPU_BACKEND": "gpu", "SEENGPU_CACHE_DIR": str(tmp_path)}
    run_python(script % [3, 5], **settings)
    assert run_python(script % [5], **settings) == "0"
    assert run_python(script % [7], **settings) == "2"  # the warm-up, and the kernel


def test_folders_with_spaces_and_accents(tmp_path):
    folder = tmp_path / "Zoë's caché" / "缓存 1"
    script = """
import os, seengpu.numpy as np
with sg.using(backend="cpu", cpu_tier="native"):
    lib.f(x)
np.save(path := os.path.join(os.environ["SEENGPU_CACHE_DIR"], "größe.npy"), x)
assert np.load(path).sum() == 20000
c = sg._core.counters()
print(c["shader_compiles"] > 0, c["native_compiles"] > 0)"""
    settings = {"SEENGPU_BACKEND": "gpu", "SEENGPU_CACHE_DIR": str(folder)}
    assert run_python(JOB + script, **settings) == "True True"
    assert run_python(JOB + script, **settings) == "False False"
    assert (folder / "größe.npy").exists() and len(list(folder.glob("native/*.seengpu"))) == 1


DAMAGE = {
    "emptied": lambda b: b"",
    "a bit flipped": lambda b: b[:-1] + bytes([b[-1] ^ 1]),
    "another version": lambda b: bytes([b[0] + 1]) + b[1:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_cache_is_a_miss(tmp_path, damage):
    settings = {"SEENGPU_BACKEND": "gpu", "SEENGPU_CACHE_DIR": str(tmp_path)}
    cold = run_python(COMPILES, **settings)
    for entry in tmp_path.rglob("*"):
        if entry.is_file():
            entry.write_bytes(damage(entry.read_bytes()))
    assert run_python(COMPILES, **settings) == cold


@pytest.mark.parametrize(
    "settings",
    [{"SEENGPU_BACKEND": "gpu"}, {"SEENGPU_BACKEND": "cpu", "SEENGPU_CPU_TIER": "native"}],
    ids=["gpu", "native"],
)
def test_eight_processes_on_one_cold_cache(tmp_path, settings):
    script = JOB + "c = sg._core.counters(); print(c['shader_compiles'] + c['native_compiles'])"

    def run(_=None):
        return int(run_python(script, SEENGPU_CACHE_DIR=str(tmp_path), **settings))

    with ThreadPoolExecutor(8) as pool:
        assert max(pool.map(run, range(8))) > 0
    assert run() == 0
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".seengpu"}


UNUSABLE = {
    "read-only": "os.chmod(folder, 0o555); os.seteuid(os.geteuid() or 65534)  # root could write",
    "a file": "open(folder := folder + '/file', 'w').close()",
    "no home": "os.environ.update(HOME='', XDG_CACHE_HOME='', LOCALAPPDATA=''); folder = ''",
}


@pytest.mark.parametrize("obstacle", [posix("read-only"), "a file", "no home"])
def test_an_unusable_cache_is_a_miss(obstacle):
    with tempfile.TemporaryDirectory() as folder:
        script = f"""
import os, seengpu as sg
folder = {folder!r}
sg.devices()
{UNUSABLE[obstacle]}
sg.configure(cache_dir=folder)
"""
        compiles = run_python(
            script + COMPILES,
            SEENGPU_BACKEND="gpu",
            MESA_SHADER_CACHE_DISABLE="true",
        )
        assert int(compiles) >= 2
        assert not list(Path(folder).glob("*.seengpu*"))


# A limit on the size of files would do, but drivers keep their memory in files too.
FULL_DISK = """
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(file));
    if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "/full-disk/"))
        return (fwrite_unlocked)(data, size, count, file);
    size_t written = (fwrite_unlocked)(data, size, count / 2, file);
    errno = ENOSPC;
    return written;
}
"""


@pytest.mark.posix
def test_a_full_disk_is_a_miss_and_keeps_no_drafts(tmp_path):
    shim, folder = tmp_path / "shim.so", tmp_path / "full-disk"
    build = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", shim]
    subprocess.run(build, input=FULL_DISK, text=True, check=True)
    settings = {"SEENGPU_BACKEND": "gpu", "SEENGPU_CACHE_DIR": str(folder)}
    assert int(run_python(COMPILES, LD_PRELOAD=str(shim), **settings)) >= 2
    assert list(folder.iterdir()) == []


def test_the_cache_is_capped_and_drops_only_its_own_oldest_files(tmp_path):
    cap = 1 << 20
    old = [tmp_path / f"{n:032x}.seengpu" for n in range(16)]
    for age, path in enumerate([*old, tmp_path / "notes.txt"]):
        path.write_bytes(bytes(cap // 8))
        os.utime(path, (1e9 - age, 1e9 - age))
    settings = {"SEENGPU_CACHE_DIR": str(tmp_path), "SEENGPU_CACHE_SIZE": str(cap)}
    run_python(JOB, SEENGPU_BACKEND="gpu", **settings)
    assert sum(path.stat().st_size for path in tmp_path.glob("*.seengpu")) <= cap
    kept = [path.exists() for path in old]
    assert kept == sorted(kept, reverse=True) and kept[0] and (tmp_path / "notes.txt").exists()
    assert run_python(COMPILES, SEENGPU_BACKEND="gpu", **settings) == "0"


@pytest.fixture(params=[posix("no loader"), posix("no driver"), "disabled"])
def without_vulkan(request, tmp_path):
    (tmp_path / "libvulkan.so.1").write_text("not a library")
    return {
        "no loader": {"LD_LIBRARY_PATH": str(tmp_path)},
        "no driver": {"VK_DRIVER_FILES": str(tmp_path / "none.json")},
        "disabled": {"SEENGPU_DISABLE_VULKAN": "1"},
    }[request.param]


def test_the_main_job_runs_without_vulkan(without_vulkan):
    script = """
info = sg.info()
assert not info["has_gpu"] and info["vulkan"] != "vulkan-device" and info["note"]
assert sg.devices() == []
try:
    with sg.using(backend="gpu"):
        x.sum()
except sg.GpuError as error:
    print(info["note"] in str(error))
"""
    assert run_python(JOB + script, SEENGPU_BACKEND="prefer_gpu", **without_vulkan) == "True"


def test_host_visible_buffers():
    script = JOB + "print(sg.report()[-1]['backend'])"
    assert run_python(script, SEENGPU_BACKEND="gpu", SEENGPU_HOST_BUFFERS="1") == "vulkan"


def test_exit_with_work_in_flight():
    script = JOB + "for _ in range(100): lib.f(x.eval())\nprint('left')"
    assert run_python(script, SEENGPU_BACKEND="gpu") == "left"


def test_exit_while_only_the_last_kernel_is_new_to_the_driver(tmp_path):
    script = """
import seengpu as sg
x = sg.upload([1, 2], "int32")
sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] *= %d }").f(x)
print(x.eval().size)"""
    for k in (3, 5, 7):
        cache = {"MESA_SHADER_CACHE_DIR": str(tmp_path)}
        assert run_python(script % k, SEENGPU_BACKEND="gpu", **cache) == "2"


@pytest.mark.parametrize("setting", ["cpu", "prefer_gpu"])
@pytest.mark.posix
def test_a_forked_child_computes(setting):
    script = """
import os, warnings, numpy as np, seengpu as sg
warnings.simplefilter("ignore", DeprecationWarning)
x = sg.upload(np.arange(1 << 20, dtype="float32"))
total = (x * x).sum()
if not os.fork():
    raise SystemExit((x * x).sum() != total)
print(os.wait()[1], (x * x).sum() == total)
"""
    assert run_python(script, SEENGPU_BACKEND=setting) == "0 True"
