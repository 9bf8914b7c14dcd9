"""Source within the limits compiles and runs. Source past them is refused, and crashes nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from language_support import kernel, kernel_source, run

import seengpu as sg

pytestmark = pytest.mark.once

MANY = 50_000


def in_kernel(body, top=""):
    return kernel_source(body, "out: Buffer<Int>", top)


def lines(template, count):
    return "\n".join(template.format(n=n, next=n + 1) for n in range(count))


def parameters(count):
    return ", ".join(f"p{n}: Int" for n in range(count))


NESTED, LONG = "nested more than 200 deep", "more than 200000 instructions"

TOO_MUCH = {
    "source": (lambda: in_kernel("") + " " * 2**22, "limit of 4 MiB"),
    "parentheses": (lambda: in_kernel("out[0] = " + "(" * MANY + "1" + ")" * MANY), NESTED),
    "open brackets": (lambda: in_kernel("let a = " + "[" * MANY), NESTED),
    "blocks": (lambda: in_kernel("{" * MANY + "}" * MANY), NESTED),
    "branches": (lambda: in_kernel("if i > 0 {" * 201 + "}" * 201), NESTED),
    "conditions": (lambda: in_kernel("if " * MANY), NESTED),
    "signs": (lambda: in_kernel("out[0] = " + "-" * MANY + "i"), NESTED),
    "swizzles": (lambda: in_kernel("let v = Vec2(1)" + ".yx" * MANY), NESTED),
    "casts": (lambda: in_kernel("out[0] = i" + " as Int" * MANY), NESTED),
    "methods": (lambda: in_kernel("out[0] = i" + ".toInt()" * MANY), NESTED),
    "indices": (lambda: in_kernel("out[0] = out" + "[0]" * MANY), NESTED),
    "array type": (lambda: in_kernel("var a: " + "[" * MANY), NESTED),
    "array values": (lambda: in_kernel("let a = 1\n" + "let a = [a]\n" * MANY), NESTED),
    "structs": (
        lambda: "struct S0 { a: Int }\n" + lines("struct S{next} {{ a: S{n} }}", MANY),
        NESTED,
    ),
    "structs, outermost first": (lambda: lines("struct S{n} {{ a: S{next} }}", MANY), NESTED),
    "constants": (lambda: in_kernel("out[0] = C0", lines("const C{n} = C{next}", MANY)), NESTED),
    "calls": (lambda: in_kernel("f0()", lines("fun f{n}() {{ f{next}() }}", MANY)), NESTED),
    "calls in branches": (
        lambda: in_kernel("f0(i)", lines("fun f{n}(a: Int) {{ if a > 0 {{ f{next}(a) }} }}", MANY)),
        NESTED,
    ),
    "doubling calls": (
        lambda: in_kernel(
            "out[0] = f60(i)",
            "fun f0(a: Int) -> Int { a * a + 1 }\n"
            + lines("fun f{next}(a: Int) -> Int {{ f{n}(f{n}(a)) }}", 60),
        ),
        LONG,
    ),
    "doubling calls that do nothing": (
        lambda: in_kernel(
            "f60()", "fun f0() {}\n" + lines("fun f{next}() {{ f{n}(); f{n}() }}", 60)
        ),
        LONG,
    ),
    "statements": (lambda: in_kernel("out[i] *= 3\n" * 100_000), LONG),
    "terms": (lambda: in_kernel("out[0] = i" + " + i" * 300_000), LONG),
    "else ifs": (lambda: in_kernel("if i == 0 {}" + " else if i == 1 {}" * 100_000), LONG),
    "array copies": (lambda: in_kernel("var a: [Int; 8000]\n" + "a = a\n" * MANY), LONG),
    "parameters": (lambda: kernel_source("", parameters(65)), "65 parameters; the limit is 64"),
    "scalar arguments": (lambda: kernel_source("", "a: [Int; 4097]"), "at most 4096 numbers"),
    "workgroup": (lambda: kernel_source("", "", options="1025"), "from 1 to 1024"),
    "workgroup of 3 axes": (lambda: kernel_source("", "", options="16, 16, 5"), "from 1 to 1024"),
    "workgroup past 32 bits": (lambda: kernel_source("", "", options="1 << 32"), "from 1 to 1024"),
    "shared memory": (
        lambda: in_kernel("@shared var a: [Int; 16384]\n@shared var b: UInt8"),
        "65537 bytes of shared memory; the limit is 65536",
    ),
    "local arrays": (
        lambda: in_kernel("var a: [Int; 16384]\nvar b: [Int; 1]"),
        "65540 bytes of local arrays; the limit is 65536",
    ),
    "one array": (lambda: in_kernel("var a: [[Int; 65536]; 1 << 60]"), "64 KiB"),
    "one struct": (lambda: "struct S { a: [Int; 16384], b: Int }", "64 KiB"),
    "a name": (lambda: in_kernel("out[0] = " + "ß" * 10**6), "there is no name"),
}


def on_a_small_stack(function, *arguments):
    """On a thread with 2 MiB of stack, a quarter of what Linux gives one."""
    previous = threading.stack_size(2 << 20)
    try:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(function, *arguments).result()
    finally:
        threading.stack_size(previous)


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused(what):
    make_source, message = TOO_MUCH[what]
    with pytest.raises(sg.CompileError, match=message):
        on_a_small_stack(sg.compile, make_source())


@pytest.mark.parametrize("backend", ["cpu", "prefer_gpu"], indirect=True)
def test_deep_nesting_within_the_limit(backend):
    branches = lines("if i > {n} {{ out[i] += 1", 190) + "}" * 190
    with sg.using(min_len=0):
        assert run(branches, 200).tolist() == [min(i, 190) for i in range(200)]
        assert run("out[i] = " + "(1 + " * 190 + "i" + ")" * 190) == [190]


def test_a_long_chain_of_calls_and_a_long_sum():
    top = "fun f0(a: Int) -> Int { a }\n"
    top += lines("fun f{next}(a: Int) -> Int {{ f{n}(a) + 1 }}", 199)
    with sg.using(cpu_tier="auto"):  # it is too long for native code
        totals = run("out[i] = f199(i)" + " + i" * 20_000, 3, top=top)
    assert totals.tolist() == [199, 20200, 40201]


@pytest.mark.parametrize("step", ["v{n} = v{next}", "if v{next} > 0 {{ out[i] = 1; v{n} = 9 }}"])
def test_a_difference_between_invocations_is_followed_back_along_a_chain(step):
    count = 1500
    body = lines("var v{n} = 0", count + 1)
    body += f"\nfor round in 0..{count + 1} {{ {lines(step, count)}; v{count} = i * 9 }}\n"
    with sg.using(cpu_tier="interpreter"):
        assert run(body + "out[i] = v0", 2).tolist() == [0, 9]
    with pytest.raises(sg.CompileError, match="barrier may not be reached"):
        run(body + "if v0 > 0 { barrier() }")


@pytest.mark.parametrize("backend", ["cpu", "prefer_gpu"], indirect=True)
@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_the_largest_workgroup_and_shared_memory_run_at_either_width(backend, dtype):
    body = """
        @shared var tile: [Int; 16384]
        tile[16383 - i] = i
        barrier()
        out[i] = tile[15360 + i]"""
    out = np.zeros(1024, dtype)
    with sg.using(min_len=0):
        kernel(body, "out: Buffer<Int>", options="1024")(out)
        assert out.tolist() == list(range(1023, -1, -1))


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_the_largest_local_array_runs_at_either_width(dtype):
    out = np.zeros(100, dtype)
    kernel("var a: [Int; 16384]; a[16383 - i] = 5; out[i] = a[16383]", "out: Buffer<Int>")(out)
    assert out.tolist() == [5] + [0] * 99


@pytest.mark.parametrize("backend", ["cpu", "gpu"], indirect=True)
def test_the_most_parameters(backend):
    total = " + ".join(f"p{n}" for n in range(62))
    out = np.zeros(1, "int32")
    k = kernel(
        f"out[0] = {total} + table[299]", f"out: Buffer<Int>, table: [Int; 300], {parameters(62)}"
    )
    k(out, list(range(300)), *range(62))
    assert out == [299 + sum(range(62))]
