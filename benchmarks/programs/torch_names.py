"""As much of NumPy as the programs use, in PyTorch. `torch.compile` traces through all of it."""

from typing import Any

import torch
from torch import (  # noqa: F401
    Tensor,
    abs,
    arcsin,
    cos,
    exp,
    float32,
    float64,
    int32,
    int64,
    log,
    roll,
    sin,
    sqrt,
    tanh,
    uint8,
    where,
    zeros_like,
)

device = "cpu"  # of new arrays; `torch.set_default_device` would slow every eager call

Tensor.astype = Tensor.to


def arange(stop: int) -> Tensor:
    return torch.arange(stop, device=device)


def zeros(shape: Any, dtype: torch.dtype) -> Tensor:
    return torch.zeros(shape, dtype=dtype, device=device)


def maximum(x: Tensor, least: float) -> Tensor:
    return torch.clamp(x, min=least)


def max(x: Tensor, axis: Any = (), keepdims: bool = False) -> Tensor:
    return torch.amax(x, axis, keepdims)


def min(x: Tensor, axis: Any = (), keepdims: bool = False) -> Tensor:
    return torch.amin(x, axis, keepdims)


def var(x: Tensor, axis: int, keepdims: bool = False) -> Tensor:
    return torch.var(x, axis, correction=0, keepdim=keepdims)


def std(x: Tensor, axis: int, keepdims: bool = False) -> Tensor:
    return torch.std(x, axis, correction=0, keepdim=keepdims)


def cumsum(x: Tensor, axis: int) -> Tensor:
    return torch.cumsum(x, axis)


def stack(arrays: list[Tensor], axis: int = 0) -> Tensor:
    return torch.stack(arrays, axis)


def take(table: Tensor, indices: Tensor) -> Tensor:
    return table[indices.int()]  # an index of bytes would be a mask


def pad(x: Tensor, width: Any, mode: str = "constant") -> Tensor:
    if mode == "constant":
        return torch.nn.functional.pad(x, [width] * (2 * x.ndim))
    # PyTorch repeats the edges of the last three axes of four, which it lists from the last.
    sides = [side for pair in reversed(width) for side in pair]
    return torch.nn.functional.pad(x[None], sides, mode="replicate")[0]


def bincount(x: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    if not torch.compiler.is_compiling():
        return torch.bincount(x, weights, minlength)
    # The length of PyTorch's own depends on the data, which would cut the compiled graph in two.
    addends = torch.ones_like(x) if weights is None else weights
    return zeros(minlength, addends.dtype).index_add(0, x, addends)
