"""The includes of the C code keep to the layers in docs/architecture.md."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text()
LAYERS = re.findall(r"^\| `core/(\w+)` \|", ARCHITECTURE, re.MULTILINE)  # from the top
STRANGERS = {"vulkan", "cpu"}
PLAIN_C = "assert ctype errno float inttypes limits math std[a-z]+ strings? immintrin cpuid"
OF_THE_COMPILER = " setjmp fenv emmintrin sanitizer/asan_interface"


def includes(folder, opening):
    """Each file under the folder, with each header that it includes after a quote or a `<`."""
    pattern = re.compile(rf'^\s*#\s*include {opening}([^">]+)', re.MULTILINE)
    files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".c", ".h", ".def")]
    assert files
    return [(path.name, header) for path in files for header in pattern.findall(path.read_text())]


def test_every_folder_is_a_layer():
    assert sorted(LAYERS) == sorted(p.name for p in (ROOT / "core").iterdir() if p.is_dir())


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_uses_only_those_below_it(layer):
    below = set(LAYERS[LAYERS.index(layer) + 1 :]) - (STRANGERS if layer in STRANGERS else set())

    def is_allowed(header):
        folder = header.partition("/")[0]
        is_private = folder == "vulkan" and header != "vulkan/vulkan.h"
        return folder == layer or (folder in below and not is_private)

    assert [use for use in includes(f"core/{layer}", '"') if not is_allowed(use[1])] == []


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer != "support"])
def test_only_support_meets_the_system_and_only_vulkan_its_libraries(layer):
    own = " (vulkan|shaderc|spirv|spirv-tools)/.*" if layer == "vulkan" else ""
    allowed = re.compile(rf"({'|'.join((PLAIN_C + own).split())})\.h")
    assert [use for use in includes(f"core/{layer}", "<") if not allowed.fullmatch(use[1])] == []


def test_no_vulkan_type_leaves_its_folder():
    used = [use for opening in '"<' for use in includes("core/vulkan", opening)]
    assert [header for name, header in used if name == "vulkan.h"] == ["backend/backend.h"]


def test_the_bindings_include_one_header_of_the_core():
    used = {header for opening in '"<' for _, header in includes("bindings", opening)}
    assert {header for header in used if header.split("/")[0] in LAYERS} == {"api/seen_gpu_host.h"}


def test_only_two_files_know_the_system():
    allowed = re.compile(rf"({'|'.join((PLAIN_C + OF_THE_COMPILER).split())})\.h")
    users = {
        name for name, header in includes("core/support", "<") if not allowed.fullmatch(header)
    }
    asks = re.compile(r"^\s*#.*\b_+(WIN\d\d|APPLE|linux|GLIBC|MINGW|MSC_VER)", re.MULTILINE)
    files = [path for top in ("core", "bindings") for path in (ROOT / top).rglob("*.[ch]")]
    users |= {path.name for path in files if asks.search(path.read_text())}
    assert users == {"os_posix.c", "os_windows.c"}
