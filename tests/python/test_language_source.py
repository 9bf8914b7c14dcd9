"""Kernel source as people have it: encodings, line ends and other spellings."""

import numpy as np
import pytest
from language_support import assert_values, kernel, kernel_source, run

import seengpu as sg

PLAIN = """\
// Größe
const FACTOR = 3 /* a comment
of two lines */

///
Free text: it's "unbalanced {
///
@compute(workgroup_size = 4)
fun scale(x: Buffer<Int>) {
    let i = global_invocation_id.x // to the end of the line
    x[i] = x[i] *
        FACTOR
}
"""

SAVED = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no final newline": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}


@pytest.mark.once
@pytest.mark.parametrize("how", SAVED)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, how):
    path, x = tmp_path / "scale.seen", np.arange(5)
    path.write_bytes(SAVED[how](PLAIN).encode())
    sg.compile_file(path).scale(x)
    assert x.tolist() == [0, 3, 6, 9, 12]

    path.write_bytes(SAVED[how](PLAIN.replace("x[i] *", "y[i] *")).encode())
    with pytest.raises(sg.CompileError, match=r"scale\.seen:11:") as caught:
        sg.compile_file(path)
    assert (caught.value.line, caught.value.column) == (11, 9 if how == "tabs" else 12)
    _, shown, caret = str(caught.value).split("\n")
    assert shown.expandtabs()[caret.expandtabs().index("^")] == "y"


@pytest.mark.once
@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("utf-16", "UTF-16"),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("utf-32", "UTF-32"),
        ("utf-32-be", "UTF-32"),
        ("latin-1", ":1:6: byte 0xf6 .* another encoding"),
        ("cp850", "another encoding"),
    ],
)
def test_another_encoding_gets_a_message_that_says_so(tmp_path, encoding, message):
    path = tmp_path / "scale.seen"
    path.write_bytes(PLAIN.encode(encoding))
    with pytest.raises(sg.CompileError, match=f"{message}.*save it as UTF-8"):
        sg.compile_file(path)


@pytest.mark.once
@pytest.mark.parametrize(
    ("attribute", "size"),
    [
        ("@compute", (64, 1, 1)),
        ("@compute()", (64, 1, 1)),
        ("@compute(32)", (32, 1, 1)),
        ("@compute(8, 4)", (8, 4, 1)),
        ("@compute([16, 16, 1])", (16, 16, 1)),
        ("@compute(workgroup: 16, 16, 1)", (16, 16, 1)),
        ("@compute(workgroup_size = (16, 8))", (16, 8, 1)),
        ("@compute(workgroup_size = [2, 3, 4])", (2, 3, 4)),
        ("@compute(workgroupSize: N * 2, subgroup_size = 8, math = fast)", (10, 1, 1)),
        ('@compute(math = "exact")', (64, 1, 1)),
    ],
)
def test_spellings_of_the_workgroup_size(attribute, size):
    assert sg.compile(f"const N = 5\n{attribute}\nfun k() {{}}").k.workgroup_size == size


@pytest.mark.once
def test_spellings_of_types():
    spellings = {"Buffer[Float]": "Buffer<Float>", "Image[vec4]": "Image<Vec4>", "bool": "Bool"}
    spellings |= {"buffer<float>": "Buffer<Float>", "int": "Int", "uint": "UInt32", "mat3": "Mat3"}
    spellings |= {"ivec2": "IVec2", "uvec3": "UVec3", "f32": "Float32", "f64": "Float64"}
    for width in [8, 16, 32, 64]:
        spellings |= {f"i{width}": f"Int{width}", f"u{width}": f"UInt{width}"}

    def types_of(names):
        parameters = ", ".join(f"p{n}: {name}" for n, name in enumerate(names))
        return [p["type"] for p in kernel("", parameters).parameters]

    assert types_of(spellings) == types_of(spellings.values())


def test_spellings_of_built_ins():
    body = """
        @shared var total: Int
        atomicAdd(total, localInvocationId.x + globalinvocationid.x)
        memoryBarrier(); workgroupBarrier()
        atomicCompSwap(out[i], 0, total + subgroupAdd(1) + inverseSqrt(vec3(0.25)).z.toInt())"""
    assert run(body, 4, options="4").tolist() == [18] * 4


def test_spellings_of_results_operators_and_casts():
    top = "fun a(x: Float) r: Float { return x + 1 }\nfun b(x: Float): Float { return x * 2 }"
    table = {"a(b(2))": 5, "n.toFloat() / 2": 3.5, "2.9.toInt()": 2, "n as f32 / 2": 3.5}
    table |= {"u32(n > 1 && !(n > 9) || false)": 1, "(n * 40).toUInt8()": 24, "3.toFloat()": 3}
    assert_values(table, "float32", top=top, before="let n = 7")


def test_a_gpu_buffer_class_is_a_struct():
    top = "@gpu_buffer\nclass P {\n    var x: Float\n    var n: Int\n}"
    lib = sg.compile(kernel_source("p[i] = P { x: 0.5, n: i }", "p: Buffer[P]", top))
    points = sg.zeros(2, dtype=lib.P)
    lib.k(points)
    assert sg.materialize(points).tolist() == [(0.5, 0), (0.5, 1)]


def test_host_code_is_skipped():
    top = """
        import gpu.runtime.{upload,
            download}
        extern fun seen_gpu_init() r: Int
        extern fun seen_gpu_dispatch(pipeline: Int,
                                     x: Int) r: Void

        /// A doc comment
        ///
        /// of three lines.
        fun used() r: Int { return 7 }

        fun main() r: Void {
            let names = Array<String>()
            for name in names { println("{name}: it's }") }
            match names.length() { 0 -> { used()? } }
        }
        main()"""
    assert run("out[i] = used()", top=top) == [7]


@pytest.mark.once
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no kernel; it is empty"),
        (b"// a\0b", ":1:5: the text has a NUL byte"),
        (b"\x1b[32mconst\x1b[0m N = 1", "colour codes in it\n    ?[32mconst?[0m N = 1"),
    ],
)
def test_a_file_that_is_not_source_says_why(tmp_path, data, message):
    (tmp_path / "k.seen").write_bytes(data)
    with pytest.raises(sg.CompileError) as caught:
        sg.compile_file(tmp_path / "k.seen")
    assert message in str(caught.value)
