"""What the GLSL emitter must do for devices that lack a feature or have a fault."""

import itertools

import numpy as np
import pytest
from generator.kernels import RandomKernel
from generator.runs import check_kernel
from support import assert_same

import seengpu as sg


@pytest.mark.once
@pytest.mark.parametrize("batch", range(4))
def test_random_kernels_with_subgroups_and_arithmetic_emulated(batch, disable, long_run):
    disable("subgroups,fma,float64_fma,float64_division,float64_sqrt,subnormals")
    cases = map(RandomKernel, range(3 * batch, 3000, 12))
    fitting = (case for case in cases if case.plan.cooperates and not case.plan.may_split_subgroups)
    for _, case in zip(range(50 if long_run else 2), fitting, strict=False):
        check_kernel(case, case.expected(), backend="gpu")


@pytest.mark.once
@pytest.mark.parametrize(
    ("feature", "type", "lack"),
    [
        ("int64", "Int64", "64-bit integers"),
        ("float64", "Float64", "IEEE float64"),
        ("int8", "Int8", "8-bit storage"),
        ("int16", "Int16", "16-bit storage"),
    ],
)
def test_a_missing_type_sends_the_kernel_to_the_cpu(feature, type, lack, disable):
    disable(feature)
    kernel = sg.compile(f"@compute fun double(x: Buffer<{type}>) {{ x[0] = x[0] * 6 / 3 }}").double
    x = np.array([21], feature)
    with sg.using(backend="gpu"), pytest.raises(sg.GpuError, match=f"the device has no {lack}"):
        kernel(x)
    with sg.using(backend="prefer_gpu", min_len=0):
        kernel(x)
    assert x[0] == 42
    assert sg.report()[-1]["reason"] == f"the device has no {lack}"


def test_a_long_loop_runs_in_full_or_is_an_error(backend):
    kernel = sg.compile("""
        @compute fun count(state: Buffer<UInt>) {
            let rounds = state[0]
            state[0] = 0
            for round in 0u..rounds { state[0] = state[0] * 3 + 1 }
        }""").count
    state = np.array([100_000], np.uint32)
    try:
        kernel(state)
    except sg.GpuError as error:
        assert backend == "gpu" and "llvmpipe" in sg.info()["device"]
        assert "loop" in str(error)
    else:
        assert state[0] == (3**100_000 - 1) // 2 % 2**32


@pytest.mark.parametrize("zero", ["Float(i - i)", "bits_to_float(UInt(i ^ i))", "unrolled()"])
def test_a_zero_that_only_the_driver_can_work_out(zero):
    kernel = sg.compile(f"""
        fun unrolled() -> Float {{
            var x = 2.0
            for round in 0..2 {{ x -= 1.0 }}
            x
        }}
        @compute fun scale(x: Buffer<Float>) {{
            let i = global_invocation_id.x
            x[i] *= {zero}
        }}""").scale
    x = np.array([-1, np.inf, 1], np.float32)
    kernel(x)
    assert_same(x, np.array([-0.0, np.nan, 0], np.float32))


def test_arguments_past_the_push_constants():
    names = [f"k{n}" for n in range(60)]
    kernel = sg.compile(f"""
        @compute fun gather(out: Buffer<IVec2>, {", ".join(f"{name}: IVec2" for name in names)}) {{
            {"; ".join(f"out[{n}] = {name}" for n, name in enumerate(names))}
        }}""").gather
    pairs, out = np.arange(-60, 60, dtype=np.int32).reshape(60, 2), np.zeros((60, 2), np.int32)
    kernel.launch(1, out, *pairs.tolist())
    assert_same(out, pairs)


def test_a_return_from_inside_many_loops():
    depth = 12
    kernel = sg.compile(f"""
        fun rounds_until(limit: Int) -> Int {{
            var count = 0
            {"for n in 0..min(limit, 2) { " * depth}
            count += 1
            if count == limit {{ return count }}
            {"}" * depth}
            -1
        }}
        @compute fun each(x: Buffer<Int>) {{
            x[global_invocation_id.x] = rounds_until(x[global_invocation_id.x])
        }}""").each
    x = np.array([0, 1, 5, 2**depth, 2**depth + 1], np.int32)
    kernel(x)
    assert x.tolist() == [-1, 1, 5, 2**depth, -1]


