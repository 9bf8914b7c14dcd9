"""What generated code may use: in the whole kernel, and at one point of it."""

import itertools
import math
import random
from dataclasses import dataclass, replace

import numpy as np

from . import values
from .tree import Memory, Variable
from .values import BOOL, FLOAT32, FLOAT64, INT32, INT64, UINT32, Type

NARROW = [np.dtype(name) for name in ["i1", "u1", "i2", "u2"]]
WIDE = [INT64, np.dtype("u8"), FLOAT64]


class Plan:
    """The choices that hold for a whole kernel, and the parameters that it has gathered.

    Each kernel uses only a few types, so that its values meet each other often."""

    def __init__(self, seed, is_exported=False):
        self.is_exported = is_exported  # and so has no list, and no exact sums
        self.rng = rng = random.Random(seed)
        self.cooperates = cooperates = seed % 3 == 0
        self.suits_small_device = rng.random() < 0.4  # no 64 bits, and only 32 in buffers
        self.is_careful = rng.random() < 0.5  # it does nothing that the checker objects to
        self.has_extremes = rng.random() < 0.25
        self.may_split_subgroups = cooperates and rng.random() < 0.25
        self.is_tiny = not cooperates and rng.random() < 0.2
        self._choose_types()
        self._choose_grid()
        self.arguments = {}  # name: (its type in the source, its first value)
        self.inputs, self.outputs, self.totals = {}, {}, {}
        self.listed = None  # the type of the kernel's list, once it has one
        self.shared, self.functions = [], []
        self._numbers = itertools.count()

    def _choose_types(self):
        rng = self.rng
        pool = [INT32, UINT32, FLOAT32, FLOAT32, *NARROW]
        pool += [] if self.suits_small_device else [*WIDE, *WIDE, FLOAT64]
        self.numbers = rng.sample(pool, rng.randint(2, 4))
        self.int_dtype = INT64 if INT64 in self.numbers else INT32
        self.float_dtype = FLOAT64 if FLOAT64 in self.numbers else FLOAT32
        self.integers = [dtype for dtype in self.numbers if dtype.kind != "f"] or [INT32]
        self.scalars = [*self.numbers, BOOL]
        self.vectors = [
            values.vector(dtype, rng.randint(2, 4))
            for dtype in (self.int_dtype, self.float_dtype, UINT32)
            if dtype in self.numbers
        ]
        fields = [(name, self.stored_as(rng.choice(self.scalars))) for name in "abc"]
        self.struct = Type("Record", np.dtype(fields, align=True))
        self.array = values.array(rng.choice(self.scalars), rng.choice([1, 3, 4, 9]))

    def _choose_grid(self):
        rng = self.rng
        self.workgroup = rng.choice([(64, 1, 1), (32, 1, 1), (8, 4, 1), (4, 2, 2), (7, 3, 1)])
        self.subgroup_size = rng.choice([32, 32, 32, 8, 8, 4, 1, 64])
        groups = rng.choice([(1, 1, 1), (3, 1, 1), (5, 1, 1), (2, 2, 1), (1, 2, 2)])
        if self.is_tiny:  # such a kernel gives each GPU thread several invocations of a long row
            self.workgroup, groups = (64, 1, 1), rng.choice([(18, 1, 1), (3, 3, 1)])
        self.threads = tuple(
            count * size - (0 if self.cooperates else rng.randrange(size))
            for count, size in zip(groups, self.workgroup, strict=True)
        )
        self.groups = groups
        self.invocations = math.prod(groups) * math.prod(self.workgroup)

    def stored_as(self, dtype):
        """The nearest type that a buffer of this kernel may have."""
        return INT32 if self.suits_small_device and dtype.itemsize < 4 else dtype

    def new_name(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def random_values(self, dtype, count):
        return values.random_values(self.rng, dtype, count, self.has_extremes)

    def new_scalar(self, value):
        variable = Variable(self.new_name("k"), values.scalar(value.dtype))
        self.arguments[variable.name] = (variable.type.name, value)
        return variable

    def new_buffer(self, prefix, type, data):
        memory = Memory(self.new_name(prefix), type, data.shape[-1])
        self.arguments[memory.name] = (f"Buffer<{type.name}>", data)
        return memory

    def input_of(self, dtype):
        if dtype not in self.inputs:
            data = self.random_values(dtype, self.invocations + 8)
            self.inputs[dtype] = self.new_buffer("input", values.scalar(dtype), data)
        return self.inputs[dtype]


@dataclass(frozen=True)
class Scope:
    plan: Plan
    variables: tuple = ()
    readable: tuple = ()  # the shared arrays that nothing writes now
    ways_out: tuple = ()  # the keywords that any lane may use here
    result: Type = None  # in a helper function, its type
    loops: int = 0
    is_uniform: bool = False  # the whole workgroup is here

    @property
    def rng(self):
        return self.plan.rng

    @property
    def has_subgroups(self):
        return self.is_uniform or self.plan.may_split_subgroups

    def but(self, **changes):
        return replace(self, **changes)

    def diverged(self):
        return self.but(is_uniform=False)

    def with_variable(self, variable):
        return self.but(variables=(*self.variables, variable))

    def pick(self, *choices):
        """Takes (weight, choice) pairs."""
        weights, options = zip(*choices, strict=True)
        return self.rng.choices(options, weights)[0]
