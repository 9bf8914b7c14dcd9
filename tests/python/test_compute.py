"""Kernels that are written as Python functions."""

import enum
import math
import os
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from support import assert_same, run_python

import seengpu as sg
from seengpu import lang

Ints, Floats = sg.Buffer[sg.Int], sg.Buffer[sg.Float]


def next_line():
    return sys._getframe(1).f_lineno + 1


def assert_runs_as_python(function, values):
    """Python, calling the function itself, is the oracle."""

    @sg.compute
    def apply(x: Ints):
        i = lang.global_invocation_id.x
        x[i] = function(x[i])

    x = np.array(values)
    apply(x)
    assert x.tolist() == [function(v) for v in values]


# Meaning


def test_a_type_uses_a_variable_of_a_function_that_has_returned():
    def make(length):
        def total(values: sg.Int[length]) -> int:
            spare: sg.Int[length] = values
            return spare[0] + spare[1]

        return total

    total = make(2)

    def function(v: int) -> int:
        return total([v, 3])

    assert_runs_as_python(function, [-7, 5])


@pytest.mark.once
def test_a_struct_does_not_drop_inherited_fields():
    class Base:
        mass: float

    class Derived(Base):
        charge: float

    with pytest.raises(TypeError, match="cannot inherit the fields of Base"):
        sg.struct(Derived)


