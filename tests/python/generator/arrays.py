"""A random array expression, computed side by side in NumPy and in seengpu."""

import operator
import random
from dataclasses import dataclass

import numpy as np
from support import ALL_TYPES

import seengpu as sg

from . import arithmetic, values
from .operations import MATHS

SHAPES = [[(1,)], [(37,)], [(1300,)], [(5, 70), (70,), (5, 1)], [(2, 3, 4), (3, 1), (1,), ()]]

INFIX = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _promoted(function):
    """NumPy leaves the minimum of two zeros open, so the oracle has its own."""
    return lambda a, b: function(*(np.asarray(x, np.result_type(a, b)) for x in (a, b)))


@dataclass
class Step:
    template: str
    count: int
    in_seengpu: object
    in_numpy: object
    only_floats: bool = False


def _function(name, count, in_numpy=None, **options):
    template = f"sg.{name}({', '.join(['{}'] * count)})"
    return Step(template, count, getattr(sg, name), in_numpy or getattr(np, name), **options)


def _astype(dtype):
    def in_numpy(a):
        return arithmetic.cast(a, np.dtype(dtype))

    return Step(f"{{}}.astype('{dtype}')", 1, lambda a: a.astype(dtype), in_numpy)


COMMON_STEPS = [
    *(Step(f"({{}} {symbol} {{}})", 2, function, function) for symbol, function in INFIX.items()),
    Step("(-{})", 1, operator.neg, operator.neg),
    Step("(~{})", 1, operator.invert, operator.invert),
    *(_function(name, 1) for name in ["abs", "sign", "isnan", "isinf", "isfinite"]),
    *(_function(name, 1, only_floats=True) for name in ["sqrt", "floor", "ceil", "trunc", "round"]),
    _function("minimum", 2, _promoted(arithmetic.minimum)),
    _function("maximum", 2, _promoted(arithmetic.maximum)),
    _function("where", 3),
]
MATHS_STEPS = [
    _function(name, 1, arithmetic.library_function(name), only_floats=True)
    for name, count in MATHS.items()
    if count == 1
]


@dataclass
class Term:
    name: str
    lazy: object
    expected: object


class RandomExpression:
    """Each step takes earlier terms, so the whole is a graph with shared parts."""

    def __init__(self, seed):
        self.seed = seed
        self.rng = rng = random.Random(seed)
        self.lines, self.terms = [], []
        self.dtypes = rng.sample(ALL_TYPES, rng.randint(1, 3))
        self.shapes = rng.choice(SHAPES)
        self.has_extremes = rng.random() < 0.25

    @property
    def source(self):
        return "\n".join(self.lines)

    def build(self):
        """Returns the terms to read."""
        for _ in range(self.rng.randint(1, 4)):
            self._add_input()
        wanted = len(self.terms) + self.rng.choice([2, 5, 10, 25])
        while len(self.terms) < wanted:
            self._try_step()
        return [self.terms[-1], self.rng.choice(self.terms[-8:])]

    def _add(self, text, *values):
        self.terms.append(Term(f"t{len(self.terms)}", *values))
        self.lines.append(f"{self.terms[-1].name} = {text}")

    def _add_input(self):
        dtype, shape = np.dtype(self.rng.choice(self.dtypes)), self.rng.choice(self.shapes)
        data = values.random_values(self.rng, dtype, int(np.prod(shape)), self.has_extremes)
        self._add(f"upload of {dtype} {shape}", sg.upload(data.reshape(shape)), data.reshape(shape))

    def _operands(self, count):
        operands = [self.rng.choice(self.terms[-2:])]
        operands += [self.rng.choice(self.terms) for _ in range(count - 1)]
        if count == 2 and self.rng.random() < 0.3:
            number = self.rng.choice([0, 1, 2, 3, -1, 7, 100, 0.5, -0.0, 1 / 3, float("inf")])
            operands[1] = Term(repr(number), number, number)
        self.rng.shuffle(operands)
        return operands

    def _try_step(self):
        """What NumPy refuses is not part of the expression."""
        steps = self.rng.choices([COMMON_STEPS, MATHS_STEPS, None], [20, 1, 4])[0]
        step = self.rng.choice(steps) if steps else _astype(self.rng.choice(self.dtypes))
        operands = self._operands(step.count)
        inputs = [operand.expected for operand in operands]
        if step.only_floats and inputs[0].dtype.kind != "f":
            return
        try:
            with np.errstate(all="ignore"):
                expected = np.asarray(step.in_numpy(*inputs))
        except (TypeError, OverflowError):
            return
        text = step.template.format(*[operand.name for operand in operands])
        self._add(text, None, expected)
        self.terms[-1].lazy = step.in_seengpu(*[operand.lazy for operand in operands])
        if self.rng.random() < 0.05:
            self.terms[-1].lazy.eval()
            self.lines[-1] += ".eval()"
