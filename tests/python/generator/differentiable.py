"""Random array programs and kernels whose values stay moderate, for testing gradients.

They overwrite arrays through views that alias, and loop for as long as the data says.
"""

import random

import numpy

ROWS, COLUMNS = 6, 12

UNARY = ["np.sin({})", "np.tanh({})", "abs({})", "np.sqrt(1 + ({}) ** 2)", "(np.cos({}) ** 3)"]
BINARY = [
    "({} + {})",
    "({} - 0.5 * {})",
    "np.tanh({} * {})",
    "({} / (2 + np.cos({})))",
    "np.maximum({}, {} + 0.01)",
    "np.where({0} > 0.1, {1}, np.sin({0}))",
    "np.hypot({}, {} + 3)",
]
OF_MATRICES = [
    "np.roll({}, 2, 1)",
    "np.sort({}, axis=1)",
    "(np.cumsum({}, 0) / 3)",
    "({0} - {0}.mean(0))",
    "({0} - {0}.max(1, keepdims=True) / 2)",
    "{}[order]",
    "{}[::-1]",
    "np.tanh({0} @ {0}.T @ {0} / 20)",
    "np.pad({}, 1, 'edge')[2:, :-2]",
    "np.fft.irfft(np.fft.rfft({}) * np.linspace(1, 0, 7))",
    "np.concatenate([{0}[3:], {0}[:3]])",
    "{}.reshape(12, 6).T",
]
# Each list has views of one shape.
VIEWS = [
    ["[...]", "[::-1]", "[:, ::-1]"],
    ["[1:]", "[:-1]", "[:0:-1]"],
    ["[:, ::2]", "[:, 1::2]", "[:, 6:]", "[:, :6].T"],
    ["[2]", "[-1, ::-1]", ".reshape(-1)[5:17]"],
    ["[:, 3]", ".T[0]", "[1, :6]", "[3, ::2]"],
    ["[1, 2, ...]", "[4, 4, ...]"],
]
WRITES = [
    "{0}[order[:3]] = {1}[:3]",
    "{0}[[1, 4, 1]] = {1}[3:]",
    "{0}[{1} > 0.3] = 0.25",
    "np.add.at({0}, order, 0.3 * {1})",
    "{0}[mask] = {1}[mask]",
    "{0} *= np.cos({1})",
    "np.fill_diagonal({0}, {1}[0, :6].copy())",
]


class RandomProgram:
    """A function `f(np, x, y, z)` of three matrices, which gives several."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        rng = numpy.random.default_rng(seed)
        self.points = [rng.standard_normal((ROWS, COLUMNS)) for _ in range(3)]
        self.constants = {"order": rng.integers(0, ROWS, ROWS), "mask": self.points[0] > 0}
        self.views = []  # each as its name, and its list in VIEWS
        body = [line for _ in range(self.random.randint(3, 8)) for line in self.statement(0)]
        results = ", ".join(["x, y, z, c", *(name for name, _ in self.views)])
        lines = ["c = np.zeros((6, 12))", *body, f"return [{results}]"]
        self.source = "def f(np, x, y, z):\n" + "".join(f"    {line}\n" for line in lines)

    def function(self, module):
        names = {name: module.array(values) for name, values in self.constants.items()}
        exec(self.source, names)
        return lambda *arrays: names["f"](module, *(array.copy() for array in arrays))

    def matrix(self):
        return self.random.choice("xyzc")

    def operand(self, kind):
        named = [name for name, of_kind in self.views if of_kind == kind]
        if named and self.random.random() < 0.5:
            return self.random.choice(named)
        return self.matrix() + self.random.choice(VIEWS[kind])

    def value(self, kind, depth=2):
        chance = self.random.random()
        if depth == 0 or chance < 0.15:
            return self.operand(kind)
        if kind == 0 and chance < 0.5:
            return self.random.choice(OF_MATRICES).format(self.value(0, depth - 1))
        if chance < 0.6:
            return self.random.choice(UNARY).format(self.value(kind, depth - 1))
        return self.random.choice(BINARY).format(*(self.value(kind, depth - 1) for _ in range(2)))

    def block(self, depth):
        count = self.random.randint(1, 2)
        return ["    " + line for _ in range(count) for line in self.statement(depth + 1)]

    def statement(self, depth):
        kind, chance = self.random.randrange(len(VIEWS)), self.random.random()
        if chance < 0.15 and depth == 0:
            view = self.operand(kind)
            self.views.append((f"v{len(self.views)}", kind))
            return [f"{self.views[-1][0]} = {view}"]
        if chance < 0.3:
            return [f"{self.matrix()} = 1 * {self.value(0)}"]
        if chance < 0.45:
            return [self.random.choice(WRITES).format(self.matrix(), f"(1 * {self.value(0, 1)})")]
        if chance < 0.55 and depth < 2:
            return [f"if {self.operand(kind)}.mean() > 0.01:", *self.block(depth)]
        if chance < 0.65 and depth < 2:
            test = f"    if {self.operand(kind)}.mean() > 0.31: break"
            return ["for _ in range(3):", *self.block(depth), test]
        operator = self.random.choice(["=", "=", "+=", "-="])
        return [f"{self.operand(kind)}[...] {operator} 0.7 * {self.value(kind)}"]


HELPERS = """
struct Pair { first: Float64, both: [Float64; 2] }

