"""grad, vjp, checkpoint and custom_vjp as programs use them. Expected slopes are worked by hand."""

import threading

import numpy
import pytest
from gradient_oracle import assert_gradient
from numpy.testing import assert_allclose
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

X = numpy.array([1.0, 2.0, 3.0])


def squares(x):
    return (x * x).sum()


def assert_refused(f, message, x=X):
    with pytest.raises(sg.GradientError, match=message) as caught:
        sg.grad(f)(x)
    assert_same(sg.grad(squares)(X), 2 * X)  # nothing of the failed call is left
    return str(caught.value)


@pytest.mark.parametrize("make", [numpy.array, np.array, sg.upload])
def test_the_function_is_given_a_copy(make):
    def spoil(x):
        assert isinstance(x, np.ndarray)
        x *= x
        return x.sum()

    given = make(X)
    assert_same(sg.grad(spoil)(given), 2 * X)
    assert_same(given, X)


def test_gradients_have_the_form_of_the_arguments():
    def f(scale, parts, *, shift):
        return scale * (parts["a"] * parts["b"][0]).sum() + shift, "rest"

    parts = {"a": X, "b": [np.ones(3, "float32"), 5.0], "c": None}
    (value, rest), (by_scale, by_parts) = sg.value_and_grad(f, (0, 1), True)(2.0, parts, shift=1)
    assert (value.item(), rest, by_scale.item(), by_parts["c"]) == (13, "rest", 6, None)
    assert_same(by_parts["a"], numpy.full(3, 2.0))
    assert_same(by_parts["b"][0], (2 * X).astype("float32"))
    assert by_parts["b"][1].item() == 0


def test_a_pullback_can_be_called_again_after_its_inputs_change():
    x, scale = np.array(X), np.array(X)
    result, pullback = sg.vjp(lambda x: np.exp(x) * scale, x)
    x[:] = scale[:] = result[:] = 0
    for seed in (numpy.ones(3), X):
        assert_allclose(pullback(seed)[0], numpy.exp(X) * X * seed, rtol=1e-14)


def test_the_host_may_branch_and_loop_on_values():
    def f(x):
        while x.sum() < 100:
            x = x * 3
        return sum(x)

    assert_same(sg.grad(f)(X), numpy.full(3, 27.0))


def test_nested_gradients_keep_their_variables_apart():
    assert sg.grad(lambda x: x * sg.grad(lambda y: x + y)(1.0))(1.0).item() == 1
    assert sg.grad(lambda x: x * sg.grad(lambda y: x * y)(1.0))(3.0).item() == 6
    assert_allclose(sg.grad(sg.grad(sg.grad(np.sin)))(0.5), -numpy.cos(0.5), rtol=1e-14)


def test_halves_have_gradients_of_their_type():
    assert_same(sg.grad(squares)(X.astype("float16")), (2 * X).astype("float16"))


@pytest.mark.parametrize(
    ("f", "x", "expected"),
    [
        (np.abs, [-1, 0, 1], [-1, 0, 1]),
        (lambda x: np.maximum(x, 0), [-1, 0, 1], [0, 0.5, 1]),
        (lambda x: np.clip(x, 0, 2), [0, 1, 2], [0.5, 1, 0.5]),
        (lambda x: x.map(lambda v: abs(v)), [-1, 0, 1], [-1, 0, 1]),
        (np.max, [3, 1, 3, 3, 3], [0.25, 0, 0.25, 0.25, 0.25]),
        (np.linalg.norm, [0, 0], [0, 0]),
        (np.prod, [2, 0, 3], [0, 6, 0]),
        (np.floor, [1, 1.5], [0, 0]),
        (lambda x: np.sort(x) * np.arange(3), [1, 1, 0], [1, 2, 0]),
        (lambda x: np.where(x > 0, np.log(x), x), [-1, 0, 2], [1, 1, 0.5]),
    ],
)
def test_ties_and_kinks_follow_the_manual(f, x, expected):
    assert sg.grad(lambda x: f(x).sum())(numpy.array(x, float)).tolist() == expected


