"""Random expressions. Each maker takes the scope, the type wanted and the depth that is left."""

import numpy as np

from . import arithmetic, values
from .operations import COMPARISONS, OPERATIONS, REDUCTIONS, SHIFTS, computed, exact
from .tree import Apply, Block, Cell, Element, Field, If, ShortCircuit
from .values import BOOL, INT32, UINT32, scalar

VARYING_IDS = ["local_invocation_index", "subgroup_id", "subgroup_invocation_id"]
VARYING_IDS += [f"{id}_invocation_id.{axis}" for id in ("global", "local") for axis in "xyz"]
UNIFORM_IDS = [f"{id}.{axis}" for id in ("workgroup_id", "num_workgroups") for axis in "xyz"]

# Building blocks


def literal(value):
    return Apply(scalar(value.dtype), values.literal_source(value), lambda lanes: value)


def integer(number, dtype=INT32):
    return literal(dtype.type(number))


def cast(value, dtype):
    meaning = computed(lambda a: arithmetic.cast(a, dtype))
    return Apply(scalar(dtype), f"{values.scalar_name(dtype)}({{}})", meaning, [value])


def infix(a, symbol, function, b):
    type = scalar(BOOL) if symbol in COMPARISONS else a.type
    return Apply(type, f"({{}} {symbol} {{}})", exact(function), [a, b])


def plus(a, b):
    return infix(a, "+", np.add, b)


def below(value, limit):
    """Brings an integer into 0..limit."""
    return infix(cast(value, UINT32), "%", np.mod, integer(limit, UINT32))


def built_in_id(name):
    return Apply(scalar(INT32), f"Int32({name})", lambda lanes: lanes.ids[name].astype(INT32))


def invocation():
    """A number for each invocation, which the kernel's source works out from its ids."""
    return Apply(scalar(INT32), "invocation()", lambda lanes: lanes.index.astype(INT32))


def bits_of(real):
    """The bits of a NaN are not promised, so the kernel's `canonical` replaces it."""
    dtype = real.type.dtype
    return Apply(
        scalar(np.dtype(f"u{dtype.itemsize}")),
        f"float_to_bits(canonical_{dtype.name}({{}}))",
        exact(lambda a: arithmetic.as_unsigned(np.where(np.isnan(a), 1, a))),
        [real],
    )


def digest(value):
    """32 bits that depend on all of a scalar's."""
    value = bits_of(value) if value.type.dtype.kind == "f" else value
    if value.type.dtype.itemsize == 8:
        value = infix(value, "%", np.fmod, integer(2**32 - 5, value.type.dtype))
    return cast(value, UINT32)


def any_integer(scope, depth):
    return expression(scope, scalar(scope.rng.choice(scope.plan.integers)), depth)


def any_number(scope, depth):
    return expression(scope, scalar(scope.rng.choice(scope.plan.numbers)), depth)


def condition(scope, depth=2):
    return expression(scope, scalar(BOOL), depth)


def index_into(scope, length, depth):
    index = any_integer(scope, depth)
    if scope.plan.is_careful or scope.rng.random() < 0.6:
        return below(index, length)
    # The id keeps it from being a constant, which the compiler would refuse if out of range.
    return infix(index, "^", np.bitwise_xor, cast(below(invocation(), 2), index.type.dtype))


def parts_of(scope, variable, depth):
    """Functions that make the places inside a variable, each with its element type."""
    type = variable.type
    if type.kind == "struct":
        fields = [Field(variable, name, scalar(type.dtype[name])) for name in type.dtype.names]
        return [(each.type.dtype, lambda each=each: each) for each in fields]

    def element():
        if type.kind == "vector" and scope.rng.random() < 0.7:
            return Field(variable, scope.rng.choice("xyzw"[: type.shape[0]]), scalar(type.dtype))
        return Element(variable, index_into(scope, type.shape[0], depth), scalar(type.dtype))

    return [(type.dtype, element)] if type.shape else []


# Leaves


def _literal(scope, type, depth):
    if scope.rng.random() < 0.4:  # optimisers have rules for these
        return literal(np.array(scope.rng.choice([0, 0, 1, -1, 2, 8, 255])).astype(type.dtype)[()])
    return literal(scope.plan.random_values(type.dtype, 1)[0])


def _argument(scope, type, depth):
    return scope.plan.new_scalar(scope.plan.random_values(type.dtype, 1)[0])


def _id(scope, type, depth):
    return cast(built_in_id(scope.rng.choice(VARYING_IDS + UNIFORM_IDS)), type.dtype)


def _input(scope, type, depth):
    memory = scope.plan.input_of(scope.plan.stored_as(type.dtype))
    if depth > 0:
        value = Cell(memory, index_into(scope, memory.length, depth - 1))
    else:
        value = Cell(memory, plus(invocation(), integer(scope.rng.randrange(8))))
    return value if value.type == type else cast(value, type.dtype)


