"""The CPU back end beside NumPy and Numba."""

import resource
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Way, compare, is_installed

import seengpu as sg

LENGTH = 1 << 26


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


def pipelines() -> None:
    values = np.random.default_rng(0).random(LENGTH, np.float32)
    x = sg.upload(values)
    ways = [
        Way("seengpu", lambda: (((x + 1) * 2) ** 2).sum()),
        Way("NumPy", lambda: (((values + 1) * 2) ** 2).sum()),
    ]
    print(f"\nGrowth of peak memory in the chain below, of {values.nbytes >> 20} MiB")
    for way in ways:
        before = _peak_mebibytes()
        way.run()
        print(f"  {way.name:<36}{_peak_mebibytes() - before:>12.1f} MiB")
    if is_installed("numba"):
        chain = _numba_chain()
        ways.append(Way("Numba, parallel and fastmath", lambda: chain(values)))
    expected = (((values + 1) * 2) ** 2).sum(dtype=np.float64)
    compare("(((x+1)*2)**2).sum(), 2^26 float32", ways, expected, tolerance=1e-3)

    others = values[::-1].copy()
    y = sg.upload(others)
    ways = [
        Way("seengpu", lambda: (2.5 * x + y).eval()),
        Way("NumPy", lambda: 2.5 * values + others),
    ]
    compare("2.5*x + y, 2^26 float32", ways, 2.5 * values + others)
