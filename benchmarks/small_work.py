"""What small work costs on the CPU: a call, and a new kernel's first result."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg

CALLS = 10_000

# Each prints the seconds from the kernel's source to its result. Imports are not timed.
FIRST_CALL = """
import time, numpy as np, {module}
steps = np.zeros((64, 64), np.int32)
start = time.perf_counter()
{work}
print(time.perf_counter() - start)
assert steps[32, 32] == 256 and steps[0, 0] == 1
"""
FIRST_CALLS = {
    "seengpu": "kernel = seengpu.compile_file('kernels/mandelbrot.seen').mandelbrot\n"
    "kernel(steps, 64, 256)",
    "numba": "import numba_kernels\nnumba_kernels.mandelbrot(steps, 64, 256)",
}


def _first_call_seconds(module: str) -> float:
    script = FIRST_CALL.format(module=module, work=FIRST_CALLS[module])
    paths = os.pathsep.join(os.path.abspath(path) for path in sys.path)
    with tempfile.TemporaryDirectory() as cache:
        settings = {"SEENGPU_CACHE_DIR": cache, "SEENGPU_BACKEND": "cpu", "PYTHONPATH": paths}
        return float(
            subprocess.check_output(
                [sys.executable, "-c", script], cwd=Path(__file__).parent, env=os.environ | settings
            )
        )


def _many_sums(x: Any) -> Any:
    for _ in range(CALLS):
        total = (x + 1).sum()
    return total


def latencies() -> None:
    values = np.arange(100.0)
    x = sg.upload(values)
    ways = [Way("seengpu", lambda: _many_sums(x)), Way("NumPy", lambda: _many_sums(values))]
    with sg.using(backend="auto"):
        compare(f"(x + 1).sum() on 100 float64, {CALLS} times", ways, 5050)

    modules = ["seengpu", *filter(is_installed, ["numba"])]
    seconds = [statistics.median(_first_call_seconds(each) for _ in range(3)) for each in modules]
    print("\nThe first result of a new kernel: Mandelbrot, 64 x 64, in a new process, cold cache")
    for module, taken in zip(modules, seconds, strict=True):
        print(f"  {module:<36}{taken * 1e3:>12.3f} ms{taken / seconds[0]:>9.2f}x")
