"""From the source of a kernel that no cache has seen to its result, with the device open."""

import secrets
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg

LENGTH = 1 << 16
OURS = """@compute(workgroup_size = 64)
fun blend(x: Buffer<Float>, out: Buffer<Float>, k: Int) {
    let i = global_invocation_id.x
    if k != %d { out[i] = x[i] * 0.5 + 2 }
}"""
CUDA = """extern "C" __global__ void blend(const float *x, float *out, int k) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (k != %d) out[i] = x[i] * 0.5f + 2;
}"""


def _unseen(source: str) -> str:
    """The number reaches the machine code, so the drivers' own caches miss too."""
    return source % (1 + secrets.randbits(30))


def _seengpu_call(a: Any) -> Callable[[], Any]:
    x, out = sg.upload(a).copy(), sg.zeros(LENGTH, "float32").eval()

    def run() -> Any:
        sg.compile(_unseen(OURS)).blend(x, out, 0)
        sg.sync()
        return out

    return run


def _cupy_call(a: Any) -> Callable[[], Any]:
    import cupy

    x, out = cupy.asarray(a), cupy.zeros(LENGTH, "float32")

    def run() -> Any:
        cupy.RawKernel(_unseen(CUDA), "blend")((LENGTH // 64,), (64,), (x, out, np.int32(0)))
        cupy.cuda.runtime.deviceSynchronize()
        return out

    return run


def new_kernels() -> None:
    a = np.random.default_rng(0).random(LENGTH, np.float32)
    ways = [Way("seengpu", _seengpu_call(a))]
    if is_installed("cupy"):
        ways.append(Way("CuPy", _cupy_call(a), lambda out: out.get()))
    compare("a new kernel's first call", ways, a * 0.5 + 2)