def _variables(scope, type):
    return [variable for variable in scope.variables if variable.type == type]


def _variable(scope, type, depth):
    return scope.rng.choice(_variables(scope, type)[-5:])


def _parts(scope, type, depth):
    parts = [part for variable in scope.variables for part in parts_of(scope, variable, depth)]
    return [make for dtype, make in parts if dtype == type.dtype]


def _part(scope, type, depth):
    return cast(scope.rng.choice(_parts(scope, type, depth))(), type.dtype)


def _shared(scope, type, depth):
    memory = scope.rng.choice(scope.readable)
    return cast(Cell(memory, index_into(scope, memory.length, depth)), type.dtype)


def _leaf(scope, type, depth):
    in_kernel = scope.result is None
    return scope.pick(
        (2, _literal),
        (0.5, _id),
        (0.7 * (in_kernel and len(scope.plan.arguments) < 30), _argument),
        (3 * in_kernel, _input),
        (8 * bool(_variables(scope, type)), _variable),
        (3 * bool(_parts(scope, type, 0)), _part),
        (6 * bool(scope.readable), _shared),
    )(scope, type, depth)


# Operations


def pick_operation(scope, dtype, only_infix=False):
    fitting = [each for each in OPERATIONS if dtype.kind in each.kinds]
    return scope.pick(*[(each.weight, each) for each in fitting if each.is_infix or not only_infix])


def last_operand(scope, operation, type, depth):
    operand = expression(scope, type, depth)
    if operation.divides and type.dtype.kind != "f" and scope.plan.is_careful:
        return infix(operand, "|", np.bitwise_or, integer(1, type.dtype))
    return operand


def _operation(scope, type, depth):
    operation = pick_operation(scope, type.dtype, only_infix=type.kind == "vector")
    operands = [expression(scope, type, depth) for _ in range(operation.count - 1)]
    is_broadcast = type.kind == "vector" and scope.rng.random() < 0.3
    last = last_operand(scope, operation, scalar(type.dtype) if is_broadcast else type, depth)
    return Apply(type, operation.template, operation.meaning, [*operands, last])


def _shift(scope, type, depth):
    symbol, count = scope.rng.choice(list(SHIFTS)), any_integer(scope, depth)
    count = below(count, 8 * type.dtype.itemsize + 2) if scope.rng.random() < 0.7 else count
    return infix(expression(scope, type, depth), symbol, SHIFTS[symbol], count)


def _cast(scope, type, depth):
    source = scalar(scope.rng.choice(scope.plan.scalars))
    return cast(expression(scope, source, depth), type.dtype)


def _from_bits(scope, type, depth):
    bits = cast(any_integer(scope, depth), np.dtype(f"u{type.dtype.itemsize}"))
    return Apply(type, "bits_to_float({})", exact(lambda a: a.view(type.dtype)), [bits])


def _to_bits(scope, type, depth):
    return cast(bits_of(expression(scope, scalar(scope.plan.float_dtype), depth)), type.dtype)


def _comparison(scope, type, depth):
    symbol, a = scope.rng.choice(list(COMPARISONS)), any_number(scope, depth)
    if scope.rng.random() < 0.3:
        a = cast(a, scope.rng.choice(scope.plan.numbers))
    b = scope.pick((2, expression), (1, _literal))(scope, a.type, depth)
    return infix(a, symbol, COMPARISONS[symbol], b)


def _float_test(scope, type, depth):
    name, test = scope.rng.choice([("is_nan", np.isnan), ("is_inf", np.isinf)])
    operand = expression(scope, scalar(scope.plan.float_dtype), depth)
    return Apply(type, f"{name}({{}})", exact(test), [operand])


def _short_circuit(scope, type, depth):
    operator = scope.rng.choice(["and", "or"])
    return ShortCircuit(operator, condition(scope, depth), condition(scope.diverged(), depth))


def _choice(scope, type, depth):
    arms = [Block([], expression(scope.diverged(), type, depth)) for _ in range(2)]
    return If(condition(scope, depth), *arms, type)


def _call(scope, type, depth):
    function = scope.rng.choice(_functions(scope, type))
    arguments = [expression(scope, each.type, depth) for each in function.parameters]
    template = f"{function.name}({', '.join(['{}'] * len(arguments))})"
    return Apply(type, template, function.call, arguments)


def _functions(scope, type):
    return [function for function in scope.plan.functions if function.type == type]


# Subgroups


def _reduction(scope, type, depth):
    name = scope.rng.choice([n for n, (kinds, _) in REDUCTIONS.items() if type.dtype.kind in kinds])
    combine, operands = REDUCTIONS[name][1], [expression(scope, type, depth)]
    return Apply(
        type, f"subgroup_{name}({{}})", lambda lanes, a: lanes.reduce(combine, a), operands
    )


