"""A kernel's syntax tree. `str(node)` is its source, and `node.run(lanes)` is its meaning."""

from collections.abc import Callable
from dataclasses import dataclass, field
from textwrap import indent

import numpy as np

from .values import BOOL, Type, scalar

# Expressions


@dataclass
class Apply:
    """`meaning` takes the lanes and then the operands' values."""

    type: Type
    template: str
    meaning: Callable
    operands: list = field(default_factory=list)

    def __str__(self):
        return self.template.format(*self.operands)

    def run(self, lanes):
        value = self.meaning(lanes, *[operand.run(lanes) for operand in self.operands])
        assert value.dtype == self.type.dtype, self.template
        return np.broadcast_to(value, (*self.type.shape, lanes.count))


@dataclass
class ShortCircuit:
    operator: str
    left: object
    right: object
    type = scalar(BOOL)

    def __str__(self):
        return f"({self.left} {self.operator} {self.right})"

    def run(self, lanes):
        left = self.left.run(lanes)
        is_undecided = left == (self.operator == "and")
        with lanes.only(is_undecided):
            return np.where(is_undecided, self.right.run(lanes), left)


# Places. `locate` evaluates the indices, and returns the value and a function that replaces it.


class Place:
    def run(self, lanes):
        return self.locate(lanes)[0]


@dataclass
class Variable(Place):
    name: str
    type: Type
    is_mutable: bool = False

    def __str__(self):
        return self.name

    def locate(self, lanes):
        def write(value):
            lanes.values[self.name] = np.where(lanes.active, value, lanes.values[self.name])

        return lanes.values[self.name], write


@dataclass
class Field(Place):
    whole: Variable
    name: str
    type: Type

    def __str__(self):
        return f"{self.whole}.{self.name}"

    def locate(self, lanes):
        whole, write_whole = self.whole.locate(lanes)
        key = "xyzw".index(self.name) if self.whole.type.shape else self.name

        def write(value):
            changed = whole.copy()
            changed[key] = value
            write_whole(changed)

        return whole[key], write


def _checked_index(lanes, index, length):
    is_inside = (index >= 0) & (index < length)
    lanes.note_mistake("range", ~is_inside)
    return np.where(is_inside, index, 0).astype(np.intp), is_inside


@dataclass
class Element(Place):
    """Of a local array or a vector."""

    whole: Variable
    index: object
    type: Type

    def __str__(self):
        return f"{self.whole}[{self.index}]"

    def locate(self, lanes):
        index, is_inside = _checked_index(lanes, self.index.run(lanes), self.whole.type.shape[0])
        whole, write_whole = self.whole.locate(lanes)

        def write(value):
            changed = whole.copy()
            changed[index[is_inside], lanes.index[is_inside]] = value[is_inside]
            write_whole(changed)

        return np.where(is_inside, whole[index, lanes.index], lanes.zeros(self.type)), write


@dataclass
class Memory:
    """A buffer, or a shared array, of which the oracle has one copy after another."""

    name: str
    type: Type
    length: int
    is_shared: bool = False


@dataclass
class Cell(Place):
    memory: Memory
    index: object

    @property
    def type(self):
        return self.memory.type

    def __str__(self):
        return f"{self.memory.name}[{self.index}]"

    def address(self, lanes):
        index, is_inside = _checked_index(lanes, self.index.run(lanes), self.memory.length)
        return index + self.memory.is_shared * lanes.group * self.memory.length, is_inside

    def locate(self, lanes):
        index, is_inside = self.address(lanes)
        data = lanes.values[self.memory.name]

        def write(value):
            writes = is_inside & lanes.active
            data[..., index[writes]] = value[..., writes]

        return np.where(is_inside, data[..., index], lanes.zeros(self.type)), write


# Statements


@dataclass
class Block:
    statements: list
    value: object = None

    def __str__(self):
        lines = [*self.statements, self.value] if self.value else self.statements
        return "{\n" + "".join(indent(f"{line}\n", "    ") for line in lines) + "}"

    def run(self, lanes):
        for statement in self.statements:
            statement.run(lanes)
        return self.value.run(lanes) if self.value else None


@dataclass
class If:
    """An expression if its blocks have values."""

    condition: object
    then: Block
    otherwise: object = None  # a block, or another If
    type: Type = None

    def __str__(self):
        text = f"if {self.condition} {self.then}"
        text += f" else {self.otherwise}" if self.otherwise else ""
        return f"({text})" if self.type else text

    def run(self, lanes):
        condition = self.condition.run(lanes)
        with lanes.only(condition):
            first = self.then.run(lanes)
        with lanes.only(~condition):
            second = self.otherwise.run(lanes) if self.otherwise else None
        return np.where(condition, first, second) if self.type else None


