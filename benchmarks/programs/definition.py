"""What a program is, and how its inputs are made."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy

Array = Any  # of whichever library runs the program
Module = Any  # that library's functions, under NumPy's names
Upload = Callable[[numpy.ndarray], Array]

FLOAT_LEVELS = 1 << 24
NOISE_WIDTH = 65_537  # a prime, so that the noise does not line up with any program's rows


def _noise(upload: Upload, shape: Any, levels: int, dtype: Any, seed: int) -> Array:
    """Integers below `levels`, alike in every library. Gigabytes of them take a device no time."""
    count = int(numpy.prod(shape))
    random, width = numpy.random.default_rng(seed), min(count, NOISE_WIDTH)
    column = upload(random.integers(0, levels, (-(-count // width), 1), numpy.int32))
    row = upload(random.integers(0, levels, width, numpy.int32))
    return ((column + row) % levels).astype(dtype).reshape(-1)[:count].reshape(shape)


@dataclass
class Floats:
    """An input that is uniform from `low` to `high`."""

    shape: int | tuple[int, ...]
    low: float = -1
    high: float = 1
    dtype: str = "float32"

    def make(self, np: Module, upload: Upload, seed: int) -> Array:
        noise = _noise(upload, self.shape, FLOAT_LEVELS, getattr(np, self.dtype), seed)
        return noise * ((self.high - self.low) / FLOAT_LEVELS) + self.low


@dataclass
class Integers:
    """An input that is uniform from 0 to below `end`."""

    shape: int | tuple[int, ...]
    end: int
    dtype: str = "int64"

    def make(self, np: Module, upload: Upload, seed: int) -> Array:
        noise = _noise(upload, self.shape, self.end, getattr(np, self.dtype), seed)
        return noise + 0  # an array of its own, instead of a view


@dataclass
class Permutation:
    """An input that holds each index once, with neighbours far apart."""

    length: int

    def make(self, np: Module, upload: Upload, seed: int) -> Array:
        stride = int(self.length * 0.618)
        while math.gcd(stride, self.length) != 1:
            stride += 1
        return (np.arange(self.length) * stride + seed) % self.length


Input = Floats | Integers | Permutation


@dataclass
class Program:
    name: str
    function: Callable[..., Any]  # of a module and the inputs. It gives an array or a tuple of them
    inputs: Callable[[int], list[Input]]  # for a given `n`
    n: int  # at a scale of 1
    is_square: bool = False  # The work grows as the square of `n`.
    has_loop: bool = False
    row_length: int | None = None  # If set, it is compared with a copy instead of the peers.
    tolerance: float = 1e-4  # relative to an element's size plus its array's typical size
    may_differ: float = 0  # the share of elements that a rounding may tip over a threshold

    def inputs_at(self, scale: float) -> list[Input]:
        n = self.n * (math.sqrt(scale) if self.is_square else scale)
        return self.inputs(max(8, round(n / 8) * 8))


PROGRAMS: dict[str, Program] = {}


def program(inputs: Callable[[int], list[Input]], **details: Any) -> Callable[[Any], Any]:
    """Adds the decorated function to `PROGRAMS`."""

    def add(function: Any) -> Any:
        PROGRAMS[function.__name__] = Program(function.__name__, function, inputs, **details)
        return function

    return add


def assign(x: Array, key: Any, values: Array) -> Array:
    """`x[key] = values`, which JAX spells in another way."""
    if hasattr(x, "at"):
        return x.at[key].set(values)
    x[key] = values
    return x
