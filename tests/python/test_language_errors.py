"""What the compiler says of mistakes in kernel source, and where it points."""

import random
import re
from pathlib import Path

import pytest
from language_support import assert_refused, kernel_source

import seengpu as sg

pytestmark = pytest.mark.once

PARAMETERS = "out: Buffer<Float>, counts: Buffer<Int>, image: Image<Vec4>, n: Int, t: Float"
TOP = """
struct P { x: Float, y: Float }
const SIZE = 4
fun twice(x: Float) -> Float { 2 * x }
fun nothing() {}"""

IN_A_KERNEL = {
    # Tokens and grammar
    "let a = 1 §$ 2": "unexpected character '$'",
    "let a = n > 0 §? 1 : 2": "write if condition { a } else { b }",
    "§# a comment": "comments start with //",
    "let a = 1 §\u2212 2": "U+2212",
    "let a = §1L": "write 'as'",
    "let a = §0x": "no digits",
    "let a = §18446744073709551616": "does not fit 64 bits",
    "let a = §1e999": "too large",
    'print(§"open)': "no closing quote",
    "§/* open": "no closing */",
    "§///\nfree text": "no such line closes it",
    "let §= 1": "expected a name, found '='",
    "let §in = 1": "expected a name, found 'in'",
    "let a\n§out[0] = 1": "expected '=' and a value, found 'out'",
    "let a = (1 + 2\n§let b = 1": "expected ',' or ')', found 'let'",
    "let a = 1 §let b = 2": "expected the end of the statement",
    "int §a = 1": "declared with let or var",
    "let a = n\n§+ 1": "only after an operator or inside brackets",
    "let a = n\n§- n * 2": "only after an operator or inside brackets",
    "var a = 0; a+§+": "write += 1",
    "var a = 0; a§--\nnothing()": "write -= 1",
    "for a in 0..§=n {}": "a range excludes its end",
    "for §(a = 0; a < n; a += 1) {}": "as in 'for i in 0..n'",
    "if n > 0 §nothing()": "expected '{', found 'nothing'",
    "if P { x§: 1, y: 2 }.x > 0 {}": "a struct literal in a condition needs parentheses",
    "let a = t §** 2": "write pow(a, b)",
    "let a = 0 < n §< 5": "comparisons do not chain",
    "let a = 1 §<< n + 1": "'<<' mixed with '+' needs parentheses",
    "let a = n * 2 §& 1": "'&' mixed with '*' needs parentheses",
    "@shared var s: Int §= 1": "shared memory starts as zero",
    # Names
    "out[0] = §cuonts[0]": "there is no name 'cuonts'; did you mean 'counts'?",
    "let a = §threadIdx.x": "did you mean 'local_invocation_id'?",
    "let a = §gl_LocalInvocationID.x": "did you mean 'local_invocation_id'?",
    "let a = §gl_WorkGroupID.x": "did you mean 'workgroup_id'?",
    "§__syncthreads()": "did you mean 'barrier'?",
    "let a = §sqr(t)": "there is no function 'sqr'; did you mean 'sqrt'?",
    "let a = §twise(t)": "did you mean 'twice'?",
    "let a: §Flaot = 1": "there is no type 'Flaot'; did you mean 'Float'?",
    "{ let gone = 1 }\nout[0] = §gone": "there is no name 'gone'",
    "let a = §twice": "call it with parentheses",
    "let a = §P": "is a type, not a value",
    "§k(out, counts, image, n, t)": "only the host can launch",
    "let a = t.§sqrt()": "call functions as sqrt(x)",
    "let a = out.§size": "it has .length",
    "let a = image.§length": "it has .width and .height",
    "let a = Vec2(1).§z": "its components are x, y",
    "let a = Vec4(1).§xg": "Vec4 has no 'xg'",
    # Types
    "counts[0] = §t": "expected Int, found Float; convert it with Int(...)",
    "counts[0] = §1.5": "expected Int, found",
    "let a: UInt8 = §256": "256 does not fit UInt8",
    "let a: UInt = §-1": "-1 does not fit UInt",
    "let a = §3000000000": "does not fit Int, which may be 32 bits",
    "let a: Float32 = §1e39": "does not fit Float32",
    "let a = 1u §+ n": "UInt32 and Int have no common type",
    "out[0] = t §* (1 / 9)": "integer division drops its remainder",
    "out[0] = §n / 2": "integer division drops its remainder",
    "out[0] = §sqrt(n / 2)": "integer division drops its remainder",
    "out[0] = twice(§1 / 2)": "integer division drops its remainder",
    "let a = Vec2(§n / 2, 1)": "integer division drops its remainder",
    "out[0] = t * if n > 0 §{ n / 2 } else { 1.5 }": "integer division drops its remainder",
    "let a = 1 §/ 0": "divides by zero",
    "let a = 1 §<< 64": "does not fit 64 bits",
    "if §n {}": "expected Bool, found Int; compare it",
    "if §Vec2(t) > 0 {}": "use all(...) or any(...)",
    "let a = t §^ 2": "write pow(a, b)",
    "let a = §not n": "'not' does not work on Int",
    "let a = true §+ 1": "'+' does not work on Bool",
    "let a = Vec2(1) §+ Vec3(1)": "'+' does not work on Vec2 and Vec3",
    "let a = Mat2(1) §* Vec3(1)": "'*' does not work on Mat2 and Vec3",
    "let a = §Vec3(1, 2)": "Vec3 takes 3 components, not 2",
    "let a: Vec2 = §1.0": "expected Vec2",
    "let a = out §+ 1": "'+' does not work on Buffer<Float>",
    'let a = "text" §+ 1': "does not work on",
    "let a = §if n > 0 { 1 }": "it needs an else",
    "let a = §if n > 0 { true } else { t }": "no common type",
    "let a = §nothing()": "this gives no value",
    "§n == 1": "assignment is written =",
    "let a = §twice(1, 2)": "'twice' takes 1 argument, not 2",
    "let a = §clamp(t)": "'clamp' takes 3 arguments, not 1",
    "let a = §cross(Vec2(1), Vec2(1))": "in cross: expected Vec3, found Vec2",
    "let a = §count_bits(t)": "takes integers, not Float",
    # Arrays and structs
    "§out[t] = 1": "an index must be an integer, not Float",
    "image§[n] = Vec4(1)": "as in image[x, y]",
    "let a = §n[0]": "Int cannot be indexed",
    "var a: [Int; SIZE]; §a[4] = 1": "index 4 is out of range for [Int; 4]",
    "var a: [Int; §n]": "an array's length must be a constant integer",
    "var a: [Int; §0]": "at least one element",
    "let a: [Int; 3] = §[1, 2]": "expected [Int; 3], found [Int; 2]",
    "let a = §P { x: 1 }": "lacks the field 'y'",
    "let a = P { x: 1, §z: 2 }": "its fields are x, y",
    "let a = P { x: 1, §x: 2 }": "given twice",
    "let a = §P(1, 2)": "made with braces",
    "var §a = out": "a var cannot hold Buffer<Float>",
    # Assignment and control
    "let a = 1; §a = 2": "'a' cannot be assigned",
    "§n = 2": "'n' cannot be assigned",
    "§SIZE = 2": "'SIZE' cannot be assigned",
    "for a in 0..n { §a += 1 }": "'a' cannot be assigned",
    "§out = out": "assign to one of its elements",
    "var v = Vec2(1); §v.xx = v": "names a component twice",
    "counts[0] §+= 0.5": "expected Int, found Float",
    "§break": "break is only for loops",
    "§return 1": "a kernel returns no value",
    "for a in §0..t {}": "a range is of integers",
    "for a in 0..n step §0 {}": "a step cannot be 0",
    "for a in §n {}": "for goes over a range",
    # Cooperation
    "var a = 0; §atomic_add(a, 1)": "an element of a Buffer or of shared memory",
    "§atomic_add(counts, 1)": "an element of a Buffer or of shared memory",
    "§atomic_or(out[0], 1)": "32- and 64-bit integers, not Float",
    "@shared var s: UInt8; §atomic_add(s, 1)": "not UInt8",
    "let a = §subgroup_shuffle(t, t)": "must be an integer",
    "let a = §subgroup_all(n)": "expected Bool, found Int",
    "§print(out)": "index it",
    "§assert(n > 0, n)": "must be a string",
    # What is the library's alone
    "let a = §like(t, 1)": "there is no function 'like'",
    "let a = §to_bits(t)": "there is no function 'to_bits'",
    "let a = §by_width(1, 2)": "there is no function 'by_width'",
    "let a = §PI": "there is no name 'PI'",
    "let a: §Bits = 1": "there is no type 'Bits'",
    "if false { counts[0] = §t }": "expected Int, found Float",
}

