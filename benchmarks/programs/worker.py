"""A process that holds one library, so that a crash or an endless compile costs only a row."""

import gc
import multiprocessing
import os
import signal
import statistics
import subprocess
import sys
import traceback
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from . import PROGRAMS
from .definition import Array, Program
from .libraries import LIBRARIES, Library, Setup

RUNS = 9
WARMING_SECONDS = 0.05  # for an idle GPU to raise its clock
SLOW_SECONDS = 0.4  # A program that has used this much is not run again.
SAMPLES = 1500  # about so many elements of each result are checked


@dataclass
class Measurement:
    """One program in one library."""

    seconds: float | None = None
    first_seconds: float | None = None
    samples: list[dict[str, Any]] | None = None  # the `shape` and some `values` of each result
    failure: str | None = None
    note: str | None = None
    launches: int | None = None
    profile: str | None = None


class Failure(Exception):
    """The first word says how: `failed` or `overran`."""


def _sample(library: Library, result: Array) -> dict[str, Any]:
    flat = result.reshape(-1)
    stride = len(flat) // SAMPLES | 1
    while stride > 1 and any(stride % factor == 0 for factor in (3, 5, 7)):
        stride += 2  # so that the samples fall in all the columns
    return {"shape": list(result.shape), "values": library.download(flat[::stride]).tolist()}


def _measure(library: Library, program: Program) -> Measurement:
    run, inputs = library.build(program), library.inputs(program)
    samples = [_sample(library, result) for result in run(*inputs)]
    warming = [library.seconds(run, inputs)]
    while sum(warming) < WARMING_SECONDS:
        warming.append(library.seconds(run, inputs))
    times = warming if warming[0] > SLOW_SECONDS else []
    while len(times) < RUNS and sum(times) < SLOW_SECONDS * (1 if library.setup.on_gpu else 2):
        times.append(library.seconds(run, inputs))
    details = library.details(lambda: library.seconds(run, inputs))
    return Measurement(statistics.median(times), samples=samples, **details)


def serve(descriptor: int) -> None:
    connection = Connection(descriptor)
    name, setup = connection.recv()
    if name == "torch.compile":
        os.nice(10)  # Its many compilers must not slow the first calls that are being timed.
    library = LIBRARIES[name].kind(setup)
    gc.freeze()  # which makes the collections below quick
    while True:
        job, program_name = connection.recv()
        program = PROGRAMS[program_name]
        try:
            answer = library.prepare(program) if job == "prepare" else _measure(library, program)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            answer = f"failed in {where.name}: {type(error).__name__}: {str(error)[:600]}"
        gc.collect()
        library.release()
        connection.send(answer)


def _environment(setup: Setup) -> dict[str, str]:
    """Every cache starts empty. The caller's own settings of seengpu win."""
    caches = ["SEENGPU_CACHE_DIR", "CUPY_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR"]
    caches += ["CUDA_CACHE_PATH", "__GL_SHADER_DISK_CACHE_PATH", "MESA_SHADER_CACHE_DIR"]
    folders = {name: f"{setup.folder}/{name.lower()}" for name in caches}
    for folder in folders.values():
        os.makedirs(folder, mode=0o700, exist_ok=True)
    settings = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", "TORCHINDUCTOR_COMPILE_THREADS": "1"}
    if setup.on_gpu:
        settings |= {"SEENGPU_BACKEND": "prefer_gpu", "SEENGPU_MIN_LEN": "0"}
    else:
        settings |= {"SEENGPU_BACKEND": "cpu", "JAX_PLATFORMS": "cpu"}
    paths = [str(Path(__file__).parents[1]), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return settings | os.environ | folders | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}


class Worker:
    """The parent's end. The process starts when it is first asked, and again after it has died."""

    def __init__(self, library: str, setup: Setup) -> None:
        self.library, self.setup = library, setup
        self.process: subprocess.Popen[bytes] | None = None
        self.deaths = 0  # since its last answer

    def _start(self) -> None:
        self.connection, theirs = multiprocessing.Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                env=_environment(self.setup),
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # so that `stop` reaches its compilers too
            )
        self.connection.send((self.library, self.setup))

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def ask(self, job: str, program: Program, limit: float) -> Any:
        if self.deaths > 2:
            raise Failure("failed: its process keeps dying")
        if not self.process:
            self._start()
        try:
            self.connection.send((job, program.name))
            if not self.connection.poll(limit):
                self.stop()
                raise Failure(f"overran {limit:.0f} s")
            answer = self.connection.recv()
        except (EOFError, OSError):
            self.stop()
            self.deaths += 1
            raise Failure("failed: its process died") from None
        self.deaths = 0
        if isinstance(answer, str):
            raise Failure(answer)
        return answer
