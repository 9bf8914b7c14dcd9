"""Checks the programs' results, and prints their times. A ratio below 1 means seengpu is faster."""

import statistics
from typing import Any

import numpy as np

from .definition import Program
from .normalisations import COPY
from .worker import Measurement

Row = dict[str, Measurement]  # by library
Table = dict[str, Row]  # by program

OURS = "seengpu"
ABSENT = Measurement()


def _mistake(program: Program, found: dict[str, Any], expected: dict[str, Any]) -> str | None:
    if found["shape"] != expected["shape"]:
        return f"has the shape {found['shape']}, not {expected['shape']}"
    values, right = np.array(found["values"], float), np.array(expected["values"], float)
    allowed = program.tolerance * (np.abs(right) + np.abs(right).mean())
    wrong = np.flatnonzero(~(np.abs(values - right) <= allowed))  # NaN is always wrong
    if len(wrong) <= program.may_differ * len(right):
        return None
    example = f"{values[wrong[0]]:.8g} for {right[wrong[0]]:.8g}"
    return f"differs in {len(wrong)} of {len(right)} samples, such as {example}"


def check(program: Program, row: Row, reference: str) -> None:
    """Marks as failed each library whose results are not the reference's."""
    if not (expected := row.get(reference, ABSENT).samples):
        return
    for library, found in row.items():
        if library != reference and found.samples:
            for index, pair in enumerate(zip(found.samples, expected, strict=True)):
                if mistake := _mistake(program, *pair):
                    found.failure = f"wrong: result {index} {mistake} ({found.seconds:.2e} s)"
            found.samples = None  # which keeps a saved run small


def _seconds(row: Row, library: str) -> float | None:
    found = row.get(library, ABSENT)
    return None if found.failure else found.seconds


def _over(seconds: float | None, other: float | None) -> float | None:
    return seconds / other if seconds and other else None


def _over_best_peer(row: Row) -> float | None:
    peers = (_seconds(row, library) for library in row if library != OURS)
    return _over(_seconds(row, OURS), min(filter(None, peers), default=None))


def _first_calls(row: Row) -> tuple[float | None, float | None]:
    return row.get(OURS, ABSENT).first_seconds, row.get("jax.jit", ABSENT).first_seconds


def _cell(value: float | None, width: int, digits: int = 2, unit: float = 1) -> str:
    return f"{'-':>{width}}" if value is None else f"{value / unit:>{width}.{digits}f}"


def _time_cell(found: Measurement) -> str:
    if found.failure:
        return f"{found.failure.split()[0].rstrip(':'):>14}"
    return _cell(found.seconds, 14, 3, 1e-3)


def print_heading(libraries: list[str]) -> None:
    print("\nTimes in ms. A ratio is seengpu's time over the best peer's, or over jax.jit's.")
    times = "".join(f"{library:>14}" for library in libraries)
    print(f"{'':<22}{times}{'ratio':>7}{'launches':>9}{'first call':>12}{'jax.jit':>8}{'ratio':>7}")


def print_row(program: Program, row: Row, libraries: list[str], with_profile: bool) -> None:
    ours = row.get(OURS, ABSENT)
    if not program.row_length:
        first, first_of_jax = _first_calls(row)
        cells = [f"{program.name:<22}"]
        cells += [_time_cell(row.get(library, ABSENT)) for library in libraries]
        cells += [_cell(_over_best_peer(row), 7), _cell(ours.launches, 9, 0)]
        cells += [_cell(first, 12, 0, 1e-3), _cell(first_of_jax, 8, 0, 1e-3)]
        print(*cells, _cell(_over(first, first_of_jax), 7), sep="", flush=True)
    if with_profile and ours.profile:
        print(f"\n{program.name}:\n{ours.profile}\n", flush=True)


def _print_mean(title: str, ratios: dict[str, float | None], bound: float) -> None:
    if not (known := {name: ratio for name, ratio in ratios.items() if ratio}):
        return
    mean, worst = statistics.geometric_mean(known.values()), max(known, key=known.__getitem__)
    print(f"\n{title}, in {len(known)} of {len(ratios)} rows: the geometric mean is {mean:.3f}.")
    print(f"The worst is {worst}, at {known[worst]:.2f}.")
    if over := [name for name, ratio in known.items() if ratio > bound]:
        print(f"Over {bound}: {', '.join(over)}")


def _print_row_lengths(programs: list[Program], table: Table, reference: str) -> None:
    copy = _seconds(table[COPY.name], reference)
    print(f"\n{'By the length of a row':<22}{'ms':>14}{'launches':>9}{'over a copy':>13}")
    print(f"{'a copy, by ' + reference:<22}{_cell(copy, 14, 3, 1e-3)}")
    for program in programs:
        row = table[program.name]
        ours, ratio = row.get(OURS, ABSENT), _over(_seconds(row, OURS), copy)
        print(f"{program.name:<22}{_time_cell(ours)}{_cell(ours.launches, 9, 0)}{_cell(ratio, 13)}")


def print_summary(programs: list[Program], table: Table, reference: str) -> None:
    raced = [program for program in programs if not program.row_length]
    if by_length := [each for each in programs if each.row_length and each is not COPY]:
        _print_row_lengths(by_length, table, reference)
    for program in programs:
        for library, found in table[program.name].items():
            if remark := found.failure or found.note:
                print(f"\n{program.name} in {library} {remark}")
    if unchecked := [p.name for p in programs if not table[p.name].get(reference, ABSENT).samples]:
        print(f"\nNot checked, for want of {reference}'s results: {', '.join(unchecked)}")
    ratios = {p.name: _over_best_peer(table[p.name]) for p in raced}
    _print_mean("Over the best peer", ratios, 1.5)
    ratios = {p.name: _over(*_first_calls(table[p.name])) for p in raced}
    _print_mean("A first call over jax.jit's", ratios, 1)
