"""Backend `auto` beside the two that it chooses between, at each size."""

import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import seengpu as sg

LENGTHS = [10**k for k in range(2, 9)]
# Unlike `auto` and `prefer_gpu`, `gpu` keeps no host copy of a large upload, and so saves a copy.
BACKENDS = ["auto", "cpu", "gpu", "prefer_gpu"]
ROUNDS = 5
TURN_SECONDS = 0.004  # a turn has as many runs as fit, and at least one
SETTLING_RUNS, SETTLING_SECONDS = 8, 0.03  # before the first, in which data finds its place

Job = Callable[[sg.Array], Any]
JOBS: dict[str, Job] = {
    "(((x+1)*2)**2).sum()": lambda x: (((x + 1) * 2) ** 2).sum(),
    "sin(x) * exp(x), read": lambda x: np.asarray(sg.sin(x) * sg.exp(x)),
    "(sin(x) * exp(x)).max()": lambda x: (sg.sin(x) * sg.exp(x)).max(),
    "sort(x)[0]": lambda x: sg.sort(x)[0],
}


def _using(backend: str) -> Any:
    return sg.using(backend=backend, min_len=0 if backend == "prefer_gpu" else None)


def _runner(job: Job, a: Any, is_resident: bool) -> Callable[[], Any]:
    if not is_resident:
        return lambda: job(sg.upload(a))
    x = sg.upload(a)
    return lambda: job(x)


def _turn(run: Callable[[], Any], least_runs: int, seconds: float) -> list[float]:
    times: list[float] = []
    until = time.perf_counter() + seconds
    while len(times) < least_runs or time.perf_counter() < until:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return times


def _measure(job: Job, a: Any, is_resident: bool) -> tuple[dict[str, float], str]:
    """The median, over the turns, of each back end's mean; and where `auto` ended up."""
    runs, results = {}, {}
    for backend in BACKENDS:
        with _using(backend):
            runs[backend] = _runner(job, a, is_resident)
            results[backend] = runs[backend]()
            _turn(runs[backend], SETTLING_RUNS if backend == "auto" else 1, SETTLING_SECONDS)
    if not all(np.array_equal(result, results["cpu"]) for result in results.values()):
        raise SystemExit(f"the back ends disagree: {results}")
    means: dict[str, list[float]] = {backend: [] for backend in BACKENDS}
    for _ in range(ROUNDS):
        for backend in reversed(BACKENDS):
            with _using(backend):
                sg.report(clear=True)
                times = _turn(runs[backend], 1, TURN_SECONDS)
                means[backend].append(statistics.mean(times[1:] or times))  # the first wakes it
    side = "GPU" if any(row["backend"] == "vulkan" for row in sg.report()[-3:]) else "CPU"
    return {backend: statistics.median(times) for backend, times in means.items()}, side


def _warm(job: Job, a: Any) -> None:
    """Compiles for both sides, so that every back end is timed with the same code."""
    for settings in [{"backend": "gpu"}, {"backend": "cpu", "cpu_tier": "native"}]:
        with sg.using(**settings):
            job(sg.upload(a))


def _table(job: Job, data: Any, is_resident: bool) -> list[list[float]]:
    """Prints a row for each length, and gives the rows' ratios."""
    print(f"  {'length':>10}", *(f"{b:>10}" for b in BACKENDS), " ms; auto over the better of")
    print(f"{'cpu, gpu':>67}{'cpu, prefer_gpu':>17}")
    rows = []
    for length in LENGTHS:
        seconds, side = _measure(job, data[:length], is_resident)
        rows.append([seconds["auto"] / min(seconds["cpu"], seconds[b]) for b in BACKENDS[2:]])
        cells = (f"{seconds[backend] * 1e3:>10.3f}" for backend in BACKENDS)
        ratios = f"{rows[-1][0]:>9.2f}x{rows[-1][1]:>16.2f}x"
        print(f"  {length:>10}", *cells, ratios, f" on the {side}", flush=True)
    return rows


def choices() -> None:
    print(f"tuning: {sg.info()['tuning']}")
    data = np.random.default_rng(0).random(LENGTHS[-1], np.float32)
    rows = []
    for title, job in JOBS.items():
        _warm(job, data[:100_000])
        for is_resident in (False, True):
            print(f"\n{title}, float32, {'uploaded once' if is_resident else 'uploaded each time'}")
            rows += _table(job, data, is_resident)
    print("\nthe largest ratios: {:.2f}x, {:.2f}x".format(*np.max(rows, axis=0)))