@dataclass
class Declare:
    variable: Variable
    value: object = None

    def __str__(self):
        text = f"{'var' if self.variable.is_mutable else 'let'} {self.variable}"
        return f"{text}: {self.variable.type.name}" + (f" = {self.value}" if self.value else "")

    def run(self, lanes):
        value = self.value.run(lanes) if self.value else lanes.zeros(self.variable.type)
        lanes.values[self.variable.name] = value


@dataclass
class Assign:
    place: Place
    value: object
    operator: str = ""
    meaning: Callable = None  # of the operator

    def __str__(self):
        return f"{self.place} {self.operator}= {self.value}"

    def run(self, lanes):
        old, write = self.place.locate(lanes)
        value = self.value.run(lanes)
        write(self.meaning(lanes, old, value) if self.operator else value)


@dataclass
class Atomic:
    """`combine` takes the old value and the operands. Lanes take turns in order."""

    name: str
    combine: Callable
    cell: Cell
    operands: list

    def __str__(self):
        return f"atomic_{self.name}({', '.join(map(str, [self.cell, *self.operands]))})"

    def run(self, lanes):
        index, is_inside = self.cell.address(lanes)
        operands = [operand.run(lanes) for operand in self.operands]
        data, old = lanes.values[self.cell.memory.name], lanes.zeros(self.cell.type)
        waiting = np.flatnonzero(is_inside & lanes.active)
        while waiting.size:
            first_at_each_cell = np.unique(index[waiting], return_index=True)[1]
            turn, waiting = waiting[first_at_each_cell], np.delete(waiting, first_at_each_cell)
            old[turn] = data[index[turn]]
            data[index[turn]] = self.combine(old[turn], *[operand[turn] for operand in operands])
        return old


@dataclass
class Addend:
    """A float atomic add or subtraction, which waits to be summed exactly."""

    name: str
    cell: Cell
    value: object

    def __str__(self):
        return f"atomic_{self.name}({self.cell}, {self.value})"

    def run(self, lanes):
        index, is_inside = self.cell.address(lanes)
        value, adds = self.value.run(lanes), is_inside & lanes.active
        signed = -value if self.name == "sub" else value
        lanes.addends.setdefault(self.cell.memory.name, []).append((index[adds], signed[adds]))


@dataclass
class Append:
    name: str
    value: object

    def __str__(self):
        return f"append({self.name}, {self.value})"

    def run(self, lanes):
        value = self.value.run(lanes)
        lanes.appended.append((lanes.place_in_grid[lanes.active], value[lanes.active]))


@dataclass
class Barrier:
    """The oracle's lanes are always together."""

    settles: Memory = None

    def __str__(self):
        return "barrier()"

    def run(self, lanes):
        if self.settles:
            lanes.settle(self.settles.name)


@dataclass
class Leave:
    keyword: str  # break, continue or return
    value: object = None

    def __str__(self):
        return f"{self.keyword} {self.value}" if self.value else self.keyword

    def run(self, lanes):
        if self.value:
            value = self.value.run(lanes)
            lanes.values["result"] = np.where(lanes.active, value, lanes.values["result"])
        lanes.leave(self.keyword)


@dataclass
class While:
    condition: object  # None for `loop`
    body: Block

    def __str__(self):
        return f"while {self.condition} {self.body}" if self.condition else f"loop {self.body}"

    def run(self, lanes):
        with lanes.target_of("break"):
            while lanes.active.any():
                if self.condition:
                    lanes.leave("break", ~self.condition.run(lanes))
                with lanes.target_of("continue"):
                    self.body.run(lanes)


@dataclass
class For:
    """Counts in Python's integers, which cannot overflow."""

    variable: Variable
    first: object
    end: object
    step: object
    body: Block

    def __str__(self):
        step = f" step {self.step}" if self.step else ""
        return f"for {self.variable} in {self.first}..{self.end}{step} {self.body}"

    def run(self, lanes):
        counter, end = self.first.run(lanes).astype(object), self.end.run(lanes).astype(object)
        step = self.step.run(lanes).astype(object) if self.step else 1
        with lanes.target_of("break"):
            while True:
                lanes.leave("break", (end - counter) * step <= 0)
                if not lanes.active.any():
                    break
                value = np.where(lanes.active, counter, 0).astype(self.variable.type.dtype)
                lanes.values[self.variable.name] = value
                with lanes.target_of("continue"):
                    self.body.run(lanes)
                counter = counter + step


@dataclass
class Function:
    name: str
    parameters: list
    type: Type
    body: Block

    def __str__(self):
        parameters = ", ".join(f"{each}: {each.type.name}" for each in self.parameters)
        return f"fun {self.name}({parameters}) -> {self.type.name} {self.body}"

    def call(self, lanes, *arguments):
        for parameter, argument in zip(self.parameters, arguments, strict=True):
            lanes.values[parameter.name] = argument
        callers_result, lanes.values["result"] = lanes.values.get("result"), lanes.zeros(self.type)
        with lanes.target_of("return"):
            value = self.body.run(lanes)
            result = np.where(lanes.active, value, lanes.values["result"])
        lanes.values["result"] = callers_result
        return result
