"""Exchanging arrays with PyTorch, CuPy, JAX and Numba on an NVIDIA GPU. It needs `--cuda`."""

import os

import cupy
import numpy
import pytest
import torch
from support import assert_same, run_python

import seengpu as sg
import seengpu.numpy as np
from seengpu import cuda

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

pytestmark = pytest.mark.once

LARGE = 1 << 20
TYPES = "bool uint8 int16 int32 int64 float16 bfloat16 float32 float64 complex64"
SOURCE = """
@compute fun axpy(x: Buffer<Float>, y: Buffer<Float>) {
    y[global_invocation_id.x] += 2 * x[global_invocation_id.x]
}"""


@pytest.fixture(autouse=True)
def by_default(backend):
    with sg.using(backend="auto"):
        yield


def on_host(tensor):
    return tensor.cpu().numpy()


def copies():
    return [(row["op"], row["backend"]) for row in sg.report() if "CUDA" in row["op"]]


def keep_busy():
    """Long work on the current stream, which whatever is not ordered after it would overtake."""
    torch.cuda._sleep(50_000_000)


@pytest.mark.parametrize("side", ["auto", "gpu", "cpu"])
@pytest.mark.parametrize("name", TYPES.split())
def test_every_type_goes_in_and_out(name, side):
    tensor = (torch.arange(LARGE, device="cuda") % 7).to(getattr(torch, name))
    with sg.using(backend=side):
        sg.report(clear=True)
        x = np.asarray(tensor)
        assert copies() == [("from CUDA", "host" if side == "cpu" else "cuda")]
    assert x.dtype.name == name
    assert x[:9].astype("complex64").tolist() == tensor[:9].tolist()
    assert torch.equal(torch.from_dlpack(cuda.share(x)), tensor)


@pytest.mark.parametrize("length", [6, 600])
def test_every_layout_goes_in(length):
    whole = torch.rand(length, length, device="cuda")
    for view in (whole.T, whole[1:, 2::3], whole[2].expand(4, -1), whole[1, 1], whole[:0]):
        assert_same(sg.upload(view), on_host(view))
    backwards = cupy.asarray(whole)[::-1, ::-2]
    assert_same(np.from_dlpack(backwards), backwards.get())
    assert_same(np.ones(length, "float32") + whole, on_host(whole + 1))


def test_an_upload_is_a_copy_in_the_order_of_the_stream():
    with torch.cuda.stream(torch.cuda.Stream()), sg.using(recover=False):
        tensor = torch.zeros(64 * LARGE, device="cuda")
        keep_busy()
        tensor += 1
        x = sg.upload(tensor)
        tensor += 1
    assert (x.min(), x.max()) == (1, 1)


@pytest.mark.parametrize("side", ["auto", "gpu", "cpu"])
@pytest.mark.parametrize("length", [8, LARGE])
def test_a_kernels_writes_land_in_the_tensor(length, side):
    axpy = sg.compile(SOURCE).axpy
    table = torch.rand(length, 2, device="cuda")
    expected = table.clone()
    with sg.using(backend=side):
        axpy(table[:, 0], table[:, 1])
        axpy(table[:, 1], table[:, 0])
        expected[:, 1] += 2 * expected[:, 0]
        expected[:, 0] += 2 * expected[:, 1]
        assert torch.equal(table, expected)
        axpy(table, table)
        assert torch.equal(table, expected + 2 * expected)
        with pytest.raises(ValueError, match="overlaps"):
            axpy(table[1:], table[:-1])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from importing Numba
def test_cupy_jax_and_numba_give_and_take():
    import jax.numpy as jnp
    from numba import cuda as numba_cuda

    values, axpy = numpy.arange(LARGE, dtype="float32"), sg.compile(SOURCE).axpy
    shared = cuda.share(np.array(values) * 2)
    for read in (cupy.asarray, cupy.from_dlpack):
        assert read(shared).data.ptr == shared.__cuda_array_interface__["data"][0]
        assert_same(read(shared).get(), 2 * values)
    assert_same(jnp.from_dlpack(shared) + 1, 2 * values + 1)
    assert_same(numba_cuda.as_cuda_array(shared).copy_to_host(), 2 * values)
    in_jax, in_numba = jnp.asarray(values) + 1, numba_cuda.to_device(values)
    axpy(in_jax, in_numba)
    assert_same(in_numba.copy_to_host(), 3 * values + 2)
    with pytest.raises(ValueError, match="read-only"):
        axpy(in_numba, in_jax)
    assert_same(in_jax, values + 1)


def test_released_forms_still_give_host_tensors():
    x = sg.upload(torch.ones(LARGE, device="cuda"))
    assert (
        torch.from_dlpack(x).device.type == torch.as_tensor(numpy.asarray(x)).device.type == "cpu"
    )


@pytest.mark.parametrize("shares_once", [True, False])
def test_10000_rounds_of_writes_in_turn(shares_once):
    x = np.zeros(LARGE, "int32")
    held, used = torch.from_dlpack(cuda.share(x)) if shares_once else None, []
    expected = 0
    with torch.cuda.stream(torch.cuda.Stream()):
        for turn in range(10_000):
            (held if shares_once else torch.from_dlpack(cuda.share(x))).mul_(3)
            x += 1
            expected = (3 * expected + 1) % 2**32
            if turn in (1000, 9999):
                with open("/proc/self/statm") as file:
                    used.append((sg.memory()["device"], int(file.read().split()[1])))
        last = torch.from_dlpack(cuda.share(x)).clone()
    assert (x.view("uint32") == expected).all()
    assert_same(on_host(last), x)
    assert used[1][0] == used[0][0]
    assert used[1][1] - used[0][1] < 500  # pages


def test_memory_that_cuda_still_uses_is_not_reused():
    tensor = torch.from_dlpack(cuda.share(np.ones(8 * LARGE, "float32")))
    keep_busy()
    total = tensor.sum()
    del tensor
    with sg.using(backend="gpu"):
        assert np.full(8 * LARGE, 2, "float32").eval().max() == 2
    assert total.item() == 8 * LARGE


def test_an_upload_survives_the_loss_of_the_device():
    script = """
import torch, seengpu as sg
tensor = torch.ones(1 << 20, device="cuda")
kept = (sg.upload(tensor) * 2).eval()
with sg.using(recover=False):
    lost = sg.upload(tensor)
sg.configure(fault="lost:1")
print(kept.sum(), sg.last_issue()["kind"])
try:
    lost.sum()
except sg.GpuError:
    print("raised")
"""
    printed = run_python(script, SEENGPU_BACKEND="prefer_gpu")
    assert printed.split() == ["2097152.0", "device_lost", "raised"]


def test_a_fault_in_cuda_raises_and_does_not_hang():
    script = """
import os, torch, seengpu as sg, seengpu.cuda
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
x = sg.ones(1 << 20, "float32")
tensor = torch.from_dlpack(seengpu.cuda.share(x))
x.sum()
outside = torch.tensor([1 << 30], device="cuda")
tensor[outside * 0]
torch.cuda._sleep(400_000_000)
tensor[outside]
try:
    x.sum()
except sg.GpuError:
    print("raised")
"""
    assert run_python(script, SEENGPU_BACKEND="gpu").split() == ["raised"]
