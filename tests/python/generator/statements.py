"""Random statements. Each maker returns a list of them, and the scope that follows.

Nothing races: an invocation writes only its own cells, except by atomics whose order does not
matter, and shared memory is written and read between different barriers. Every loop is short."""

import math

import numpy as np

from . import expressions as make
from .expressions import below, cast, condition, expression, infix, integer, invocation, plus
from .operations import ATOMICS, COMPARISONS, UNORDERED_ATOMICS
from .tree import (
    Addend,
    Append,
    Assign,
    Atomic,
    Barrier,
    Block,
    Cell,
    Declare,
    For,
    If,
    Leave,
    Memory,
    ShortCircuit,
    Variable,
    While,
)
from .values import BOOL, INT32, UINT32, scalar

CELLS_EACH = 6  # of an output buffer, for each invocation


def any_type(scope):
    plan = scope.plan
    return scope.pick(
        (10, scalar(scope.rng.choice(plan.scalars))),
        (1, plan.struct),
        (1, plan.array),
        *[(1.5, vector) for vector in plan.vectors],
    )


def _new_variable(scope, type, is_mutable=False):
    return Variable(scope.plan.new_name("v"), type, is_mutable)


# Buffers


def _own_cell(scope, type):
    plan = scope.plan
    if type not in plan.outputs:
        data = np.ones((*type.shape, CELLS_EACH * plan.invocations), type.dtype)
        plan.outputs[type] = plan.new_buffer("output", type, data)
    memory = plan.outputs[type]
    index = plus(invocation(), integer(scope.rng.randrange(CELLS_EACH) * plan.invocations))
    if not plan.is_careful and scope.rng.random() < 0.1:
        outside = integer(scope.rng.choice([-1, memory.length, -(2**31), 2**31 - 1]))
        is_odd = cast(below(plus(invocation(), cast(make.any_integer(scope, 0), INT32)), 2), BOOL)
        index = If(is_odd, Block([], index), Block([], outside), scalar(INT32))
    return Cell(memory, index)


def store(scope, value):
    if value.type.kind == "array":
        value = make.parts_of(scope, value, 0)[0][1]()
    if value.type.kind == "scalar":
        value = cast(value, scope.plan.stored_as(value.type.dtype))
    return Assign(_own_cell(scope, value.type), value)


CHECKSUM = Variable("checksum", scalar(UINT32), True)
CALLS = Variable("calls", scalar(UINT32), True)


def add_to_checksum(scope, value):
    """Makes a value count, also in the rounds of a loop whose stores are overwritten."""
    if value.type.kind != "scalar":
        value = scope.rng.choice(make.parts_of(scope, value, 0))[1]()
    digest = make.digest(cast(value, value.type.dtype))
    if scope.result:  # a plain sum, so that the order of the calls in an expression does not matter
        return Assign(CALLS, plus(CALLS, digest))
    return Assign(CHECKSUM, plus(infix(CHECKSUM, "*", np.multiply, integer(31, UINT32)), digest))


def _store(scope, size):
    type = any_type(scope)
    type = scalar(type.dtype) if type.kind == "array" else type
    return [store(scope, expression(scope, type, 3))], scope


def _update_cell(scope, size):
    dtype = scope.plan.stored_as(scope.rng.choice(scope.plan.numbers))
    return [_assignment(scope, _own_cell(scope, scalar(dtype)))], scope


def _pick_atomic(scope, table):
    dtype = scope.rng.choice([each for each in scope.plan.numbers if each.itemsize >= 4] or [INT32])
    names = [name for name in table if dtype.kind in table[name][0]]
    if dtype.kind == "f" and scope.plan.is_exported:
        names = [name for name in names if name not in ("add", "sub")]
    return scalar(dtype), scope.rng.choice(names)


def _atomic(scope, name, cell):
    count = {"load": 0, "cmp_exchange": 2}.get(name, 1)
    operands = [expression(scope, cell.type, 1) for _ in range(count)]
    if name in ("add", "sub") and cell.type.dtype.kind == "f":
        return Addend(name, cell, *operands)
    return Atomic(name, ATOMICS[name][1], cell, operands)


def _own_atomic(scope, size):
    type, name = _pick_atomic(scope, ATOMICS)
    old = _new_variable(scope, type)
    return [Declare(old, _atomic(scope, name, _own_cell(scope, type)))], scope.with_variable(old)


def _contended_atomic(scope, size):
    plan = scope.plan
    type, name = key = _pick_atomic(scope, UNORDERED_ATOMICS)
    if key not in plan.totals:
        plan.totals[key] = plan.new_buffer("totals", type, plan.random_values(type.dtype, 23))
    memory = plan.totals[key]
    return [_atomic(scope, name, Cell(memory, make.index_into(scope, memory.length, 1)))], scope


