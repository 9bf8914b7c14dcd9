"""Products with sparse matrices, beside SciPy on the CPU, and PyTorch and CuPy on the GPU."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import scipy.sparse
from algorithms import Library, gpu_peers
from harness import compare
from numpy_functions import SEENGPU

import seengpu.sparse


def _torch_matrix(matrix: Any) -> Any:
    import torch

    parts = matrix.indptr, matrix.indices, matrix.data
    return torch.sparse_csr_tensor(*map(torch.from_numpy, parts), matrix.shape).cuda()


def _cupy_matrix(matrix: Any) -> Any:
    import cupyx.scipy.sparse

    return cupyx.scipy.sparse.csr_matrix(scipy.sparse.csr_matrix(matrix))


MAKERS: dict[str, Callable[[Any], Any]] = {
    "seengpu": seengpu.sparse.csr_array,
    "SciPy": scipy.sparse.csr_array,
    "PyTorch": _torch_matrix,
    "CuPy": _cupy_matrix,
}


def _taking_sparse(library: Library) -> Library:
    def upload(values: Any) -> Any:
        return (MAKERS[library.name] if scipy.sparse.issparse(values) else library.upload)(values)

    return dataclasses.replace(library, upload=upload)


def _with_row_lengths(lengths: Any, dtype: type) -> Any:
    random, n = np.random.default_rng(0), len(lengths)
    starts = np.concatenate([[0], lengths.cumsum()]).astype(np.int32)
    parts = random.random(starts[-1], dtype), random.integers(0, n, starts[-1], np.int32), starts
    matrix = scipy.sparse.csr_array(parts, shape=(n, n))
    matrix.sum_duplicates()
    return matrix


def _matrices(side: int) -> Iterator[tuple[str, Any]]:
    n = side * side
    stencil = [1.0, 1.0, 4.0, 1.0, 1.0]
    offsets = [-side, -1, 0, 1, side]
    yield "a 5-point stencil", scipy.sparse.diags_array(stencil, offsets=offsets, shape=(n, n))
    yield "16 scattered in a row", _with_row_lengths(np.full(n // 4, 16), np.float32)
    yield "400 scattered in a row", _with_row_lengths(np.full(n // 100, 400), np.float64)
    falling = n / 4 / np.arange(1, n // 4 + 1)
    yield "a few rows with most", _with_row_lengths(falling.astype(int) + 1, np.float32)


def _races(libraries: list[Library], side: int) -> None:
    for title, matrix in _matrices(side):
        for columns in [(), (16,)] if "stencil" in title else [()]:
            x = np.random.default_rng(1).random((matrix.shape[1], *columns), matrix.dtype)
            inputs = [matrix.tocsr(), x]
            ways = [_taking_sparse(each).way(lambda _, a, b: a @ b, inputs) for each in libraries]
            heading = f"{title}: {matrix.nnz:,} {matrix.dtype} entries times {x.shape}"
            compare(heading, ways, matrix @ x.astype(np.float64), 1e-3)


def on_cpu() -> None:
    _races([SEENGPU, Library("SciPy", np)], 1024)


def on_gpu() -> None:
    _races([SEENGPU, *gpu_peers()], 2048)