def test_a_draw_passes_gradients_to_its_place_and_scale():
    noise = np.random.default_rng(1).standard_normal(3)
    found = sg.grad(lambda x: np.random.default_rng(1).normal(x, 2 * x).sum())(X)
    assert_allclose(found, 1 + 2 * numpy.asarray(noise), rtol=1e-14)


def test_lowered_functions_are_differentiated():
    def root(v):
        guess = v
        while abs(guess * guess - v) > 1e-13:
            guess = (guess + v / guess) / 2
        return guess

    assert_allclose(sg.grad(lambda x: x.map(root).sum())(X + 1), 0.5 / (X + 1) ** 0.5, rtol=1e-9)


@pytest.mark.parametrize(
    "total",
    [
        lambda x: x.mapGPU(sg.Square).reduceGPU(sg.Sum),
        lambda x: (x * x).reduce(sg.Sum, 5),
        lambda x: (x * x).reduce(lambda a, b: a + b),
        lambda x: (x * x).reduce(lambda a, b: a + b, 5),
        lambda x: (sg.ones(3) * x * x).sum(),
        lambda x: sg.dot(x, x),
    ],
)
def test_a_total_that_would_be_a_number_stays_an_array(total):
    assert_same(sg.grad(total)(X), 2 * X)


def test_a_scatter_is_an_exact_sum():
    weights = np.array([1e30, 1, -1e30, 1], "float32")
    found = sg.grad(lambda x: (x[np.zeros(4, "int32")] * weights).sum())(np.ones(2, "float32"))
    assert found.tolist() == [2, 0]


def test_a_step_of_descent_records_in_a_graph():
    x = np.array(X)

    @sg.graph
    def step():
        x[:] -= 0.25 * sg.grad(squares)(x)

    x[:] = X
    step.run(times=3)
    assert_same(x, X / 8)


