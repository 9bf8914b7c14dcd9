"""Races the programs: first the libraries compile side by side, and then each is timed alone."""

import argparse
import dataclasses
import fnmatch
import json
import tempfile
import threading
import time
from collections import defaultdict, deque
from pathlib import Path

from harness import is_installed

from . import PROGRAMS, results
from .definition import Program
from .libraries import LIBRARIES, Setup
from .normalisations import COPY
from .results import OURS, Table
from .worker import Failure, Measurement, Worker

# The first peer's results are the reference.
CPU_PEERS = ["numpy", "jax.jit"]
GPU_PEERS = ["cupy", "torch", "torch.compile", "jax.jit"]
GPU_SCALE = 24  # keeps every input below 2 GiB
TIMING_LIMIT = 40  # seconds for one program in one library


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("for programs and gpu-programs").add_argument
    add("--rows", default="*", help="names or patterns, such as heat,softmax*")
    add("--libraries", help=f"some of {','.join(LIBRARIES)}")
    add("--scale", type=float, default=1, help="multiplies the amount of data")
    add("--profile", action="store_true", help="print seengpu's launches for each row")
    add("--save", type=Path, metavar="JSON", help="write the measurements after each row")
    add("--reuse", type=Path, metavar="JSON", help="take the peers from a saved run")
    add("--compile-limit", type=float, default=120, metavar="SECONDS", help="for a GPU's peers")


def _chosen_programs(patterns: str) -> list[Program]:
    names: set[str] = set()
    for pattern in patterns.split(","):
        if not (found := fnmatch.filter(PROGRAMS, pattern)):
            raise SystemExit(f"no row matches {pattern}; there are {', '.join(PROGRAMS)}")
        names.update(found)
    if any(PROGRAMS[name].row_length for name in names):
        names.add(COPY.name)
    return [program for program in PROGRAMS.values() if program.name in names]


def _chosen_libraries(options: argparse.Namespace, peers: list[str]) -> list[str]:
    if options.libraries:
        names = options.libraries.split(",")
    else:
        names = [OURS] if options.reuse else [OURS, *peers]
    if unknown := set(names) - set(LIBRARIES):
        raise SystemExit(f"no such library: {', '.join(unknown)}")
    return [name for name in names if is_installed(LIBRARIES[name].module)]


def _load(path: Path, setup: Setup) -> Table:
    saved = json.loads(path.read_text())
    if (saved["on_gpu"], saved["scale"]) != (setup.on_gpu, setup.scale):
        raise SystemExit(f"{path} is of another group or scale")
    return {
        name: {library: Measurement(**each) for library, each in row.items() if library != OURS}
        for name, row in saved["rows"].items()
    }


def _save(path: Path, setup: Setup, table: Table) -> None:
    saved = {"on_gpu": setup.on_gpu, "scale": setup.scale, "rows": table}
    path.write_text(json.dumps(saved, default=dataclasses.asdict))


class Race:
    def __init__(self, programs: list[Program], libraries: list[str], reference: str) -> None:
        self.programs, self.libraries, self.reference = programs, libraries, reference
        self.table: Table = defaultdict(dict)
        self.workers: list[Worker] = []
        self.owners: dict[tuple[str, str], Worker] = {}  # by program and library

    def _runs(self, library: str, program: Program) -> bool:
        if program is COPY:
            return library == self.reference
        return not program.row_length or library in (OURS, self.reference)

    def _prepare_some(self, worker: Worker, waiting: deque[Program], end: float) -> None:
        while True:
            try:
                program = waiting.popleft()
            except IndexError:
                return
            found = self.table[program.name][worker.library] = Measurement()
            self.owners[program.name, worker.library] = worker
            try:
                if (left := end - time.monotonic()) <= 0:
                    raise Failure("overran: there was no time left to compile it")
                # The grace saves the programs that this process has compiled already.
                limit = min(left + 15, LIBRARIES[worker.library].compile_limit)
                found.first_seconds = worker.ask("prepare", program, limit)
            except Failure as failure:
                # Any other failure gets a second try, when the device's memory is not shared.
                if str(failure).startswith("overran"):
                    found.failure = str(failure)

    def prepare(self, setup: Setup, limit: float) -> None:
        threads = []
        for library in self.libraries:
            mine = [program for program in self.programs if self._runs(library, program)]
            waiting = deque(sorted(mine, key=lambda program: not program.has_loop))  # slow first
            end = time.monotonic() + (limit if setup.on_gpu and library != OURS else 3600)
            for _ in range(LIBRARIES[library].processes if setup.on_gpu else 1):
                self.workers.append(worker := Worker(library, setup))
                arguments = (worker, waiting, end)
                threads.append(threading.Thread(None, self._prepare_some, args=arguments))
                threads[-1].daemon = True
                threads[-1].start()
                if not setup.on_gpu:  # A first call on the CPU needs all the cores.
                    threads[-1].join()
        for thread in threads:
            thread.join()

    def measure(self, program: Program) -> None:
        row = self.table[program.name]
        for library in self.libraries:
            if not self._runs(library, program) or row[library].failure:
                continue
            try:
                found = self.owners[program.name, library].ask("measure", program, TIMING_LIMIT)
                row[library] = dataclasses.replace(found, first_seconds=row[library].first_seconds)
            except Failure as failure:
                row[library].failure = str(failure)
        results.check(program, row, self.reference)

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()


def _race(options: argparse.Namespace, setup: Setup, peers: list[str]) -> None:
    programs = _chosen_programs(options.rows)
    race = Race(programs, _chosen_libraries(options, peers), peers[0])
    if options.reuse:
        race.table.update(_load(options.reuse, setup))
    start = time.monotonic()
    try:
        race.prepare(setup, options.compile_limit)
        print(f"Compiling took {time.monotonic() - start:.0f} s.", flush=True)
        present = {library for row in race.table.values() for library in row}
        columns = [library for library in LIBRARIES if library in present]
        results.print_heading(columns)
        for program in programs:
            race.measure(program)
            results.print_row(program, race.table[program.name], columns, options.profile)
            if options.save:
                _save(options.save, setup, race.table)
    finally:
        race.stop()
    results.print_summary(programs, race.table, race.reference)
    print(f"\nAll of it took {time.monotonic() - start:.0f} s.")
    ours = {program.name: race.table[program.name].get(OURS) for program in programs}
    if failed := [name for name, found in ours.items() if found and found.failure]:
        raise SystemExit(f"seengpu failed on {', '.join(failed)}")


def on_cpu(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _race(options, Setup(False, options.scale, folder), CPU_PEERS)


def on_gpu(options: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _race(options, Setup(True, options.scale * GPU_SCALE, folder), GPU_PEERS)
