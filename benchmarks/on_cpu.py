"""The CPU back end beside NumPy, Numba and numexpr."""

import resource
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import TIERS, Way, compare, is_installed, with_settings

import seengpu as sg

LENGTH = 1 << 26
EXPRESSIONS = [
    "a*x + y",
    "where(x > b, sqrt(x*x + y*y), a / (y + b))",
    "exp(-x*x) * sin(y) + log(x + a)",
]


def _numba_chain() -> Callable[[Any], Any]:
    import numba

    def chain(values: Any) -> Any:
        total = np.float32(0)
        for i in numba.prange(values.size):
            total += ((values[i] + np.float32(1)) * np.float32(2)) ** 2
        return total

    return numba.njit(chain, parallel=True, fastmath=True)  # type: ignore[no-any-return]


def _peak_mebibytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _on_each_tier(run: Callable[[], Any]) -> list[Way]:
    return [Way(label, with_settings(run, cpu_tier=tier)) for tier, label in TIERS.items()]


def _expression(text: str, x: Any, y: Any, has_numexpr: bool) -> None:
    """The numbers have names, because numexpr would compute in float64 for a literal."""
    numbers = {"a": np.float32(2.5), "b": np.float32(0.5)}
    code, given = compile(text, "", "eval"), numbers | {"x": x, "y": y}
    ours = vars(sg) | numbers | {"x": sg.upload(x), "y": sg.upload(y)}
    ways = _on_each_tier(lambda: eval(code, ours).eval())
    ways.append(Way("NumPy", lambda: eval(code, vars(np) | given)))
    if has_numexpr:
        import numexpr

        ways.append(Way("numexpr", lambda: numexpr.evaluate(text, given)))
    compare(f"{text}, 2^24 {x.dtype}", ways, eval(code, vars(np) | given), tolerance=1e-5)


def pipelines() -> None:
    values = np.random.default_rng(0).random(LENGTH, np.float32)
    x = sg.upload(values)
    ways = _on_each_tier(lambda: (((x + 1) * 2) ** 2).sum())
    ways.append(Way("NumPy", lambda: (((values + 1) * 2) ** 2).sum()))
    print(f"\nGrowth of peak memory in the chain below, of {values.nbytes >> 20} MiB")
    for way in ways:
        before = _peak_mebibytes()
        way.run()
        print(f"  {way.name:<36}{_peak_mebibytes() - before:>12.1f} MiB")
    if is_installed("numba"):
        chain = _numba_chain()
        ways.append(Way("Numba, parallel and fastmath", lambda: chain(values), cools=0.02))
    expected = (((values + 1) * 2) ** 2).sum(dtype=np.float64)
    compare("(((x+1)*2)**2).sum(), 2^26 float32", ways, expected, tolerance=1e-3)

    has_numexpr = is_installed("numexpr")
    for text in EXPRESSIONS:
        for dtype in ("float32", "float64"):
            _expression(text, *values[: 2 << 24].astype(dtype).reshape(2, -1), has_numexpr)
