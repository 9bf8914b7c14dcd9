"""What the examples share: the command line, a progress bar and pictures."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import numpy as np

import seengpu as sg

T = TypeVar("T")


class Example:
    """One run of an example, as its command line asks for it."""

    def __init__(self, description: str, input_help: str | None = None) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("--size", choices=["small", "medium", "large"], default="medium")
        parser.add_argument("--out", type=Path, default=".", help="the folder for the picture")
        if input_help:
            parser.add_argument("--input", type=Path, help=input_help)
        self.options = parser.parse_args()
        self.options.out.mkdir(parents=True, exist_ok=True)
        self.started = time.perf_counter()

    def pick(self, small: T, medium: T, large: T) -> T:
        return {"small": small, "medium": medium, "large": large}[self.options.size]

    def save(self, pixels: sg.Array) -> None:
        path = self.options.out / f"{Path(sys.argv[0]).stem}.png"
        sg.image(pixels).save(path)
        print(f"Wrote {path} after {time.perf_counter() - self.started:.1f} s")
        places = Counter(launch["backend"] for launch in sg.report())
        print("The latest launches:", ", ".join(f"{n} {place}" for place, n in places.items()))


def progress(count: int) -> Iterator[int]:
    """range(count), with a bar if there is a terminal to draw it on."""
    for i in range(count):
        yield i
        if sys.stderr.isatty():
            sg.sync()  # so that the bar shows work done, and not work queued
            bar = f"\r[{'#' * (40 * (i + 1) // count):40}] {i + 1}/{count}"
            print(bar, end="\n" if i + 1 == count else "", file=sys.stderr, flush=True)


def gradient(values: sg.Array, colours: list[int]) -> sg.Array:
    """RGB for values from 0 to 1, along evenly spaced colours such as 0xFF8000."""
    stops = np.array([list(colour.to_bytes(3)) for colour in colours]) / 255
    position = values[..., None] * (len(stops) - 1)
    pixels = sg.upload(stops[0])
    for i, (low, high) in enumerate(pairwise(stops)):
        pixels = pixels + sg.clip(position - i, 0, 1) * (high - low)
    return pixels
