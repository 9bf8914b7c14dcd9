"""Float atomic adds from particles to a grid, beside CUDA's. Each run clears the grid."""

from pathlib import Path
from typing import Any

import harness
import numpy as np
from harness import Way

import seengpu as sg

FOLDER = Path(__file__).parent / "kernels"
WORKGROUP = 256


def _places(count: int, side: int, is_sorted: bool) -> Any:
    places = 1 + np.random.default_rng(0).random((count, 2), np.float32) * np.float32(side - 3)
    cells = (places - 0.5).astype(np.int32)
    return places[np.argsort(cells[:, 1] * side + cells[:, 0])] if is_sorted else places


def _our_way(math: str, places: Any, side: int) -> Way:
    kernel = sg.compile_file(FOLDER / "scatter.seen", math=math).scatter
    given, cells = sg.upload(places), sg.zeros(side * side, "float32")

    def run() -> sg.Array:
        cells[:] = 0
        kernel.launch(len(places), given, side, cells)
        sg.sync()
        return cells

    return Way(f"seengpu, {math}", run)


def _cuda_way(places: Any, side: int) -> Way:
    import cupy

    kernel = cupy.RawKernel((FOLDER / "peers.cu").read_text(), "scatter")
    given, cells = cupy.asarray(places), cupy.zeros(side * side, "float32")

    def run() -> Any:
        cells.fill(0)
        kernel((len(places) // WORKGROUP,), (WORKGROUP,), (given, np.int32(side), cells))
        cupy.cuda.runtime.deviceSynchronize()
        return cells

    return Way("CuPy", run, lambda result: result.get())


def _expected(places: Any, side: int) -> Any:
    first = (places - 0.5).astype(np.int32)
    f = places.astype(np.float64) - first
    weights = [0.5 * (1.5 - f) ** 2, 0.75 - (f - 1) ** 2, 0.5 * (f - 0.5) ** 2]
    corners = first[:, 1] * side + first[:, 0]
    return sum(
        np.bincount(corners + i * side + j, weights[i][:, 1] * weights[j][:, 0], side * side)
        for i, j in np.ndindex(3, 3)
    )


def races(count: int = 1 << 23) -> None:
    has_cupy = sg.configure()["backend"] != "cpu" and harness.is_installed("cupy")
    for side, is_sorted in [(256, False), (256, True), (2048, False), (2048, True)]:
        places = _places(count, side, is_sorted)
        ways = [_our_way(math, places, side) for math in ("exact", "fast")]
        ways += [_cuda_way(places, side)] if has_cupy else []
        title = f"{count:,} particles on {side} x {side}, {'sorted' if is_sorted else 'at random'}"
        harness.compare(title, ways, _expected(places, side), 1e-3)
