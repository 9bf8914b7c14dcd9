"""Functions of seengpu.numpy beside NumPy on the CPU, and beside PyTorch and CuPy on the GPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
from algorithms import NUMPY, Library, gpu_peers
from harness import compare

import seengpu as sg
import seengpu.numpy

SEENGPU = Library("seengpu", seengpu.numpy, seengpu.numpy.asarray, wait=sg.sync)
GROUPS, TOP = 1000, 100


def _is_torch(module: Any) -> bool:
    return bool(module.__name__ == "torch")


def _unique(module: Any, keys: Any) -> Any:
    return module.unique(keys)


def _searchsorted(module: Any, edges: Any, x: Any) -> Any:
    return module.searchsorted(edges, x)


def _median(module: Any, x: Any) -> Any:
    return module.median(x)


def _greatest(module: Any, x: Any) -> Any:
    if _is_torch(module):
        return module.topk(x, TOP).values.flip(0)
    return module.sort(module.partition(x, x.size - TOP)[-TOP:])


def _grouped_sums(module: Any, keys: Any, weights: Any) -> Any:
    return module.bincount(keys, weights, GROUPS)


def _sorted_rows(module: Any, x: Any) -> Any:
    return module.sort(x).values if _is_torch(module) else module.sort(x)


def _multiply_add(module: Any, a: Any, b: Any) -> Any:
    return module.addcmul(a, a, b) if _is_torch(module) else a * b + a


def _add(module: Any, a: Any, b: Any) -> Any:
    return module.add(a, b)


def _races(libraries: list[Library], power: int) -> None:
    def race(title: str, job: Callable[..., Any], *inputs: Any, error: float = 0) -> None:
        ways = [library.way(job, list(inputs)) for library in libraries]
        compare(f"{title}, 2^{power} elements", ways, job(np, *inputs), error)

    random, size = np.random.default_rng(0), 1 << power
    x, y = random.random((2, size), np.float32) + 1
    race("unique of int32 below 2^20", _unique, random.integers(0, 1 << 20, size, np.int32))
    race("unique of float32", _unique, x)
    race("searchsorted in 2^20 float32", _searchsorted, np.sort(y[: 1 << 20]), x)
    race("median of float32", _median, x[1:])  # An odd count gives PyTorch the same middle.
    race(f"the {TOP} greatest float32", _greatest, x)
    keys = random.integers(0, GROUPS, size)
    race(f"float64 sums in {GROUPS:,} groups", _grouped_sums, keys, x.astype(float), error=1e-9)
    for width in (64, 1024):
        race(f"sorting rows of {width} float32", _sorted_rows, x.reshape(-1, width))
    race("a * b + a in complex64", _multiply_add, x + 1j * y, y - 1j * x, error=1e-5)
    halves = x.astype(np.float16), y.astype(np.float16)
    race("a * b + a in float16", _multiply_add, *halves, error=2e-3)
    race("a + b in float16", _add, *halves)
    race("a + b in float32, on as many bytes", _add, x[: size // 2], y[: size // 2])


def on_cpu() -> None:
    _races([SEENGPU, NUMPY], 24)


def on_gpu() -> None:
    _races([SEENGPU, *gpu_peers()], 26)
