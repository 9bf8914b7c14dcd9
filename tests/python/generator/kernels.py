"""A whole random kernel, with its arguments and what it must leave in them."""

import math
from dataclasses import dataclass

import numpy as np

from . import statements
from .expressions import integer, plus
from .lanes import Lanes
from .scope import Plan, Scope
from .statements import CALLS, CHECKSUM
from .tree import Assign, Block, Cell, Function, Variable
from .values import UINT32, scalar, scalar_name

COMMON_SOURCE = """
var checksum: UInt
var calls: UInt

fun invocation() -> Int32 {
    let row = workgroup_id.y + num_workgroups.y * workgroup_id.z
    let group = workgroup_id.x + num_workgroups.x * row
    group * workgroup_size.x * workgroup_size.y * workgroup_size.z + local_invocation_index
}

fun canonical_float32(x: Float32) -> Float32 { if is_nan(x) { 1.0 } else { x } }
fun canonical_float64(x: Float64) -> Float64 { if is_nan(x) { 1.0 } else { x } }
"""


@dataclass
class Expected:
    buffers: dict  # of the ones that are written, by name
    is_promised: dict  # in an export, for each element: no arithmetic on a subnormal led to it
    promised_share: float  # of the invocations
    mistakes: set
    appended: object  # None if the kernel has no list


def _helper(plan):
    """It counts its calls, which shows whether an operator or a branch skipped it."""
    types = [statements.any_type(Scope(plan)) for _ in range(plan.rng.randint(1, 3))]
    parameters = [Variable(plan.new_name("p"), type) for type in types]
    result = plan.rng.choice(types)
    scope = Scope(plan, tuple(parameters), ways_out=("return",), result=result, loops=1)
    body = statements.block(scope, plan.rng.randint(1, 4), result)
    if plan.rng.random() < 0.6:
        body.statements.insert(0, Assign(CALLS, plus(CALLS, integer(1, UINT32))))
    return Function(plan.new_name("helper"), parameters, result, body)


def _body(plan):
    rng = plan.rng
    scope = Scope(plan, is_uniform=plan.cooperates)
    first, scope = statements.sequence(scope, 1 if plan.is_tiny else rng.randint(3, 12))
    scope = scope.but(is_uniform=False, ways_out=("return",))
    second, scope = statements.sequence(scope, 0 if plan.is_tiny else rng.randint(0, 6))
    last = [statements.store(scope, variable) for variable in scope.variables]
    return Block([*first, *second, *last])


class RandomKernel:
    def __init__(self, seed, is_exported=False):
        self.seed = seed
        self.plan = plan = Plan(seed, is_exported)
        for _ in range(0 if plan.is_tiny else plan.rng.randint(0, 2)):
            plan.functions.append(_helper(plan))
        self.body = _body(plan)
        data = np.zeros(plan.invocations, UINT32)
        plan.outputs["sums"] = sums = plan.new_buffer("sums", scalar(UINT32), data)
        self.last = Assign(Cell(sums, statements.invocation()), plus(CHECKSUM, CALLS))
        # These two say how wide Int and Float are.
        plan.arguments["an_int"] = ("Buffer<Int>", np.zeros(1, plan.int_dtype))
        plan.arguments["a_float"] = ("Buffer<Float>", np.zeros(1, plan.float_dtype))

    @property
    def source(self):
        plan, record = self.plan, self.plan.struct.dtype
        fields = ", ".join(f"{name}: {scalar_name(record[name])}" for name in record.names)
        parameters = ", ".join(f"{name}: {type}" for name, (type, _) in plan.arguments.items())
        parameters += f", list: Append<{plan.listed.name}>" if plan.listed else ""
        shared = [f"@shared var {m.name}: [{m.type.name}; {m.length}]" for m in plan.shared]
        sizes = f"workgroup_size = {plan.workgroup}, subgroup_size = {plan.subgroup_size}"
        return "\n".join(
            [
                COMMON_SOURCE,
                f"struct {plan.struct.name} {{ {fields} }}\n",
                *[f"{function}\n" for function in plan.functions],
                f"@compute({sizes})",
                f"fun random({parameters}) {Block([*shared, *self._statements()])}",
            ]
        )

    def _statements(self):
        return [*self.body.statements, self.last]

    def arguments(self):
        """Fresh copies, by name, laid out as the kernel takes them."""
        return {
            name: np.array(value.T, order="C") if value.ndim else value.item()
            for name, (_, value) in self.plan.arguments.items()
        }

    def _start(self):
        plan = self.plan
        lanes = Lanes(plan.threads, plan.workgroup, plan.subgroup_size)
        for name, (_, value) in plan.arguments.items():
            lanes.values[name] = value.copy() if value.ndim else np.full(lanes.count, value)
        for memory in plan.shared:
            length = memory.length * math.prod(plan.groups)
            lanes.values[memory.name] = np.zeros(length, memory.type.dtype)
        for variable in (CHECKSUM, CALLS):
            lanes.values[variable.name] = lanes.zeros(variable.type)
        return lanes

    def expected(self):
        plan, lanes = self.plan, self._start()
        with np.errstate(all="ignore"), lanes.target_of("return"):
            Block(self._statements()).run(lanes)
        for memory in plan.totals.values():
            lanes.settle(memory.name)
        is_promised = ~lanes.met_subnormal
        if plan.cooperates:
            is_promised = ~np.isin(lanes.group, lanes.group[lanes.met_subnormal])
        masks = {m.name: np.resize(is_promised, m.length) for m in plan.outputs.values()}
        masks |= {m.name: np.full(m.length, is_promised.all()) for m in plan.totals.values()}
        buffers = {name: lanes.values[name].T for name in masks}
        appended = lanes.in_order_appended(plan.listed.dtype) if plan.listed else None
        return Expected(buffers, masks, is_promised.mean(), lanes.mistakes, appended)