def _scan(scope, type, depth):
    name, is_inclusive = scope.rng.choice(["add", "mul"]), scope.rng.random() < 0.5
    return Apply(
        type,
        f"subgroup_{'inclusive' if is_inclusive else 'exclusive'}_{name}({{}})",
        lambda lanes, a: lanes.scan(REDUCTIONS[name][1], a, is_inclusive),
        [expression(scope, type, depth)],
    )


SHUFFLES = {
    "shuffle": lambda lanes, a, n: lanes.shuffle(a, n.astype(int)),
    "shuffle_xor": lambda lanes, a, n: lanes.shuffle(a, lanes.lane ^ n),
    "shuffle_up": lambda lanes, a, n: lanes.shuffle(a, lanes.lane - n, may_pass_end=True),
    "shuffle_down": lambda lanes, a, n: lanes.shuffle(a, lanes.lane + n, may_pass_end=True),
}


def _shuffle(scope, type, depth):
    name, plan = scope.rng.choice(list(SHUFFLES)), scope.plan
    lane = below(any_integer(scope, 0), plan.subgroup_size + (0 if plan.is_careful else 2))
    operands = [expression(scope, type, depth), lane]
    return Apply(type, f"subgroup_{name}({{}}, {{}})", SHUFFLES[name], operands)


def _broadcast_first(scope, type, depth):
    return Apply(
        type,
        "subgroup_broadcast_first({})",
        lambda lanes, a: lanes.shuffle(a, lanes.first_active()),
        [expression(scope, type, depth)],
    )


def _ballot(scope, type, depth):
    type_of_votes, vote = scalar(np.dtype("u8")), condition(scope, depth)
    votes = Apply(type_of_votes, "subgroup_ballot({})", lambda lanes, a: lanes.ballot(a), [vote])
    return cast(votes, type.dtype)


def _elect(scope, type, depth):
    return Apply(type, "subgroup_elect()", lambda lanes: lanes.lane == lanes.first_active())


def _subgroup_call(scope, type, depth):
    return scope.pick(
        (4, _reduction),
        (3 * (type.dtype != BOOL), _scan),
        (3, _shuffle),
        (1, _broadcast_first),
        (not scope.plan.suits_small_device, _ballot),
        (type.dtype == BOOL, _elect),
    )(scope, type, depth)


# Vectors, arrays and structs


def _constructor(scope, type, depth):
    if type.kind == "struct":
        names = type.dtype.names
        fields = [expression(scope, scalar(type.dtype[name]), depth) for name in names]
        template = f"({type.name} {{{{ {', '.join(f'{name}: {{}}' for name in names)} }}}})"
        build = exact(lambda *columns: np.asarray(np.rec.fromarrays(columns), type.dtype))
        return Apply(type, template, build, fields)
    items = [expression(scope, scalar(type.dtype), depth) for _ in range(type.shape[0])]
    holes = ", ".join(["{}"] * len(items))
    template = f"[{holes}]" if type.kind == "array" else f"{type.name}({holes})"
    return Apply(type, template, exact(lambda *rows: np.stack(rows)), items)


def _swizzle(scope, type, depth):
    order = scope.rng.choices(range(type.shape[0]), k=type.shape[0])
    template = "{}." + "".join("xyzw"[component] for component in order)
    return Apply(type, template, exact(lambda a: a[order]), [expression(scope, type, depth)])


def _compound(scope, type, depth):
    is_vector, goes_on = type.kind == "vector", depth > 0
    return scope.pick(
        (1, _constructor),
        (5 * bool(_variables(scope, type)), _variable),
        (4 * goes_on * is_vector, _operation),
        (1 * goes_on * is_vector, _swizzle),
        (1 * goes_on, _choice),
        (3 * goes_on * bool(_functions(scope, type)), _call),
    )(scope, type, max(depth - 1, 0) if is_vector else 0)


def expression(scope, type, depth):
    if type.kind != "scalar":
        return _compound(scope, type, depth)
    if depth <= 0:
        return _leaf(scope, type, 0)
    kind, has_floats = type.dtype.kind, scope.plan.float_dtype in scope.plan.numbers
    return scope.pick(
        (2, _leaf),
        (2 if kind == "b" else 10, _operation),
        (3, _cast),
        (1, _choice),
        (1.5 * (kind in "iu"), _shift),
        (0.4 * (kind in "iu" and has_floats), _to_bits),
        (0.3 * (kind == "f" and scope.plan.has_extremes), _from_bits),
        (12 * (kind == "b"), _comparison),
        (4 * (kind == "b"), _short_circuit),
        (0.5 * (kind == "b" and has_floats), _float_test),
        (2 * bool(_functions(scope, type)), _call),
        (4 * scope.has_subgroups, _subgroup_call),
    )(scope, type, depth - 1)
