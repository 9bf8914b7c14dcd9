"""A random script, written statement by statement while NumPy runs it."""

import math
import operator
import random
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from support import ALL_TYPES, FLOAT_TYPES

import seengpu as sg

from . import oracle
from .oracle import Unsuitable, require
from .terms import ARITHMETIC, MOST_ELEMENTS, Terms, cast, fresh, indexed

# Around the lengths at which a reduction or a vector loop changes its plan.
LENGTHS = [1, 2, 3, 4, 7, 16, 31, 32, 33, 64, 100, 255, 256, 257, 1000, 1024, 1025]
LONG_LENGTHS = [2048, 4096, 4097, 8191, 16384, 16385, 32768, 40_000]

# A script runs on its own, so that a failure can be cut down by hand. The tests replace `show`.
PRELUDE = '''\
import contextvars
from concurrent.futures import ThreadPoolExecutor
from numpy import asarray
from numpy.random import default_rng
import seengpu as sg
import MODULE as xp
upload = sg.upload if xp is sg else xp.asarray
kernels = sg.compile("""
@compute fun add_floats(from: Buffer<Float>, to: Buffer<Float>) {
    to[global_invocation_id.x] += from[global_invocation_id.x]
}
@compute fun add_integers(from: Buffer<Int>, to: Buffer<Int>) {
    to[global_invocation_id.x] += from[global_invocation_id.x]
}""")
def in_threads(*jobs):
    with ThreadPoolExecutor(len(jobs)) as threads:
        for done in [threads.submit(contextvars.copy_context().run, job) for job in jobs]:
            done.result()
def show(label, x):
    print(label, asarray(x))
def fault(which):
    if sg.configure()["backend"] == "prefer_gpu":
        sg.configure(fault=which)
'''


@dataclass
class Statement:
    text: str
    perform: Callable  # on a dict of the names' arrays


def _store(name, term):
    return Statement(f"{name} = {term}", lambda pool: pool.update({name: term.compute(pool)}))


def _write(text, target, values, key=None):
    def perform(pool):
        place = ... if key is None else key.compute(pool).copy()
        target.compute(pool)[place] = np.copy(values.compute(pool))

    return Statement(text, perform)


def _block(heading, statements):
    return f"{heading}\n" + textwrap.indent("\n".join(each.text for each in statements), "    ")


