"""Times seengpu's own rows under two installations, which take turns. Above 1, the new is slower.

Each installation is a folder that holds the package, as PYTHONPATH would name it. The group
`lowering` also needs Lua's module, so for it the folder is `bindings/python` of a built checkout.
"""

import argparse
import contextlib
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

# The groups that have rows in docs/performance.md.
CPU_GROUPS = ["kernels", "cpu", "algorithms", "small", "lowering"]
GPU_GROUPS = ["gpu", "gpu-algorithms", "gpu-kernels", "transfers", "launches", "first-call"]
PEERS = ("NumPy", "plain ")  # how the names start of the ways that need no installing
MOST_TURNS, LEAST_TURNS = 31, 5
ENOUGH_SECONDS = 0.6  # of timed runs for one row
BOUND = 1.05


def serve(descriptor: int, groups: list[str]) -> None:
    """Runs the groups with no peers, and with a `compare` that times only when it is told to."""
    import harness

    parent = Connection(descriptor)

    def compare(title: str, ways: list[harness.Way], expected: Any, tolerance: float = 0) -> None:
        ours = {way.name: way for way in ways if not way.name.startswith(PEERS)}
        for way in ours.values():
            harness.check(way, expected, tolerance)
        parent.send((title, list(ours)))
        while name := parent.recv():
            ours[name].run()
            start = time.perf_counter()
            ours[name].run()
            parent.send(time.perf_counter() - start)

    harness.compare, harness.is_installed = compare, lambda module: False
    import run

    for group in groups:
        run.run_group(group, argparse.Namespace())
    parent.send(None)


@contextlib.contextmanager
def _started(folder: Path, groups: list[str]) -> Iterator[Connection]:
    if not (folder / "seengpu").is_dir():
        raise SystemExit(f"{folder} does not hold the package seengpu")
    ours, theirs = multiprocessing.Pipe()
    code = f"import two_builds; two_builds.serve({theirs.fileno()}, {groups})"
    bindings = folder.resolve().parent
    lua = {
        "LUA_PATH_5_4": f"{bindings}/lua/?.lua;{bindings}/lua/?/init.lua",
        "LUA_CPATH_5_4": f"{bindings.parent}/build/cmake/bindings/lua/?.so",
    }
    with tempfile.TemporaryDirectory() as cache:
        paths = os.pathsep.join([str(folder.resolve()), str(Path(__file__).resolve().parent)])
        process = subprocess.Popen(
            [sys.executable, "-c", code],
            env=os.environ | {"PYTHONPATH": paths, "SEENGPU_CACHE_DIR": cache} | lua,
            stdout=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
        theirs.close()
        try:
            yield ours
        finally:
            process.kill()
            process.wait()


def _median_seconds(name: str, builds: list[Connection]) -> list[float]:
    times: dict[Connection, list[float]] = {build: [] for build in builds}
    for turn in range(MOST_TURNS):
        if turn >= LEAST_TURNS and sum(map(sum, times.values())) > ENOUGH_SECONDS:
            break
        for build in reversed(builds) if turn % 2 else builds:
            build.send(name)
            times[build].append(build.recv())
    return [statistics.median(taken) for taken in times.values()]


def _print_rows(builds: list[Connection]) -> None:
    ratios = {}
    print(f"{'':<38}{'old, ms':>12}{'new, ms':>12}{'new / old':>11}")
    while all(jobs := [build.recv() for build in builds]):
        title, names = jobs[0]
        if jobs[1][0] != title:
            raise SystemExit(f"the two are out of step, at {title!r} and {jobs[1][0]!r}")
        print(title)
        for name in filter(jobs[1][1].__contains__, names):
            old, new = _median_seconds(name, builds)
            ratios[f"{title}: {name}"] = new / old
            print(f"  {name:<36}{old * 1e3:>12.3f}{new * 1e3:>12.3f}{new / old:>11.3f}", flush=True)
        for build in builds:
            build.send(None)
    slower = {row: ratio for row, ratio in ratios.items() if ratio > BOUND}
    print(f"\n{len(slower)} of {len(ratios)} rows are over {BOUND}")
    for row, ratio in slower.items():
        print(f"  {ratio:.3f}  {row}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("groups", nargs="+", help="of run.py, or all-cpu, or all-gpu")
    options = parser.parse_args()
    sets = {"all-cpu": CPU_GROUPS, "all-gpu": GPU_GROUPS}
    groups = [group for name in options.groups for group in sets.get(name, [name])]
    with _started(options.old, groups) as old, _started(options.new, groups) as new:
        try:
            _print_rows([old, new])
        except EOFError:
            raise SystemExit("an installation stopped, with the message above") from None


if __name__ == "__main__":
    main()
