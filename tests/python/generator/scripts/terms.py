"""Random expressions, each with its text and a way to work it out in NumPy."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .. import arithmetic
from . import oracle
from .oracle import require

MOST_ELEMENTS = 130_000
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
FOR_INTEGERS = {"//": operator.floordiv, "%": operator.mod, "&": operator.and_, "^": operator.xor}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq}
REDUCTIONS = ["sum", "sum", "mean", "var", "min", "max", "any", "all", "argmin", "argmax"]
PAD_MODES = ["constant", "constant", "edge", "wrap", "reflect", "symmetric"]


@dataclass
class Term:
    text: str
    compute: Callable  # from a dict of the names' arrays, so that loops and graphs can repeat it
    value: object  # as it is now

    def __format__(self, _):
        return self.text

    @property
    def shape(self):
        return self.value.shape

    @property
    def is_float(self):
        return self.value.dtype.kind == "f"


def constant(value):
    return Term(repr(value), lambda pool: value, value)


def _combined(text, function, operands):
    value = function(*[operand.value for operand in operands])
    require(0 < value.size <= MOST_ELEMENTS and 0 < value.ndim <= 5)
    return Term(text, lambda pool: function(*[each.compute(pool) for each in operands]), value)


def view(text, function, operand):
    return _combined(text, function, [operand])


def fresh(text, function, *operands):
    """A new array is in C order, whatever its operands are in."""

    def compute(*values):
        result = np.array(function(*values), order="C")
        if result.dtype.kind == "f":
            require(not np.any((result != 0) & (np.abs(result) < oracle.TINY)))
        return result

    return _combined(text, compute, operands)


def _entry_text(entry):
    if not isinstance(entry, slice):
        return repr(entry)
    parts = ["" if part is None else str(part) for part in (entry.start, entry.stop, entry.step)]
    return ":".join(parts).removesuffix(":")


def indexed(x, key):
    return view(f"{x}[{', '.join(map(_entry_text, key))}]", lambda a: a[tuple(key)], x)


def cast(x, dtype):
    return fresh(f"{x}.astype('{dtype}')", lambda a: arithmetic.cast(a, np.dtype(dtype)), x)


class Terms:
    """Each step makes a term of the term `x`. One that NumPy refuses raises, and is left out."""

    def __init__(self, rng, pool, dtypes, new_input):
        self.rng, self.pool, self.dtypes, self.new_input = rng, pool, dtypes, new_input
        self.may_read = True  # A graph may not wait for a value.

    def named(self, name):
        return Term(name, lambda pool: pool[name], self.pool[name])

    def any_name(self):
        """Mostly a recent and large array, or the script would dwindle to indices and totals."""
        names = [name for name in self.pool if not name.startswith("i")]
        require(names)
        weights = [self.pool[name].size ** 0.5 * (1 + 3 * (name in names[-2:])) for name in names]
        return self.named(self.rng.choices(names, weights)[0])

    def _axis(self, x):
        return -1 if self.rng.random() < 0.4 else self.rng.randrange(len(x.shape))

    def number(self, x):
        return constant(self.rng.choice([0.5, -1.5, 0.1, 2, 3] if x.is_float else [1, 2, 3, 7]))

    def window(self, length, wanted):
        """A slice of `wanted` elements out of `length`."""
        if wanted == length and self.rng.random() < 0.8:
            return slice(None)
        steps = [step for step in (1, 1, 1, 2, 3, -1, -2) if abs(step) * (wanted - 1) < length]
        step = self.rng.choice(steps)
        span = abs(step) * (wanted - 1) + 1
        first = self.rng.choice([0, length - span, self.rng.randint(0, length - span)])
        if step < 0:
            return slice(first + span - 1, first - 1 if first else None, step)
        return slice(first, first + span, step if step > 1 else None)

    def _fitted(self, x, shape):
        """`x`, or a view of it, that broadcasts to `shape`; or None."""
        if len(x.shape) <= len(shape):
            pairs = list(zip(x.shape, shape[-len(x.shape) :], strict=True))
            if all(has in (1, wants) for has, wants in pairs) and self.rng.random() < 0.8:
                return x
            if all(has == 1 or has >= wants for has, wants in pairs):
                return indexed(x, [self.window(has, min(has, wants)) for has, wants in pairs])
        if x.shape[::-1] == shape:
            return view(f"{x}.T", np.transpose, x)
        if x.value.size == math.prod(shape):
            return view(f"{x}.reshape({shape})", lambda a: a.reshape(shape), x)
        return None

    def partner(self, x):
        """Another array that broadcasts to the shape of `x`."""
        names = self.rng.sample(list(self.pool), len(self.pool))
        for name in names if self.rng.random() < 0.9 else []:
            if found := self._fitted(self.named(name), x.shape):
                return self.rng.choice([self.unary, self.roll])(found) if self._rarely() else found
        shape = [1 if self._rarely() else length for length in x.shape]
        return self.new_input(tuple(shape[self.rng.randrange(len(shape)) :]))

    def operand(self, x):
        return self.number(x) if self._rarely() else self.partner(x)

    def _rarely(self):
        return self.rng.random() < 0.25

    def indices(self, length, count, unique=False):
        seed = self.rng.randrange(1000)
        random = np.random.default_rng(seed)
        call = f"permutation({length})[:{count}]" if unique else f"integers(0, {length}, {count})"
        value = random.permutation(length)[:count] if unique else random.integers(0, length, count)
        return self.new_input(given=(f"default_rng({seed}).{call}", value))

    def binary(self, x, y=None):
        y = y or self.operand(x)
        is_float = np.result_type(x.value, y.value).kind == "f"
        table = ARITHMETIC if is_float or self.rng.random() < 0.6 else FOR_INTEGERS
        symbol = self.rng.choice([*table, "+"])
        x, y = self.rng.sample([x, y], 2)
        return fresh(f"({x} {symbol} {y})", (ARITHMETIC | FOR_INTEGERS)[symbol], x, y)

    def comparison(self, x):
        symbol, y = self.rng.choice(list(COMPARISONS)), self.operand(x)
        return fresh(f"({x} {symbol} {y})", COMPARISONS[symbol], x, y)

    def choice(self, x):
        y, name = self.operand(x), self.rng.choice(["where", "where", "minimum", "maximum"])
        if name == "where":
            condition = self.comparison(x)
            return fresh(f"xp.where({condition}, {x}, {y})", np.where, condition, x, y)

        def extreme(a, b):
            return getattr(arithmetic, name)(*(np.asarray(v, np.result_type(a, b)) for v in (a, b)))

        return fresh(f"xp.{name}({x}, {y})", extreme, x, y)

    def unary(self, x):
        name = self.rng.choice(["abs", "floor", "sqrt", "exp", "sin", "tanh"])
        if not x.is_float or name == "abs":
            return fresh(f"abs({x})", abs, x)
        if name == "sqrt":
            return fresh(f"xp.sqrt(abs({x}))", lambda a: np.sqrt(abs(a)), x)
        function = np.floor if name == "floor" else lambda a: oracle.maths(name, a)
        return fresh(f"xp.{name}({x})", function, x)

    def conversion(self, x):
        return cast(x, self.rng.choice(self.dtypes))

    def copy(self, x):
        return fresh(f"{x}.copy()", np.copy, x)

    def part(self, x):
        key = []
        for length in x.shape:
            if len(x.shape) > 1 and self.rng.random() < 0.12:
                key.append(self.rng.randrange(-length, length))
            else:
                wanted = self.rng.choice([length, length, length - 1, length - 2, length // 2, 3])
                key.append(self.window(length, min(length, max(1, wanted))))
        if self.rng.random() < 0.15:
            key.insert(self.rng.randint(0, len(key)), None)
        return indexed(x, key)

    def transpose(self, x):
        order = tuple(self.rng.sample(range(len(x.shape)), len(x.shape)))
        order = order[::-1] if order == tuple(sorted(order)) else order
        return view(f"{x}.transpose({order})", lambda a: a.transpose(order), x)

    def reshape(self, x):
        *outer, last = x.shape
        factor = self.rng.choice([k for k in (1, 2, 3, 4, 5, 8, 64) if last % k == 0][-3:])
        shape = self.rng.choice([(-1,), (-1, last), (*outer, -1, factor), (*outer, factor, -1)])
        return view(f"{x}.reshape({shape})", lambda a: a.reshape(shape), x)

    def any_view(self, x):
        return self.rng.choice([self.part, self.part, self.transpose, self.reshape])(x)

    def roll(self, x):
        shift, axis = (
            self.rng.choice([1, -1, 2, -5, 100]),
            self.rng.choice([self._axis(x)] * 5 + [None]),
        )
        return fresh(f"xp.roll({x}, {shift}, {axis})", lambda a: np.roll(a, shift, axis), x)

    def pad(self, x):
        widths = tuple((self.rng.randint(0, 2), self.rng.randint(0, 2)) for _ in x.shape)
        mode = self.rng.choice(PAD_MODES)
        return fresh(f"xp.pad({x}, {widths}, {mode!r})", lambda a: np.pad(a, widths, mode), x)

    def join(self, x):
        name, axis = self.rng.choice(["concatenate", "stack"]), self._axis(x)
        parts = [x, *(self.binary(x) for _ in range(self.rng.randint(1, 2)))]
        text = f"xp.{name}([{', '.join(part.text for part in parts)}], {axis})"
        return fresh(text, lambda *arrays: getattr(np, name)(arrays, axis), *parts)

    def gather(self, x):
        axis = self.rng.choice([0, self._axis(x)])
        length = x.shape[axis]
        if self._rarely():
            at = fresh(f"xp.argsort({x}, -1)", lambda a: np.argsort(a, -1, kind="stable"), x)
            return fresh(f"xp.take({x}, {at})", np.take, x, at)
        at = self.indices(length, self.rng.choice([1, 5, length, length + 3]))
        text = f"{x}[{at}]" if axis == 0 else f"xp.take({x}, {at}, {axis})"
        return fresh(text, lambda a, i: np.take(a, i, axis), x, at)

    def selection(self, x):
        require(self.may_read)
        mask = self.comparison(x)
        return fresh(f"{x}[{mask}]", operator.getitem, x, mask)

    def reduction(self, x, name=None, axis=None, keepdims=None):
        name = name or self.rng.choice(REDUCTIONS)
        if axis is None and ("arg" in name or self.rng.random() < 0.7):
            axis = self._axis(x)
        elif axis is None:
            count = self.rng.randint(1, len(x.shape))
            axis = tuple(sorted(self.rng.sample(range(len(x.shape)), count)))
        keepdims = keepdims or np.size(axis) == len(x.shape) or self._rarely()
        text = f"{x}.{name}(axis={axis}{', keepdims=True' * keepdims})"
        return fresh(text, lambda a: oracle.reduction(name, a, axis, keepdims), x)

    def with_reduction(self, x):
        return self.binary(x, self.reduction(x, keepdims=True))

    def with_scalar(self, x):
        """A host number for `sg.Array`, and an array of no axes for `ndarray`."""
        require(self.may_read and x.is_float)
        name = self.rng.choice(["mean", "max", "sum"])

        def subtract(a):
            return a - oracle.reduction(name, a, None, True)

        return fresh(f"({x} - {x}.{name}())", subtract, x)

    def cumsum(self, x):
        axis = self._axis(x)
        return fresh(f"{x}.cumsum({axis})", lambda a: oracle.cumsum(a, axis), x)

    def sort(self, x):
        axis = self._axis(x)
        return fresh(f"xp.sort({x}, {axis})", lambda a: np.sort(a, axis, kind="stable"), x)

    def matmul(self, x):
        require(len(x.shape) > 1 and x.value.dtype != bool)
        if len(x.shape) == 2 and x.shape[0] < 100 and self._rarely():
            y = view(f"{x}.T", np.transpose, x)
        else:
            y = self.new_input((x.shape[-1], *self.rng.choice([(), (1,), (3,)])))
        return fresh(f"({x} @ {y})", oracle.matmul, x, y)

    def step(self, x):
        weights = {
            self.binary: 14,
            self.unary: 3,
            self.choice: 3,
            self.comparison: 1,
            self.conversion: 2,
            self.copy: 1,
            self.any_view: 9,
            self.roll: 3,
            self.pad: 2,
            self.join: 2,
            self.gather: 3,
            self.selection: 1,
            self.reduction: 3,
            self.with_reduction: 5,
            self.with_scalar: 1,
            self.cumsum: 2,
            self.sort: 0.5,
            self.matmul: 2,
        }
        return self.rng.choices(list(weights), list(weights.values()))[0](x)

    def same_shape_step(self, x):
        steps = [self.binary] * 4 + [self.unary, self.choice, self.roll, self.with_reduction]
        return self.rng.choice(steps)(x)

    def chain(self, x, step):
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            x = step(x)
        return x
