"""What it costs to be able to rebuild a GPU's data."""

from collections.abc import Callable

import numpy as np
from harness import Way, compare, with_settings

import seengpu as sg

STEPS, PATTERN = 10_000, 64
SOURCE = """
@compute fun swing(x: Buffer<Float>, v: Buffer<Float>, dt: Float) {
    let i = global_invocation_id.x
    v[i] -= x[i] * dt
    x[i] += v[i] * dt
}"""
DT = 1 / 256


def _start(length: int) -> tuple[sg.Array, sg.Array]:
    return (sg.arange(length) % PATTERN).astype("float32").eval(), sg.zeros(length, "float32")


def _expected(length: int) -> np.ndarray:
    x, v = np.arange(PATTERN, dtype="float32"), np.zeros(PATTERN, "float32")
    for _ in range(STEPS):
        v -= x * DT
        x += v * DT
    return np.tile(x, length // PATTERN)


def _simulation(length: int, as_graph: bool) -> Callable[[], sg.Array]:
    swing = sg.compile(SOURCE).swing

    def run() -> sg.Array:
        x, v = _start(length)
        if as_graph:
            sg.graph(lambda: swing(x, v, DT)).run(times=STEPS)
        else:
            for _ in range(STEPS):
                swing(x, v, DT)
        sg.sync()
        return x

    return run


def _print_memory(length: int) -> None:
    swing, (x, v) = sg.compile(SOURCE).swing, _start(length)
    print(f"\nthe most memory in use, {length} oscillators")
    for first in range(0, 10 * STEPS, 2 * STEPS):
        samples = []
        for _ in range(2 * STEPS // 100):
            for _ in range(100):
                swing(x, v, DT)
            samples.append(sg.memory())
        host, device = (max(s[side] for s in samples) / 2**20 for side in ("host", "device"))
        steps = f"steps {first} to {first + 2 * STEPS}"
        print(f"  {steps:<28}{host:>8.1f} MiB on the host{device:>8.1f} on the device", flush=True)


def simulations() -> None:
    with sg.using(backend="prefer_gpu"):
        for length, as_graph in ((4096, False), (4096, True), (1 << 21, False)):
            run = _simulation(length, as_graph)
            ways = [
                Way("recover off", with_settings(run, recover=False)),
                Way("recover on", with_settings(run, recover=True)),
            ]
            title = f"{STEPS} steps of {length} oscillators{', as a graph' * as_graph}"
            compare(title, ways, _expected(length))
            print(f"  on {sg.report()[-1]['backend']}")
        _print_memory(1 << 18)
