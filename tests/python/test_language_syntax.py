"""The kernel language's statements, functions, names and constants."""

import math

import numpy as np
import pytest
from language_support import assert_values, kernel, kernel_source, run, values_of
from support import assert_same

import seengpu as sg


def test_precedence():
    table = {"a + b * c": 17, "c - b - a": 0, "c * b / a % 4": 3, "-a * b": -6, "- -a": 2}
    table |= {"a | c & b": 3, "a ^ b & c": 3, "a | b ^ a": 3, "c & a << 1": 4, "~a & c": 5}
    table |= {"Int(c & 1 == 1)": 1, "Int(a > b and b > c or c > a)": 1, "(a + b) << 1": 10}
    table |= {"Int(not true or a < b)": 1, "-a as UInt8 as Int": 254, "b * 2.9 as Int": 6}
    table |= {"Int(a as Int < b)": 1, "1 + if a < b { 10 } else { 20 } * 2": 21}
    assert_values(table, before="let a = x[0]; let b = x[1]; let c = x[2]", x=np.int32([2, 3, 5]))


def test_and_and_or_short_circuit():
    top = "var calls = 0\nfun counted(result: Bool) -> Bool { calls += 1; result }"
    body = """
        let either = i % 2 == 0 or counted(i > 4)
        let both = i % 3 == 0 and counted(i > 4)
        out[i] = 100 * calls + 10 * Int(either) + Int(both)"""
    expected = [
        100 * (i % 2 + (i % 3 == 0)) + 10 * (i % 2 == 0 or i > 4) + (i % 3 == 0 and i > 4)
        for i in range(12)
    ]
    assert run(body, 12, top=top).tolist() == expected


def test_where_a_statement_ends():
    before = """
        let a = 1; let b = 2;;
        let sum = a + // a comment
            b /* another */ + 0 *
            5
        let inside = (a
            + b
            * 2)
        let v = IVec2(
            a,
            b,
        )
        let text =
            a
        var chosen = 0
        if a > b {
            chosen = 1
        }
        else
        {
            chosen = 2
        }"""
    assert_values({"sum": 3, "inside": 5, "v.y": 2, "text": 1, "chosen": 2}, before=before)


@pytest.mark.parametrize("arms", [3, 12, 1000])
def test_else_if_as_statement_value_and_return(arms):
    def chain(template, last):
        return " else ".join(f"if n <= {n} {{ {template.format(n * n)} }}" for n in range(arms)) + (
            f" else {{ {template.format(last)} }}" if last else ""
        )

    top = f"fun returned(n: Int) -> Int {{ {chain('return {}', -1)} }}"
    body = f"""
        let n = x[i]
        {chain("out[i] += {}", None)}
        let value = {chain("{}", -1)}
        out[i] += value + returned(n)"""
    x = np.int32([0, 1, 2, arms - 1, arms])
    with sg.using(**{"backend": "cpu", "cpu_tier": "interpreter"} if arms > 100 else {}):
        assert run(body, 5, top=top, x=x).tolist() == [0, 3, 12, 3 * (arms - 1) ** 2, -2]


def test_a_long_chain_stops_at_the_first_condition_that_holds():
    top = "var calls = 0\nfun is(a: Int, b: Int) -> Bool { calls += 1; a <= b }"
    chain = " else ".join(f"if is(i, {n}) {{ {n}.5 * i }}" for n in range(40))
    found = run(f"let v = {chain} else {{ return }}\nout[i] = v + calls", 45, "float32", top=top)
    assert found.tolist() == [(i + 0.5) * i + i + 1 if i < 40 else 0 for i in range(45)]


