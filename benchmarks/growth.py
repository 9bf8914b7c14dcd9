"""How compile time grows with the source, and memory with the launches and the compiles."""

import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import seengpu as sg

FACTOR = 4


def _lines(template: str, count: int) -> str:
    return "\n".join(template.format(n=n, next=n + 1) for n in range(count))


def _kernel(*body: str, top: str = "") -> str:
    start = "@compute fun f(x: Buffer<Int>) {\nlet i = global_invocation_id.x"
    return "\n".join([top, start, *body, "}"])


def _chain(step: str) -> Callable[[int], str]:
    """Each round of the loop carries a value that differs between invocations one step further."""
    return lambda n: _kernel(
        _lines("var v{n} = 0", n + 1),
        "for round in 0..x[0] {",
        _lines(step, n),
        f"v{n} = i }}",
        "x[i] = v0",
    )


SHAPES: dict[str, Callable[[int], str]] = {
    "statements": lambda n: _kernel(_lines("x[i] += {n}", n)),
    "live values": lambda n: _kernel(_lines("let v{n} = x[{n}]", n), _lines("x[i] += v{n}", n)),
    "branches": lambda n: _kernel(_lines("if i == {n} {{ x[i] = {n} }}", n)),
    "early returns": lambda n: _kernel(_lines("if x[i] == {next} {{ return }}", n)),
    "loops": lambda n: _kernel(_lines("for k in 0..x[0] {{ x[i] += {n} }}", n // 2)),
    "barriers": lambda n: _kernel(_lines("let v{n} = x[i]; barrier(); x[i] += v{n}", n // 2)),
    "a chain of variables": _chain("v{n} = v{next}"),
    "a chain of branches": _chain("if v{next} > 0 {{ x[i] = 1; v{n} = 1 }}"),
    "local arrays": lambda n: _kernel(_lines("var a{n}: [Int; 2]; x[i] = a{n}[i % 2]", n)),
    "functions": lambda n: _kernel(
        _lines("x[i] = g{n}(i)", n), top=_lines("fun g{n}(a: Int) -> Int {{ a + {n} }}", n)
    ),
    "constants": lambda n: _kernel(_lines("x[i] = C{n}", n), top=_lines("const C{n} = {n}", n)),
    "fields": lambda n: _kernel(
        "var s: S", _lines("s.a{n} = i", n), top="struct S {" + _lines("a{n}: Int,", n) + "}"
    ),
    "structs": lambda n: _kernel(top=_lines("struct S{n} {{ a: Int }}", n)),
    "kernels": lambda n: _kernel(top=_lines("@compute fun k{n}(x: Buffer<Int>) {{ x[0] = 1 }}", n)),
}


def _first_call_seconds(source: str) -> float:
    """The front end, the optimiser, and the interpreter's translation."""
    x, times = np.zeros(1 << 14, "int32"), []
    for _ in range(3):
        start = time.process_time()
        with sg.using(cpu_tier="interpreter"):
            sg.compile(source).f.launch(1, x)
        times.append(time.process_time() - start)
    return min(times)


def compile_times(count: int = 2000) -> None:
    print(f"a kernel's first call, with {count} and {FACTOR * count} of each")
    for name, make in SHAPES.items():
        small, large = (_first_call_seconds(make(n)) for n in (count, FACTOR * count))
        print(f"  {name:<24}{small * 1e3:>9.1f} ms{large * 1e3:>9.1f} ms{large / small:>7.1f}x")


def _resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def _watch(title: str, count: int, step: Callable[[int], object]) -> None:
    """Prints the memory after each quarter of the steps."""
    print(f"  Python, {count} {title}:", end="")
    for n in range(1, count + 1):
        step(n)
        if n % (count // 4) == 0:
            sg.sync()
            print(f"  {_resident_mib():.1f} + {sg.memory()['device'] / 2**20:.2f}", end="")
    print(flush=True)


def memory(launches: int = 10**6, compiles: int = 10**4) -> None:
    source = "@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] += %d }"
    backend = str(sg.configure()["backend"])
    print(f"MiB resident + on the device after each quarter, with backend {backend}")
    x, add_one = sg.zeros(64, "int64"), sg.compile(source % 1).f
    _watch("launches", launches, lambda n: add_one(x) if n % 2 else (x + n).eval())
    _watch("compiles", compiles, lambda n: sg.compile(source % n).f(x))
    if x.min() != launches // 2 + compiles * (compiles + 1) // 2:
        sys.exit("the result is wrong")
    script = Path(__file__).with_suffix(".lua")
    subprocess.run(["lua5.4", script, backend, str(launches), str(compiles)], check=True)
