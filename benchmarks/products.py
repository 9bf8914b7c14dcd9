"""Matrix products of many shapes, beside NumPy on the CPU and PyTorch and CuPy on the GPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
from algorithms import BLAS, Library, gpu_peers
from harness import compare
from numpy_functions import SEENGPU

FORMS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "a @ b": lambda _, a, b: a @ b,
    "a @ b.T": lambda _, a, b: a @ b.T,
    "a.T @ b": lambda _, a, b: a.T @ b,
    "a.T @ a": lambda _, a, b: a.T @ a,
}

Case = tuple[str, tuple[int, ...], tuple[int, ...]]

SWEEP: list[Case] = [
    ("a @ b", (256, 256), (256, 256)),
    ("a @ b", (1000, 1000), (1000, 1000)),
    ("a @ b", (2048, 2048), (2048, 2048)),
    ("a @ b.T", (2048, 2048), (2048, 2048)),
    ("a.T @ b", (2048, 2048), (2048, 2048)),
    ("a @ b", (4096, 64), (64, 4096)),
    ("a.T @ a", (1 << 20, 64), (1,)),
    ("a.T @ b", (1 << 20, 64), (1 << 20, 8)),
    ("a @ b", (1 << 20, 64), (64, 64)),
    ("a @ b", (1 << 20, 64), (64, 8)),
    ("a @ b", (1 << 22, 3), (3, 3)),
    ("a @ b", (1 << 20, 64), (64,)),
    ("a.T @ b", (1 << 20, 64), (1 << 20,)),
    ("a @ b", (8192, 8192), (8192,)),
    ("a @ b", (8192,), (8192, 8192)),
    ("a @ b", (1 << 25,), (1 << 25,)),
    ("a @ b.T", (1, 768), (50257, 768)),
    ("a @ b.T", (8, 768), (50257, 768)),
    ("a @ b", (1, 768), (768, 3072)),
    ("a @ b", (16, 4096), (4096, 4096)),
    ("a @ b.T", (64, 4096), (4096, 4096)),
    ("a @ b", (128, 768), (768, 3072)),
    ("a @ b", (100_000, 4, 4), (100_000, 4, 4)),
    ("a @ b", (100_000, 16, 16), (100_000, 16, 16)),
    ("a @ b", (1000, 64, 64), (1000, 64, 64)),
    ("a @ b", (96, 512, 64), (96, 64, 512)),
]


def race(libraries: list[Library], case: Case, dtype: str = "float32") -> None:
    form, *shapes = case
    inputs = [np.random.default_rng(0).random(shape, np.dtype(dtype)) for shape in shapes]
    expected = FORMS[form](np, *(values.astype(np.float64) for values in inputs))
    ways = [library.way(FORMS[form], inputs) for library in libraries]
    compare(f"{form}, {shapes[0]} and {shapes[1]}, {dtype}", ways, expected, 5e-3)


def _near_subnormals(libraries: list[Library], side: int) -> None:
    """A Gaussian's tails pass through the subnormals in every row."""
    places = np.random.default_rng(0).random(side, np.float32) * 30
    inputs = [np.exp(-((places - places[:, None]) ** 2)), np.ones((side, side), np.float32)]
    ways = [library.way(FORMS["a @ b"], inputs) for library in libraries]
    compare(f"a @ b with subnormals, {side} square", ways, inputs[0] @ inputs[1], 5e-3)


def _races(libraries: list[Library], side: int) -> None:
    for case in SWEEP:
        race(libraries, case)
    for dtype in ("float32", "float64"):
        race(libraries, ("a @ b", (side, side), (side, side)), dtype)


def on_cpu() -> None:
    _races([SEENGPU, BLAS], 3072)


def on_gpu() -> None:
    _races([SEENGPU, *gpu_peers()], 4096)
    _near_subnormals([SEENGPU, *gpu_peers()], 2048)