def test_loops_with_break_continue_and_return():
    body = """
        var n = i + 1
        var steps = 0
        loop {
            if n == 1 { break }
            steps += 1
            if steps > 100 { return }
            if n % 2 == 0 { n /= 2; continue }
            n = 3 * n + 1
        }
        for a in 0..4 {
            var b = 0
            while true {
                b += 1
                if b > a { break } else if b == 2 { continue }
                steps += 1000
            }
            if a == i % 5 { break }
        }
        out[i] = steps"""

    def expected(i):
        n, steps = i + 1, 0
        while n != 1:
            n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
        rounds = sum(b != 2 for a in range(min(i % 5 + 1, 4)) for b in range(1, a + 1))
        return 0 if steps > 100 else steps + 1000 * rounds

    assert run(body, 100).tolist() == [expected(i) for i in range(100)]


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64"])
def test_ranges_are_pythons_even_at_the_ends_of_a_type(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    ranges = [(0, 5, 1), (5, 5, 1), (5, 0, 1), (-3, 9, 4), (9, -3, -4), (0, 5, -1)]
    ranges += [(high - 10, high, 7), (low + 10, low, -7), (low, high, high), (high, low, low)]
    body = "for n in x[3 * i]..x[3 * i + 1] step x[3 * i + 2] { out[i] = out[i] * 3 + n % 50 + 60 }"
    expected = []
    for bounds in ranges:
        digest = 0
        for n in range(*bounds):
            digest = digest * 3 + (n % 50 if n >= 0 else -(-n % 50)) + 60
        expected.append(digest)
    found = run(body, len(ranges) + 1, "int64", x=np.array([*ranges, (0, 5, 0)], dtype))
    assert found.tolist() == [*expected, 0]


def test_a_range_is_evaluated_once_and_may_count_down_over_unsigned_values():
    before = """
        var end = 3
        var rounds = 0
        for n in 0..end { end += 1; rounds += 1 }
        var digits = 0u
        for n in 7u..0u step -3 { digits = digits * 10 + n }"""
    assert_values({"rounds": 3, "digits as Int": 741}, before=before)


def test_names_are_shadowed():
    before = """
        let a = 1
        var seen = 0
        { let a = a + 10; { var a = a; a += 100; seen += a }; seen += a }
        for a in 5..6 { seen += a }
        let N = N + 1
        let b = 1.5
        let b = b as Int"""
    top = "const N = 7\nfun outer() -> Int { N }"
    assert_values({"a": 1, "seen": 127, "N": 8, "outer()": 7, "b": 1}, before=before, top=top)


def test_functions():
    source = """
        @compute(8) fun k(out: Buffer<Int>, x: Buffer<Int>) {
            @shared var tile: [Int; 8]
            let i = local_invocation_index
            put(tile, i, position_of(x, i))
            barrier()
            out[i] = tile[7 - i] * 10 + sign_of(i - 3)
        }
        fun put(tile: [Int; 8], at: Int, value: Int) {
            if value < 0 { return }
            tile[at] = value
        }
        fun position_of(values: Buffer<Int>, wanted: Int) -> Int {
            for n in 0..values.length { if values[n] == wanted { return n } }
            -1
        }
        fun sign_of(n: Int) -> Int { if n < 0 { return -1 } else if n > 0 { 1 } else { 0 } }"""
    out = np.zeros(8, "int32")
    sg.compile(source).k.launch(8, out, np.int32([9, 7, 2, 7, 0]))
    assert out.tolist() == [9, -1, -1, 0, 1, 21, 1, 41]


def test_operands_and_arguments_are_evaluated_from_left_to_right():
    top = """
        var count = 0
        var list = [1, 2]
        fun next() -> Int { count += 1; list[0] += 10; count }
        fun digits(a: Int, b: Int, c: Int) -> Int { 100 * a + 10 * b + c }
        fun first(a: [Int; 2], b: Int) -> Int { a[0] }"""
    table = {"first(list, next())": 1, "digits(count, next(), count)": 122, "count + next()": 5}
    table["first(mine, if true { mine[0] = 5; 0 } else { 0 })"] = 3
    assert_values(table, top=top, before="var mine = [3, 4]")


def test_a_top_level_var_is_private_to_each_invocation():
    top = "var state = global_invocation_id.x\nfun bump() { state += 2 }"
    assert run("for n in 0..i { bump() }\nout[i] = state", 70, top=top).tolist() == [
        3 * i for i in range(70)
    ]


NAMES = """
    out input output shared half dot step main gl_x gl_Position größe π 变量 _ __x a__b float int
    uint vec3 mat4 buffer uniform layout precise void switch case default do goto static sizeof
    typedef class type import extern min sample length barrier workgroup_size Float Buffer NULL
    errno v1 local_index fn override require like"""
FOREIGN_NAMES = NAMES.split()


def test_any_name_is_the_users():
    lets = "\n".join(f"var {name} = x[0] + {n}" for n, name in enumerate(FOREIGN_NAMES))
    body = f"{lets}\n" + "\n".join(f"x[{n}] = {name}" for n, name in enumerate(FOREIGN_NAMES))
    x = np.ones(len(FOREIGN_NAMES), "int32")
    kernel(body, "x: Buffer<Int>").launch(1, x)
    assert x.tolist() == list(range(1, len(x) + 1))


@pytest.mark.parametrize("name", ["main", "gl_x", "größe", "shared", "float", "__x"])
def test_kernels_buffers_fields_and_shared_memory_take_any_name(name):
    source = f"""
        struct S {{ {name}: Int }}
        @compute(1) fun {name}({name}: Buffer<Int>, s: S) {{
            let result = {name}
            @shared var {name}: [Int; 2]
            {name}[s.{name}] = 5
            result[0] = {name}[1]
        }}"""
    out = np.zeros(1, "int32")
    getattr(sg.compile(source), name)(out, {name: 1})
    assert out == [5]


def test_a_users_function_hides_a_built_in_but_not_from_other_built_ins():
    top = "fun dot(a: Int) -> Int { a + 1 }\nfun sqrt(a: Int) -> Int { 0 }\nconst PI = 3"
    before = "let step = 2; var sum = 0; for n in 0..6 step step { sum += n }"
    table = {"dot(1)": 2, "length(Vec2(3, 4))": 5, "sum": 6, "step(0.5, step)": 1}
    assert_values(table | {"round(degrees(1.0))": 57}, "float32", top=top, before=before)


@pytest.mark.parametrize("barrier", ["", "barrier()"], ids=["free", "cooperative"])
@pytest.mark.parametrize("size", [(64,), (5, 3), (6, 4, 3), (1, 1, 7)])
def test_ids(size, barrier):
    body = f"""
        {barrier}
        let g = global_invocation_id
        let extent = num_workgroups * workgroup_size
        out[(g.z * extent.y + g.y) * extent.x + g.x] = [
            local_invocation_id, workgroup_id, workgroup_count, workgroup_size,
            IVec3(local_invocation_index, subgroup_id, subgroup_invocation_id),
            IVec3(subgroup_size, num_subgroups, 0),
        ]"""
    k = kernel(body, "out: Buffer<[IVec3; 6]>", options=f"workgroup_size = {list(size)}")
    size, groups = np.array([*size, 1, 1][:3]), np.array([3, 2, 2])
    out = np.zeros((*(size * groups)[::-1], 6, 3), "int32")
    k.dispatch((3, 2, 2), out)
    for position in np.ndindex(out.shape[:3]):
        group, local = np.divmod(position[::-1], size)
        index = np.ravel_multi_index(local[::-1], size[::-1])
        subgroups = [[index, *divmod(index, 32)], [32, math.ceil(size.prod() / 32), 0]]
        assert_same(out[position], np.int32([local, group, groups, size, *subgroups]))


CONSTANTS = """
    const SIZE = 4
    const TWICE = SIZE * 2
    const SCALE = 0.5
    const ON = false
    const SMALL: UInt8 = 1
    const AXIS = Vec2(1, 0)
    const TABLE = [1, 2, 3]
    @compute(workgroup_size = TWICE) fun k(out: Buffer<Float>) {
        var list: [Int; TWICE + 1]
        let all = [list.length, SCALE, Float(ON), SMALL, AXIS.y, TABLE[out.length - 4]]
        out[global_invocation_id.x] = all[global_invocation_id.x]
    }"""


def test_the_host_overrides_constants():
    given = {"SIZE": 8, "SCALE": 0.1, "ON": True, "SMALL": 255, "AXIS": (0, 3), "TABLE": [7, 8, 9]}
    for constants, expected in [(None, [9, 0.5, 0, 1, 0, 3]), (given, [17, 0.1, 1, 255, 3, 9])]:
        k, out = sg.compile(CONSTANTS, constants=constants).k, np.zeros(6)
        k(out)
        assert (out.tolist(), k.workgroup_size[0]) == (expected, expected[0] - 1)


@pytest.mark.once
@pytest.mark.parametrize(
    ("constants", "error", "message"),
    [
        ({"SIZ": 1}, ValueError, "no constant 'SIZ'; it has SIZE, TWICE"),
        ({"k": 1}, ValueError, "no constant 'k'"),
        ({"SIZE": 1.5}, TypeError, "SIZE"),
        ({"SIZE": "big"}, TypeError, "SIZE"),
        ({"SIZE": None}, TypeError, "SIZE"),
        ({"SMALL": 256}, ValueError, "SMALL"),
        ({"TABLE": [1]}, (TypeError, ValueError), "TABLE"),
        ({"SIZE": 0}, sg.CompileError, "from 1 to 1024"),
    ],
)
def test_bad_constants_from_the_host(constants, error, message):
    with pytest.raises(error, match=message):
        sg.compile(CONSTANTS, constants=constants)


def test_constants_come_in_any_order_and_may_call_functions():
    top = """
        const B = square(A) + max(A, 1)
        const A = 3
        const ROOT = sqrt(16.0)
        fun square(n: Int) -> Int { n * n }"""
    before = "const HALF = B / 2; var list: [Int; HALF]"
    assert_values({"B": 12, "list.length": 6, "ROOT": 4}, "float32", top=top, before=before)


def test_math_fast_is_close():
    x = np.linspace(0.5, 2, 50, dtype="float32")
    found = run("out[i] = x[i] * x[i] + 1 / x[i]", 50, "float32", options="math = fast", x=x)
    np.testing.assert_allclose(found, x * x + 1 / x, rtol=1e-5)


def test_print_shows_values_in_the_order_of_invocations(capsys):
    body = """
        if i % 40 == 0 { print("at", i, Vec2(i, 0.5), i > 0) }
        if i == 0 { print(); print('tab\\t"quoted"', 0.1, 1 << 40, [1, 2]) }"""
    run(body, 81, options="32")
    assert capsys.readouterr().out.splitlines() == [
        "at 0 (0.0, 0.5) false",
        "",
        'tab\t"quoted" 0.1 1099511627776 (1, 2)',
        "at 40 (40.0, 0.5) true",
        "at 80 (80.0, 0.5) true",
    ]


def test_print_is_capped_and_the_kernel_still_finishes(capsys):
    out = run(f'print("{"x" * 99}"); out[i] = 1', 20_000)
    *lines, last = capsys.readouterr().out.splitlines()
    assert out.all()
    assert set(lines) == {"x" * 99}
    assert 2**19 < 100 * len(lines) <= 2**20
    assert "at most 1 MiB" in last


def test_assert_raises_at_the_call():
    source = kernel_source('assert(x[i] >= 0)\nassert(x[i] < 9, "too big")', "x: Buffer<Int>")
    k = sg.compile(source).k
    k(sg.upload([1, 2]))
    for bad, line, message in [(-1, 5, "assert"), (9, 6, "too big")]:
        with pytest.raises(AssertionError, match=message) as caught:
            k(sg.upload([1] * 100 + [bad]))
        assert isinstance(caught.value, sg.CheckError)
        assert caught.value.line == line
    k(sg.upload([1, 2]))


def test_the_variable_of_a_loop_over_an_array_sees_the_array_as_it_is():
    before = "var a = [1, 2, 3]; var sum = 0; for v in a { a[2] = 10; sum += v }"
    assert values_of(["sum"], before=before) == [13]


def test_a_var_without_a_type_takes_its_first_values_and_starts_as_zero():
    body = "for round in 0..2 {\nvar v\nif i == round { v = IVec2(5, 7) }\nout[i] += v.y << round }"
    assert run(body, 3).tolist() == [7, 14, 0]


def test_a_keyword_in_backquotes_is_a_name():
    assert run("let `let` = 3\nlet `a` = `let` + 1\nout[0] = a").tolist() == [4]
