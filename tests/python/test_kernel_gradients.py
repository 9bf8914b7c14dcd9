"""Backward kernels, for what the random kernels of test_random_gradients.py do not have."""

import importlib
import math
from pathlib import Path

import numpy
import pytest
from gradient_oracle import assert_gradient, assert_second_gradient, weighed
from numpy.testing import assert_allclose
from support import assert_same

import seengpu as sg
import seengpu.numpy as np
from seengpu import lang

HEAD = "@compute fun k(x: Buffer<Float>, y: Buffer<Float>) {\nlet i = global_invocation_id.x\n"


def points(*shape):
    return numpy.random.default_rng(0).uniform(0.2, 0.8, shape)


def applied(kernel, count=None):
    def f(x):
        y = np.zeros_like(x)
        kernel.launch(count or len(x), x, y)
        return y

    return f


def with_body(body, count=None):
    return applied(sg.compile(f"{HEAD}{body}\n}}").k, count)


BUILT_INS = """
exp(a); exp2(a); expm1(a); log(a); log2(a); log10(a); log1p(a); erf(a); sqrt(a); inverse_sqrt(a);
sin(a); cos(a); tan(a); asin(a); acos(a); atan(a); sinh(a); cosh(a); tanh(a); asinh(a); atanh(a);
acosh(1 + a); atan2(a, b); pow(a, b); fma(a, b, c); mix(a, b, c); fract(3 * a); a % (0.3 * b);
smoothstep(0.1 * a, 1 + b, c); clamp(a, 0.5 * b, c + 0.3); length(u); distance(u, v);
normalize(u).y; cross(u, v).z; reflect(u, v).x; determinant(m); (inverse(m) * u).x;
(transpose(m) * m)[1].z
"""


def test_built_ins_have_their_true_derivatives():
    lines = ["let (a, b, c) = (x[0], x[1], x[2])", "let (u, v) = (Vec3(a, b, c), Vec3(c, 1, a))"]
    lines += ["let m = Mat3(u, v, Vec3(b, a, 2))"]
    calls = BUILT_INS.split(";")
    lines += [f"y[{i}] = {call.strip()}" for i, call in enumerate(calls)]
    f = with_body("\n".join(lines), 1)
    assert_gradient(lambda x: weighed(f(x)), [points(len(calls))])
    assert_second_gradient(lambda x: weighed(f(x)), [points(len(calls))])


def test_a_python_function_as_a_kernel():
    @sg.compute
    def wave(x: sg.Buffer[sg.Float], y: sg.Buffer[sg.Float]):
        i = lang.global_invocation_id.x
        y[i] = math.sin(x[i]) * x[(i + 1) % len(x)]

    x = points(70)
    expected = numpy.cos(x) * numpy.roll(x, -1) + numpy.roll(numpy.sin(x), 1)
    assert_allclose(sg.grad(lambda x: applied(wave)(x).sum())(x), expected, rtol=1e-13)


def test_numbers_and_images_have_gradients():
    blur = sg.compile("""@compute fun blur(a: Image<Vec4>, gain: Float, b: Image<Vec4>) {
        let at = global_invocation_id.xy
        b[at] = gain * a[at] * a[max(at - 1, IVec2(0))].wzyx
    }""").blur

    def f(a, gain):
        b = np.zeros_like(a)
        blur(a, gain, b)
        return weighed(b)

    assert_gradient(f, [points(9, 7, 4), numpy.float64(1.5)])


def test_a_loop_needs_no_bound():
    f = with_body("var v = 0.0\nwhile v < 1 { v = v + x[i] * x[i] }\ny[i] = v")
    x = 2.0 ** -numpy.arange(8)  # up to 16,384 rounds
    assert_same(sg.grad(lambda x: f(x).sum())(x), 2 / x)


def test_a_simulation_of_structs_that_are_updated_in_place(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples")
    library = importlib.import_module("material_point").load(16)

    def height(velocities):
        state = sg.zeros(len(velocities), dtype=library.Point)
        state["place"], state["strain"] = 0.3 + 0.3 * points(40, 2), numpy.eye(2)
        state["is_jelly"], state["velocity"] = True, velocities
        for _ in range(5):
            nodes = np.zeros((256, 3), "float32")
            library.to_grid.launch(state, state, nodes)
            library.accelerate(nodes)
            library.from_grid.launch(state, state, nodes)
        return (np.asarray(state["velocity"]) ** 2).sum()

    start, direction = points(2, 40, 2).astype("float32")
    rise = (height(start + 0.05 * direction) - height(start - 0.05 * direction)) / 0.1
    assert_allclose((sg.grad(height)(start) * direction).sum().item(), rise.item(), rtol=1e-3)


def test_reads_that_all_invocations_share_and_reads_at_any_index():
    f = with_body("for v in x { y[i] += sin(v * x[i]) }\ny[i] *= x[Int(x[i] * 100)] * x[3]")
    assert_gradient(lambda x: weighed(f(x)), [points(300)])


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("@shared var s: [Float; 64]\ns[i] = x[i]\nbarrier()\ny[i] = s[0]", "line [45]"),
        ("y[i] = subgroup_add(x[i])", "line 3"),
        ("y[i] = atomic_add(y[0], x[i])", "line 3"),
        ("atomic_max(y[0], x[i])", "line 3"),
    ],
)
def test_what_has_no_derivative_is_refused_with_its_line(body, message):
    f = with_body(body)
    with pytest.raises(sg.GradientError, match=message) as caught:
        sg.grad(lambda x: f(x).sum())(points(64).astype("float32"))
    assert "custom_vjp" in str(caught.value)


def test_a_kernel_with_no_derivative_may_work_on_constants():
    f = with_body("@shared var s: [Float; 64]\ns[i] = x[i]\nbarrier()\ny[i] = s[0]")
    x = points(64)
    assert_same(sg.grad(lambda x: (x * f(sg.stop_gradient(x))).sum())(x), numpy.full(64, x[0]))


@pytest.mark.parametrize("index", ["0", "Int(x[i]) - 1"])
def test_scatters_and_short_reductions_lose_no_term(index):
    f, weights = with_body(f"y[i] = x[{index}]"), np.array([1e30, 1, -1e30, 1], "float32")
    found = sg.grad(lambda x: (f(x) * weights).sum())(np.ones(4, "float32"))
    assert found.tolist() == [2, 0, 0, 0]