def test_numpys_own_names_for_built_ins():
    def function(v: int) -> int:
        return int(100 * (np.arctan2(v, 2.0) + np.arcsin(v / 10))) + np.clip(v, 0, 2)

    assert_runs_as_python(function, [-7, 0, 1, 5])


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_integer_operators_are_pythons(dtype):
    @sg.compute
    def kernel(a: Ints, b: Ints, out: sg.Buffer[sg.Int[5]], ratio: Floats):
        i = lang.global_invocation_id.x
        out[i] = [a[i] // b[i], a[i] % b[i], a[i] ** abs(b[i]), a[i] ** 2, a[i] >> 1]
        ratio[i] = a[i] / b[i] + a[i] ** -1 + 1 / 3

    pairs = [(a, b) for a in (-7, -6, -1, 1, 6, 7) for b in (-3, -1, 2, 5)]
    out, ratio = np.zeros((len(pairs), 5), dtype), np.zeros(len(pairs))
    kernel.launch(len(pairs), *np.array(pairs, dtype).T, out, ratio)
    assert out.tolist() == [[a // b, a % b, a ** abs(b), a**2, a >> 1] for a, b in pairs]
    assert ratio.tolist() == [a / b + 1 / a + 1 / 3 for a, b in pairs]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_float_operators_are_pythons(dtype):
    @sg.compute
    def kernel(a: Floats, b: Floats, out: sg.Buffer[sg.Float[6]]):
        i = lang.global_invocation_id.x
        x, y = a[i], b[i]
        out[i] = [x / y, x // y, x % y, x**2, abs(x) ** 0.5, lang.floor(x) ** 5]

    a, b = np.array([(a, b) for a in (-7.5, -6, 1, 0.3) for b in (-3, 0.1, 2)], dtype).T
    out = np.zeros((len(a), 6), dtype)
    kernel.launch(len(a), a, b, out)
    expected = [a / b, a // b, a % b, a * a, np.sqrt(abs(a)), (np.floor(a).astype(int) ** 5)]
    assert_same(out, np.array(expected, dtype).T)


def collatz(n: int) -> int:
    steps = 0
    n = abs(n) + 1
    while True:
        if n == 1:
            break
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def branches(n: int) -> int:
    """Its variables outlive the blocks that assign them."""
    if n < -3:
        kind = 1
        scale = 0.5
        kind += int(scale * n)
    elif 0 <= n < 5 and not n == 2:  # noqa: SIM201
        kind = 2
    else:
        scale = 3
        kind = scale
    for i in range(1, 9, 3):
        if i == 1:
            earlier = n
        kind += earlier
        earlier = i * n
    return kind * 100 + i


def loops(n: int) -> int:
    a, b = 0, 1
    first = second = 2
    for i in range(10, -4, -1):
        if i % 3 == 0:
            continue
        i *= 2
        a, b = b, (a + b * i) % 1009
        if b == n:
            return -1
    counts = [0] * 4
    for weight in (3, 1, 2):
        counts[(n + weight) % len(counts)] += weight
    return a + first + second + counts[1] + max(n, a, 3) + math.floor(n / 4) + round(n / 2)


def scaled(n: int, by: int = 3, *, plus: int = 0) -> int:
    return n * by + plus


def calls(n: int) -> int:
    return scaled(n) + scaled(plus=1, n=n) + scaled(n, -2) + (1 if -2 < scaled(n) <= 6 else 0)


@pytest.mark.parametrize("function", [collatz, branches, loops, calls])
def test_statements_are_pythons(function):
    assert_runs_as_python(function, list(range(-9, 24)))


def test_a_variable_that_no_branch_assigned_is_zero():
    @sg.compute
    def kernel(x: Ints):
        for i in range(len(x)):
            if x[i] > 0:
                last = [x[i], 1]
            x[i] = last[0]

    x = np.array([-1, 4, -2, 5])
    kernel.launch(1, x)
    assert x.tolist() == [0, 4, 4, 5]


def test_an_index_or_a_chains_middle_is_evaluated_once():
    @sg.compute
    def kernel(x: Ints, count: Ints):
        x[lang.atomic_add(count[0], 1)] //= 2
        if 0 < lang.atomic_add(count[0], 1) < 2:
            x[1] = 5

    x, count = np.array([-7, 0]), np.array([0])
    kernel.launch(1, x, count)
    assert (x.tolist(), count.tolist()) == ([-4, 5], [2])


def test_captured_values():
    class Settings(enum.IntEnum):
        SHIFT = -2

    weights, table, mode, tenth = (0.25, 0.5), np.arange(6.0).reshape(2, 3), "b", np.float32(0.1)

    @sg.compute
    def kernel(out: Floats, i: int):
        if mode == "a":
            open("never translated")  # noqa: SIM115
        out[0] = weights[i] + weights[-1] + len(weights)
        out[1] = table[i][i + 1] - Settings.SHIFT
        out[2], out[3], out[4], out[5] = math.pi, -math.inf, math.nan, tenth
        out[6] = np.sqrt(out[0]) + sg.sqrt(out[0]) + math.sqrt(out[0])

    out = np.zeros(7)
    kernel(out, 1)
    root = math.sqrt(3)
    assert_same(out, [3, 7, math.pi, -math.inf, math.nan, float(tenth), root + root + root])


def test_a_long_sum(tmp_path):
    kernel = define(tmp_path, "x[0] = " + " + ".join(["x[0]"] * 220))
    x = np.ones(1, "int32")
    kernel(x)
    assert x[0] == 220


# The rest of the language


@sg.struct
class Motion:
    velocity: sg.Vec2
    loop: sg.Int[2]


@sg.struct
class Particle:
    motion: Motion
    mass: float


def test_structs_vectors_and_matrices():
    def heavier(p: Particle, by: float) -> Particle:
        p.mass *= by
        return p

    @sg.compute
    def kernel(particles: sg.Buffer[Particle], push: sg.Uniform[sg.Vec2]):
        i = lang.global_invocation_id.x
        pair = Particle[2]()
        pair[1] = heavier(particles[i], 2)
        turned = sg.Mat2(0, 1, -1, 0) * (pair[1].motion.velocity + push) / 2
        particles[i] = Particle(Motion(turned.yx, loop=[i, 7]), mass=pair[1].mass)

    row = {"motion": {"velocity": (1, 2), "loop": (0, 0)}, "mass": 3}
    particles = sg.upload([row] * 2, dtype=Particle)
    kernel(particles, (1, 4))
    found = sg.materialize(particles)
    assert found["motion"]["velocity"].tolist() == [[1, -3]] * 2
    assert (found["motion"]["loop"].tolist(), found["mass"].tolist()) == ([[0, 7], [1, 7]], [6, 6])


def test_a_struct_of_compiled_source():
    lib = sg.compile("struct In { m: Mat2, u: UVec2 }\nstruct Out { a: [In; 2], b: Float64 }")

    @sg.compute
    def kernel(x: sg.Buffer[lib.Out]):
        x[0].a[1].u.y = 9

    x = sg.zeros(1, lib.Out)
    kernel(x)
    assert sg.materialize(x)["a"]["u"].tolist() == [[[0, 0], [0, 9]]]


def test_shared_memory_atomics_and_subgroups():
    def count(bins: sg.Shared[sg.Int[4]], value: int):
        lang.atomic_add(bins[value % 4], 1)

    @sg.compute(workgroup_size=16, subgroup_size=8, math="exact")
    def kernel(x: Ints, totals: Ints):
        bins = sg.Shared[sg.Int[4]]()
        i = sg.global_invocation_id.x
        count(bins, x[i])
        sg.barrier()
        if lang.local_invocation_index < len(bins):
            lang.atomic_add(totals[lang.local_invocation_index], bins[lang.local_invocation_index])
        x[i] = lang.subgroup_inclusive_add(x[i])

    values = np.arange(-20, 28, dtype="int32") ** 3
    x, totals = values.copy(), np.zeros(4, "int32")
    kernel.launch(48, x, totals)
    assert totals.tolist() == np.bincount(values % 4, minlength=4).tolist()
    assert x.tolist() == values.reshape(-1, 8).cumsum(axis=1).ravel().tolist()
    assert kernel.workgroup_size == (16, 1, 1)


def test_the_printed_source_compiles_to_the_same_kernel():
    @sg.compute(math="fast")
    def kernel(x: Ints):
        x[0] = branches(x[0]) + loops(x[0])

    x = np.array([-5])
    sg.compile(kernel.source).kernel(x)
    assert x[0] == branches(-5) + loops(-5)
    assert '@compute(math = "fast")' in kernel.source


# The user's names and strings


def test_names_of_the_language_are_the_users_too():
    def mod(fun: int) -> int:
        return fun + 100

    def let(true: int) -> int:
        return true % 5

    @sg.compute
    def loop(var: Ints, const: int):
        workgroup_size, größe, floor_divide = 2, 3, 4
        var[0] = mod(const) + let(-const) + workgroup_size * lang.workgroup_size.x
        var[1] = -größe // floor_divide

    @sg.compute
    def min(x: Ints):
        x[0] = lang.min(x[0], x[1])

    x = np.zeros(2, "int32")
    loop(x, 7)
    assert x.tolist() == [107 + 3 + 128, -1]
    min.launch(1, x)
    assert x[0] == -1
    assert (loop.name, [p["name"] for p in loop.parameters]) == ("loop", ["var", "const"])


@pytest.mark.once
def test_strings_stay_text(capsys):
    text = "\"); x[0] = 1 // \\n \\ '\r\n\t} /* %s \x01 é `"

    @sg.compute
    def kernel(x: Ints):
        print(text, x[0], "\0")

    x = np.array([5])
    kernel(x)
    assert (capsys.readouterr().out, x[0]) == (f"{text} 5 \\0\n", 5)


# Errors


def define(folder, body, name="user.py", signature="x: sg.Buffer[sg.Int]"):
    """Runs a file in which `body` starts on line 5."""
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    path = Path(folder, name)
    path.write_text(
        "import math, operator, seengpu as sg\nfrom seengpu import lang; array = sg.ones(1)\n"
        f"@sg.compute\ndef kernel({signature}):\n{lines}"
    )
    return runpy.run_path(str(path))["kernel"]


@pytest.mark.once
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("é = 1; x[0] = é + §missing", "there is no name 'missing'"),
        ("x[0] = (1 +\n  x[0] +\n  §sqr(2))", "did you mean 'sqrt'"),
        ("x[0] = x[1] §& 1.5", "'&' does not work on Int and a float literal"),
        ("x[0] = x[1] §/ 2", "expected Int, found Float"),
        ("x[0] §/= 2", "expected Int, found Float"),
        ("if §x[0]: pass", "expected Bool, found Int"),
        ("x[0] = §y\ny = 1", "'y' is used before it has a value"),
        ("x[0] = x[§-1]", "do not count from the end"),
        ("x[0] = §1 // 0", "ZeroDivisionError"),
        ("x[0] = §array", "pass it for a Buffer parameter"),
        ("§array[0] = 1", "cannot change what it captures"),
        ("x[0] = §math.nope(1)", "'math' has no attribute 'nope'"),
        ("x[0] = §operator.neg(1)", "cannot call 'operator.neg'"),
        ("for i in §reversed(range(2)): pass", "cannot call 'reversed'"),
        ("x[0] = x[§1:2]", "no such expression as '1:2'"),
        ("print(§f'{x[0]}')", "no f-strings"),
        ("§try: pass\nfinally: pass", "no 'try' statement"),
        ("for i in range(2): pass\nelse: §x[0] = 1", "loops have no else"),
        ("n = 2\ny: sg.Int[§n]", "a type cannot use the local 'n'"),
        ("y: §str", "expected a type such as sg.Float"),
        ("§return 1", "a kernel returns no value"),
        ("if lang.subgroup_id == 0:\n  §lang.barrier()", "user.py:5:5: invocations may go"),
    ],
)
def test_a_mistake_is_shown_in_the_users_file(tmp_path, body, message):
    before = body[: body.index("§")].split("\n")
    line, column = 4 + len(before), 5 + len(before[-1])
    with pytest.raises(sg.CompileError) as caught:
        define(tmp_path, body.replace("§", ""))
    shown = body.replace("§", "").splitlines()[len(before) - 1]
    assert str(caught.value).startswith(f"{tmp_path / 'user.py'}:{line}:{column}: ")
    assert (caught.value.line, caught.value.column) == (line, column)
    assert f"\n        {shown}\n{' ' * (3 + column)}^" in str(caught.value)
    assert message in str(caught.value)


@pytest.mark.once
@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("x", "'x' needs a type"),
        ("x: sg.Buffer", "Buffer needs an element type"),
        ("x: 'sg.Nope'", "has no attribute 'Nope'"),
        ("x: int = 1", "no defaults"),
        ("*x: int", "a fixed number of parameters"),
    ],
)
def test_a_bad_signature(tmp_path, signature, message):
    with pytest.raises(sg.CompileError, match=f"user.py:4:.*{message}"):
        define(tmp_path, "pass", signature=signature)


@pytest.mark.once
def test_bad_options_and_uses_outside_a_kernel():
    line = next_line()
    with pytest.raises(sg.CompileError, match="from 1 to 1024") as caught:

        @sg.compute(workgroup_size=(64, 64))
        def kernel(x: Ints): ...

    assert caught.value.line == line + 2
    with pytest.raises(TypeError, match="options are keywords"):
        sg.compute(64)
    with pytest.raises(TypeError, match=r"workgroup_size must be made of integers, not 1\.5"):
        sg.compute(collatz, workgroup_size=1.5)
    with pytest.raises(sg.CompileError, match="plain def"):
        sg.compute(lambda: None)
    for call in (lang.barrier, sg.Vec2):
        with pytest.raises(TypeError, match="only in a kernel"):
            call()


@pytest.mark.once
def test_recursion():
    def forever(n: int) -> int:
        return forever(n)

    with pytest.raises(sg.CompileError, match="'forever' calls itself"):
        assert_runs_as_python(forever, [1])


def test_run_time_messages_name_the_line_in_the_helpers_file(tmp_path):
    path = tmp_path / ('odd "name"\n%s é.py' if os.name == "posix" else "odd 'name' %s é.py")
    path.write_text(
        "import seengpu as sg\ndef peek(x: sg.Buffer[sg.Int], i: int) -> int:\n"
        "    assert i != 7, 'not \"seven\"'\n    return x[i]\n"
    )
    peek = runpy.run_path(str(path))["peek"]

    @sg.compute
    def kernel(x: Ints, i: int):
        x[0] = peek(x, i)

    with pytest.warns(sg.KernelWarning) as warned:
        kernel.launch(1, np.zeros(9, "int32"), 9)
    assert f"kernel 'kernel', line 4 of {path}: index 9 is out of range for x" in str(
        warned[0].message
    )
    with pytest.raises(AssertionError) as caught:
        kernel.launch(1, np.zeros(9, "int32"), 7)
    assert f'line 3 of {path}: assertion failed: not "seven"' in str(caught.value)
    assert caught.value.line == 3


@pytest.mark.once
def test_the_checker_names_both_lines(tmp_path):
    kernel = define(tmp_path, "old = x[0]\n\nx[0] = old + 1")
    with sg.using(check=True), pytest.raises(sg.CheckError) as caught:
        kernel.launch(2, np.zeros(1, "int32"))
    assert f"reads it on line 5 of {tmp_path / 'user.py'}" in str(caught.value)
    assert f"writes it on line 7 of {tmp_path / 'user.py'}" in str(caught.value)
    assert caught.value.line == 7


@pytest.mark.once
def test_a_refused_export_names_the_users_line(tmp_path):
    kernel = define(tmp_path, "if lang.subgroup_invocation_id < 3:\n  x[0] = lang.subgroup_add(1)")
    with pytest.raises(sg.CompileError, match=r"user\.py:6"):
        kernel.wgsl()


# Where the source is


@pytest.mark.once
@pytest.mark.posix
def test_a_file_name_that_is_not_utf8(tmp_path):
    with pytest.raises(sg.CompileError, match=r"caf\\udce9.py:5:12: there is no name"):
        define(tmp_path, "x[0] = y", "caf\udce9.py")


@pytest.mark.once
def test_postponed_annotations_in_a_factory(tmp_path):
    path = tmp_path / "factory.py"
    path.write_text(
        "from __future__ import annotations\nimport seengpu as sg\ndef make(T, n):\n"
        "\t@sg.compute\n\tdef kernel(x: sg.Buffer[T]) -> None:\n"
        "\t\trow: T[n, 2]\n\t\tx[0] = len(row)\n\treturn kernel\n",
        newline="\r\n",
        encoding="utf-8-sig",
    )
    x = np.zeros(1, "uint8")
    runpy.run_path(str(path))["make"](sg.UInt8, 5)(x)
    assert x[0] == 5


@pytest.mark.once
def test_no_source():
    with pytest.raises(sg.CompileError, match="the source of 'kernel' cannot be read"):
        exec(compile("@sg.compute\ndef kernel(): pass", "<nowhere>", "exec"), {"sg": sg})


NOTEBOOK = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
def cell(text):
    shell.run_cell(text, store_history=True).raise_error()
cell("import seengpu as sg\\ndef twice(v: int) -> int:\\n    return 2 * v")
for k in (1, 2):  # a cell that is edited and run again
    cell(f"%xmode Minimal\\n@sg.compute\\ndef f(x: sg.Buffer[int]):\\n    x[0] = twice(x[0]) + {k}")
    cell("x = sg.upload([20]); f(x); print('got', x[0])")
failed = shell.run_cell("\\n".join(["pass", "@sg.compute", "def g():", "    nope()"]))
print("line", failed.error_in_exec.line)
"""


@pytest.mark.once
def test_notebook_cells(tmp_path):
    lines = run_python(NOTEBOOK, IPYTHONDIR=str(tmp_path)).splitlines()
    assert [line for line in lines if line.startswith(("got", "line"))] == [
        "got 41",
        "got 42",
        "line 4",
    ]
