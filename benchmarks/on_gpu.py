"""The Vulkan back end beside PyTorch and CuPy, with the data already on the GPU."""

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg

LENGTH = 1 << 28


def _chain(x: Any) -> Any:
    return (((x + 1) * 2) ** 2).sum()


def _axpy(x: Any, y: Any) -> Any:
    return 2.5 * x + y


def _waited(work: Callable[[], Any], wait: Callable[[], Any]) -> Callable[[], Any]:
    def run() -> Any:
        result = work()
        wait()
        return result

    return run


def _torch_ways(a: Any, b: Any) -> tuple[list[Way], list[Way]]:
    import torch

    x, y = torch.from_numpy(a).cuda(), torch.from_numpy(b).cuda()
    chain, axpy, wait = torch.compile(_chain), torch.compile(_axpy), torch.cuda.synchronize
    copy = torch.empty_like(x)
    return [
        Way("PyTorch", lambda: _chain(x).item()),
        Way("torch.compile", lambda: chain(x).item()),
    ], [
        Way("PyTorch", _waited(lambda: _axpy(x, y), wait), torch.Tensor.cpu),
        Way("torch.compile", _waited(lambda: axpy(x, y), wait), torch.Tensor.cpu),
        Way(
            "a device copy (ratio: for each byte)", _waited(lambda: copy.copy_(x), wait), work=2 / 3
        ),
    ]


def _cupy_ways(a: Any, b: Any) -> tuple[list[Way], list[Way]]:
    import cupy

    x, y, wait = cupy.asarray(a), cupy.asarray(b), cupy.cuda.runtime.deviceSynchronize
    return [Way("CuPy", lambda: _chain(x).item())], [
        Way("CuPy", _waited(lambda: _axpy(x, y), wait), cupy.asnumpy)
    ]


def _check_bits_against_the_cpu(x: sg.Array, a: Any) -> None:
    sums = {"this GPU": _chain(x)}
    for threads in (1, sg.info()["threads"]):
        with sg.using(backend="cpu", threads=threads):
            sums[f"the CPU, threads={threads}"] = _chain(sg.upload(a))
    print(*(f"  sum on {place}: {total.hex()}" for place, total in sums.items()), sep="\n")
    if len(set(sums.values())) != 1:
        raise SystemExit("the sums differ")


def pipelines() -> None:
    a, b = np.random.default_rng(0).random((2, LENGTH), np.float32)
    x, y = sg.upload(a), sg.upload(b)
    chains = [Way("seengpu", lambda: _chain(x))]
    axpys = [Way("seengpu", _waited(lambda: _axpy(x, y).eval(), sg.sync))]
    for module, ways_of in [("torch", _torch_ways), ("cupy", _cupy_ways)]:
        if is_installed(module):
            more_chains, more_axpys = ways_of(a, b)
            chains += more_chains
            axpys += more_axpys
    expected = (((a + 1) * 2) ** 2).sum(dtype=np.float64)
    compare("(((x+1)*2)**2).sum(), 2^28 float32", chains, expected, tolerance=1e-5)
    _check_bits_against_the_cpu(x, a)
    # torch.compile fuses the multiplication and the addition, which changes the last bit.
    compare("2.5*x + y, 2^28 float32", axpys, _axpy(a, b), tolerance=2e-7)
    if not np.array_equal(_axpy(x, y), _axpy(a, b)):
        raise SystemExit("2.5*x + y does not have NumPy's bits")
