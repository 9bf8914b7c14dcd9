"""Lowered functions beside the same loop in each host."""

import subprocess
from pathlib import Path

from harness import Way, compare

import seengpu as sg

LENGTH = 10**7


def _plain_loop(values: list[int], divisor: int) -> int:
    total = 0
    for v in values:
        v = v * 3 + 1
        if v % divisor == 0:
            total += v
    return total


def _lowered(x: sg.Array, divisor: int) -> int:
    return int(x.map(lambda v: v * 3 + 1).filter(lambda v: v % divisor == 0).sum())


def _in_python() -> None:
    values = list(range(LENGTH))
    x = sg.upload(values)
    ways = [
        Way("seengpu", lambda: _lowered(x, 7)),
        Way("plain Python", lambda: _plain_loop(values, 7)),
    ]
    title = "map v*3+1, filter v%k==0 with a captured k, and sum, 10^7 int64"
    compare(title, ways, _plain_loop(values, 7))


def _in_lua() -> None:
    """Lua has no wall clock, so a process of it does each job when it is told to."""
    command = ["lua5.4", Path(__file__).with_suffix(".lua"), str(LENGTH)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as lua:

        def ask(job: str) -> int:
            print(job, file=lua.stdin, flush=True)
            return int(lua.stdout.readline())

        ways = [Way("seengpu", lambda: ask("lowered")), Way("plain Lua", lambda: ask("plain"))]
        compare("The same in Lua 5.4", ways, ask("plain"))


def _small_calls() -> None:
    x, calls = sg.upload([1, 2, 3]), range(1000)

    def with_operators() -> int:
        return sum((x * 3 + k).sum() for k in calls)

    ways = [
        Way("a lambda", lambda: sum(x.map(lambda v, k=k: v * 3 + k).sum() for k in calls)),
        Way("operators", with_operators),
    ]
    compare("1,000 maps and sums of 3 elements, each with a new k", ways, with_operators())


def chains() -> None:
    with sg.using(lowering="strict"):
        _in_python()
        _in_lua()
        _small_calls()
