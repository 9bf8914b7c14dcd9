"""Training steps with Adam, beside eager PyTorch on the GPU and jax.jit on the CPU."""

from collections.abc import Callable
from typing import Any

import models
import numpy as np
from harness import Way, compare, is_installed
from models import EPSILON, FIRST_DECAY, HEADS, LAYERS, RATE, SECOND_DECAY, Model, Training

import seengpu as sg

STEPS = 20  # in each timing
MODELS = {"network": models.network, "transformer": models.transformer}


def _steps(step: Callable[[], Any], finish: Callable[[], Any]) -> Callable[[], Any]:
    def run() -> Any:
        for _ in range(STEPS):
            step()
        return finish()

    return run


def _ours(model: Model, name: str, *, is_recorded: bool) -> Way:
    training = Training(model)
    step = sg.graph(training.step).run if is_recorded else training.step

    def finish() -> Any:
        sg.sync()
        return training.weights[name]

    return Way("seengpu, in a graph" if is_recorded else "seengpu", _steps(step, finish))


def _in_jax(model: Model, name: str) -> Way:
    import jax
    import jax.numpy as jnp

    def step(state: Any, inputs: Any, labels: Any) -> Any:
        w, means, squares, count = state
        g = jax.grad(lambda w: model.loss(jnp, w, inputs, labels))(w)
        means = {k: means[k] + (1 - FIRST_DECAY) * (g[k] - means[k]) for k in w}
        squares = {k: squares[k] + (1 - SECOND_DECAY) * (g[k] * g[k] - squares[k]) for k in w}
        rate, scale = RATE / (1 - FIRST_DECAY**count), 1 / (1 - SECOND_DECAY**count)
        w = {k: w[k] - rate * means[k] / (jnp.sqrt(squares[k] * scale) + EPSILON) for k in w}
        return w, means, squares, count + 1

    def put(values: Any) -> Any:
        return jax.device_put(values, jax.devices("cpu")[0])

    compiled, batch = jax.jit(step, donate_argnums=0), put((model.inputs, model.labels))
    zeros = [{k: np.zeros_like(w) for k, w in model.weights.items()} for _ in range(2)]
    state = [put((model.weights, *zeros, np.float32(1)))]

    def advance() -> None:
        state[0] = compiled(state[0], *batch)

    return Way("jax.jit", _steps(advance, lambda: jax.block_until_ready(state[0])[0][name]))


def _torch_logits(w: dict[str, Any], inputs: Any) -> Any:
    from torch.nn import functional

    if "first" in w:
        hidden = w["first_bias"].addmm(inputs, w["first"]).relu()
        return w["second_bias"].addmm(hidden, w["second"])

    def normalised(x: Any, name: str) -> Any:
        return functional.layer_norm(x, x.shape[-1:], w[f"{name}_gain"], w[f"{name}_bias"])

    x = functional.embedding(inputs, w["tokens"]) + w["places"]
    for i in range(LAYERS):
        parts = (normalised(x, f"a{i}") @ w[f"mix{i}"]).view(*x.shape[:2], 3, HEADS, -1)
        mixed = functional.scaled_dot_product_attention(
            *parts.permute(2, 0, 3, 1, 4), is_causal=True
        )
        x = x + mixed.transpose(1, 2).reshape(x.shape) @ w[f"out{i}"]
        hidden = functional.linear(normalised(x, f"b{i}"), w[f"up{i}"].T, w[f"up{i}_bias"])
        x = x + hidden.relu() @ w[f"down{i}"]
    return (normalised(x, "last") @ w["head"]).flatten(0, 1)


def _in_torch(model: Model, name: str) -> Way:
    import torch

    torch.backends.cuda.matmul.allow_tf32 = False
    w = {k: torch.tensor(v, device="cuda", requires_grad=True) for k, v in model.weights.items()}
    inputs = torch.tensor(model.inputs, device="cuda")
    labels = torch.tensor(model.labels, device="cuda").flatten().long()
    adam = torch.optim.Adam(w.values(), RATE, (FIRST_DECAY, SECOND_DECAY), EPSILON, fused=True)

    def step() -> None:
        adam.zero_grad()
        torch.nn.functional.cross_entropy(_torch_logits(w, inputs), labels).backward()
        adam.step()

    def finish() -> Any:
        torch.cuda.synchronize()
        return w[name]

    return Way("PyTorch, eager", _steps(step, finish), lambda w: w.detach().cpu().numpy())


def _race(peer: str, make_peer: Callable[[Model, str], Way]) -> None:
    for title, make in MODELS.items():
        model = make()
        name = "first" if title == "network" else "head"
        ways = [_ours(model, name, is_recorded=each) for each in (False, True)]
        ways += [make_peer(model, name)] if is_installed(peer) else []
        expected = np.asarray(_ours(model, name, is_recorded=False).run())
        compare(f"{STEPS} steps of the {title}", ways, expected, 5e-3, by_norm=True)


def on_cpu() -> None:
    _race("jax", _in_jax)


def on_gpu() -> None:
    _race("torch", _in_torch)
