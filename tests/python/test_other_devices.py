"""Devices and machines that are unlike this one, and the check that their owners can run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import run_python

import seengpu as sg

pytestmark = pytest.mark.once

FOLDER = Path(__file__).parent
CHECK_DEVICE = "from seengpu import _core; print(_core.check(False, True)['report'])"


def test_the_command_checks_each_place(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "seengpu", "check"],
        env=os.environ | {"CC": str(tmp_path / "none"), "SEENGPU_MATH": "fast"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "CPU, interpreter: 60 of 60 programs agree" in done.stdout
    assert "CPU, native code: not run, as there is no C compiler" in done.stdout
    for device in sg.devices():
        assert f"{device['name']}: 60 of 60 programs agree" in done.stdout


def test_native_code_passes_the_check(long_run):
    if not long_run:
        pytest.skip("its compiles take half a minute; run it with --long")
    assert "native code: 60 of 60" in sg.check()["report"]


def test_a_device_with_other_bits_fails_the_check():
    """It is not tested on first use, so its loose fma is believed."""
    done = subprocess.run(
        [sys.executable, "-m", "seengpu", "check"],
        env=os.environ
        | {"CC": "/", "SEENGPU_DEVICE": "0", "SEENGPU_TEST_DEVICE": "runs_nothing loose_fma"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1
    assert "DIFFERS: fused multiply-add, float32" in done.stdout
    assert "some results differ" in done.stderr


def test_the_report_says_what_did_not_run_on_the_device():
    report = run_python(CHECK_DEVICE, SEENGPU_DISABLE_FEATURES="float64")
    assert "60 of 60 programs agree" in report
    assert "On the CPU: arithmetic, float64: the device has no IEEE float64" in report
    assert "On the CPU: arithmetic, float32" not in report


@pytest.mark.parametrize(
    ("device", "lacks"),
    [
        ("loose_division", {"division", "float64_division", "float64_sqrt"}),
        ("loose_division loose_fma", {"fma", "division", "float64_division", "float64_sqrt"}),
    ],
)
def test_loose_operations_are_found_and_corrected(device, lacks, long_run):
    if not sg.devices()[0]["float64"]:
        pytest.skip("the device has no doubles")
    report = run_python(CHECK_DEVICE, SEENGPU_TEST_DEVICE=device)
    assert "60 of 60 programs agree, and 60 of those ran wholly on the device" in report
    assert set(report.split("It lacks: ")[1].split("\n")[0].split(", ")) >= lacks
    tests = [str(FOLDER / "test_rounding.py"), "-k", "gpu and correctly_rounded or gpu and once"]
    options = ["-q", "-p", "no:benchmark", *["--long"] * long_run]
    script = f"import pytest; pytest.main({tests + options!r})"
    summary = run_python(script, SEENGPU_TEST_DEVICE=device).splitlines()[-1]
    assert "passed" in summary
    assert "failed" not in summary


def test_transfers_through_memory_that_is_not_coherent():
    script = """
import numpy as np, seengpu as sg
for size in (1, 1001, 3_000_001):
    x = np.arange(size, dtype="int32")
    print(np.array_equal(sg.upload(x) + 1, x + 1))"""
    output = run_python(script, SEENGPU_BACKEND="gpu", SEENGPU_TEST_DEVICE="incoherent")
    assert output.split() == ["True"] * 3


def test_long_atomics_on_buffers_do_not_need_those_on_shared_memory(disable):
    if not sg.devices()[0]["atomics64"]:
        pytest.skip("the device has no 64-bit atomics")
    lib = sg.compile("""
        @shared var total: Int64
        @compute fun in_buffer(x: Buffer<Int64>) { atomic_add(x[0], 1) }
        @compute fun in_shared(x: Buffer<Int64>) {
            atomic_add(total, 1); barrier(); x[0] = total
        }""")
    disable("shared_atomics64")
    x = sg.zeros(1, "int64")
    with sg.using(backend="gpu"):
        lib.in_buffer.launch(100, x)
        assert x.tolist() == [100]
        with pytest.raises(sg.GpuError, match="no 64-bit atomics on shared memory"):
            lib.in_shared.launch(100, x)


VERSION_2 = "30 1 0:26 {root} {folder}/all rw - cgroup2 cgroup2 rw"
VERSION_1 = """31 1 0:27 {root} {folder}/cpuset rw - cgroup cgroup rw,cpuset
32 1 0:28 {root} {folder}/cpu rw shared:9 - cgroup cgroup rw,cpu,cpuacct
33 1 0:29 {root} {folder}/memory rw - cgroup cgroup rw,memory"""
IN_VERSION_1 = "5:cpuset:/other\n4:cpu,cpuacct:/jobs/7\n3:memory:/jobs/7\n0::/"


@pytest.mark.parametrize(
    ("groups", "mounts", "root", "files"),
    [
        (
            "0::/jobs/7",
            VERSION_2,
            "/",
            {
                "all/jobs/7/cpu.max": "50000 100000",
                "all/jobs/7/memory.max": "max",
                "all/jobs/memory.max": "5000000",
                "all/others/memory.max": "1",
            },
        ),
        ("0::/", VERSION_2, "/", {"all/cpu.max": "100000 100000", "all/memory.max": "5000000"}),
        (
            IN_VERSION_1,
            VERSION_1 + "\n" + VERSION_2,
            "/jobs",
            {
                "cpu/7/cpu.cfs_quota_us": "-1",
                "cpu/7/cpu.cfs_period_us": "100000",
                "cpu/cpu.cfs_quota_us": "100000",
                "cpu/cpu.cfs_period_us": "100000",
                "memory/7/memory.limit_in_bytes": "5000000",
                "memory/memory.limit_in_bytes": "9223372036854771712",
            },
        ),
    ],
)
@pytest.mark.posix
def test_threads_and_memory_follow_the_own_cgroup(tmp_path, groups, mounts, root, files):
    files = files | {"cgroup": groups, "mountinfo": mounts.format(root=root, folder=tmp_path)}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    script = "import seengpu as sg; print(sg.info()['threads'], sg.info()['memory'])"
    assert run_python(script, SEENGPU_TEST_PROC=str(tmp_path)) == "1 5000000"