class RandomScript:
    """`body` follows `prelude`, and its `show(label, x)` must be given `expected[label]`."""

    def __init__(self, seed, statements=16):
        self.seed, self.rng = seed, random.Random(seed)
        self.prelude = PRELUDE.replace("MODULE", "seengpu.numpy" if seed % 2 else "seengpu")
        self.lines, self.expected, self.pool, self.graphs = [], [], {}, {}
        self.count = 0  # of the names so far
        self.dtypes = [self.rng.choice(FLOAT_TYPES)] * 2 + self.rng.sample(ALL_TYPES, 2)
        self.terms = Terms(self.rng, self.pool, self.dtypes, self._new_input)
        with np.errstate(all="ignore"):
            shape = self._shape()
            for _ in range(2):
                self._new_input(shape)
            for _ in range(statements):
                while not self._try_statement():
                    pass
            for name in self.rng.sample(list(self.pool), len(self.pool)):
                self.lines.append(self._show(self.terms.named(name)))
        self.body = "\n".join(self.lines)

    def _shape(self):
        rng = self.rng
        while True:
            length, long, short = rng.choice(LENGTHS), rng.choice(LONG_LENGTHS), rng.randint(1, 5)
            other = rng.choice(LENGTHS)
            shapes = [(length,), (long,), (short, long), (long, short), (length, short)]
            shapes += [(other, length)] * 3 + [(length, length), (short, other, length)]
            shapes += [(other, length, short), (short, 6, 4, length)]
            if math.prod(shape := rng.choice(shapes)) <= MOST_ELEMENTS:
                return shape

    def _name(self, letter):
        self.count += 1
        return f"{letter}{self.count}"

    def _new_input(self, shape=None, given=None):
        name, dtype = self._name("i" if given else "a"), np.dtype(self.rng.choice(self.dtypes))
        if given:
            text, value = f"upload({given[0]})", given[1]
        elif self.rng.random() < 0.15:  # an array that takes no memory yet
            text = f"(xp.arange({math.prod(shape)}) % 7).astype('{dtype}').reshape({shape})"
            value = (np.arange(math.prod(shape)) % 7).astype(dtype).reshape(shape)
        else:
            seed, divisor = self.rng.randrange(1000), self.rng.choice([4, 10])
            text = f"default_rng({seed}).integers(-20, 21, {shape})"
            value = np.random.default_rng(seed).integers(-20, 21, shape)
            if dtype.kind == "f":
                text, value = f"({text} / {divisor})", value / divisor
            text, value = f"upload({text}.astype('{dtype}'))", value.astype(dtype)
        self.lines.append(f"{name} = {text}")
        self.pool[name] = value
        return self.terms.named(name)

    def _try_statement(self):
        """A statement that is given up half-way leaves no trace."""
        weights = {
            self._define: 16,
            self._normalise: 2,
            self._write: 7,
            self._drop: 3,
            self._read: 2,
            self._control: 2,
            self._loop: 2,
            self._graph: 1.5,
            self._threads: 1,
        }
        pools = [self.pool, *(pool for pool, _ in self.graphs.values())]
        arrays = [(x, x.copy()) for pool in pools for x in pool.values()]
        pool, lines, reads = dict(self.pool), len(self.lines), len(self.expected)
        try:
            self.rng.choices(list(weights), list(weights.values()))[0]()
        except sg.Error:
            raise
        except (Unsuitable, TypeError, OverflowError, IndexError):  # NumPy refuses it
            for x, before in arrays:
                x[...] = before
            self.pool.clear()
            self.pool.update(pool)
            del self.lines[lines:], self.expected[reads:]
            return False
        finally:
            self.terms.may_read = True
        return True

    def _run(self, statement):
        statement.perform(self.pool)
        on_cpu = self.rng.random() < 0.04
        self.lines.append(
            f'with sg.using(backend="cpu"): {statement.text}' if on_cpu else statement.text
        )

    def _hold(self, term):
        name = self._name("t")
        self._run(_store(name, term))
        return self.terms.named(name)

    def _define(self):
        x = self.terms.any_name()
        term = self.terms.chain(x, self.terms.step)
        self._run(_store(x.text if self.rng.random() < 0.3 else self._name("t"), term))

    def _normalise(self):
        """A softmax or a layer norm along any axis, whose middle may be held or dropped."""
        terms, x = self.terms, self.terms.any_name()
        require(x.is_float)
        axis, is_softmax = self.rng.choice([-1, -1, 0]), self.rng.random() < 0.5
        centre = terms.reduction(x, "max" if is_softmax else "mean", axis, True)
        shifted = fresh(f"({x} - {centre})", operator.sub, x, centre)
        if is_softmax:
            top = self._hold(fresh(f"xp.exp{shifted}", lambda a: oracle.maths("exp", a), shifted))
            bottom = terms.reduction(top, "sum", axis, True)
        else:
            top, variance = self._hold(shifted), terms.reduction(x, "var", axis, True)
            bottom = fresh(f"xp.sqrt({variance} + 0.5)", lambda a: np.sqrt(a + 0.5), variance)
        name = top.text if self.rng.random() < 0.6 else self._name("t")
        self._run(_store(name, fresh(f"{top} / {bottom}", operator.truediv, top, bottom)))

    def _values_for(self, target, whole):
        """They often come from the array that is written, in the same places or in others."""
        terms, luck = self.terms, self.rng.random()
        if luck < 0.15:
            return terms.number(target)
        if luck < 0.45 and len(whole.shape) == len(target.shape):
            pairs = list(zip(whole.shape, target.shape, strict=True))
            require(all(has >= wants for has, wants in pairs))
            values = indexed(whole, [terms.window(*pair) for pair in pairs])
        else:
            values = terms.partner(target) if luck < 0.7 else terms.same_shape_step(target)
        if self.rng.random() < 0.5:
            values = terms.same_shape_step(values)
        require(np.broadcast_shapes(values.shape, target.shape) == target.shape)
        dtype = target.value.dtype
        return values if values.value.dtype == dtype else cast(values, dtype)

    def _in_place(self, target, values):
        symbol = self.rng.choice("+-*")
        result = fresh("", ARITHMETIC[symbol], target, values)
        require(result.value.dtype == target.value.dtype)
        place = f"{target}[...]" if target.text.endswith(")") else target.text
        return _write(f"{place} {symbol}= {values}", target, result)

    def _scatter(self, target):
        length = target.shape[0]
        count = self.rng.choice([1, length, max(1, length // 3)])
        at = self.terms.indices(length, count, unique=self.rng.random() < 0.5)
        chosen = fresh(f"{target}[{at}]", operator.getitem, target, at)
        values = self._values_for(chosen, chosen)
        return _write(f"{chosen} = {values}", target, values, at)

    def _kernel(self, target, values):
        dtype = target.value.dtype
        require(dtype in ("float32", "float64", "int32", "int64"))
        require(target.value.flags.c_contiguous and np.shape(values.value) == target.shape)
        require(values.value.flags.c_contiguous)
        require(not np.may_share_memory(target.value, values.value))
        kernel = "add_floats" if target.is_float else "add_integers"
        text = f"kernels.{kernel}.launch({target.value.size}, {values}, {target})"
        return _write(text, target, fresh("", operator.add, target, values))

    def _any_write(self):
        terms, kinds = self.terms, ["assign", "in place", "mask", "scatter", "kernel"]
        kind = self.rng.choices(kinds, [3, 3, 1, 1, 3])[0]
        whole = target = terms.any_name()
        for _ in range(self.rng.choice([0, 1, 1, 2])):
            target = terms.any_view(target)
        require(np.may_share_memory(whole.value, target.value))  # `reshape` may have copied
        if kind == "scatter":
            return self._scatter(target)
        if kind == "mask":
            require(terms.may_read)
            mask, number = terms.comparison(target), terms.number(target)
            return _write(f"{target}[{mask}] = {number}", target, number, mask)
        values = self._values_for(target, whole)
        if kind == "assign":
            return _write(f"{target}[...] = {values}", target, values)
        return self._kernel(target, values) if kind == "kernel" else self._in_place(target, values)

    def _write(self):
        self._run(self._any_write())

    def _drop(self):
        require(sum(not name.startswith("i") for name in self.pool) > 2)
        name = self.rng.choice(list(self.pool))
        del self.pool[name]
        self.lines.append(self.rng.choice([f"del {name}"] * 3 + [f"{name}.close()"]))

    def _show(self, term):
        self.expected.append(term.value.copy())
        return f"show({len(self.expected) - 1}, {term})"

    def _something_to_read(self):
        x = self.terms.any_name()
        return self.rng.choice([lambda x: x, self.terms.step, self.terms.reduction])(x)

    def _read(self):
        self.lines.append(self._show(self._something_to_read()))

    def _control(self):
        fault = f"{self.rng.choice(['oom', 'lost', 'submit'])}:{self.rng.randint(1, 4)}"
        calls = [f"{self.terms.any_name()}.eval()", "sg.sync()", "sg.fence()", f"fault({fault!r})"]
        self.lines.append(self.rng.choices(calls, [2, 1, 1, 4])[0])

    def _update(self):
        """Rebinds a name to new values of the same shape and type."""
        x = self.terms.any_name()
        term = self.terms.chain(x, self.terms.same_shape_step)
        require(term.shape == x.shape and x.value.flags.c_contiguous)
        return _store(
            x.text, term if term.value.dtype == x.value.dtype else cast(term, x.value.dtype)
        )

    def _loop(self):
        kinds = [self._update, self._update, self._any_write]
        body = [self.rng.choice(kinds)() for _ in range(self.rng.randint(1, 3))]
        rounds = self.rng.choice([2, 3, 5, 12])
        for statement in body * rounds:
            statement.perform(self.pool)
        self.lines.append(_block(f"for _ in range({rounds}):", body))

    def _graph(self):
        """Runs an old graph or a new one. It keeps its arrays whatever becomes of their names."""
        if self.graphs and self.rng.random() < 0.6:
            name = self.rng.choice(list(self.graphs))
            pool, body = self.graphs[name]
        else:
            self.terms.may_read = False
            name, body = self._name("g"), [self._any_write() for _ in range(self.rng.randint(1, 3))]
            pool = dict(self.pool)
            outside = Statement(f"global {', '.join(pool)}", None)
            self.lines += [_block("def step():", [outside, *body]), f"{name} = sg.graph(step)"]
        times = self.rng.randint(1, 3)
        for statement in body * times:
            statement.perform(pool)
        self.lines.append(f"{name}.run(times={times})")
        self.graphs[name] = pool, body

    def _threads(self):
        """Reads at once, while another thread writes an array that they may have been made from."""
        target, number = self.terms.any_name(), self.rng.randint(0, 1)
        others = [name for name, x in self.pool.items() if not np.may_share_memory(x, target.value)]
        require(others)
        jobs = [f"{target}.__setitem__(..., {number})"]
        for _ in range(3):
            x = self.terms.named(self.rng.choice(others[-3:]))
            jobs.append(self._show(self.rng.choice([x, self.terms.reduction(x)])))
        target.value[...] = number
        self.rng.shuffle(jobs)
        self.lines.append(f"in_threads({', '.join(f'lambda: {job}' for job in jobs)})")
