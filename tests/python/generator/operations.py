"""The operators and built-ins that generated kernels use, with their meanings."""

import operator
from dataclasses import dataclass

import numpy as np

from . import arithmetic
from .arithmetic import maximum, minimum


def exact(function):
    """For what must be right on subnormals too, on every device."""
    return lambda lanes, *operands: function(*operands)


def computed(function):
    return lambda lanes, *operands: lanes.compute(function, *operands)


def _dividing(function):
    def meaning(lanes, a, b):
        if a.dtype.kind != "f":
            lanes.note_mistake("division", b == 0)
        return lanes.compute(function, a, b)

    return meaning


@dataclass(frozen=True)
class Operation:
    """Its operands and its result have one type, whose NumPy kind is among `kinds`."""

    name: str
    count: int
    kinds: str
    meaning: object
    weight: float = 1

    @property
    def is_infix(self):
        return self.count == 2 and not self.name[0].isalpha()

    @property
    def divides(self):
        return self.name in ("/", "%", "mod")

    @property
    def template(self):
        if self.is_infix:
            return f"({{}} {self.name} {{}})"
        return f"({self.name}({', '.join(['{}'] * self.count)}))"


UNARY_MATHS = ["exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "erf"]
UNARY_MATHS += ["sin", "cos", "tan", "asin", "acos", "atan"]
UNARY_MATHS += ["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"]
MATHS = dict.fromkeys(UNARY_MATHS, 1) | {"atan2": 2, "pow": 2}

OPERATIONS = [
    Operation("+", 2, "iuf", computed(np.add), 5),
    Operation("-", 2, "iuf", computed(np.subtract), 4),
    Operation("*", 2, "iuf", computed(np.multiply), 4),
    Operation("/", 2, "iuf", _dividing(arithmetic.divide), 2),
    Operation("%", 2, "iu", _dividing(np.fmod), 2),
    Operation("%", 2, "f", computed(np.fmod), 0.2),
    Operation("mod", 2, "iu", _dividing(np.mod)),
    Operation("mod", 2, "f", computed(np.mod), 0.2),
    Operation("&", 2, "biu", exact(operator.and_)),
    Operation("|", 2, "biu", exact(operator.or_)),
    Operation("^", 2, "biu", exact(operator.xor), 2),
    Operation("-", 1, "iuf", computed(np.negative)),
    Operation("~", 1, "iu", exact(np.invert)),
    Operation("not ", 1, "b", exact(np.invert), 3),
    Operation("abs", 1, "iuf", computed(np.abs)),
    Operation("sign", 1, "iuf", computed(np.sign), 0.3),
    Operation("min", 2, "iuf", exact(minimum)),
    Operation("max", 2, "iuf", exact(maximum)),
    Operation("clamp", 3, "iuf", exact(lambda a, low, high: minimum(maximum(a, low), high)), 0.5),
    Operation("sqrt", 1, "f", computed(np.sqrt)),
    Operation("fma", 3, "f", computed(arithmetic.fma)),
    Operation("floor", 1, "f", computed(np.floor), 0.5),
    Operation("ceil", 1, "f", computed(np.ceil), 0.5),
    Operation("trunc", 1, "f", computed(np.trunc), 0.5),
    Operation("round", 1, "f", computed(np.rint), 0.5),
    *(
        Operation(name, 1, "iu", exact(getattr(arithmetic, name)), 0.4)
        for name in ["count_bits", "leading_zeros", "trailing_zeros", "reverse_bits"]
    ),
    *(
        Operation(name, count, "f", computed(arithmetic.library_function(name)), 0.06)
        for name, count in MATHS.items()
    ),
]

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

SHIFTS = {"<<": arithmetic.shift_left, ">>": arithmetic.shift_right}

# name: (the kinds that it takes, how it combines two values)
REDUCTIONS = {
    "add": ("iuf", np.add),
    "mul": ("iuf", np.multiply),
    "min": ("iuf", minimum),
    "max": ("iuf", maximum),
    "and": ("biu", np.bitwise_and),
    "or": ("biu", np.bitwise_or),
    "xor": ("biu", np.bitwise_xor),
}

# Any number of calls of one of these leaves the same value, whatever their order.
UNORDERED_ATOMICS = {
    "add": ("iuf", np.add),
    "sub": ("iuf", np.subtract),
    "min": ("iuf", minimum),
    "max": ("iuf", maximum),
    "and": ("iu", np.bitwise_and),
    "or": ("iu", np.bitwise_or),
    "xor": ("iu", np.bitwise_xor),
}

ATOMICS = UNORDERED_ATOMICS | {
    "add": ("iu", np.add),
    "sub": ("iu", np.subtract),
    "load": ("iuf", lambda old: old),
    "exchange": ("iuf", lambda old, new: new),
    "cmp_exchange": ("iu", lambda old, expected, new: np.where(old == expected, new, old)),
}
