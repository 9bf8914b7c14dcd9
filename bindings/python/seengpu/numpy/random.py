"""Random numbers, with the same bits on every machine. The streams are not NumPy's."""

from typing import Any as _Any

import numpy as _numpy

from .. import _core, _fallback
from .._generated.generator_methods import GeneratorMethods as _Methods
from .._hints import DType as _DType
from .._hints import Shape as _Shape
from .._ndarray import ndarray as _ndarray


class Generator(_Methods):
    """A stream of random numbers. A distribution that it lacks falls back to NumPy."""

    def __init__(self, seed: _Any = None) -> None:
        self._subject = _core.rows.internal_new_generator(seed)

    def __reduce__(self) -> _Any:
        return type(self), (0,), {"_subject": self._subject.copy()}

    def spawn(self, n_children: int) -> "list[Generator]":
        """Independent generators, seeded from this one."""
        return [Generator(self._new_seed()) for _ in range(n_children)]

    def _new_seed(self) -> int:
        return int(self.integers(2**63))

    def __getattr__(self, name: str) -> _Any:
        if name.startswith("_") or not callable(getattr(_numpy.random.Generator, name, None)):
            raise AttributeError(f"a seengpu generator has no attribute {name!r}")

        def draw(*args: _Any, **kwargs: _Any) -> _Any:
            return getattr(_numpy.random.default_rng(self._new_seed()), name)(*args, **kwargs)

        return _fallback.only_in_numpy(f"random.{name}", draw)


class RandomState(Generator):
    """A generator that also has NumPy's older spellings."""

    def rand(self, *shape: int) -> _ndarray:
        """`random`, with the lengths one by one."""
        return self.random(shape)

    def randn(self, *shape: int) -> _ndarray:
        """`standard_normal`, with the lengths one by one."""
        return self.standard_normal(shape)

    def randint(
        self, low: _Any, high: _Any = None, size: _Shape | None = None, dtype: _DType = int
    ) -> _ndarray:
        """The same as `integers`."""
        return self.integers(low, high, size, dtype)

    random_sample = _Methods.random


def default_rng(seed: _Any = None) -> Generator:
    """A generator. The seed is an integer, a sequence of them, or None for a new one each time."""
    return seed if isinstance(seed, Generator) else Generator(seed)


_shared: list[RandomState] = []  # It is made at its first use, so that importing runs nothing.


def __getattr__(name: str) -> _Any:
    """The module's functions are the methods of one shared generator."""
    if name.startswith("_"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if not _shared:
        _shared.append(RandomState())
    return getattr(_shared[0], name)


__all__ = ["Generator", "RandomState", "default_rng"]
