"""A user's script. `make lint` checks it with mypy --strict, and test_public_names.py runs it."""

from typing import Any, assert_type

import numpy as np

import seengpu as sg
from seengpu import lang, stdgpu

BLOCK = 4


@sg.struct
class Particle:
    position: sg.Vec2
    mass: float


def square(x: sg.Float) -> sg.Float:
    return x * x


@sg.compute(workgroup_size=BLOCK)
def weigh(particles: sg.Buffer[Particle], total: sg.Buffer[sg.Float], k: sg.Uniform[float]) -> None:
    masses = sg.Shared[sg.Float[BLOCK]]()
    i = lang.global_invocation_id.x
    particles[i] = Particle(position=sg.Vec2(i, 0), mass=k)
    masses[i] = square(lang.clamp(particles[i].mass, 0.0, 8.0))
    lang.barrier()
    if i == 0 and len(total) > 0:
        total[0] = masses[0] + masses[BLOCK - 1]


@sg.compute
def shade(picture: sg.Image[sg.Float]) -> None:
    picture[lang.global_invocation_id.xy] = 1 / picture.width


def produce(tx: stdgpu.Sender) -> None:
    tx.send([1.0])


def arrays() -> None:
    x = sg.upload([[1, 2], [3, 4]], dtype=np.float32)
    x += np.ones(2, "float32")
    assert_type(-((2 * x + 1) ** 2) // x % 3, sg.Array)
    assert_type((x > 1) & ~(x == 2) | (x != 3), sg.Array)
    assert_type(sg.where(x < 2, sg.sqrt(x), 0), sg.Array)
    assert_type(x[:, ::-1].T.astype("int32")[x > 2], sg.Array)
    assert_type(x[0, 1], Any)
    assert_type(x.mean(), float)
    assert_type(x.std(ddof=1), float)
    assert_type(x.argmax(), int)
    assert_type(x.any(), bool)
    assert_type(x.sum(axis=0), sg.Array)
    assert_type(x.max(keepdims=True), sg.Array)
    assert_type(x.map(lambda v: v + 1).filter(sg.GreaterThan(2)), sg.Array)
    assert_type(sg.from_dlpack(np.ones(2)), sg.Array)
    assert_type(sg.from_dlpack(sg.pinned(2)), sg.Array)
    assert_type(sg.frombytes(bytes(8)), sg.Array)
    assert_type(sg.report()[-1]["length"], int)
    assert_type(sg.info()["has_gpu"], bool)


def kernels() -> None:
    total = sg.zeros(1, "float32")
    with sg.using(check=False), sg.profile() as profile:
        weigh.launch(BLOCK, sg.zeros(BLOCK, dtype=Particle), total, 3.0)
        shade(sg.zeros((2, 2), float))
    assert_type(profile.rows[0]["seconds"], float | None)
    assert total.tolist() == [18.0]


def mistakes(x: sg.Array) -> None:
    """Never called. Under --strict, an ignore that is not needed is an error."""
    sg.zeross(3)  # type: ignore[attr-defined]
    sg.zeros(2.5)  # type: ignore[arg-type]
    sg.sqrt(None)  # type: ignore[arg-type]
    sg.using(device=0)  # type: ignore[call-arg]
    sg.info()["gpu"]  # type: ignore[typeddict-item]
    x + None  # type: ignore[arg-type]
    x.sum(axes=0)  # type: ignore[call-overload]
    lang.barrier(1)  # type: ignore[call-arg]
    lang.thread_id()  # type: ignore[attr-defined]


arrays()
kernels()
produce(stdgpu.gpuFloatChannel(1)[0])
