"""What the tests of the kernel language share."""

import numpy as np
import pytest

import seengpu as sg

MARK = "§"  # in a test's source: where the error must point


def type_name(dtype):
    return np.dtype(dtype).name.capitalize().replace("Uint", "UInt")


def kernel_source(body, parameters, top="", options=""):
    """A kernel named k, in which i is the invocation's id."""
    return (
        f"{top}\n@compute({options})\nfun k({parameters}) {{\n"
        f"let i = global_invocation_id.x\n{body}\n}}\n"
    )


def kernel(body, parameters, top="", options=""):
    return sg.compile(kernel_source(body, parameters, top, options)).k


def run(body, size=1, dtype="int32", *, threads=None, top="", options="", **inputs):
    """Runs a kernel with a buffer `out` of zeros and one for each input, and returns `out`."""
    buffers = {"out": np.zeros(size, dtype), **inputs}
    parameters = ", ".join(f"{name}: Buffer<{type_name(x.dtype)}>" for name, x in buffers.items())
    kernel(body, parameters, top, options).launch(threads or size, *buffers.values())
    return buffers["out"]


def values_of(expressions, dtype="int32", *, before="", top="", **inputs):
    """The expressions' values, in one invocation that first runs the statements `before`."""
    stores = "\n".join(f"out[{n}] = {text}" for n, text in enumerate(expressions))
    return run(f"{before}\n{stores}", len(expressions), dtype, threads=1, top=top, **inputs)


def assert_values(table, dtype="int32", **context):
    """Each key of the table is an expression that has the key's value."""
    found = values_of(table, dtype, **context).tolist()
    expected = np.array(list(table.values()), dtype).tolist()
    assert dict(zip(table, found, strict=True)) == dict(zip(table, expected, strict=True))


def assert_refused(marked_source, message):
    """Compiling fails with the message, at the place of the MARK."""
    lines_before = marked_source[: marked_source.index(MARK)].split("\n")
    with pytest.raises(sg.CompileError) as caught:
        sg.compile(marked_source.replace(MARK, ""))
    error = caught.value
    assert message in str(error).splitlines()[0]
    assert (error.line, error.column) == (len(lines_before), len(lines_before[-1]) + 1), error
    return error
