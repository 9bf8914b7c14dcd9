"""Memory that is lent to CUDA, on any machine: the host stands in for CUDA, on mapped blocks.

test_cuda.py has the real thing.
"""

import ctypes
import gc

import numpy
import pytest
from support import assert_same

import seengpu as sg
import seengpu.numpy as np
from seengpu import cuda

pytestmark = pytest.mark.once

ADD = "@compute fun add(x: Buffer<Float>, k: Float) { x[global_invocation_id.x] += k }"


@pytest.fixture(autouse=True)
def lending_to_host(monkeypatch, backend):
    monkeypatch.setenv("SEENGPU_TEST_DEVICE", "lends_to_host")
    sg.configure(host_buffers=True)
    with sg.using(backend="prefer_gpu", min_len=0):
        yield
    sg.configure(host_buffers=None, fault=None, memory_limit=None)
    sg.last_issue(clear=True)


class Consumer:
    def __init__(self, shared):
        self.shared, self.__array_interface__ = shared, shared.__cuda_array_interface__


def lend(x):
    return numpy.asarray(Consumer(cuda.share(x)))


@pytest.mark.parametrize("side", ["cpu", "prefer_gpu", "gpu"])
def test_each_side_sees_the_others_writes(side):
    x, add = np.zeros(100), sg.compile(ADD).add
    theirs, expected = lend(x), numpy.zeros(100)
    with sg.using(backend=side):
        graph = sg.graph(lambda: add(x, 8.0))
        for write in (lambda: x.__iadd__(1), lambda: add(x, 2.0), graph.run, lambda: x.fill(3)):
            theirs[::2] += 0.5
            assert_same(x * 2, theirs * 2)
            expected = theirs.copy()
            write()
            assert (theirs != expected).all()
            assert_same(x, theirs)
        x[7] = -1
    assert theirs[6:9].tolist() == [3, -1, 3]


def test_a_view_is_lent_with_its_strides():
    x = np.arange(12.0).reshape(3, 4)
    lend(x.T[1:, ::-2])[:] = -1
    expected = numpy.arange(12.0).reshape(3, 4)
    expected.T[1:, ::-2] = -1
    assert_same(x, expected)


def test_expressions_keep_the_values_of_their_time():
    x = np.ones(10_000).eval()
    before = x + 1
    theirs = lend(x)
    during = x + 2
    _, pullback = sg.vjp(lambda y: y * x, x * 1)
    theirs[:] = 50
    assert (before.max(), during.max(), pullback(np.ones(10_000))[0].max()) == (2, 3, 1)


def test_indices_are_checked_again():
    indices = np.zeros(4, "int64").eval()
    np.ones(2)[indices].eval()
    lend(indices)[0] = 9
    with pytest.raises(IndexError):
        np.ones(2)[indices].eval()


def test_either_side_may_be_dropped_first():
    gc.collect()
    before = sg.memory()["device"]
    theirs = lend(np.full(1000, 3.0))
    others = [np.full(1000, 4.0).eval() for _ in range(300)]  # which would take its block
    assert (theirs == 3).all()
    del theirs, others
    assert sg.memory()["device"] == before


@pytest.mark.parametrize("version", [None, (1, 0)])
def test_a_capsule_holds_the_loan_until_it_is_dropped(version):
    gc.collect()
    before = sg.memory()["device"]
    capsule = cuda.share(np.ones(1000)).__dlpack__(max_version=version)
    is_named = ctypes.pythonapi.PyCapsule_IsValid
    assert is_named(ctypes.py_object(capsule), b"dltensor_versioned" if version else b"dltensor")
    assert sg.memory()["device"] == before + 8000
    del capsule
    assert sg.memory()["device"] == before


def test_it_is_not_evicted():
    x = np.zeros(1000)
    theirs = lend(x)
    sg.configure(memory_limit=30_000)
    others = [np.full(1000, float(i)).eval() for i in range(10)]
    theirs += 5
    assert (x + others[1]).sum() == 6000


@pytest.mark.parametrize("is_still_lent", [True, False])
def test_recovery_never_replays_over_their_writes(is_still_lent):
    x, ordinary = (np.array(numpy.ones(100)) * 2).eval(), (np.array(numpy.ones(100)) * 3).eval()
    theirs = lend(x)
    theirs += 1
    theirs = theirs if is_still_lent else None
    sg.configure(fault="lost:1")
    assert ordinary.sum() == 300
    with pytest.raises(sg.GpuError, match="cannot be rebuilt"):
        x.tolist()
    sg.configure(fault=None)
    with sg.using(backend="gpu"):  # which tries the device again at once
        np.ones(1).eval()


def test_what_cannot_be_shared_says_why(monkeypatch):
    with pytest.raises(TypeError, match="seengpu array"):
        cuda.share(numpy.ones(3))
    with pytest.raises(ValueError, match="host's memory"):
        cuda.share(sg.pinned(3))
    with pytest.raises(sg.GradientError, match="share"):
        sg.grad(cuda.share)(np.ones(3))
    with sg.using(backend="cpu"), pytest.raises(sg.GpuError, match="backend is cpu"):
        cuda.share(np.ones(3))
    monkeypatch.delenv("SEENGPU_TEST_DEVICE")
    with pytest.raises(sg.GpuError, match=r"not an NVIDIA GPU|host_buffers"):
        cuda.share(np.ones(3))


@pytest.mark.parametrize(("device", "reason"), [((2, 99), "CUDA"), ((10, 0), "not on a CUDA GPU")])
def test_a_tensor_on_another_device_comes_through_the_host(device, reason):
    class Elsewhere:
        def __dlpack_device__(self):
            return device

        def __dlpack__(self, *, dl_device, **options):
            assert dl_device == (1, 0)
            return numpy.arange(3.0).__dlpack__(**options)

    sg.report(clear=True)
    assert sg.upload(Elsewhere()).tolist() == [0, 1, 2]
    row = sg.report()[0]
    assert row["backend"] == "host"
    assert reason in row["reason"]
