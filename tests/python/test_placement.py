"""The cost model of backend auto, and its tuning file.

The model measures the CPU, so each script runs in a new process, under a file whose speeds are so
far from this machine's that only one answer is right.
"""

import os
import re
import subprocess
import sys

import pytest
from support import run_python

import seengpu as sg

pytestmark = pytest.mark.once

# As version 1 was first written. Users have such files, so this must stay readable.
VERSION_1 = """\
seengpu tuning 1
cpu = {cpu}
device = {device}
launch_seconds = {launch}
wait_seconds = {wait}
first_upload_bytes_per_second = {bus}
upload_bytes_per_second = {bus}
first_download_bytes_per_second = {bus}
download_bytes_per_second = {bus}
gpu_bytes_per_second = 1e+15
gpu_instructions_per_second = 1e+17
cpu_bytes_per_second = 60000000000.0
core_instructions_per_second = 20000000000.0
"""

PRELUDE = """
import numpy as np, seengpu as sg
with sg.using(backend="gpu"):
    sg.ones(1, "int32").max()
data = np.arange(1 << 18, dtype="float32")
def side(step):
    sg.report(clear=True)
    step()
    return "g" if sg.report()[0]["backend"] == "vulkan" else "c"
def sides(count, step):
    print("".join(side(step) for _ in range(count)))
"""


@pytest.fixture
def tuning(tmp_path):
    """The path of the tuning file, in a new cache folder."""
    sg.configure(cache_dir=str(tmp_path))
    yield tmp_path / "tuning"
    sg.configure(cache_dir=None)


def version_1(**changes):
    with sg.using(threads=0):
        info = sg.info()
    cpu = f"{info['simd']}, {info['threads']} cores"
    usual = {"cpu": cpu, "device": info["device"], "launch": 1e-9, "wait": 1e-9, "bus": 1e15}
    return VERSION_1.format(**usual | changes)


def run_auto(tuning, script, pretends="no_clock", **speeds):
    """A device with a clock would soon show that those speeds are untrue."""
    tuning.write_text(version_1(**speeds))
    return run_python(
        PRELUDE + script,
        SEENGPU_CACHE_DIR=str(tuning.parent),
        SEENGPU_TEST_AUTO="1",
        SEENGPU_TEST_DEVICE=pretends,
    ).split()


def test_a_faster_gpu_gets_the_work_once_the_cpu_is_measured(tuning):
    script = """
sides(6, lambda: (sg.upload(data) + 1).eval())
sides(6, lambda: sg.upload(data).cumsum())
sides(2, lambda: (sg.upload(data[:4095]) + 1).eval())
with sg.using(min_len_map=data.size + 1):
    sides(2, lambda: (sg.upload(data) + 1).eval())
sides(6, lambda: sg.upload(data).reduce(lambda a, b: a * 0.5 + b))
"""
    assert run_auto(tuning, script) == ["cccggg", "cccggg", "cc", "cc", "cccccc"]


def test_data_moves_only_if_it_is_used_again(tuning):
    script = """
sides(60, lambda: (sg.upload(data) + 1).eval())
x = sg.upload(data)
def rebind():
    global x
    x = (x + 1).eval()
for step in (lambda: (x + 1).eval(), lambda: x.map_inplace(sg.Add(1)), rebind):
    x = sg.upload(data)
    uses = next(k for k in range(10_000) if side(step) == "g")
    print(uses > 0, side(step))
"""
    assert run_auto(tuning, script, bus=2e7) == ["c" * 60] + ["True", "g"] * 3


@pytest.mark.parametrize(("bus", "expected"), [(1e15, "hdd"), (2e7, "hhh")])
def test_an_upload_goes_at_once_if_that_would_have_paid_for_the_last(tuning, bus, expected):
    script = """
for _ in range(3):
    before = sg.memory()["device"]
    x = sg.upload(np.ones(1 << 20, "float32"))
    print("d" if sg.memory()["device"] > before else "h", end="")
    sg.sin(sg.exp(sg.sin(x))).eval()
    del x
"""
    assert run_auto(tuning, script, bus=bus) == [expected]


def test_a_slow_answer_matters_only_to_work_that_is_waited_for(tuning):
    script = """
x = sg.upload(data)
sides(40, lambda: x.sum())
sides(40, lambda: (x + 1).eval())
"""
    waited, unwaited = run_auto(tuning, script, wait=1.0)
    assert (waited, unwaited[0], unwaited[-1]) == ("c" * 40, "c", "g")


def test_a_gpu_that_is_slower_than_its_speeds_say_loses_the_work(tuning):
    script = """
x = sg.upload(data[:4096])
sides(12, lambda: x.sum())
"""
    (found,) = run_auto(tuning, script)
    assert (found[:6], found[-1]) == ("cccggg", "c")


