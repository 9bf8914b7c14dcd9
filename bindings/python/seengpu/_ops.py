"""The named ops for map, filter and reduce."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Op:
    """A step that the core knows by name. Make one with `Add(k)` and its like."""

    _name: str
    _operand: float | None = None

    def __repr__(self) -> str:
        return f"{self._name}({self._operand!r})" if self._operand is not None else self._name


def Add(k: float) -> Op:
    """Maps v to v + k."""
    return Op("Add", k)


def Mul(k: float) -> Op:
    """Maps v to v * k."""
    return Op("Mul", k)


def Scale(k: float) -> Op:
    """Maps v to v * k."""
    return Op("Scale", k)


def GreaterThan(k: float) -> Op:
    """Keeps the v with v > k."""
    return Op("GreaterThan", k)


def LessThan(k: float) -> Op:
    """Keeps the v with v < k."""
    return Op("LessThan", k)


Square = Op("Square")
"""Maps v to v * v."""

Mul2 = Op("Mul2")
"""Maps v to v * 2."""

Sum = Op("Sum")
"""Reduces to the sum."""

FSum = Op("FSum")
"""Reduces to the sum, in floats."""

Min = Op("Min")
"""Reduces to the least element."""

Max = Op("Max")
"""Reduces to the greatest element."""
