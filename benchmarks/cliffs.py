"""Ordinary code on which a lazy or a general implementation is easily many times too slow."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, with_settings

import seengpu as sg

SIDE = 2048
Keep = Callable[[sg.Array], sg.Array]  # what a loop does with each step's result


def _coupled_arrays(keep: Keep) -> float:
    ring = [sg.random(2000, seed=seed).eval() for seed in range(12)]
    for _ in range(300):
        neighbours = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
        ring = [keep(x + 0.01 * (left - 2 * x + right)) for left, x, right in neighbours]
    return sum(x.sum() for x in ring)


def _trajectory(keep: Keep) -> float:
    steps = [sg.random(50_000, seed=1).eval()]
    for _ in range(200):
        steps.append(keep(steps[-1] + 0.01 * sg.sin(steps[-1])))
    return sg.stack(steps).sum()


def _fixed_point(keep: Keep) -> float:
    x = sg.random(1 << 20, seed=1).eval()
    for _ in range(20):
        y = keep(sg.cos(x))
        error = abs(y - x).max()
        x = y
    return error


LOOPS = {
    "12 coupled arrays of 2,000, 300 steps": _coupled_arrays,
    "200 steps of 50,000, all kept and stacked": _trajectory,
    "y = cos(x); error = abs(y - x).max(); x = y, 20 times on 2^20": _fixed_point,
}
KEEPS: dict[str, Keep] = {"with eval in each step": sg.Array.eval, "plain": lambda x: x}


def _cold_seconds(title: str, label: str) -> float:
    """A new process with empty caches, where a loop that compiles without end shows it."""
    with tempfile.TemporaryDirectory() as cache:
        settings = {f"SEENGPU_{n.upper()}": str(sg.configure()[n]) for n in ("backend", "min_len")}
        settings |= {"SEENGPU_CACHE_DIR": cache, "__GL_SHADER_DISK_CACHE": "0"}
        command = [sys.executable, __file__, title, label]
        return float(subprocess.check_output(command, env=os.environ | settings))


def loops() -> None:
    for title, loop in LOOPS.items():
        ways = [Way(label, lambda f=loop, k=keep: f(k)) for label, keep in KEEPS.items()]
        compare(title, ways, ways[0].run())
        cold = {label: _cold_seconds(title, label) for label in KEEPS}
        for label, taken in cold.items():
            ratio = taken / next(iter(cold.values()))
            print(f"  {label + ', first run':<36}{taken * 1e3:>12.3f} ms{ratio:>9.2f}x")


def _add_to_transpose(m: Any) -> Any:
    view = m.T
    view += 0
    return m


def _assign(x: Any, key: Any) -> Any:
    x[key] = 1
    return x


def _operations() -> dict[str, tuple[Any, ...]]:
    """Each has a function, written for NumPy, and its inputs."""
    random = np.random.default_rng(0)
    m, v = random.random((SIDE, SIDE)), random.random(SIDE)
    rows, places = random.integers(0, SIDE, 1000), random.integers(0, m.size, m.size)
    narrow = m.reshape(-1, 16)
    return {
        "a costly row, broadcast": (
            lambda m, v: (m * np.exp(np.sin(v) ** 1.5 + np.log1p(v) * np.tanh(v))).sum(),
            m,
            v,
        ),
        "m.T @ v": (lambda m, v: m.T @ v, m, v),
        "m.T.max()": (lambda m: m.T.max(), m),
        "m.T.sum(axis=1)": (lambda m: m.T.sum(axis=1), m),
        "m.T += k": (_add_to_transpose, m),
        "x.T.max(axis=-1), of 8 axes": (lambda x: x.T.max(axis=-1), m.reshape(4, 8, 4, *[8] * 5)),
        "m[rows] = 1": (_assign, m, rows),
        "x[places] = 1": (_assign, m.ravel(), places),
        "m[rows]": (lambda m, rows: m[rows], m, rows),
        "m[rows], of 16 columns": (lambda m, rows: m[rows], narrow, places[: len(narrow)] // 16),
        "sort of one column": (np.sort, m.reshape(-1, 1)),
        "argmin(axis=1), float64": (lambda m: m.argmin(axis=1), m),
        "argmin(axis=1), float32": (lambda m: m.argmin(axis=1), m.astype("float32")),
        "argmin(axis=1), of 16 columns": (lambda m: m.argmin(axis=1), narrow),
        "count_nonzero of bools": (np.count_nonzero, m > 0.5),
        "count_nonzero(m > 0.5)": (lambda m: np.count_nonzero(m > 0.5), m),
    }


def _race(title: str, job: Callable[..., Any], *inputs: Any) -> None:
    ours, theirs = [sg.upload(x) for x in inputs], [x.copy() for x in inputs]

    def run() -> Any:
        result = job(*ours)
        return result.eval() if isinstance(result, sg.Array) else result

    ways = [
        Way("seengpu, on one thread", with_settings(run, cpu_tier="native", threads=1)),
        Way("NumPy", lambda: job(*theirs), cools=0.1 if "@" in title else 0),
    ]
    compare(f"{title}, 2^22 elements", ways, job(*theirs), tolerance=1e-9)


def _few_long_invocations() -> None:
    """The kernel is new to the cache, so under `auto` native code must take over in mid-launch."""
    source = """@compute fun churn(state: Buffer<Int64>, rounds: Int64) {
        var value = state[global_invocation_id.x]
        for i in 0..rounds { value = value * FACTOR + (value >> 9) + i }
        state[global_invocation_id.x] = value
    }"""
    print("\nA new kernel's first launch: 8 invocations of 60 million rounds")
    seconds = {}
    for tier in ("auto", "native"):
        churn = sg.compile(source.replace("FACTOR", str(secrets.randbits(30)))).churn
        with sg.using(cpu_tier=tier):
            start = time.perf_counter()
            churn(sg.zeros(8, "int64"), 60_000_000)
            seconds[tier] = time.perf_counter() - start
        ratio = seconds[tier] / seconds["auto"]
        print(f"  {'cpu_tier ' + tier:<36}{seconds[tier] * 1e3:>12.3f} ms{ratio:>9.2f}x")


def on_cpu() -> None:
    loops()
    for title, (job, *inputs) in _operations().items():
        _race(title, job, *inputs)
    _few_long_invocations()


if __name__ == "__main__":
    sg.ones(8).sum()  # opens the device
    began = time.perf_counter()
    LOOPS[sys.argv[1]](KEEPS[sys.argv[2]])
    print(time.perf_counter() - began)
