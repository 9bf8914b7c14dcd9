"""A shader compiled by glslc, from Python and from a C program built against the installation."""

import re
import shutil

import numpy as np
import pytest
from c_support import BUILD, ROOT, WARNINGS, run

import seengpu as sg

pytestmark = [pytest.mark.once, pytest.mark.posix]

EXAMPLE = ROOT / "examples/c"
PLAIN_RUNTIME = """init create_buffer write_buffer read_buffer create_pipeline dispatch barrier
    destroy_buffer destroy_pipeline destroy device_name device_memory fence_create fence_wait
    fence_destroy timestamp"""


def glslc(folder, *options):
    run("glslc", *options, EXAMPLE / "axpy.comp", "-o", folder / "axpy.spv")
    return folder / "axpy.spv"


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ([], ["x", "y", "a"]),
        (["-g", "--target-env=vulkan1.2"], ["x", "y", "a"]),
        (["-O", "--target-env=vulkan1.1"], ["binding0", "binding1", "constant0"]),
    ],
)
def test_from_python(tmp_path, options, names):
    axpy = sg.from_spirv(glslc(tmp_path, *options).read_bytes())
    assert [p["name"] for p in axpy.parameters] == names
    assert [p["access"] for p in axpy.parameters] == ["read", "read_write", "read"]
    y = np.ones(1000, "float32")
    with sg.using(backend="auto"):
        axpy(sg.arange(1000, dtype="float32"), y, 0.5)
    assert y.tolist() == [1 + i / 2 for i in range(1000)]


def test_a_module_for_a_later_vulkan_says_how_to_compile_it(tmp_path):
    with pytest.raises(sg.CompileError, match=r"SPIR-V 1\.6.*--target-env=vulkan1\.2"):
        sg.from_spirv(glslc(tmp_path, "--target-env=vulkan1.3").read_bytes())


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has since been moved."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--component", "c", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "second")


def check_example(program, spirv, **environment):
    device, result = run(program, spirv, **environment).splitlines()
    assert device.startswith(sg.info()["device"])
    assert re.fullmatch(rf"the sum is {3 * sum(range(100_000))}, after \d+\.\d+ ms", result)
    used = re.findall(r"seen_gpu_(\w+)", run("nm", "--undefined-only", program))
    assert set(used) == {*PLAIN_RUNTIME.split(), "error_message"}


def test_from_c_with_cmake(prefix, tmp_path):
    source, build = shutil.copytree(EXAMPLE, tmp_path / "source"), tmp_path / "build"
    run("cmake", "-G", "Ninja", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    check_example(build / "axpy", build / "axpy.spv")


def test_from_c_with_pkg_config(prefix, tmp_path):
    def ask(*options):
        path = next(prefix.rglob("pkgconfig"))
        return run("pkg-config", *options, "seengpu", PKG_CONFIG_PATH=path).split()

    assert ask("--modversion") == [sg.__version__]
    source = shutil.copy(EXAMPLE / "axpy.c", tmp_path)
    run("cc", *WARNINGS, source, "-o", tmp_path / "axpy", *ask("--cflags", "--libs"))
    check_example(tmp_path / "axpy", glslc(tmp_path), LD_LIBRARY_PATH=ask("--variable=libdir")[0])
