"""Launches of several seconds, and the longest that one of their pieces keeps the device busy."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import seengpu as sg
from seengpu import _core

FOLDER = Path(__file__).parent / "kernels"


def _nbody(scale: int) -> sg.Array:
    bodies = sg.random((scale * 384, 4), seed=1, dtype="float32")
    out = sg.zeros((len(bodies), 3), "float32")
    sg.compile_file(FOLDER / "nbody.seen").nbody.launch(len(bodies), bodies, out)
    return out


def _mandelbrot(scale: int) -> sg.Array:
    side = scale * 32
    out = sg.zeros((side, side), "int32")
    sg.compile_file(FOLDER / "mandelbrot.seen").mandelbrot.launch((side, side), out, side, 20_000)
    return out


def _product(scale: int) -> sg.Array:
    a = sg.random((scale * 16, scale * 16), seed=1, dtype="float32")
    return a @ a


def _race(name: str, work: Callable[[int], sg.Array], scale: int) -> None:
    with sg.using(backend="cpu"):
        expected = np.asarray(work(scale))
    for run in ("first", "second"):
        before, start = _core.counters(), time.perf_counter()
        is_same = np.array_equal(np.asarray(work(scale)), expected)
        seconds, after = time.perf_counter() - start, _core.counters()
        if not is_same:
            raise SystemExit(f"{name} does not have the CPU's bits")
        print(
            f"{name}, {run} run: {seconds:.2f} s in {after['dispatches'] - before['dispatches']} "
            f"dispatches; the longest piece took {after['longest_piece_us'] / 1e3:.0f} ms"
        )


def races() -> None:
    """It runs on a software device too."""
    scale = 512 if sg.info()["has_gpu"] else 64
    with sg.using(backend="gpu"):
        _race("n-body", _nbody, scale)
        _race("Mandelbrot", _mandelbrot, scale)
        _race("a product", _product, scale)