USE = "\n@compute fun k(out: Buffer<Int>) { out[0] = f(1) }"

WHOLE_SOURCES = {
    "§": "the source has no kernel",
    "fun §k() {}": "put @compute before a fun",
    "@compute fun k() {§": "found the end of the source",
    "@compute fun k() {}\n§}": "expected fun, @compute, struct, const or var, found '}'",
    "@compute §fn k() {}": "expected 'fun', found 'fn'",
    "@§kernel fun k() {}": "found 'kernel'",
    "@compute(§size = 4) fun k() {}": "it has workgroup_size, subgroup_size and math",
    "@compute(1, 1, 1, §1) fun k() {}": "at most 3 axes",
    "@compute(§1.5) fun k() {}": "must be a constant integer",
    "@compute(subgroup_size = §24) fun k() {}": "a power of two up to 64",
    "@compute(subgroup_size = §128) fun k() {}": "a power of two up to 64",
    "@compute(math = §quick) fun k() {}": "exact or fast",
    "@compute fun k() -> §Int { 1 }": "a kernel returns no value",
    "@compute fun k(a: Int, §a: Int) {}": "two parameters are named 'a'",
    "@compute fun k(a: §Buffer) {}": "as in Buffer<Float>",
    "@compute fun k(a: Array§<Float>) {}": "only Buffer, Image, Append and Uniform",
    "@compute fun k(a: Image<§Mat2>) {}": "numbers or vectors",
    "@compute fun k() {}\n@compute fun §k() {}": "already declared on line 1",
    "struct S { a: Int, §a: Int }": "two fields named 'a'",
    "struct §S {}": "at least one field",
    "struct S { next: §S }": "defined in terms of itself",
    "fun f(a: Int) -> Int { §f(a) }" + USE: "cannot recurse",
    "fun f(a: Int) -> Int { g(a) }\nfun g(a: Int) -> Int { §f(a) }" + USE: "cannot recurse",
    "fun §f(a: Int) -> Int { if a > 0 { return 1 } }" + USE: "without returning Int",
    "fun f(a: Int) { §return a }" + USE: "add '-> Type'",
    "fun f(a: Int) -> Int { §return }" + USE: "must return Int",
    "fun f(a: Int) -> Int { return a\n§- 1 }" + USE: "only after an operator",
    "fun f(a: Int) -> Int { §a = 2; a }" + USE: "'a' cannot be assigned",
    "fun f(a: Int) -> Int { §out[0] }" + USE: "there is no name 'out'",
    "const A = B\nconst B = §A\nfun f(a: Int) -> Int { A }" + USE: "in terms of itself",
    "const A = §workgroup_id.x\nfun f(a: Int) -> Int { A }" + USE: "a constant cannot use it",
    "var a = §b\nvar b = 1\nfun f(a: Int) -> Int { a }" + USE: "used before it has its value",
    # What is the library's alone
    "fun f(a§) -> Int { a }" + USE: "':' and a type after 'a'",
    "fun f(a: Int) { §a }" + USE: "this value is not used",
    "§type T = Int": "found 'type'",
    "@§input a: Int": "found 'input'",
    "@§builtin fun f(a: Int) {}": "found 'builtin'",
    "@§each_float fun f(a: Float) {}": "found 'each_float'",
}