def test_threads_take_gradients_side_by_side(backend):
    found = {}

    def work(k):
        with sg.using(backend=backend):
            found[k] = [sg.grad(lambda x: k * squares(x))(X).tolist() for _ in range(20)]

    threads = [threading.Thread(target=work, args=(k,)) for k in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert found == {k: [list(2 * k * X)] * 20 for k in range(4)}


ESCAPES = {
    "float": lambda x: float(x[0]),
    "item": lambda x: x[0].item(),
    "tolist": lambda x: x.tolist()[0],
    "numpy": lambda x: numpy.asarray(x)[0],
    "materialize": lambda x: sg.materialize(x)[0],
    "dlpack": lambda x: numpy.from_dlpack(x)[0],
    "bits": lambda x: x.view("int64").view("float64")[0],
}


@pytest.mark.parametrize("name", ESCAPES)
def test_a_value_may_leave_only_after_stop_gradient(name):
    leave = ESCAPES[name]
    assert_refused(lambda x: x.sum() * leave(2 * x), "custom_vjp.*stop_gradient")
    found = sg.grad(lambda x: x.sum() * leave(sg.stop_gradient(2 * x)))(X)
    assert_same(found, numpy.full(3, 2.0))


def test_a_function_that_stays_on_the_host_is_refused():
    assert_refused(lambda x: x.map(lambda v: float(str(v))).sum(), "custom_vjp")


def test_memory_that_the_host_can_read_is_refused():
    def through_pinned(x):
        pinned = sg.pinned(3, "float64")
        pinned[:] = x
        return x.sum()

    assert_refused(through_pinned, "pinned")


def test_a_graph_inside_is_refused():
    out = np.zeros(3)
    graph = sg.graph(lambda: out.__iadd__(1))

    def replay(x):
        out[:] = x
        graph.run()
        return out.sum()

    assert_refused(replay, "graph")
    assert_refused(lambda x: sg.graph(x.sum), "graph")


def test_a_graph_cannot_change_what_a_pullback_needs():
    scale = np.array(X)
    graph = sg.graph(lambda: scale.__imul__(2))
    scale[:] = X
    _, pullback = sg.vjp(lambda x: (x * scale).sum(), X)
    graph.run()
    assert_same(pullback(1.0)[0], X)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: sg.grad(3), TypeError, "takes a function"),
        (lambda: sg.grad(squares)(np.arange(3)), TypeError, "int64"),
        (lambda: sg.grad(np.sin)(X), (TypeError, ValueError), r"\(3,?\)"),
        (lambda: sg.grad(squares, 1)(X), ValueError, "argnums has 1"),
        (lambda: sg.grad(squares, (0, -1))(X), ValueError, "twice"),
        (lambda: sg.grad(squares, has_aux=True)(X), TypeError, "pair"),
        (lambda: sg.vjp(np.sin, X)[1](numpy.ones(2)), ValueError, "shape"),
    ],
)
def test_bad_calls_name_their_fault(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def swing(state, steps):
    for _ in range(steps):
        state = {"at": state["at"] + state["speed"], "speed": state["speed"] - np.sin(state["at"])}
    return state


def test_checkpoints_nest_and_run_their_blocks_again():
    calls = []

    def counted(state):
        calls.append(1)
        return swing(state, 2)

    def energy(x, wrap):
        state = {"at": x, "speed": 0.1 * x}
        for _ in range(2):
            state = wrap(lambda s: wrap(counted)(wrap(counted)(s)))(state)
        return squares(state["at"])

    assert_allclose(sg.grad(energy)(X, sg.checkpoint), sg.grad(energy)(X, lambda f: f), rtol=1e-13)
    assert len(calls) == 4 * 3 + 4
    assert_gradient(lambda x: squares(sg.grad(energy)(x, sg.checkpoint)), [X / 4], tolerance=1e-5)


def test_a_checkpoint_passes_gradients_to_what_it_captured():
    assert_same(sg.grad(lambda x: sg.checkpoint(lambda y: (x * y).sum())(x * x))(X), 3 * X * X)


def test_a_checkpoint_may_not_write_outside():
    outside = np.zeros(3)

    def write(x):
        outside[:] = x
        return x.sum()

    assert_refused(sg.checkpoint(write), "checkpoint.*writ")
    assert_same(outside, numpy.zeros(3))


def test_a_checkpoint_that_would_run_differently_is_refused():
    def late_binding(x):
        for k in (2.0, 3.0):
            x = sg.checkpoint(lambda y: np.sin(k * y))(x)  # noqa: B023
        return x.sum()

    def changed_array(x):
        scale = np.ones(3)
        x = sg.checkpoint(lambda y: np.sin(scale * y))(x)
        scale += 1
        return x.sum()

    assert_refused(late_binding, "checkpoint")
    assert_refused(changed_array, "checkpoint")


def test_custom_vjp_may_compute_in_numpy():
    sine = sg.custom_vjp(
        lambda x, k: numpy.sin(k * numpy.asarray(x)),
        lambda args, _, cotangent: (cotangent * args[1] * np.cos(args[1] * args[0]), None),
    )
    assert_allclose(sine(X, 2), numpy.sin(2 * X))
    assert_allclose(sg.grad(lambda x: sine(3 * x, 2).sum())(X), 6 * numpy.cos(6 * X), rtol=1e-14)
    assert_gradient(lambda x: sg.grad(lambda x: sine(x, 2).sum())(x).sum(), [X])


def test_custom_vjp_loses_no_gradient():
    assert_refused(lambda x: sg.custom_vjp(lambda y: x * y, lambda *_: (x,))(x).sum(), "custom_vjp")
    for backward in (lambda *_: None, lambda *_: (np.ones(2),)):
        with pytest.raises(ValueError, match="custom_vjp"):
            sg.grad(sg.custom_vjp(squares, backward))(X)
