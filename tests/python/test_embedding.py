"""seen_gpu_lua.h, from programs that are built outside the tree against an installed module."""

import shutil

import pytest
from c_support import BUILD, ROOT, WARNINGS, run

pytestmark = [pytest.mark.lua, pytest.mark.posix]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--component", "lua", "--prefix", folder)
    return folder


def run_installed(prefix, *command, backend):
    return run(
        *command,
        LUA_PATH_5_4=f"{prefix}/share/lua/5.4/?.lua;{prefix}/share/lua/5.4/?/init.lua",
        LUA_CPATH_5_4=f"{prefix}/lib/lua/5.4/?.so",
        SEENGPU_BACKEND=backend,
    ).splitlines()


@pytest.fixture
def embedded(prefix, lua_backend):
    """Gives the words that a script prints, and then the releases once Lua is closed."""
    program, include = prefix / "ownership", prefix / "share/lua/5.4/seengpu"
    if not program.exists():
        lua = run("pkg-config", "--cflags", "--libs", "lua5.4").split()
        run(
            "cc",
            *WARNINGS,
            f"-I{include}",
            ROOT / "tests/embedding/ownership.c",
            *lua,
            "-o",
            program,
        )
    return lambda script: " ".join(
        run_installed(prefix, program, script, backend=lua_backend)
    ).split()


def test_both_sides_write_the_programs_memory(embedded):
    script = """
    local x = wrap("float64", 2, 3)
    element(4, 2.5)
    local before = x * 2
    x:assign(x + 1)
    print(before:sum(), element(4), inspect(x.T:slice(2, 3)))"""
    assert embedded(script) == ["5.0", "3.5", "1.0", "float64", "2", "8", "1"]


def test_memory_is_released_once_its_last_view_is_gone(embedded):
    script = """
    local x = wrap("float64", 2, 3)
    local view = x.T
    x:close()
    collectgarbage()
    print(select(2, element(0)))
    view = nil
    collectgarbage()
    print(select(2, element(0)))"""
    assert embedded(script) == ["0", "1", "1"]


def test_a_pinned_array_has_an_address_and_no_other_does(embedded):
    script = """
    local sg = require "seengpu"
    local p = sg.pinned {4, 2}
    p:assign(sg.arange(8):reshape {4, 2} + 7)
    print(inspect(p))
    print(select(2, pcall(inspect, sg.ones(3))):match "sg.pinned", (pcall(inspect, 3)))"""
    assert embedded(script) == ["7.0", "float64", "4", "16", "sg.pinned", "false", "0"]


def test_memory_that_is_refused_is_released(embedded):
    script = """
    for cause, given in pairs {dtype = {"real", 1, 1}, negative = {"int8", -1, 1},
                               large = {"int64", 1 << 40, 1 << 40}, aligned = {"int32", 1, 1, 2}} do
        assert(select(2, pcall(wrap, table.unpack(given))):match(cause))
    end"""
    assert embedded(script) == ["4"]


@pytest.mark.once
def test_the_frame_loop_ends_the_same_on_each_back_end(prefix, tmp_path):
    source = shutil.copytree(ROOT / "examples/embedding", tmp_path / "source")
    run("cmake", "-G", "Ninja", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    command = [tmp_path / "frames", source / "swarm.lua", "110", "10"]
    on_cpu, on_gpu = (run_installed(prefix, *command, backend=b) for b in ("cpu", "prefer_gpu"))
    assert on_cpu[2].startswith("The last particle is at 0x1.")
    assert on_cpu[2] == on_gpu[2]
