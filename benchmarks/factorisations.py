"""np.linalg, beside NumPy and SciPy on the CPU, and PyTorch and CuPy on the GPU."""

import types
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.linalg
from algorithms import BLAS, Library, gpu_peers
from harness import compare
from numpy_functions import SEENGPU

import seengpu as sg

_QUICK_SCIPY = types.SimpleNamespace(
    solve=lambda a, b: scipy.linalg.solve(a, b, check_finite=False, assume_a="general"),
    cholesky=lambda a: scipy.linalg.cholesky(a, lower=True, check_finite=False),
    qr=lambda a: scipy.linalg.qr(a, check_finite=False),
    eigh=lambda a: scipy.linalg.eigh(a, check_finite=False, driver="evd"),
    svd=lambda a: scipy.linalg.svd(a, check_finite=False),
)
SCIPY = Library("SciPy", types.SimpleNamespace(linalg=_QUICK_SCIPY), cools=BLAS.cools)


def _job(name: str, checked: int | None) -> Callable[..., Any]:
    """Of several results, all are computed and one is checked."""

    def job(module: Any, *arrays: Any) -> Any:
        results = getattr(module.linalg, name)(*arrays)
        if checked is None:
            return results
        for each in results:
            if isinstance(each, sg.Array):
                each.eval()
        return abs(results[checked]) if name == "qr" else results[checked]

    return job


def _race(libraries: list[Library], name: str, *inputs: Any, checked: int | None = None) -> None:
    job = _job(name, checked)
    ways = [library.way(job, list(inputs)) for library in libraries]
    title = f"{name} of {' and '.join(str(each.shape) for each in inputs)}, {inputs[0].dtype}"
    compare(title, ways, job(np, *inputs), np.finfo(inputs[0].dtype).eps ** 0.4, by_norm=True)


def _races(libraries: list[Library], for_stacks: list[Library]) -> None:
    random = np.random.default_rng(0)
    for dtype in (np.float64, np.float32):
        a, b = random.normal(size=(2, 2048, 2048)).astype(dtype)
        rotation = np.linalg.qr(a).Q.astype(dtype, order="C")  # so that all answers agree
        _race(libraries, "solve", rotation, b[:, :1].copy())
        _race(libraries, "solve", rotation, b)
        _race(libraries, "cholesky", a @ a.T + np.eye(2048, dtype=dtype))
        a = a[:1024, :1024].copy()
        _race(libraries, "qr", a, checked=1)
        _race(libraries, "eigh", a + a.T, checked=0)
        _race(libraries, "svd", a, checked=1)
        small = (random.normal(size=(100_000, 8, 8)) + 8 * np.eye(8)).astype(dtype)
        _race(for_stacks, "solve", small, small[..., :1].copy())
    small = random.normal(size=(20_000, 3, 3))
    _race(for_stacks, "eigh", small + small.mT, checked=0)


def on_cpu() -> None:
    _races([SEENGPU, BLAS, SCIPY], [SEENGPU, BLAS])


def on_gpu() -> None:
    everyone = [SEENGPU, *gpu_peers()]
    _races(everyone, everyone)
