"""Sum and filter over more than 2^32 elements, against closed forms."""

import time
from collections.abc import Callable
from typing import Any

import seengpu as sg

LENGTH, PERIOD = 2**32 + 2**26 + 5, 251  # so that even the non-zero ones are more than 2^32


def _count_and_sum(least: int) -> tuple[int, int]:
    """Of the elements from `least` up."""
    rounds, rest = divmod(LENGTH, PERIOD)
    whole, last = range(least, PERIOD), range(least, rest)
    return rounds * len(whole) + len(last), rounds * sum(whole) + sum(last)


def _check(name: str, work: Callable[[], Any], expected: Any) -> None:
    sg.report(clear=True)
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    if result != expected:
        raise SystemExit(f"{name} gave {result!r}, not {expected!r}")
    places = "; ".join(sorted({f"{row['backend']} ({row['reason']})" for row in sg.report()}))
    print(f"  {name:<24}right{seconds:>8.2f} s  on {places}", flush=True)


def _check_filter(x: sg.Array, least: int) -> None:
    count, total = _count_and_sum(least)
    places = [0, count // 2, count - 1] + [2**32 - 1, 2**32] * (count > 2**32)

    def work() -> Any:
        kept = x[x >= least].eval()
        return kept.size, kept.sum(), [kept[i] for i in places]

    _check(f"x[x >= {least}]", work, (count, total, [least + i % (PERIOD - least) for i in places]))


def past_32_bits() -> None:
    print(f"\nx = arange({LENGTH}) % {PERIOD}, as uint8")
    with sg.using(backend="prefer_gpu"):
        x = (sg.arange(LENGTH) % PERIOD).astype("uint8")
        _check("making it", lambda: x.eval()[LENGTH - 1], (LENGTH - 1) % PERIOD)
        _check("x.sum()", x.sum, _count_and_sum(0)[1])
        _check_filter(x, 200)
        _check_filter(x, 1)
