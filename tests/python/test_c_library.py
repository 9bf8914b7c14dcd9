"""The C library in the build folder, through the program tests/c/library_test.c."""

import re

import pytest
from c_support import BUILD, ROOT, WARNINGS, run

import seengpu as sg

pytestmark = [pytest.mark.once, pytest.mark.posix]

HEADER = ROOT / "core/api/seen_gpu.h"
PROGRAM = ROOT / "tests/c/library_test.c"
FUNCTIONS = set(re.findall(r"^SEEN_GPU_API .*?(seen_gpu_\w+)\(", HEADER.read_text(), re.MULTILINE))
FLAGS = [*WARNINGS, f"-I{HEADER.parent}", f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-lseengpu"]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("c") / "library_test"
    run("cc", PROGRAM, "-o", path, *FLAGS, "-lm", "-pthread")
    return path


def test_with_no_gpu(program):
    assert run(program, SEENGPU_DISABLE_VULKAN=1).splitlines() == [sg.__version__, "4"]


def test_on_vulkan(program, tmp_path):
    spirv = tmp_path / "axpy.spv"
    spirv.write_bytes(sg.from_glsl((ROOT / "examples/c/axpy.comp").read_text()).spirv())
    lines = run(program, spirv, SEENGPU_TEST_REOPEN=1).splitlines()
    assert lines == [sg.__version__, "4", sg.info()["device"]]


@pytest.mark.parametrize("compiler", ["cc -x c -std=c99", "c++ -x c++ -std=c++11"])
def test_the_header_stands_alone(compiler, tmp_path):
    source = """#include <seen_gpu.h>
        #include <stdio.h>
        int main(void) {
            seen_gpu_context *gpu;
            printf("%d ", seen_gpu_init(&gpu) == SEEN_GPU_ERROR_ARGUMENT && !gpu);
            puts(seen_gpu_error_message());
        }"""
    run(*compiler.split(), "-", "-o", tmp_path / "main", *FLAGS, stdin=source)
    assert run(tmp_path / "main", SEENGPU_BACKEND="tpu").startswith("1 SEENGPU_BACKEND must be")


def test_it_has_a_soname_and_exports_only_its_own_functions():
    library = BUILD / "libseengpu.so"
    symbols = [line.split()[-1] for line in run("nm", "-D", "--defined-only", library).splitlines()]
    assert {name.partition("@")[0] for name in symbols} == FUNCTIONS | {"SEEN_GPU_1"}
    dynamic = run("readelf", "--dynamic", library)
    assert "[libseengpu.so.1]" in dynamic
    assert not re.search("libvulkan|libshaderc", dynamic)


@pytest.mark.parametrize("path", [PROGRAM, ROOT / "docs/c.md"], ids=lambda path: path.name)
def test_every_function_is_tested_and_documented(path):
    assert FUNCTIONS - set(re.findall(r"seen_gpu_\w+", path.read_text())) == set()
