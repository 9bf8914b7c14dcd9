"""Random Python and Lua functions, in the host and as lowered functions or kernels.

With --long there are 20,000 in each language, half of each sort.
"""

import os
import runpy
import subprocess
from pathlib import Path

import numpy as np
import pytest
from generator import functions

import seengpu as sg

BATCHES = 50
A, B = [0, 1, -3, 12, 100000002, 2**40], [0.5, -2.0, 0.0, 7.25, 5e9 + 0.5, -0.1]

PRELUDE = """
import math
import seengpu as sg

Wide, Doubles = sg.Buffer[sg.Int64], sg.Buffer[sg.Float64]
Narrow, Singles = sg.Buffer[sg.Int32], sg.Buffer[sg.Float32]
TABLE, WEIGHTS = (3, -7, 5000000000, 12), [0.25, -1.5, 1e10]

def twice(v: sg.Int64) -> sg.Int64:
    return v + v

def bump(xs: Wide) -> sg.Int64:
    xs[0] += 1
    return xs[0]

def swap(xs: Wide, v: sg.Int64) -> sg.Int64:
    old = xs[1]
    xs[1] = v
    return old

def fits(v, bits=61):
    if abs(v) > 2**bits:
        raise OverflowError
    return v

def exact(v):
    return fits(v, 53)
"""


@pytest.fixture
def seeds(batch, backend, long_run):
    count = 200 if long_run else 60 if backend == "cpu" else 12
    return range(batch * count, (batch + 1) * count)


def pytest_generate_tests(metafunc):
    metafunc.parametrize("batch", range(BATCHES if metafunc.config.getoption("--long") else 1))


def outcome(run):
    try:
        return np.asarray(run())
    except (ArithmeticError, ValueError, IndexError, TypeError) as error:
        return type(error)


def test_python_functions_in_map(seeds):
    names, lowered = {}, 0
    exec(PRELUDE, names)
    a, b = sg.upload(A), sg.upload(B)
    for seed in seeds:
        exec(source := functions.python_mapped(seed), names)
        f = names["f"]
        expected = outcome(lambda f=f: [f(x, y) for x, y in zip(A, B, strict=True)])
        sg.report(clear=True)
        found = outcome(lambda f=f: sg.map(f, a, b))
        if any(row["backend"] == "host" for row in sg.report()):
            continue
        assert not isinstance(expected, type), source
        np.testing.assert_array_equal(found, expected, source, strict=True)
        lowered += 1
    assert lowered > len(seeds) / 3


def test_python_kernels(seeds, tmp_path):
    sources = {seed: functions.python_kernel(seed) for seed in seeds}
    (tmp_path / "kernels.py").write_text(PRELUDE + "".join(map("".join, sources.values())))
    names, compared = runpy.run_path(str(tmp_path / "kernels.py")), 0
    for seed in seeds:
        at = seed % len(A)
        lists = [
            [A[at], 7, -100, 0, 0],
            [B[at], 1.5, -3, 0, 0],
            [5, -2, 2**31 - 1],
            [0.5, 3.25, 2**24],
        ]
        arrays = list(map(np.array, lists, ["int64", "float64", "int32", "float32"]))
        lists = [array.tolist() for array in arrays]
        kernel = sg.compute(names[f"kernel_{seed}"])
        try:
            names[f"host_{seed}"](*lists)
            names["fits"](max(map(abs, lists[0])))
        except (ArithmeticError, ValueError):
            continue
        kernel.launch(1, *arrays)
        for found, expected in zip(arrays[:2], lists, strict=False):
            np.testing.assert_array_equal(found, np.array(expected, found.dtype), sources[seed][0])
        compared += 1
    assert compared > len(seeds) / 2


@pytest.mark.lua
@pytest.mark.parametrize("sort", ["mapped", "kernel"])
def test_lua_functions(seeds, sort, lua_backend, tmp_path):
    def arguments(seed):
        return (
            ", ".join(functions.lua_kernel(seed))
            if sort == "kernel"
            else functions.lua_mapped(seed)
        )

    cases = tmp_path / "cases.lua"
    cases.write_text("".join(f"{sort}({seed}, {arguments(seed)})\n" for seed in seeds))
    done = subprocess.run(
        ["lua5.4", Path(functions.__file__).with_suffix(".lua"), cases],
        env=os.environ | {"SEENGPU_BACKEND": lua_backend},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    assert int(done.stdout) > len(seeds) / 2