@pytest.mark.parametrize("step", ["np.asarray(x + 1)", "(x + 1).eval(); sg.sync()"])
def test_a_slower_gpu_loses_the_work_however_much_is_read(tuning, step):
    if sg.info()["has_gpu"]:
        pytest.skip("it needs a device that is slower than the CPU")
    script = f"""
x = sg.upload(np.ones(1 << 22, "float32"))
sides(16, lambda: exec({step!r}))
"""
    (found,) = run_auto(tuning, script, pretends="")
    # A slow first run on the CPU, as under Wine, is not repeated.
    trials = "ccc" if os.name == "posix" else "c{1,3}"
    assert re.fullmatch(f"{trials}gg.*cccc", found)


def test_an_integrated_gpu_is_not_expected_to_win_light_work(tmp_path):
    if sg.info()["has_gpu"]:
        pytest.skip("only a software device can pretend to be integrated")
    script = """
with sg.using(backend="cpu"):
    x = sg.ones(1 << 22, "float32").eval()
with sg.using(backend="gpu"):
    x.sum()
x.sum()
print(sg.report()[-1]["reason"])
"""
    reasons = [
        run_python(
            PRELUDE + script,
            SEENGPU_CACHE_DIR=str(tmp_path),
            SEENGPU_TEST_AUTO="1",
            SEENGPU_TEST_DEVICE=device,
        )
        for device in ("integrated", "")
    ]
    assert [("expected to be faster" in each, "to learn" in each) for each in reasons] == [
        (True, False),
        (False, True),
    ]


def test_data_returns_from_a_slower_gpu_but_not_in_a_graph(tuning):
    script = """
with sg.using(backend="gpu"):
    x, y = sg.upload(data[:100]).copy(), sg.upload(data[:100]).copy()
sides(12, lambda: x.map_inplace(sg.Add(1)))
sides(12, sg.graph(lambda: y.map_inplace(sg.Add(1))).run)
print(np.array_equal(x, data[:100] + 12), np.array_equal(y, x))
"""
    eager, graph, *agree = run_auto(tuning, script, launch=1.0, bus=90.0)
    assert (eager, graph, agree) == ("gggg" + "c" * 8, "g" * 12, ["True", "True"])


@pytest.mark.parametrize("extra", ["", "a_later_speed = 5\n"])
def test_version_1_stays_readable(tuning, extra):
    tuning.write_text(version_1() + extra)
    assert sg.info()["tuning"] == f"read from {tuning}"


def test_a_file_that_an_editor_on_windows_has_saved(tuning):
    tuning.write_text(version_1(), newline="\r\n")
    assert sg.info()["tuning"] == f"read from {tuning}"


def test_no_file_is_no_problem(tuning):
    assert sg.info()["tuning"] == "not tuned"


@pytest.mark.parametrize(
    ("contents", "note"),
    [
        (lambda: "", "not a tuning file"),
        (lambda: "\0\xff" * 50, "not a tuning file"),
        (lambda: version_1() * 1000, "cannot be read"),
        (lambda: version_1()[:-5], "no whole line for core_instructions_per_second"),
        (lambda: version_1().replace("tuning 1", "tuning 2"), "version 2, not 1"),
        (lambda: version_1(wait="nan"), "wait_seconds is 'nan'"),
        (lambda: version_1(bus=0), "is '0', not a positive number"),
        (lambda: version_1(bus="1e999"), "is '1e999'"),
        (lambda: version_1(cpu="z80, 1 cores"), "another CPU (z80"),
        (lambda: version_1(device="Voodoo"), "another device (Voodoo"),
    ],
)
def test_a_damaged_or_foreign_file_is_ignored_with_a_note(tuning, contents, note):
    tuning.write_text(contents())
    assert sg.info()["tuning"].startswith(f"{tuning} is ignored")
    assert note in sg.info()["tuning"]


def test_an_ignored_file_decides_nothing(tuning):
    script = """
step = lambda: (sg.upload(data[:4096]) + 1).eval()
step()
print("the tuning file is ignored" in sg.report()[-1]["reason"])
sides(8, step)
"""
    # With the file in force every try would move to the GPU. Without it, a stall can make one.
    assert ["True", "c" * 8] in (run_auto(tuning, script, device="Voodoo") for _ in range(3))


def command(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "seengpu", *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


def test_tune_replaces_the_file(tuning):
    tuning.write_text("damaged")
    done = command("tune", SEENGPU_BACKEND="gpu", SEENGPU_CACHE_DIR=str(tuning.parent))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"{sg.info()['device']} and the CPU give the same bits")
    assert done.stdout.endswith(f"Stored in {tuning}\n")
    assert sg.info()["tuning"] == f"read from {tuning}"


def test_tune_says_when_there_is_no_gpu(tuning):
    done = command("tune", SEENGPU_DISABLE_VULKAN="1", SEENGPU_CACHE_DIR=str(tuning.parent))
    assert done.returncode == 1
    assert done.stderr == "seengpu: there is no GPU to tune for: disable_vulkan is set\n"
    assert not tuning.exists()


def test_the_command_lists_its_subcommands():
    done = command("tuen")
    assert (done.returncode, "choose from" in done.stderr, "tune" in done.stderr) == (2, True, True)
