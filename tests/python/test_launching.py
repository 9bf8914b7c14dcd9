"""The three ways to launch, and what may be passed."""

import numpy as np
import pytest
from support import assert_same

import seengpu as sg

SOURCE = """
@compute(workgroup_size = 8)
fun count(out: Buffer<Int>) { out[global_invocation_id.x] += 1 }

@compute(workgroup_size = 8)
fun count_together(out: Buffer<Int>) {
    barrier()
    out[global_invocation_id.x] += 1
}

@compute(workgroup_size = (4, 2, 2))
fun number(out: Buffer<Int>, width: Int, height: Int) {
    let id = global_invocation_id
    out[(id.z * height + id.y) * width + id.x] = id.z * 100 + id.y * 10 + id.x
}

@compute
fun axpy(a: Float, x: Buffer<Float>, y: Buffer<Float>) {
    let i = global_invocation_id.x
    y[i] = a * x[i] + y[i]
}

@compute
fun fill(out: Buffer<UInt8>, value: Uniform<UInt8>) { out[global_invocation_id.x] = value }

@compute
fun shift(points: Buffer<Vec2>, by: Vec2) { points[global_invocation_id.x] += by }
"""


@pytest.fixture(scope="module")
def lib():
    return sg.compile(SOURCE)


def test_a_call_runs_once_for_each_element(lib):
    out = sg.zeros((3, 7), "int32")
    lib.count(out)
    assert_same(out, np.ones((3, 7), "int32"))


def test_launch_stops_at_the_count_unless_the_workgroup_cooperates(lib):
    free, together = sg.zeros(20, "int32"), sg.zeros(20, "int32")
    lib.count.launch(10, free)
    lib.count_together.launch(10, together)
    assert free.tolist() == [1] * 10 + [0] * 10
    assert together.tolist() == [1] * 16 + [0] * 4


@pytest.mark.parametrize("groups", [2, (2,), (2, 1, 1), np.array([2, 1, 1]), "on the device"])
def test_dispatch_runs_whole_workgroups(lib, groups):
    out = sg.zeros(20, "int32")
    lib.count.dispatch(sg.upload([1, 0, 0]) + 1 if isinstance(groups, str) else groups, out)
    assert out.tolist() == [1] * 16 + [0] * 4


def test_x_is_the_last_axis(lib):
    z, y, x = np.indices((3, 5, 7))
    for run in [
        lambda out: lib.number(out, 7, 5),
        lambda out: lib.number.launch((7, 5, 3), out, 7, 5),
        lambda out: lib.number.launch(out, out, 7, 5),
    ]:
        out = sg.zeros((3, 5, 7), "int64")
        run(out)
        assert_same(out, z * 100 + y * 10 + x)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_numpy_arrays_are_written_in_place(lib, dtype):
    x, table = np.linspace(0, 1, 50, dtype=dtype), np.ones((50, 3), dtype)
    expected = table.copy()
    expected[:, 1] = 0.1 * x + 1
    lib.axpy(0.1, x, table[:, 1])
    assert_same(table, expected)
    y = np.ones(50, dtype)
    lib.axpy(0.1, x, y)
    assert_same(y, expected[:, 1])


def test_expressions_scalars_and_vectors(lib):
    y = sg.upload([1.0, 1.0])
    lib.axpy(sg.upload([2.0]) + 1, sg.arange(2.0) + 1, y)
    assert y.tolist() == [4, 7]
    lib.axpy(1, y, y)
    assert y.tolist() == [8, 14]
    points = sg.zeros((2, 2))
    lib.shift(points, (1, 2.5))
    assert points.tolist() == [[1, 2.5], [1, 2.5]]


def test_a_narrow_store_touches_only_its_own_byte(lib):
    out = sg.full(9, 7, "uint8")
    lib.fill.launch(5, out, 255)
    assert out.tolist() == [255] * 5 + [7] * 4


def test_an_index_out_of_range_reads_zero_and_warns_once(lib):
    x, y = sg.upload([1.0, 2.0]), sg.upload([1.0] * 4)
    with pytest.warns(sg.KernelWarning, match=r"axpy.*line 20.*index [23]") as caught:
        lib.axpy.launch(4, 1, x, y)
        assert y.tolist() == [2, 3, 1, 1]
    assert len(caught) == 1