fun bend(v: Float, w: Float) -> Float {
    if v > 0.4 { return v * w }
    sin(v) + w
}

fun pair_of(v: Float, w: Float) -> Pair { Pair { first: v * w, both: [w + 1, v] } }
fun total(pair: Pair) -> Float { dot(Vec2(pair.both[0], pair.first).yx, Vec2(0.3, pair.both[1])) }
"""
KERNEL_UNARY = [
    "sin({})", "cos({})", "tanh({})", "atan({})", "abs({})", "exp(-abs({}))", "sqrt(2 + sin({}))",
    "log(2 + cos({}))", "erf({})", "clamp({}, -0.5, 0.7)", "smoothstep(-1, 1, {})",
    "fract({} + 0.013)",
]  # fmt: skip
KERNEL_BINARY = [
    "({} + {})", "({} - {})", "tanh({} * {})", "({} / (2 + cos({})))", "min({}, {} + 0.01)",
    "max({} + 0.02, {})", "bend({}, tanh({}))", "atan2({}, 3 + sin({}))",
    "pow(2 + sin({}), cos({}))",
    "length(Vec3({}, {}, 1))", "tanh(total(pair_of({}, {})))", "fma(sin({}), 0.5, {})",
    "(if {0} > 0.05 {{ sqrt({0}) }} else {{ {1} }})", "select({1}, log({0}), {0} > 0.2)",
]  # fmt: skip
# Reads that become owners' stores, gathers with and without misses, reductions and scatters
READS = [
    "a[i]", "b[i]", "a[max(i - 1, 0)]", "a[(i + 1) % n]", "a[n - 1 - i]", "b[i / 2]", "b[links[i]]",
    "wide[2 * i]", "wide[2 * i + 1]", "wide[i + 3]", "b[y * width + min(x + 1, width - 1)]", "a[x]",
    "b[y]", "a[x * height + y]", "p[0]", "p[2]", "s", "own[i]", "out[i]", "rows[4 * i + 1]",
]  # fmt: skip
BUFFERS = {"a": 1, "b": 1, "wide": 2, "own": 1, "out": 1, "rows": 4, "sums": 1}


class RandomKernel:
    """A kernel, and a function that launches it once or twice and gives all that it writes."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.width, self.height = self.random.choice([(3, 2), (9, 8), (37, 1), (16, 5)])
        self.is_flat = self.random.random() < 0.5
        self.launches = self.random.choice([1, 1, 2])
        rng, count = numpy.random.default_rng(seed), self.width * self.height
        self.points = [rng.standard_normal(each * count) for each in BUFFERS.values()]
        self.points += [rng.standard_normal(3), rng.standard_normal(())]
        self.links = rng.integers(0, count, count).astype("int32")
        self.names = 0
        self.source = self.kernel_source()

    def kernel_source(self):
        ids = (
            "let x = global_invocation_id.x; let y = global_invocation_id.y; let i = y * width + x"
        )
        if self.is_flat:
            ids = "let i = global_invocation_id.x; let x = i % width; let y = i / width"
        body = [line for _ in range(self.random.randint(1, 4)) for line in self.statement([])]
        lines = [
            *ids.split("; "),
            "let n = width * height",
            f"var u = {self.read([])}",
            "var w = Float(0.3)",
            "var local = [Float(0.1); 4]",
            *body,
            "out[i] = u + 0.5 * w + local[1]",
        ]
        buffers = ", ".join(f"{name}: Buffer<Float>" for name in [*BUFFERS, "p"])
        parameters = f"{buffers}, s: Float, links: Buffer<Int32>, width: Int, height: Int"
        return (
            f"{HELPERS}\n@compute fun step({parameters}) {{\n    " + "\n    ".join(lines) + "\n}\n"
        )

    def function(self, sg):
        kernel, links = sg.compile(self.source).step, sg.upload(self.links)
        grid = self.width * self.height if self.is_flat else (self.width, self.height)

        def f(a, b, wide, own, out, rows, sums, p, s):
            for _ in range(self.launches):
                kernel.launch(
                    grid, a, b, wide, own, out, rows, sums, p, s, links, self.width, self.height
                )
                a, out = out, a
            return [a, own, out, rows, sums]

        return f

    def read(self, counters):
        if counters and self.random.random() < 0.5:
            k = self.random.choice(counters)
            reads = [
                f"a[{k} % n]",
                f"b[(i + {k}) % n]",
                f"local[{k} % 4]",
                f"rows[4 * i + {k} % 4]",
            ]
            return self.random.choice([*reads, reads[0], f"sin(Float({k}))"])
        return self.random.choice(READS)

    def value(self, counters, depth=2):
        chance = self.random.random()
        if depth == 0 or chance < 0.2:
            return self.random.choice(
                ["u", "w", "local[2]", *(self.read(counters) for _ in range(4))]
            )
        if chance < 0.5:
            return self.random.choice(KERNEL_UNARY).format(self.value(counters, depth - 1))
        operands = (self.value(counters, depth - 1) for _ in range(2))
        return self.random.choice(KERNEL_BINARY).format(*operands)

    def block(self, counters, depth):
        count = self.random.randint(1, 3)
        return ["    " + line for _ in range(count) for line in self.statement(counters, depth + 1)]

    def loop(self, counters, depth):
        self.names += 1
        k = f"k{self.names}"
        body = self.block([*counters, k], depth)
        if self.random.random() < 0.25:
            test = f"{k} < 5 and {self.value(counters, 1)} < 0.61"
            return [f"var {k} = 0", f"while {test} {{", f"    {k} += 1", *body, "}"]
        ranges = [
            "0..3",
            "0..width",
            "1..height + 2",
            "0..links[i] % 5",
            "3..0 step -1",
            "0..7 step 2",
        ]
        return [f"for {k} in {self.random.choice(ranges)} {{", *body, "}"]

    def statement(self, counters, depth=0):
        chance, value = self.random.random(), self.value(counters)
        test = f"{self.value(counters, 1)} > {self.random.choice([-0.31, 0.07, 0.53])}"
        if chance < 0.25 and depth < 3 and len(counters) < 2:
            return self.loop(counters, depth)
        if chance < 0.37 and depth < 3:
            first, second = self.block(counters, depth), self.block(counters, depth)
            return [f"if {test} {{", *first, "} else {", *second, "}"]
        if chance < 0.45:
            jump = self.random.choice(["break", "continue", "return"] if counters else ["return"])
            return [f"if {test} {{ {jump} }}"]
        if chance < 0.52:
            return [f"atomic_add(sums[{self.random.choice(['links[i]', 'x', '0'])}], {value})"]
        if chance < 0.72:
            return [f"{self.random.choice('uw')} += 0.2 * sin({value})"]
        k = self.random.choice([*counters, "links[i]", "1"])
        targets = ["u", "w", "own[i]", "out[i]", f"local[{k} % 4]", f"rows[4 * i + {k} % 4]"]
        return [f"{self.random.choice(targets)} = 0.9 * tanh({value})"]