def _append(scope, size):
    plan = scope.plan
    plan.listed = plan.listed or scalar(plan.stored_as(scope.rng.choice(plan.scalars)))
    return [Append("list", expression(scope, plan.listed, 1))], scope


# Variables


def _declare(scope, size):
    rng = scope.rng
    variable = _new_variable(scope, any_type(scope), rng.random() < 0.7)
    starts_as_zero = variable.is_mutable and rng.random() < 0.2
    value = None if starts_as_zero else expression(scope, variable.type, rng.randint(0, 3))
    return [Declare(variable, value)], scope.with_variable(variable)


def _declare_by_branch(scope, size):
    variable = _new_variable(scope, any_type(scope))
    arms = [block(scope.diverged(), size // 3, variable.type) for _ in range(2)]
    value = If(condition(scope), *arms, variable.type)
    return [Declare(variable, value)], scope.with_variable(variable)


def _assignment(scope, place):
    depth = scope.rng.randint(0, 2)
    if place.type.kind in ("array", "struct") or scope.rng.random() < 0.5:
        return Assign(place, expression(scope, place.type, depth))
    operation = make.pick_operation(scope, place.type.dtype, only_infix=True)
    value = make.last_operand(scope, operation, place.type, depth)
    return Assign(place, value, operation.name, operation.meaning)


def _mutable(scope):
    return [variable for variable in scope.variables if variable.is_mutable]


def _assign(scope, size):
    place = scope.rng.choice(_mutable(scope))
    parts = make.parts_of(scope, place, 1)
    if parts and scope.rng.random() < 0.7:
        place = scope.rng.choice(parts)[1]()
    return [_assignment(scope, place)], scope


# Control flow


def _uniform_integer(scope):
    argument = scope.plan.new_scalar(INT32.type(scope.rng.randrange(100)))
    return plus(make.built_in_id(scope.rng.choice(make.UNIFORM_IDS)), argument)


def _can_be_uniform(scope):
    return scope.result is None and len(scope.plan.arguments) < 40


def _branch_condition(scope):
    """Returns the scope of the arms too."""
    if _can_be_uniform(scope) and scope.rng.random() < (0.5 if scope.is_uniform else 0.15):
        return cast(below(_uniform_integer(scope), 2), BOOL), scope
    if scope.plan.may_split_subgroups and scope.rng.random() < 0.3:
        return cast(below(make.built_in_id("subgroup_id"), 2), BOOL), scope.diverged()
    return condition(scope), scope.diverged()


def _if(scope, size):
    test, inner = _branch_condition(scope)
    otherwise = scope.pick(
        (3, lambda: None),
        (3, lambda: block(inner, size // 2)),
        (1, lambda: _if(inner, size // 2)[0][0]),
    )()
    return [If(test, block(inner, size // 2), otherwise)], scope


def _leave(scope, size):
    keyword, inner = scope.rng.choice(scope.ways_out), scope.diverged()
    value = expression(inner, scope.result, 1) if keyword == "return" and scope.result else None
    test = condition(scope)
    if keyword == "return":  # rarer, so that most lanes reach what follows
        test = infix(test, "&", np.bitwise_and, condition(scope))
    statements, _ = sequence(inner, scope.rng.choice([0, 0, 1]))
    return [If(test, Block([*statements, Leave(keyword, value)]))], scope


def _loop_body(scope):
    ways_out = (*scope.ways_out, "break", "continue")
    return scope.but(loops=scope.loops + 1, ways_out=ways_out, is_uniform=False)


def _trip_count(scope, dtype):
    if scope.rng.random() < 0.3:
        return integer(scope.rng.randint(1, 5), dtype)
    mixed = plus(
        cast(make.any_integer(scope, 0), INT32), scope.rng.choice([invocation(), integer(3)])
    )
    return cast(below(mixed, 7), dtype)


def _for(scope, size):
    """The range starts anywhere, even at the end of its type. If it wraps, it is empty."""
    rng, dtype = scope.rng, scope.rng.choice(scope.plan.integers)
    first, variable = _new_variable(scope, scalar(dtype)), _new_variable(scope, scalar(dtype))
    goes_down = dtype.kind == "i" and rng.random() < 0.3
    length = _trip_count(scope, dtype)
    end = infix(first, "-", np.subtract, length) if goes_down else plus(first, length)
    step = scope.pick(
        (2, integer(1, dtype)),
        (2, integer(rng.choice([2, 3, 127]), dtype)),
        (1, plus(cast(below(make.any_integer(scope, 0), 3), dtype), integer(1, dtype))),
    )
    if goes_down:
        step = infix(integer(0, dtype), "-", np.subtract, step)
    elif rng.random() < 0.4:
        step = None
    body = block(_loop_body(scope).with_variable(variable), size // 2)
    start = Declare(first, expression(scope, first.type, 1))
    return [start, For(variable, first, end, step, body)], scope


def _while(scope, size):
    rounds = _new_variable(scope, scalar(INT32), True)
    inner = _loop_body(scope).with_variable(Variable(rounds.name, rounds.type))
    limit = _trip_count(scope.diverged(), INT32)
    goes_on = infix(rounds, "<", COMPARISONS["<"], limit)
    if scope.rng.random() < 0.4:
        goes_on = ShortCircuit("and", goes_on, condition(inner))
    body = block(inner, size // 2)
    body.statements.insert(0, Assign(rounds, plus(rounds, integer(1))))
    if scope.rng.random() < 0.4:
        body.statements.insert(0, If(goes_on, Block([]), Block([Leave("break")])))
        goes_on = None
    return [Declare(rounds), While(goes_on, body)], scope.with_variable(inner.variables[-1])


def _uniform_loop(scope, size):
    variable = _new_variable(scope, scalar(UINT32))
    inner = scope.but(loops=scope.loops + 1, ways_out=()).with_variable(variable)
    body = block(inner, size // 2)
    if scope.rng.random() < 0.4:
        is_due = infix(variable, "==", np.equal, below(_uniform_integer(scope), 4))
        leave = If(is_due, Block([Leave(scope.rng.choice(["break", "continue"]))]))
        body.statements.insert(scope.rng.randint(0, len(body.statements)), leave)
        body.statements.insert(0, Barrier())
    return [For(variable, integer(0, UINT32), below(_uniform_integer(scope), 5), None, body)], scope


# Shared memory


def _exchange(scope, size):
    """Writes a shared array, and then runs code that may read any of it."""
    plan, rng = scope.plan, scope.rng
    length, inner = math.prod(plan.workgroup), scope.diverged()
    type, atomic = _pick_atomic(scope, UNORDERED_ATOMICS)
    if rng.random() < 0.7:
        type, atomic = scalar(rng.choice(plan.scalars)), None
    memory = Memory(plan.new_name("tile"), type, length, is_shared=True)
    plan.shared.append(memory)
    if atomic:
        write = _atomic(inner, atomic, Cell(memory, make.index_into(inner, length, 1)))
    else:
        own = below(plus(make.built_in_id("local_invocation_index"), integer(5)), length)
        write = _assignment(inner, Cell(memory, own))
    write = If(condition(scope), Block([write])) if rng.random() < 0.4 else write
    seen = _new_variable(scope, type)
    read = Declare(seen, Cell(memory, make.index_into(scope, length, 1)))
    reader = scope.with_variable(seen).but(readable=(*scope.readable, memory))
    statements, after = sequence(reader, size // 3)
    return [write, Barrier(memory), read, *statements, Barrier()], after.but(
        readable=scope.readable
    )


# Sequences


def sequence(scope, size):
    """About `size` statements, counting those inside others."""
    statements = []
    while size > 0:
        in_kernel, may_nest = scope.result is None, size > 1 and not scope.plan.is_tiny
        may_loop = may_nest and scope.loops < 2
        maker = scope.pick(
            (4, _declare),
            (7 * bool(_mutable(scope)), _assign),
            (2 * in_kernel, _store),
            (0.6 * in_kernel, _update_cell),
            (0.3 * in_kernel, _own_atomic),
            (0.4 * in_kernel, _contended_atomic),
            (0.3 * (in_kernel and not scope.plan.is_exported), _append),
            (1.0 * len(scope.ways_out), _leave),
            (4 * may_nest, _if),
            (0.7 * may_nest, _declare_by_branch),
            (2 * may_loop, _for),
            (2 * may_loop, _while),
            (2 * (may_loop and scope.is_uniform and _can_be_uniform(scope)), _uniform_loop),
            (3 * (may_nest and scope.is_uniform and len(scope.plan.shared) < 6), _exchange),
        )
        made, scope = maker(scope, size)
        statements += made
        size -= max(1, size // 3) if maker in NESTING else 1
    return statements, scope


NESTING = (_if, _declare_by_branch, _for, _while, _uniform_loop, _exchange)


def block(scope, size, type=None):
    statements, inner = sequence(scope, max(size, 1))
    own = inner.variables[len(scope.variables) :]
    statements += [add_to_checksum(inner, each) for each in own if scope.rng.random() < 0.7]
    return Block(statements, expression(inner, type, 2) if type else None)
