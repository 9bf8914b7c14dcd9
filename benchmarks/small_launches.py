"""What a launch costs: many small ones, each of which needs the one before."""

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg

LENGTH, STEPS = 4096, 1000
SOURCE = "@compute fun add(x: Buffer<Float>, k: Float) { x[global_invocation_id.x] += k }"


def _steps(x: Any) -> None:
    """Starts from zero, so that every run has the same result."""
    x *= 0
    for _ in range(STEPS):
        x += 1


def _way(name: str, x: Any, work: Callable[[], Any], wait: Callable[[], Any], read: Any) -> Way:
    def run() -> Any:
        work()
        wait()
        return x

    return Way(name, run, read)


def _seengpu_ways() -> tuple[list[Way], list[Way]]:
    add = sg.compile(SOURCE).add
    x, y, z = (sg.zeros(LENGTH, "float32").eval() for _ in range(3))

    def kernel_steps() -> None:
        y.map_inplace(sg.Mul(0))
        for _ in range(STEPS):
            add(y, 1.0)

    graph = sg.graph(lambda: _steps(z))
    return [
        _way("seengpu", x, lambda: _steps(x), sg.sync, np.asarray),
        _way("seengpu, a kernel of one's own", y, kernel_steps, sg.sync, np.asarray),
    ], [_way("seengpu, as a graph", z, graph.run, sg.sync, np.asarray)]


def _torch_ways() -> tuple[Way, Way]:
    import torch

    x, wait = torch.zeros(LENGTH, device="cuda"), torch.cuda.synchronize
    _steps(x)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        _steps(x)
    return (
        _way("PyTorch", x, lambda: _steps(x), wait, torch.Tensor.cpu),
        _way("PyTorch, as a CUDA graph", x, graph.replay, wait, torch.Tensor.cpu),
    )


def _cupy_way() -> Way:
    import cupy

    x = cupy.zeros(LENGTH, "float32")
    return _way("CuPy", x, lambda: _steps(x), cupy.cuda.runtime.deviceSynchronize, cupy.asnumpy)


def dependent_steps() -> None:
    eager, recorded = _seengpu_ways()
    peers = []
    if is_installed("torch"):
        plain, as_graph = _torch_ways()
        peers.append(plain)
        recorded.append(as_graph)
    if is_installed("cupy"):
        peers.append(_cupy_way())
    expected = np.full(LENGTH, STEPS, np.float32)
    compare(f"x += 1, {STEPS} times, {LENGTH} float32", eager + peers, expected)
    compare("the same, recorded once", recorded + peers, expected)
