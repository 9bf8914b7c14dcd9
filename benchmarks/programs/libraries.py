"""How each library runs a program. A process uses only one of them."""

import contextlib
import fcntl
import functools
import importlib
import time
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy

from .definition import Array, Input, Module, Program

Run = Callable[..., tuple[Array, ...]]

SETTLING_SECONDS = 5  # the longest wait for native code; small work may never repay a compile


@dataclass
class Setup:
    on_gpu: bool
    scale: float
    folder: str  # a new one, which holds the lock and every cache


def _as_tuple(results: Any) -> tuple[Array, ...]:
    return results if isinstance(results, tuple) else (results,)


def _start_compiler(np: Module, x: Array) -> Array:
    return (x * x - 3).sum()


def _is_interpreted(launches: list[Any]) -> bool:
    interpreted = sum(row["seconds"] for row in launches if row["backend"] == "interpreter")
    return interpreted > 0.02 * sum(row["seconds"] or 0 for row in launches)


class Library:
    """NumPy, and what the others have in common with it."""

    np: Module = numpy

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def upload(self, values: numpy.ndarray) -> Array:
        return self.np.asarray(values)

    def download(self, x: Array) -> numpy.ndarray:
        return numpy.asarray(x)

    def finish(self, results: Any) -> None:
        """Returns when these arrays have been computed."""

    def release(self) -> None:
        """Gives pooled memory back, since the other libraries need the same device."""

    def build(self, program: Program) -> Run:
        return lambda *inputs: _as_tuple(program.function(self.np, *inputs))

    def prepare(self, program: Program) -> float | None:
        """Compiles while other processes do. Gives the first call's seconds, if they are raced."""
        return None

    def details(self, run: Callable[[], Any]) -> dict[str, Any]:
        """What else there is to say about a run, as fields of a `Measurement`."""
        return {}

    def _make(self, described: list[Input]) -> list[Array]:
        return [each.make(self.np, self.upload, seed) for seed, each in enumerate(described)]

    def inputs(self, program: Program) -> list[Array]:
        arrays = self._make(program.inputs_at(self.setup.scale))
        self.finish(arrays)
        return arrays

    def seconds(self, run: Run, inputs: list[Array]) -> float:
        start = time.perf_counter()
        results = run(*inputs)
        self.finish(results)
        return time.perf_counter() - start

    @contextlib.contextmanager
    def device_to_itself(self) -> Iterator[None]:
        with open(f"{self.setup.folder}/device.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


class Seengpu(Library):
    def __init__(self, setup: Setup) -> None:
        import seengpu

        super().__init__(setup)
        self.sg, self.np = seengpu, importlib.import_module("seengpu.numpy")
        self.has_compiler = seengpu.info()["compiler"] is not None
        self.finish([_start_compiler(self.np, self.upload(numpy.ones(1 << 16, "float32")))])

    def finish(self, results: Any) -> None:
        for result in results:
            result.eval()
        self.sg.sync()

    def _launches(self, run: Callable[[], Any]) -> Any:
        with self.sg.profile() as profile:
            run()
        return profile

    def _wait_for_native_code(self, run: Callable[[], Any]) -> None:
        """Runs until the interpreter, which starts every program, has next to none of the work."""
        end = time.perf_counter() + SETTLING_SECONDS * min(1, 4 * self.setup.scale)
        while time.perf_counter() < end:
            if not _is_interpreted(self._launches(run).rows):
                return

    def prepare(self, program: Program) -> float:
        with self.device_to_itself():
            run, inputs = self.build(program), self.inputs(program)
            first = self.seconds(run, inputs)
            if self.has_compiler and not self.setup.on_gpu:
                self._wait_for_native_code(lambda: self.seconds(run, inputs))
        return first

    def details(self, run: Callable[[], Any]) -> dict[str, Any]:
        profile = self._launches(run)
        places = {row["backend"] for row in profile.rows}
        strays = places - ({"vulkan"} if self.setup.on_gpu else {"native", "interpreter"})
        if self.has_compiler and _is_interpreted(profile.rows):
            strays.add("interpreter")
        note = f"had work on: {', '.join(sorted(strays))}" if strays else None
        return {"launches": len(profile.rows), "profile": str(profile), "note": note}


class Jax(Library):
    def __init__(self, setup: Setup) -> None:
        import jax

        super().__init__(setup)
        jax.config.update("jax_enable_x64", True)  # so that the types are NumPy's
        jax.config.update("jax_default_matmul_precision", "highest")  # not TF32
        if (jax.default_backend() == "cpu") == setup.on_gpu:
            raise RuntimeError(f"JAX runs on the {jax.default_backend()}")
        self.jax, self.np = jax, types.SimpleNamespace(**vars(jax.numpy))
        self.np.bincount = lambda x, weights=None, minlength=0: jax.numpy.bincount(
            x, weights, length=minlength
        )
        self.compiled: dict[str, Run] = {}
        self.finish(jax.jit(functools.partial(_start_compiler, self.np))(self.np.ones(1 << 16)))

    def finish(self, results: Any) -> None:
        self.jax.block_until_ready(results)

    def upload(self, values: numpy.ndarray) -> Array:
        """The barrier keeps XLA from computing whole inputs while it compiles."""
        return self.jax.lax.optimization_barrier(self.np.asarray(values))

    def inputs(self, program: Program) -> list[Array]:
        """Compiles the making of all the inputs as one, which is quicker than step by step."""
        make = self.jax.jit(lambda: self._make(program.inputs_at(self.setup.scale)))
        return self.jax.block_until_ready(self.compiled.setdefault(f"{program.name}'s", make)())

    def build(self, program: Program) -> Run:
        return self.compiled.setdefault(program.name, self.jax.jit(super().build(program)))

    def prepare(self, program: Program) -> float:
        inputs = self.inputs(program)
        start = time.perf_counter()
        run = self.compiled[program.name] = self.build(program).lower(*inputs).compile()
        compiling = time.perf_counter() - start
        with self.device_to_itself():
            return compiling + self.seconds(run, inputs)


class Cupy(Library):
    def __init__(self, setup: Setup) -> None:
        import cupy

        super().__init__(setup)
        self.np = cupy

    def download(self, x: Array) -> numpy.ndarray:
        return self.np.asnumpy(x)

    def finish(self, results: Any) -> None:
        self.np.cuda.runtime.deviceSynchronize()

    def release(self) -> None:
        self.np.get_default_memory_pool().free_all_blocks()

    def prepare(self, program: Program) -> None:
        """Small inputs need nearly the same kernels, and leave the device to the others."""
        self.seconds(self.build(program), self._make(program.inputs_at(self.setup.scale / 256)))


class Torch(Library):
    def __init__(self, setup: Setup) -> None:
        import torch

        from . import torch_names

        super().__init__(setup)
        self.torch, self.np = torch, torch_names
        torch_names.device = "cuda" if setup.on_gpu else "cpu"
        torch.set_grad_enabled(False)

    def upload(self, values: numpy.ndarray) -> Array:
        return self.torch.from_numpy(values).to(self.np.device)

    def download(self, x: Array) -> numpy.ndarray:
        return x.cpu().numpy()

    def finish(self, results: Any) -> None:
        if self.setup.on_gpu:
            self.torch.cuda.synchronize()

    def release(self) -> None:
        if self.setup.on_gpu:
            self.torch.cuda.empty_cache()


class TorchCompile(Torch):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.compiled: dict[str, Callable[..., Any]] = {}

    def _inductor(self, graph: Any, examples: list[Array]) -> Callable[..., Any]:
        """The default back end. Its first run times several kernels, so it runs alone."""
        from torch._inductor.compile_fx import compile_fx

        compiled, has_run = compile_fx(graph, examples), False

        def run(*arguments: Array) -> Any:
            nonlocal has_run
            if has_run:
                return compiled(*arguments)
            has_run = True
            with self.device_to_itself():
                results = compiled(*arguments)
                self.finish(results)
            return results

        return run

    def build(self, program: Program) -> Run:
        if program.name not in self.compiled:
            self.compiled[program.name] = self.torch.compile(
                program.function, backend=self._inductor, fullgraph=True, dynamic=False
            )
        compiled = self.compiled[program.name]
        return lambda *inputs: _as_tuple(compiled(self.np, *inputs))

    def prepare(self, program: Program) -> None:
        with self.device_to_itself():
            inputs = self.inputs(program)
            self.release()
        self.seconds(self.build(program), inputs)


@dataclass
class Entry:
    kind: type[Library]
    module: str  # which must be installed
    processes: int = 1  # that compile side by side for a GPU, on 16 cores
    compile_limit: float = 100  # seconds for one program


LIBRARIES = {
    "seengpu": Entry(Seengpu, "seengpu"),
    "numpy": Entry(Library, "numpy"),
    "cupy": Entry(Cupy, "cupy", 2),
    "torch": Entry(Torch, "torch"),
    "torch.compile": Entry(TorchCompile, "torch", 11),
    "jax.jit": Entry(Jax, "jax", 2, 45),
}
