"""Moving ordinary memory to the GPU and back, until it is there."""

from typing import Any

import numpy as np
from harness import Way, compare, is_installed, with_settings

import seengpu as sg

LENGTH = 1 << 28


def _upload(a: Any) -> sg.Array:
    x = sg.upload(a)
    x[:1].sum()  # any launch brings the whole array over
    if sg.report()[-1]["backend"] != "vulkan":
        raise SystemExit("the array did not reach the GPU")
    return x


def _seengpu_ways(a: Any) -> tuple[list[Way], list[Way]]:
    on_gpu = _upload(a).copy()  # which has no copy on the host
    return [
        Way("seengpu, keeping a host copy", lambda: _upload(a)),
        Way("seengpu, backend gpu", with_settings(lambda: _upload(a), backend="gpu")),
    ], [Way("seengpu", lambda: np.asarray(on_gpu))]


def _torch_ways(a: Any) -> tuple[Way, Way]:
    import torch

    def upload() -> Any:
        x = torch.from_numpy(a).cuda()
        torch.cuda.synchronize()
        return x

    on_gpu = upload()
    return Way("PyTorch", upload, torch.Tensor.cpu), Way("PyTorch", on_gpu.cpu)


def _cupy_ways(a: Any) -> tuple[Way, Way]:
    import cupy

    def upload() -> Any:
        x = cupy.asarray(a)
        cupy.cuda.runtime.deviceSynchronize()
        return x

    on_gpu = upload()
    return Way("CuPy", upload, cupy.asnumpy), Way("CuPy", on_gpu.get)


def both_ways() -> None:
    a = np.random.default_rng(0).random(LENGTH, np.float32)
    ups, downs = _seengpu_ways(a)
    for module, ways_of in [("torch", _torch_ways), ("cupy", _cupy_ways)]:
        if is_installed(module):
            up, down = ways_of(a)
            ups.append(up)
            downs.append(down)
    compare(f"{a.nbytes >> 20} MiB up", ups, a)
    compare(f"{a.nbytes >> 20} MiB down, into a new array", downs, a)
