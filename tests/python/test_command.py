"""The `seengpu` command. test_placement.py has `tune`."""

import json
import os
import subprocess
import sys

import pytest
from export_support import STAGES
from support import run_python

import seengpu as sg
from seengpu._command import main

pytestmark = pytest.mark.once

SOURCE = """
struct Unused { a: Int }
@compute fun double(x: Buffer<Float>) { x[global_invocation_id.x] *= 2 }
@compute fun main(x: Buffer<Int64>) { x[0] = 1 }
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs in a folder that has `two.seen`, and gives the status, the output and the errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.seen").write_text(SOURCE)

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def files_in(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def test_the_process_has_the_status(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "seengpu", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, done.stdout, done.stderr

    assert run("--version") == (0, f"seengpu {sg.__version__}\n", "")
    missing = tmp_path / "missing.seen"
    message = f"seengpu: cannot read {missing}: No such file or directory\n"
    assert run("build", missing) == (1, "", message)


@pytest.mark.parametrize("name", ["info", "build", "tune", "cache"])
def test_help(command, name):
    status, output, _ = command("--help")
    assert (status, f"\n    {name} " in output) == (0, True)
    status, output, _ = command(name, "--help")
    assert (status, output.split()[:3]) == (0, ["usage:", "seengpu", name])


@pytest.mark.parametrize(
    "line", ["", "build", "build two.seen --emit-ptx", "build two.seen --float 16", "cache empty"]
)
def test_a_wrong_command_line(command, line, tmp_path):
    status, output, errors = command(*line.split())
    assert (status, output, errors[:6]) == (2, "", "usage:")
    assert files_in(tmp_path) == ["two.seen"]


def test_info(command):
    status, output, errors = command("info")
    assert (status, errors) == (0, "")
    for name, value in sg.info().items():
        assert f"\n{name:<10}{'none' if value is None else value}\n" in output
    assert f"device 0  {sg.devices()[0]['name']}" in output


def test_build_writes_spirv_and_interfaces(command, tmp_path):
    names = ["two.double.spv", "two.double.json", "two.main.spv", "two.main.json"]
    assert command("build", "two.seen") == (0, "".join(f"{name}\n" for name in names), "")
    kernel = sg.compile(SOURCE).double
    assert (tmp_path / "two.double.spv").read_bytes() == kernel.spirv()
    assert json.loads((tmp_path / "two.double.json").read_text()) == json.loads(
        json.dumps(kernel.interface())
    )


def test_build_options(command, tmp_path):
    line = "build two.seen --emit-glsl --emit-c --kernel double --float 64 --math fast -o a/b"
    assert command(*line.split())[0] == 0
    folder, kernel = tmp_path / "a" / "b", sg.compile(SOURCE, math="fast").double
    assert files_in(folder) == ["two.double.c", "two.double.glsl", "two.double.json"]
    assert (folder / "two.double.glsl").read_text() == kernel.glsl(float=64)
    assert (folder / "two.double.c").read_text() == kernel.c(float=64)


def test_info_as_json(command):
    status, output, _ = command("info", "--json")
    assert status == 0
    assert json.loads(output) == {"version": sg.__version__, **sg.info(), "devices": sg.devices()}


def test_checking_names_each_files_mistake_and_writes_nothing(command, tmp_path):
    assert command("build", "--check", "two.seen") == (0, "", "")
    assert "cannot be exported as WGSL" in command("build", "--check", "two.seen", "--emit-wgsl")[2]
    for name in "ab":
        (tmp_path / f"{name}.seen").write_text(f"@compute fun k() {{ {name} }}")
    status, output, errors = command("build", "--check", "a.seen", "two.seen", "b.seen")
    assert (status, output) == (1, "")
    assert [line[:21] for line in errors.splitlines()[::3]] == [
        "seengpu: a.seen:1:20:",
        "seengpu: b.seen:1:20:",
    ]
    assert files_in(tmp_path) == ["a.seen", "b.seen", "two.seen"]


def test_several_files_and_constants(command, tmp_path):
    source = "const N = 1\nconst K = 1.0\n@compute(N) fun k(x: Buffer<Float>) { x[0] = K }"
    for name in "ab":
        (tmp_path / f"{name}.seen").write_text(source)
    assert command("build", "a.seen", "b.seen", "-D", "N=0x20", "-DK=2.5", "--emit-glsl")[0] == 0
    expected = sg.compile(source, constants={"N": 32, "K": 2.5}).k.glsl()
    assert [(tmp_path / f"{name}.k.glsl").read_text() for name in "ab"] == [expected] * 2
    assert "is not NAME=value" in command("build", "a.seen", "-D", "N")[2]
    assert "'M'" in command("build", "a.seen", "-D", "M=1")[2]
    assert "two of the files" in command("build", "a.seen", "./a.seen")[2]


def test_output_to_one_file(command, tmp_path):
    assert "choose it with --kernel" in command("build", "two.seen", "-o", "out.spv")[2]
    assert command("build", "two.seen", "--kernel", "double", "-o", "out.wgsl") == (
        0,
        "out.wgsl\n",
        "",
    )
    assert (tmp_path / "out.wgsl").read_text() == sg.compile(SOURCE).double.wgsl()
    assert files_in(tmp_path) == ["out.wgsl", "two.seen"]


@pytest.mark.parametrize(("given", "meant"), [("--wgsl", "--emit-wgsl"), ("--kernal", "--kernel")])
def test_a_near_option_is_suggested(command, given, meant):
    status, _, errors = command("build", "two.seen", given)
    assert (status, errors.startswith("usage: seengpu build")) == (2, True)
    assert errors.endswith(f"did you mean {meant}?\n")


def test_a_misspelt_variable_is_named():
    done = subprocess.run(
        [sys.executable, "-m", "seengpu", "info"],
        env=os.environ | {"SEENGPU_BAKEND": "gpu"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr.count("SEENGPU_BAKEND is not a setting; did you mean SEENGPU_BACKEND?") == 1


def test_build_exports_stages(command, tmp_path):
    (tmp_path / "scene.seen").write_text(STAGES)
    assert command("build", "scene.seen", "--emit-wgsl")[0] == 0
    assert (tmp_path / "scene.shade.wgsl").read_text() == sg.compile(STAGES).shade.wgsl()


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("@compute fun k() { nothing }", "", "two.seen:1:20: there is no name 'nothing'"),
        ("struct S { a: Int }", "", "two.seen has no kernel"),
        (SOURCE, "--emit-wgsl", "two.seen:4:19: 'main' cannot be exported as WGSL"),
        (SOURCE, "--kernel triple", "two.seen has no kernel 'triple'; it has double, main"),
        (SOURCE, "-o two.seen", ": 'two.seen'"),
    ],
)
def test_a_failed_build_writes_nothing(command, tmp_path, source, options, message):
    (tmp_path / "two.seen").write_text(source)
    status, output, errors = command("build", "two.seen", *options.split())
    assert (status, output, errors[:9], message in errors) == (1, "", "seengpu: ", True)
    assert files_in(tmp_path) == ["two.seen"]


@pytest.fixture
def cache(tmp_path):
    before = sg.configure()["cache_dir"]
    sg.configure(cache_dir=str(tmp_path / "cache"))
    yield tmp_path / "cache"
    sg.configure(cache_dir=before)


def test_clearing_the_cache_removes_only_its_entries(command, cache):
    assert command("cache") == (0, f"{cache}: 0 entries, 0 bytes\n", "")
    assert not cache.exists()
    command("build", "two.seen")
    script = f"import seengpu as sg; sg.compile({SOURCE!r}).double(sg.ones(3))"
    run_python(
        script, SEENGPU_CACHE_DIR=str(cache), SEENGPU_BACKEND="cpu", SEENGPU_CPU_TIER="native"
    )
    ours = files_in(cache)
    assert {name.startswith("native/") for name in ours} == {True, False}
    size = sum((cache / name).stat().st_size for name in ours)

    entry = "0" * 32 + ".seengpu"
    (cache / entry).mkdir()
    others = ["notes.seengpu", "tuning", "native/mine.so", f"{entry}.txt", f"{entry}/{entry}"]
    for name in others:
        (cache / name).write_text("kept")
    amount = f"{len(ours)} entries, {size:,} bytes\n"
    assert command("cache") == (0, f"{cache}: {amount}", "")
    assert command("cache", "clear") == (0, f"{cache}: removed {amount}", "")
    assert files_in(cache) == sorted(others)
