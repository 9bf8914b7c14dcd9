"""Fourier transforms, beside SciPy on the CPU and PyTorch and CuPy on the GPU."""

import types
from typing import Any

import numpy as np
import scipy.fft
from algorithms import Library, gpu_peers
from harness import compare
from numpy_functions import SEENGPU

import seengpu as sg

SCIPY = Library("SciPy", types.SimpleNamespace(fft=scipy.fft))


def _race(libraries: list[Library], name: str, *shape: int, dtype: str = "float32") -> None:
    def job(module: Any, x: Any) -> Any:
        return getattr(module.fft, name)(x)

    parts = np.random.default_rng(0).random((2, *shape), np.dtype(dtype)) - 0.5
    x = parts[0] if name.startswith("rfft") else parts[0] + 1j * parts[1]
    if name == "irfft":  # cuFFT needs the ends of a real signal's transform to be real
        x.imag[..., [0, -1]] = 0
    ways = [library.way(job, [x]) for library in libraries]
    compare(f"{name} of {shape}, {x.dtype}", ways, job(SCIPY.module, x), 1e-5, by_norm=True)


def _races(libraries: list[Library], size: int, side: int) -> None:
    with scipy.fft.set_workers(sg.info()["threads"]):
        for length in (64, 1000, 1024, 4096, 1 << 16, 1_000_000, size, 1009, 100_003):
            _race(libraries, "fft", size // length, length)
        _race(libraries, "fft", size // 1024, 1024, dtype="float64")
        _race(libraries, "rfft", size // 512, 1024)
        _race(libraries, "irfft", size // 512, 513)
        _race(libraries, "rfft", 2 * size)
        _race(libraries, "fft2", side, side)
        _race(libraries, "rfft2", side, side)
        _race(libraries, "fftn", size >> 16, 256, 256)


def on_cpu() -> None:
    _races([SEENGPU, SCIPY], 1 << 22, 2048)


def on_gpu() -> None:
    _races([SEENGPU, *gpu_peers()], 1 << 24, 4096)