@pytest.mark.parametrize("size", [3, 21, 45])
def test_a_reduction_over_a_short_subgroup(size):
    kernel = sg.compile(f"""
        @compute({size}) fun total(x: Buffer<Int>) {{
            x[local_invocation_index] = subgroup_add(x[local_invocation_index])
        }}""").total
    x = np.arange(size, dtype=np.int32) ** 2
    expected = [x[lane // 32 * 32 :][:32].sum() for lane in range(size)]
    kernel(x)
    assert x.tolist() == expected


def test_an_atomic_exchange_of_a_computed_float64():
    kernel = sg.compile("""
        @compute fun swap(x: Buffer<Float64>, old: Buffer<Float64>, skip: Bool) {
            let i = global_invocation_id.x
            if not skip { old[i] = atomic_exchange(x[i], sqrt(old[i])) }
        }""").swap
    x, old = np.array([1.0, 2.0]), np.array([9.0, 16.0])
    kernel(x, old, False)
    assert (x.tolist(), old.tolist()) == ([3, 4], [1, 2])


def test_a_large_uint32_is_rounded_once_to_float32():
    a = np.array([3392388418, 4193873738, 3163522717, 2**32 - 1, 2**24 + 1], np.uint32)
    assert_same(sg.upload(a).astype("float32"), a.astype(np.float32))


def test_a_subnormal_is_true():
    a = np.array([1e-45, -1e-39, 0.0, -0.0, np.nan], np.float32)
    assert sg.upload(a).astype("bool").tolist() == [True, True, False, False, True]


def test_logic_that_uses_a_choices_condition_again(long_run):
    """Variants of one kernel that NVIDIA's driver got wrong."""
    rng = np.random.default_rng(0)
    a, b, c = rng.integers(1, 5, (3, 256)).astype(float)
    truths = ["a < b", "b < a", "a == b", "c < 3"]
    for _ in range(300 if long_run else 12):
        p, q, r = (f"({truth})" for truth in rng.choice(truths, 3, replace=False))
        first, second = rng.choice([q, f"(not {q})"], 2, replace=False)
        logic = f"{r} | ((not {p}) & {first}) | ((not {p}) & {second})"
        kernel = sg.compile(f"""
        @compute fun k(x: Buffer<Float>, y: Buffer<Float>, z: Buffer<Float>, out: Buffer<Float>) {{
            let i = global_invocation_id.x
            let (a, b, c) = (x[i], y[i], z[i])
            let above = select(a, c, {r} & {q}) + b
            out[i] = select(select(0.0, above / c, {logic}), 0.0, {p})
        }}""").k
        out = np.zeros(256)
        kernel(a, b, c, out)
        p, q, r = (eval(truth, {"a": a, "b": b, "c": c}) for truth in (p, q, r))
        assert_same(out, np.where(p, 0, (np.where(r & q, c, a) + b) / c))


def test_negations_inside_nested_extremes():
    negations = ["-a", "0 - a", "a * -1", "~a + 1"]
    forms = [
        f"{outer}({inner}({other}, {negation}), c)"
        for outer, inner in itertools.product(["min", "max", "larger"], repeat=2)
        for other, negation in itertools.product("ab", negations)
    ] + ["max(abs(a), c)", "min(abs(a), c)", "max(abs(a), abs(c))"]
    # A kernel for each, since a negation with other uses is compiled differently.
    source = "fun larger(x: Int, y: Int) -> Int { if x > y { x } else { y } }" + "".join(
        f"""
        @compute fun form{n}(rows: Buffer<IVec3>, out: Buffer<Int>) {{
            let row = rows[global_invocation_id.x]
            let a = row.x; let b = row.y; let c = row.z
            out[global_invocation_id.x] = {form}
        }}"""
        for n, form in enumerate(forms)
    )
    lib = sg.compile(source)
    rows = np.array(list(itertools.product([-9, -2, 0, 5, 7], repeat=3)), np.int32)
    out = np.zeros(len(rows), np.int32)
    for n, form in enumerate(forms):
        getattr(lib, f"form{n}")(rows, out)
        expected = [
            eval(form, {"a": a, "b": b, "c": c, "larger": max}) for a, b, c in rows.tolist()
        ]
        assert out.tolist() == expected, form


@pytest.mark.parametrize("length", [700, 5001], ids=["short", "long"])
def test_a_thread_that_meets_a_rare_value_updates_each_element_once(length):
    kernel = sg.compile("""
        @compute fun step(x: Buffer<Float32>) {
            let i = global_invocation_id.x
            x[i] = sin(x[i]) + sqrt(x[i])
        }""").step
    x = np.random.default_rng(4).uniform(0, 3, length).astype(np.float32)
    x[5::331], x[9::457], x[11::97] = 1e-30, 7e4, 0
    expected = np.sin(x.astype(np.float64)) + np.sqrt(x.astype(np.float64))
    kernel(x)
    np.testing.assert_allclose(x, expected, rtol=1e-6)


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_a_division_by_a_sign(dtype):
    a = np.array([-7, 1, 12], dtype)
    x = sg.upload(a)
    assert_same(7 // sg.sign(~x), 7 // np.sign(~a))
    assert_same(x % sg.sign(~x), a % np.sign(~a))


@pytest.mark.parametrize("width", [32, 64])
def test_an_integer_is_rounded_on_its_way_through_a_float(width):
    a = np.array([2 ** (width - 2) + 1, -(2 ** (width - 3)) - 3, 5], f"int{width}")
    through = f"float{width}"
    assert_same(sg.upload(a).astype(through).astype(a.dtype), a.astype(through).astype(a.dtype))
