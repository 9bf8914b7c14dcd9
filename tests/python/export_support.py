"""Launches for exported code to repeat, with nothing to go by but `kernel.interface()`."""

import itertools
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from generator.kernels import RandomKernel
from generator.runs import blaming
from generator.scope import Plan
from maths_oracle import BINARY, LIMITS, edge_floats, hard_inputs, random_patterns
from support import assert_same

import seengpu as sg

EXAMPLES = Path(__file__).parents[2] / "examples"


@dataclass
class Launch:
    kernel: sg.Kernel
    threads: tuple
    arguments: dict  # by name; all arrays are packed
    widths: dict = field(default_factory=dict)
    expected: dict = None  # of the buffers that are written; None for what the CPU gives
    is_promised: dict = field(default_factory=dict)  # masks, for those where not all is
    seed: int = None

    def __post_init__(self):
        self.threads = (*self.threads, 1, 1)[:3]
        self.interface = self.kernel.interface(**self.widths)
        self.source = self.kernel.source

    @property
    def groups(self):
        sizes = self.interface["workgroup_size"]
        return [-(-count // size) for count, size in zip(self.threads, sizes, strict=True)]

    def buffers(self):
        return [self.arguments[buffer["name"]].copy() for buffer in self.interface["buffers"]]

    def fields(self):
        return field_values(self.interface, {"@threads": self.threads, **self.arguments})

    def block(self):
        return block_of(self.interface, self.fields())

    def _on_the_cpu(self):
        arguments = {
            name: value.copy() if isinstance(value, np.ndarray) else value
            for name, value in self.arguments.items()
        }
        with sg.using(backend="cpu"), warnings.catch_warnings():
            warnings.simplefilter("ignore", sg.KernelWarning)
            self.kernel.launch(self.threads, *arguments.values())
            sg.sync()
        return {b["name"]: arguments[b["name"]] for b in self.interface["buffers"]}

    def check(self, buffers):
        """Takes the bytes of each buffer after the launch."""
        results = dict(zip([b["name"] for b in self.interface["buffers"]], buffers, strict=True))
        with blaming(self, "an export"):
            for name, expected in (self.expected or self._on_the_cpu()).items():
                actual = np.frombuffer(results[name], expected.dtype).reshape(expected.shape)
                kept = self.is_promised.get(name, np.s_[:])
                for part in expected.dtype.names or [...]:
                    assert_same(actual[kept][part], expected[kept][part])


def _look_up(arguments, path):
    value = arguments
    for step in re.findall(r"[^.\[\]]+", path):
        if isinstance(value, np.ndarray):
            value = value.shape[["height", "width"].index(step)]
        else:
            value = value[int(step) if step.isdigit() else step]
    return value


def field_values(interface, arguments):
    return {
        f["name"]: np.array(_look_up(arguments, f["name"]), f["dtype"]).reshape(f["count"])
        for f in interface["arguments"]["fields"]
    }


def block_of(interface, values):
    block = bytearray(interface["arguments"]["size"])
    for f in interface["arguments"]["fields"]:
        data = values[f["name"]].tobytes()
        block[f["offset"] : f["offset"] + len(data)] = data
    return bytes(block)


# Random kernels, held against the generator's own oracle


def random_launch(seed):
    case = RandomKernel(seed, is_exported=True)
    plan, expected = case.plan, case.expected()
    widths = {"float": 8 * plan.float_dtype.itemsize, "int": 8 * plan.int_dtype.itemsize}
    kernel, buffers = sg.compile(case.source).random, expected.buffers
    return Launch(
        kernel, plan.threads, case.arguments(), widths, buffers, expected.is_promised, seed
    )


def seeds_for_shaders():
    return (seed for seed in itertools.count() if not Plan(seed).may_split_subgroups)


def seeds_for_webgpu():
    for seed in seeds_for_shaders():
        plan = Plan(seed)
        if plan.suits_small_device and all(dtype.itemsize == 4 for dtype in plan.numbers):
            yield seed


# Kernels that between them have the whole language, in 32 bits

SAMPLES = {}


def sample(make):
    SAMPLES[make.__name__] = lambda: make(np.random.default_rng(5))


def _floats(rng, *shape):
    return rng.normal(size=shape).astype("float32")


def _example(name):
    return sg.compile_file(EXAMPLES / "kernels" / f"{name}.seen")


@sample
def tree_reduction(rng):
    arguments = {"values": _floats(rng, 1000), "sums": np.zeros(4, "float32")}
    return Launch(_example("tree_reduction").block_sums, (1000,), arguments)


@sample
def prefix_sum(rng):
    values = rng.integers(-1000, 1000, (3, 300), "int32")
    arguments = {"values": values, "sums": np.zeros_like(values), "columns": 300}
    return Launch(_example("prefix_sum").row_prefix_sums, (3 * 128,), arguments)


@sample
def matmul(rng):
    arrays = {"a": _floats(rng, 37, 50), "b": _floats(rng, 50, 21), "product": _floats(rng, 37, 21)}
    sizes = {"rows": 37, "inner": 50, "columns": 21}
    return Launch(_example("matmul").matmul, (21, 37), arrays | sizes)


@sample
def blur(rng):
    arguments = {"source": _floats(rng, 19, 35, 3), "blurred": _floats(rng, 19, 35, 3)}
    return Launch(_example("blur").blur, (35, 19), arguments)


@sample
def particles(rng):
    lib = _example("particles")
    data = np.zeros(300, lib.Particle.dtype)
    data["position"], data["velocity"] = _floats(rng, 2, 300, 3)
    world = {"gravity": (0, -9.8, 0), "bounciness": 0.8}
    return Launch(lib.advance, (290,), {"particles": data, "world": world, "dt": 0.05})


@sample
def atomics(rng):
    lib = sg.compile("""
struct Totals {
    low: Int, high: UInt, sum: Float, least: Float, bits: UInt, claims: Int, owner: Int
}

@compute(workgroup_size = 32)
fun gather(x: Buffer<Int>, totals: Buffer<Totals>, counts: Buffer<Int>) {
    @shared var near: [Int; 4]
    let v = x[global_invocation_id.x]
    atomic_min(totals[0].low, v)
    atomic_max(totals[0].high, UInt(v))
    atomic_add(totals[0].sum, Float32(v))
    atomic_min(totals[0].least, Float32(v) / 3)
    atomic_xor(totals[0].bits, UInt(v))
    if atomic_cmp_exchange(totals[0].owner, 0, 7) == 0 { atomic_sub(totals[0].claims, 1) }
    atomic_max(near[v & 3], v)
    barrier()
    if local_invocation_index < 5 { atomic_add(counts[v & 7], near[local_invocation_index]) }
}""")
    x, totals = rng.integers(-500, 500, 96, "int32"), np.zeros(1, lib.Totals.dtype)
    return Launch(lib.gather, (96,), {"x": x, "totals": totals, "counts": np.zeros(6, "int32")})


@sample
def steered_barriers(rng):
    kernel = sg.compile("""
@compute(workgroup_size = (4, 3, 2), subgroup_size = 16)
fun steer(rounds: Buffer<Int>, x: Buffer<Float>, is_on: Bool) {
    @shared var left: Int
    @shared var goes_on: Bool
    let i = workgroup_id.x * 24 + local_invocation_index
    if not is_on or workgroup_id.x * 24 >= x.length { return }
    var steps = [1, 2, 1]
    for round in 0..rounds[workgroup_id.x] {
        if local_invocation_index == 0 {
            atomic_store(left, round * steps[round % 3])
            goes_on = round < 4
        }
        for k in 0..workgroup_uniform_load(left) {
            if not workgroup_uniform_load(goes_on) { return }
            let next = x[workgroup_id.x * 24 + (local_invocation_index + 1) % 24]
            storage_barrier()
            memory_barrier()
            x[i] = next * 0.5 + subgroup_add(next) / subgroup_exclusive_mul(next)
            subgroup_barrier()
            if subgroup_any(next > 9) { continue }
            x[i] += Float(num_workgroups.x + subgroup_id)
        }
    }
}""").steer
    arguments = {"rounds": np.int32([0, 3, 9]), "x": _floats(rng, 72), "is_on": True}
    return Launch(kernel, (16, 3, 2), arguments)


@sample
def names_and_values(rng):
    kernel = sg.compile("""
struct Größe { block: Float, main: [IVec2; 2] }

@compute fun größe(m0: Buffer<Vec4>, unused: Buffer<Float>, launch: [Größe; 2], gl_x: Mat2,
                   texture: Image<Float>) {
    let i = global_invocation_id.x
    var seen: [Bool; 5]
    seen[i % 7] = true
    print("*/ \\n", i)
    assert(i >= 0, "\\"")
    let turned = gl_x * Vec2(launch[i % 2].main[1]) * launch[i % 3].block
    m0[i + 1] = Vec4(turned, sample(texture, Vec2(random(1, i, 0), 0.3)), Float(seen[i % 5]))
    for k in 0..1 { if i == 9 { m0[0].w = random_normal(2, i, m0.length) } }
}""").größe
    pair = [{"block": 0.5, "main": [(1, 2), (3, -4)]}, {"block": 3, "main": [(5, 6), (7, 8)]}]
    arguments = {"m0": _floats(rng, 40, 4), "unused": _floats(rng, 1), "launch": pair}
    arguments |= {"gl_x": [(1, 2), (3, 4)], "texture": _floats(rng, 4, 5)}
    return Launch(kernel, (45,), arguments)


@sample
def exits_that_hold_before_the_first_round(rng):
    loops = [
        f"v = 0; while v < 4 {{ v += 1; if {test} {{ break }}; if i == v {{ break }} }}\n"
        f"x[i][{k}] = v"
        for k, test in enumerate(["v == 0", "v < 1", "not Bool(v)", "0u == UInt(v)"])
    ]
    head = "@compute fun count(x: Buffer<IVec4>) { let i = global_invocation_id.x; var v: Int"
    kernel = sg.compile("\n".join([head, *loops, "}"])).count
    expected = np.repeat(np.int32([4, 1, 2, 3, 4, 4, 4, 4]), 4).reshape(8, 4)
    return Launch(kernel, (8,), {"x": np.zeros((8, 4), "int32")}, expected={"x": expected})


def _applying(expressions, **inputs):
    count, dtype = len(inputs["a"]), inputs["a"].dtype
    name = {"f": "Float32", "i": "Int32", "u": "UInt32"}[dtype.kind]
    kernel = sg.compile(f"""
@compute fun apply({", ".join(f"all_{x}: Buffer<{name}>" for x in inputs)},
                   out: Buffer<[{name}; {len(expressions)}]>) {{
    let i = global_invocation_id.x
    {"; ".join(f"let {x} = all_{x}[i]" for x in inputs)}
    out[i] = [{", ".join(f"{name}({e})" for e in expressions)}]
}}""").apply
    arguments = {f"all_{x}": np.ascontiguousarray(values) for x, values in inputs.items()}
    return Launch(kernel, (count,), arguments | {"out": np.zeros((count, len(expressions)), dtype)})


def _combinations(values, count):
    return np.array(list(itertools.product(values, repeat=count)), values.dtype).T


def _normal_or_zero(values):
    return np.where(np.abs(values) < np.finfo("float32").tiny, 0 * np.sign(values), values)


@sample
def float_rules(rng):
    edges = edge_floats("float32")
    edges = edges[~((np.abs(edges) < 1e-30) & (edges != 0))]
    a, b = np.hstack([_combinations(edges, 2), _floats(rng, 2, 3000)])
    expressions = [
        "a + b",
        "a - a",
        "a * b + a",
        "a * 0",
        "(a + 1) - 1",
        "-a",
        "abs(a)",
        "floor(a)",
    ]
    expressions += ["ceil(a)", "trunc(a)", "round(a)", "Int32(a)", "UInt32(a * 1.9)", "Bool(a)"]
    return _applying(expressions, a=a, b=b)


@sample
def exact_on_subnormals(rng):
    patterns = random_patterns(rng, "float32", 20000).reshape(2, -1)
    a, b = np.hstack([_combinations(edge_floats("float32"), 2), patterns])
    expressions = ["a / b", "sqrt(a)", "min(a, b)", "max(a, b)", "a < b", "a <= b", "a == b"]
    return _applying([*expressions, "a != a", "not (a > b)"], a=a, b=b)


@sample
def fused_multiply_add(rng):
    edges = np.float32([0, -0.0, 1, -1.5, 3e38, -1e-15, np.inf, np.nan])
    x, y = _floats(rng, 2, 4000)
    cancelling = [x, y, -x * y * np.float32(2.0) ** rng.integers(-30, 30, 4000).astype("float32")]
    patterns = random_patterns(rng, "float32", 30000).reshape(3, -1)
    with np.errstate(all="ignore"):
        patterns = _normal_or_zero(patterns)
    a, b, c = np.hstack([_combinations(edges, 3), [x, y, -x * y], cancelling, patterns])
    launch = _applying(["fma(a, b, c)"], a=a, b=b, c=c)
    with np.errstate(all="ignore"):
        size = np.abs(a.astype("float64") * b + c)
    launch.is_promised["out"] = ~((size > 0) & (size < np.finfo("float32").tiny))
    return launch


def _integer_rules(rng, dtype):
    edges = np.int64([0, 1, 2, 7, 31, 32, 33, -1, -7, -(2**31), 2**31 - 1, 2**24 + 1]).astype(dtype)
    a, b = np.hstack([_combinations(edges, 2), random_patterns(rng, dtype, 2000).reshape(2, -1)])
    expressions = ["a / b", "a % b", "a / 0", "a << b", "a >> b", "a << 32", "abs(a)", "a * b"]
    expressions += ["max(max(a, 0 - a), b)", "count_bits(a)", "leading_zeros(a)", "reverse_bits(a)"]
    return _applying([*expressions, "float_to_bits(Float32(a))", "mod(a, b)"], a=a, b=b)


@sample
def signed_rules(rng):
    return _integer_rules(rng, "int32")


@sample
def unsigned_rules(rng):
    return _integer_rules(rng, "uint32")


@sample
def maths_library(rng):
    with np.errstate(all="ignore"):
        a = np.hstack([hard_inputs(name, "float32", 200)[0] for name in ["sin", "exp", "log"]])
    calls = [f"{name}(a, b)" if name in BINARY else f"{name}(a)" for name in LIMITS]
    return _applying(calls, a=a, b=rng.permutation(a))


STAGES = """
struct Shaded { tint: Vec3, position: Vec4, layer: Int }

@vertex
fun place(corner: Vec2, tint: Vec3, shifts: Buffer<Vec2>, turn: Uniform<Mat2>) -> Shaded {
    let at = turn * corner + shifts[instance_index]
    Shaded { position: Vec4(at, 0, 1), tint, layer: 10 * instance_index + vertex_index }
}

@fragment
fun shade(from: Shaded, palette: Image<Float>, gain: Uniform<Float>) -> Vec4 {
    if frag_coord.y > 56 { return Vec4(from.position.xy, from.layer, palette[1, 0]) }
    Vec4(from.tint * gain, 1)
}

@vertex fun cover() -> Vec4 { Vec4(vertex_index / 2 * 4 - 1, vertex_index % 2 * 4 - 1, 0, 1) }

@fragment(math = fast)
fun glow(level: Uniform<Float>) -> Vec4 { Vec4(sin(level), frag_coord.xy, 1) }
"""