def test_many_dependent_launches(lib):
    out = sg.zeros(100, "int32")
    for _ in range(3000):
        lib.count(out)
    assert out.tolist() == [3000] * 100


def test_more_arguments_than_fit_in_push_constants():
    names = [f"p{i}" for i in range(60)]
    parameters = ", ".join(f"{name}: Float" for name in names)
    lib = sg.compile(
        f"@compute fun f(out: Buffer<Float>, {parameters}) {{ out[0] = {'+'.join(names)} }}"
    )
    outs = [sg.zeros(1), sg.zeros(1)]
    for k, out in enumerate(outs):
        lib.f(out, *range(k, 60 + k))
    assert [out[0] for out in outs] == [sum(range(60)), sum(range(1, 61))]


@pytest.mark.once
@pytest.mark.once
def test_an_array_too_long_for_int_is_refused():
    kernel = sg.compile("@compute fun f(x: Buffer<UInt8>, out: Buffer<Int32>) { out[0] = 1 }").f
    with pytest.raises(ValueError, match="2147483648"):
        kernel.launch(1, np.zeros(2**31, "uint8"), np.zeros(1, "int32"))


def test_a_kernel_with_no_memory():
    kernel = sg.compile("@compute fun k(n: Int) { assert(n > 0) }").k
    kernel.launch(3, 1)
    with pytest.raises(sg.CheckError):
        kernel.launch(3, 0)


def test_reflection(lib):
    assert (lib.number.name, lib.number.stage) == ("number", "compute")
    assert lib.number.workgroup_size == (4, 2, 2)
    assert [tuple(p.values()) for p in lib.axpy.parameters] == [
        ("a", "Float", "read"),
        ("x", "Buffer<Float>", "read"),
        ("y", "Buffer<Float>", "read_write"),
    ]


def closed_array():
    with sg.zeros(2) as x:
        return x


def read_only():
    return np.broadcast_to(1.0, 2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda k, y: k.axpy(1, y), TypeError, r"takes 3 arguments \(a, x, y\), not 2"),
        (lambda k, y: k.axpy("1", y, y), TypeError, "argument 'a'"),
        (lambda k, y: k.axpy(1, 2, y), TypeError, "argument 'x'.*an array"),
        (lambda k, y: k.axpy(1, sg.arange(2), y), TypeError, "'x'.*float32 or float64.*int64"),
        (lambda k, y: k.axpy(1, sg.zeros(2, "float32"), y), TypeError, "'x' is float32 and 'y'"),
        (lambda k, y: k.axpy(1, sg.zeros(3), y), ValueError, r"\(3,\).*\(2,\).*launch"),
        (lambda k, y: k.axpy(1, closed_array(), y), ValueError, "'x'.*closed"),
        (lambda k, y: k.axpy(1, y, read_only()), ValueError, "'y' is read-only"),
        (lambda k, y: k.axpy(1, (z := np.ones(3))[1:], z[:-1]), ValueError, "overlaps"),
        (lambda k, y: k.axpy.launch(-1, 1, y, y), ValueError, "-1"),
        (lambda k, y: k.axpy.launch(2**31, 1, y, y), ValueError, r"2\^31 - 1"),
        (lambda k, y: k.axpy.launch(2.0, 1, y, y), TypeError, "integer"),
        (lambda k, y: k.fill(sg.zeros(2, "uint8"), 256), ValueError, "'value'.*256"),
        (lambda k, y: k.shift(y, (1, 2, 3)), (TypeError, ValueError), "'by'"),
        (lambda k, y: k.number(sg.zeros(4, "int32"), 1, 1), ValueError, "3 axes.*launch"),
    ],
)
def test_bad_arguments_name_their_cause_and_change_nothing(lib, call, error, message):
    y = sg.upload([1.0, 2.0])
    with pytest.raises(error, match=message):
        call(lib, y)
    assert y.tolist() == [1, 2]