@pytest.mark.parametrize("body", IN_A_KERNEL)
def test_a_mistake_in_a_kernel(body):
    assert_refused(kernel_source(body, PARAMETERS, TOP), IN_A_KERNEL[body])


@pytest.mark.parametrize("source", WHOLE_SOURCES)
def test_a_mistake_at_the_top_level(source):
    assert_refused(source, WHOLE_SOURCES[source])


def test_the_whole_message():
    with pytest.raises(sg.CompileError) as caught:
        sg.compile("@compute\nfun k(größe: Int) {\n  let π = größe + grösse\n}", name="sizes")
    assert str(caught.value).splitlines() == [
        "sizes:3:19: there is no name 'grösse'; did you mean 'größe'?",
        "      let π = größe + grösse",
        "                      ^",
    ]


def test_a_long_line_is_cut_around_the_caret():
    body = f"let a = {'größe + ' * 500}§wrong{' + größe' * 500}"
    _, shown, caret = str(assert_refused(kernel_source(body, "größe: Int"), "wrong")).splitlines()
    assert len(shown) < 200
    assert shown[caret.index("^") :].startswith("wrong")


@pytest.mark.parametrize("seed", range(8))
def test_damaged_source_compiles_or_is_refused_with_a_place(seed, long_run):
    rng = random.Random(seed)
    examples = sorted((Path(__file__).parents[2] / "examples" / "kernels").glob("*.seen"))
    sources = [path.read_text() for path in examples]
    sources += [kernel_source(body.replace("§", ""), PARAMETERS, TOP) for body in IN_A_KERNEL]
    token_lists = [re.findall(r"\w+|\n|\.\.|\S", re.sub("//.*", "", text)) for text in sources]
    vocabulary = sorted({token for tokens in token_lists for token in tokens})
    for _ in range(20_000 if long_run else 500):
        tokens = list(rng.choice(token_lists[: len(examples) if rng.random() < 0.5 else None]))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(tokens) // 3, len(tokens))
            tokens[at : at + rng.randint(0, 1)] = [rng.choice(rng.choice([vocabulary, tokens]))]
        text = re.sub(r"(?<=[-+*/<>=!.]) (?=[=>\d])|(?<=\d) (?=\.)", "", " ".join(tokens))
        try:
            sg.compile(text)
        except sg.CompileError as error:
            assert str(error).startswith(f"<source>:{error.line}:{error.column}: ")
            assert 1 <= error.line <= text.count("\n") + 1
