"""A PyTorch tensor through a kernel and back, beside PyTorch's own operation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg
import seengpu.cuda

SOURCE = "@compute fun double(x: Buffer<Float>) { x[global_invocation_id.x] *= 2 }"


def _race(title: str, length: int, calls: int) -> None:
    import torch

    from seengpu.torch import function

    double, tensor = sg.compile(SOURCE).double, torch.rand(length, device="cuda")

    def by_upload() -> Any:
        x = sg.upload(tensor)
        double(x)
        return torch.from_dlpack(seengpu.cuda.share(x))

    def without_recovery() -> Any:
        with sg.using(recover=False):
            return by_upload()

    def as_argument() -> Any:
        copy = tensor.clone()
        double(copy)
        return copy

    def way(name: str, call: Callable[[], Any]) -> Way:
        def run() -> Any:
            for _ in range(calls):
                result = call()
                torch.cuda.synchronize()
            return result

        return Way(name, run, lambda result: result.cpu().numpy())

    step = function(lambda x: double(x) or x)
    ways = [
        way("upload and share, recover=False", without_recovery),
        way("upload and share", by_upload),
        way("a clone as the kernel's argument", as_argument),
        way("seengpu.torch.function", lambda: step(tensor)),
        way("PyTorch", lambda: tensor * 2),
    ]
    compare(title, ways, np.asarray(tensor.cpu()) * 2)


def round_trips() -> None:
    if not is_installed("torch"):
        return
    _race("256 MiB", 1 << 26, 1)
    _race("16 elements, 100 times", 16, 100)
