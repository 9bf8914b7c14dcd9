"""Dropping checks, joining accesses and running several invocations a thread change nothing."""

import random
import warnings

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

GRID = (515, 511)  # enough invocations for Vulkan to try a proof at launch, and no round number


def truncated(a, b):
    return np.where(b == 0, 0, (a - np.fmod(a, b | (b == 0))) // (b | (b == 0)))


OPERATORS = {
    "({} + {})": np.add,
    "({} - {})": np.subtract,
    "({} * {})": np.multiply,
    "({} / {})": truncated,
    "({} % {})": lambda a, b: np.fmod(a, b | (b == 0)),
    "({} & {})": np.bitwise_and,
    "({} | {})": np.bitwise_or,
    "({} ^ {})": np.bitwise_xor,
    "({} >> ({} & 3))": lambda a, b: a >> (b & 3),
    "({} << ({} & 3))": lambda a, b: a << (b & 3),
    "min({}, {})": np.minimum,
    "max({}, {})": np.maximum,
    "Int(Int8({} + {}))": lambda a, b: (a + b).astype("int8").astype("int32"),
    "Int(UInt8({} - {}))": lambda a, b: (a - b) & 255,
}
COMPARISONS = {
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    "==": np.equal,
    "!=": np.not_equal,
}
GUARDS = [
    "if {test} {{ {read} }}",
    "if not ({test}) {{ total += 0 }} else {{ {read} }}",
    "if not ({test}) {{ continue }}; {read}",
    "if not ({test}) {{ out[i] = 0; continue }}; {read}",
]


class RandomRead:
    """An index and the test that guards it, each as source and as values."""

    def __init__(self, seed, names):
        self.random, self.names = random.Random(seed), names
        self.index, self.indices = self.number(self.random.randint(1, 2))
        self.test, self.passes = self.condition(self.random.randint(0, 2))
        self.guard = self.random.choice(GUARDS)

    def number(self, depth):
        if not depth:
            constant = self.random.randint(-2, 9)
            return self.random.choice(
                [*self.names.items(), (f"Int({constant})", np.int32(constant))]
            )
        form, function = self.random.choice(list(OPERATORS.items()))
        (a, x), (b, y) = self.number(depth - 1), self.number(self.random.randrange(depth))
        return form.format(a, b), function(x, y)

    def condition(self, depth):
        if not depth:
            symbol, function = self.random.choice(list(COMPARISONS.items()))
            a, x = self.random.choice([self.number(0), (self.index, self.indices)])
            b, y = self.number(0)
            return f"{a} {symbol} {b}", function(x, y)
        (a, x), (b, y) = self.condition(depth - 1), self.condition(0)
        return self.random.choice(
            [(f"({a}) and {b}", x & y), (f"({a}) or {b}", x | y), (f"not ({a})", ~x)]
        )


def warns(kernel, grid, *arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        kernel.launch(grid, *arguments)
        sg.sync()
    return any("out of range" in str(each.message) for each in caught)


def reads(seeds, width, height):
    """Gives each case, its indices from 0 up, which of them are read, and what was taken off."""
    k, y, x = np.indices((3, height, width), np.int32)
    for seed in seeds:
        case = RandomRead(seed, {"x": x, "y": y, "k": k, "p": np.int32(5)})
        indices, passes, _ = np.broadcast_arrays(case.indices, case.passes, x)
        if passes.any() and np.ptp(indices[passes]) < 4000:
            lowest = int(indices[passes].min())
            yield case, indices - lowest, passes, lowest


def loop_over(case, lowest):
    read = f"total += table[{case.index} - {lowest}]"
    return f"""
        var total = 0
        for k in 0..3 {{ {case.guard.format(test=case.test, read=read)} }}
        out[i] = total"""


def test_an_index_just_outside_a_buffer_is_still_caught(long_run):
    for case, indices, passes, lowest in reads(range(400 if long_run else 16), *GRID):
        source = f"""@compute fun read(table: Buffer<Int>, out: Buffer<Int>, p: Int, lowest: Int) {{
            let x = global_invocation_id.x
            let y = global_invocation_id.y
            let i = y * {GRID[0]} + x
            {loop_over(case, "lowest")} }}"""
        kernel, length = sg.compile(source).read, int(indices[passes].max()) + 1
        numbers, out = sg.arange(1, length + 3, dtype="int32").eval(), sg.zeros(GRID[::-1], "int32")
        for below, above in [(0, 0), (1, 0), (0, 1)]:
            table, at = numbers[1 : 1 + length - above], indices - below
            is_read = passes & (at >= 0) & (at < table.size)
            assert warns(kernel, GRID, table, out, 5, lowest + below) == bool(below + above), source
            assert_same(out, np.where(is_read, at + 2, 0).sum(axis=0, dtype="int32"))


@pytest.mark.once
def test_an_index_just_outside_an_array_is_still_caught(long_run):
    for case, indices, passes, lowest in reads(range(5000 if long_run else 300), 16, 4):
        for below, above in [(0, 0), (1, 0), (0, 1)]:
            length = int(indices[passes].max()) + 1 - above
            source = f"""@compute(16, 4) fun read(out: Buffer<Int>) {{
                @shared var table: [Int; {max(length, 1)}]
                let x = local_invocation_id.x
                let y = local_invocation_id.y
                let i = local_invocation_index
                let p = 5 + i / 64
                {loop_over(case, f"({lowest + below})")} }}"""
            is_outside = bool(below or (above and length))
            assert warns(sg.compile(source).read, (16, 4), np.zeros(64, "int32")) == is_outside, (
                source
            )


@pytest.mark.parametrize(
    ("body", "total", "is_outside"),
    [
        ("for j in 0..x.length { total += x[j] }", 15, False),
        ("for j in 0..x.length + 1 { total += x[j] }", 15, True),
        ("for j in -1..x.length { total += x[j] }", 15, True),
        ("for j in 0..x.length { total += x[j + 1] }", 14, True),
        ("for j in x.length..0 step -1 { total += x[j] }", 14, True),
        ("var j = 0; while j <= x.length { total += x[j]; j += 1 }", 15, True),
        ("var j = 0; while j < x.length { j += 1; total += x[j] }", 14, True),
        ("var j = 2; for n in 0..4 { if j < x.length { total += x[j] }; j -= 1 }", 6, True),
        ("var j = 1; for n in 0..33 { if j < x.length { total += x[j] }; j *= 2 }", 11, True),
        (
            "for j in 0..x.length { total += x[j] * ((j - 3) / 2 + (j - 3) % 2) }",
            -2 - 2 - 3 + 0 + 5,
            False,
        ),
    ],
)
def test_an_index_that_a_loop_moves(body, total, is_outside):
    kernel = sg.compile(f"""@compute fun add(x: Buffer<Int>, out: Buffer<Int>) {{
        var total = 0; {body}; out[0] = total }}""").add
    out = np.zeros(1, "int32")
    assert warns(kernel, 1, sg.arange(7, dtype="int32").eval()[1:6], out) == is_outside
    assert out[0] == total


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("source_at", "target_at"), [(0, 0), (1, 0), (0, 3), (2, 4)])
def test_vectors_at_any_alignment_and_past_the_end(dtype, source_at, target_at):
    kernel = sg.compile("""@compute fun turn(source: Buffer<Vec4>, target: Buffer<Vec4>) {
        let i = global_invocation_id.x
        target[i] = source[i + 2].wzyx }""").turn
    count = 1027
    values = np.arange(1, 4 * count + 9, dtype=dtype)
    source, target = sg.upload(values), sg.upload(-values)
    rows = [
        array[at : at + 4 * count].reshape(count, 4)
        for array, at in [(source, source_at), (target, target_at)]
    ]
    assert warns(kernel, count + 1, *rows)
    expected = -values
    turned = values[source_at:][: 4 * count].reshape(count, 4)[2:, ::-1]
    expected[target_at:][: 4 * count] = np.pad(turned.ravel(), (0, 8))
    assert_same(target, expected)


@pytest.mark.parametrize("store", ["", "cells[lane].b = -cells[lane].b"])
def test_structs_of_16_bytes_in_shared_memory(store):
    kernel = sg.compile(f"""
        struct Cell {{ a: Float32, b: Int32, c: UInt32, d: Float32 }}
        @compute(40) fun rotate(x: Buffer<Int32>) {{
            @shared var cells: [Cell; 45]
            let lane = local_invocation_index
            let n = x[lane]
            cells[lane] = Cell {{ a: Float32(n), b: 2 * n, c: UInt32(3 * n), d: Float32(4 * n) }}
            {store}
            barrier()
            let next = cells[lane + 1]
            x[lane] = Int32(next.a) + next.b + Int32(next.c) + Int32(next.d)
            x[lane] += 100 * cells[44 - lane].b
        }}""").rotate
    x = np.arange(1, 41, dtype="int32")
    cells, b = np.pad(x, (0, 5)), -2 if store else 2
    kernel(x)
    assert_same(x, (8 + b) * cells[1:41] + 100 * b * cells[:4:-1])


@pytest.mark.parametrize("count", [1, 255, 257, 1023, 1025, 3000])
def test_branches_of_a_short_kernel(count):
    kernel = sg.compile("""
        fun pick(x: Buffer<Int>, i: Int) -> Int {
            if i % 5 == 0 { return 7 }
            if i % 3 == 0 { x[i] } else { x[1] + 1 }
        }
        @compute fun each(x: Buffer<Int>, out: Buffer<Int>) {
            let i = global_invocation_id.x
            if i % 7 == 0 { return }
            if i < 256 or i % 2 == 0 { out[i] = pick(x, i) } else { out[i] += x[0] }
        }""").each
    i = np.arange(3001, dtype="int32")
    x, out = i * i + 3, -i
    picked = np.select([i % 5 == 0, i % 3 == 0], [np.int32(7), x], x[1] + 1)
    changed = np.where((i < 256) | (i % 2 == 0), picked, out + x[0])
    expected = np.where((i < count) & (i % 7 != 0), changed, out)
    assert not warns(kernel, count, x, out)
    assert_same(out, expected)


def test_a_guard_that_no_invocation_passes_protects_its_read():
    kernel = sg.compile("""@compute fun peek(x: Buffer<Int>, far: Int) {
        let i = global_invocation_id.x
        if i > 3 and far >= 0 and far < x.length { x[i] = x[far] }
        if i > 3 or far < 0 or far >= x.length { return }
        x[i] = x[far] }""").peek
    x = np.arange(100, dtype="int32")
    assert not warns(kernel, 100, x, 2**31 - 1)
    assert_same(x, np.arange(100, dtype="int32"))
