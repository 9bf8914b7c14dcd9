"""What one call on a small array costs, for both classes of array."""

import timeit
from typing import Any

import numpy as np
from harness import Way, compare

import seengpu as sg
import seengpu.numpy as snp

CALLS = 10_000

# The statement for NumPy, for sg.Array and for np.ndarray, whose x[5] is not yet a host number.
SMALL_CALLS = {
    "An evaluated operator": ("r = x + y", "r = (x + y).eval()", "r = (x + y).eval()"),
    "A slice assignment": ("x[10:60] = half",) * 3,
    "A sum": ("r = x.sum()", "r = x.sum()", "r = x.sum().eval()"),
    "Reading an element": ("r = x[5]", "r = x[5]", None),
    "Reading an element as a float": ("r = float(x[5])",) * 3,
    "Writing an element": ("x[5] = 2.5",) * 3,
}


def _repeated(name: str, statement: str, make: Any) -> Way:
    """The way's result is that of its statement, or else the array that it writes."""
    values = np.arange(100.0)
    names = {"x": make(values), "y": make(values), "half": make(values[:50])}
    timer = timeit.Timer(statement, globals=names)

    def result(_: float) -> Any:
        exec(statement, names)
        return np.asarray(names.get("r", names["x"]))

    return Way(name, lambda: timer.timeit(CALLS), result)


def each_call() -> None:
    makers = {"NumPy": np.array, "sg.Array": sg.upload, "np.ndarray": snp.array}
    for title, statements in SMALL_CALLS.items():
        ways = [
            _repeated(name, statement, make)
            for (name, make), statement in zip(makers.items(), statements, strict=True)
            if statement
        ]
        compare(f"{title} on 100 float64, {CALLS} times", ways, ways[0].read(0))
