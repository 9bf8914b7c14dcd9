"""Kernels with indices by axis, in each syntax, beside the same kernels with flat indices."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import Way, compare

import seengpu as sg
from seengpu import lang

TILE, BLOCK, LAUNCHES = 16, 256, 20
Floats = sg.Buffer[sg.Float]


def stencil(a: Floats, out: Floats) -> None:
    x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    if 0 < x < a.shape[1] - 1 and 0 < y < a.shape[0] - 1:
        out[y, x] = (a[y, x - 1] + a[y, x + 1] + a[y - 1, x] + a[y + 1, x]) * 0.25


def product(a: Floats, out: Floats) -> None:
    left, right = sg.Shared[sg.Float[TILE, TILE]](), sg.Shared[sg.Float[TILE, TILE]]()
    x, y = lang.local_invocation_id.x, lang.local_invocation_id.y
    column, row = lang.global_invocation_id.x, lang.global_invocation_id.y
    total = 0.0
    for start in range(0, a.shape[1], TILE):
        left[y, x], right[y, x] = a[row, start + x], a[start + y, column]
        lang.barrier()
        for k in range(TILE):
            total += left[y, k] * right[k, x]
        lang.barrier()
    out[row, column] = total


def reduction(a: Floats, out: Floats) -> None:
    partial = sg.Shared[sg.Float[BLOCK]]()
    lane, y = lang.local_invocation_id.x, lang.global_invocation_id.y
    partial[lane] = a[y, lang.global_invocation_id.x]
    lang.barrier()
    half = BLOCK // 2
    while half > 0:
        if lane < half:
            partial[lane] += partial[lane + half]
        lang.barrier()
        half //= 2
    if lane == 0:
        out[y, lang.workgroup_id.x] = partial[0]


def _from_lua(name: str) -> sg.Kernel:
    """Lua only prints source, so that its kernel is timed in this process like the others."""
    command = ["lua5.4", str(Path(__file__).with_suffix(".lua")), name]
    return sg.compile(
        subprocess.run(command, capture_output=True, text=True, check=True).stdout
    ).kernel


def _way(name: str, kernel: sg.Kernel, a: sg.Array, *more: int) -> Way:
    out = sg.zeros(a.shape, "float32").eval()

    def run() -> sg.Array:
        for _ in range(LAUNCHES):
            kernel.launch(a.shape, a, out, *more)
        sg.sync()
        return out

    return Way(name, run, np.asarray)


def _race(function: Callable[..., None], n: int) -> None:
    name = function.__name__
    written = vars(sg.compile_file(Path(__file__).with_name("kernels") / "by_axes.seen"))
    a = sg.random((n, n), seed=1, dtype="float32").eval()
    ways = [
        _way("flat", written[f"flat_{name}"], a, n),
        _way("by axes, in source", written[name], a),
        _way(
            "by axes, in Python",
            sg.compute(workgroup_size=written[name].workgroup_size)(function),
            a,
        ),
        _way("by axes, in Lua", _from_lua(name), a),
    ]
    compare(f"{LAUNCHES} launches of a {name}, {n} by {n}", ways, np.asarray(ways[0].run()))


def races() -> None:
    _race(stencil, 8192)
    _race(product, 2048)
    _race(reduction, 8192)
