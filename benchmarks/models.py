"""A small network and a two-layer transformer, for seengpu.numpy or jax.numpy as `xp`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

import seengpu as sg
import seengpu.numpy as np

Weights = dict[str, Any]
HEADS, LAYERS = 4, 2
RATE, FIRST_DECAY, SECOND_DECAY, EPSILON = 1e-3, 0.9, 0.999, 1e-8


@dataclass
class Model:
    loss: Callable[[Any, Weights, Any, Any], Any]
    weights: dict[str, NDArray[Any]]
    inputs: NDArray[Any]
    labels: NDArray[Any]


def _constant(xp: Any, x: Any) -> Any:
    if xp is np:
        return sg.stop_gradient(x)
    import jax

    return jax.lax.stop_gradient(x)


def _below_greatest(xp: Any, x: Any) -> Any:
    return x - _constant(xp, x).max(axis=-1, keepdims=True)


def _cross_entropy(xp: Any, logits: Any, labels: Any) -> Any:
    logits = _below_greatest(xp, logits)
    logits = logits - xp.log(xp.exp(logits).sum(axis=-1, keepdims=True))
    is_right = labels[..., None] == xp.arange(logits.shape[-1])
    return -xp.where(is_right, logits, 0).sum() / labels.size


def network_loss(xp: Any, w: Weights, pixels: Any, labels: Any) -> Any:
    hidden = xp.maximum(pixels @ w["first"] + w["first_bias"], 0)
    return _cross_entropy(xp, hidden @ w["second"] + w["second_bias"], labels)


def _normalised(xp: Any, x: Any, w: Weights, name: str) -> Any:
    centred = x - x.mean(axis=-1, keepdims=True)
    scale = 1 / xp.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5)
    return centred * scale * w[f"{name}_gain"] + w[f"{name}_bias"]


def _attention(xp: Any, x: Any, mixing: Any) -> Any:
    batch, length, width = x.shape
    parts = (x @ mixing).reshape(batch, length, 3, HEADS, width // HEADS).transpose(2, 0, 3, 1, 4)
    scores = parts[0] @ parts[1].mT * (width // HEADS) ** -0.5
    is_earlier = xp.arange(length)[:, None] >= xp.arange(length)
    shares = xp.exp(_below_greatest(xp, xp.where(is_earlier, scores, -1e30)))
    shares = shares / shares.sum(axis=-1, keepdims=True)
    return (shares @ parts[2]).transpose(0, 2, 1, 3).reshape(x.shape)


def transformer_loss(xp: Any, w: Weights, tokens: Any, labels: Any) -> Any:
    x = w["tokens"][tokens] + w["places"]
    for i in range(LAYERS):
        x = x + _attention(xp, _normalised(xp, x, w, f"a{i}"), w[f"mix{i}"]) @ w[f"out{i}"]
        hidden = xp.maximum(_normalised(xp, x, w, f"b{i}") @ w[f"up{i}"] + w[f"up{i}_bias"], 0)
        x = x + hidden @ w[f"down{i}"]
    return _cross_entropy(xp, _normalised(xp, x, w, "last") @ w["head"], labels)


def _drawn(shapes: dict[str, tuple[int, ...]]) -> dict[str, NDArray[Any]]:
    rng = np.random.default_rng(0)

    def draw(name: str, shape: tuple[int, ...]) -> Any:
        if len(shape) == 1:
            return np.full(shape, name.endswith("gain"), "float32")
        return rng.standard_normal(shape, "float32") / np.sqrt(np.float32(shape[0]))

    return {name: numpy.asarray(draw(name, shape)) for name, shape in shapes.items()}


def network(batch: int = 128, hidden: int = 128) -> Model:
    rng = np.random.default_rng(1)
    shapes = {"first": (64, hidden), "first_bias": (hidden,)}
    weights = _drawn(shapes | {"second": (hidden, 10), "second_bias": (10,)})
    pixels, labels = rng.random((batch, 64), "float32"), rng.integers(0, 10, batch, "int32")
    return Model(network_loss, weights, numpy.asarray(pixels), numpy.asarray(labels))


def transformer(batch: int = 16, length: int = 64, width: int = 128, words: int = 256) -> Model:
    shapes: dict[str, tuple[int, ...]] = {"tokens": (words, width), "places": (length, width)}
    for i in range(LAYERS):
        shapes |= {f"mix{i}": (width, 3 * width), f"out{i}": (width, width)}
        shapes |= {f"up{i}": (width, 4 * width), f"up{i}_bias": (4 * width,)}
        shapes |= {f"down{i}": (4 * width, width)}
    for name in ["last", *(f"{side}{i}" for side in "ab" for i in range(LAYERS))]:
        shapes |= {f"{name}_gain": (width,), f"{name}_bias": (width,)}
    text = numpy.asarray(np.random.default_rng(1).integers(0, words, (batch, length + 1), "int32"))
    weights = _drawn(shapes | {"head": (width, words)})
    return Model(transformer_loss, weights, text[:, :-1].copy(), text[:, 1:].copy())


class Training:
    """Adam on one batch. A step writes in place, so that a graph can record it."""

    def __init__(self, model: Model) -> None:
        self.weights = {name: np.array(values) for name, values in model.weights.items()}
        self._means = {name: np.zeros_like(w).eval() for name, w in self.weights.items()}
        self._squares = {name: np.zeros_like(w).eval() for name, w in self.weights.items()}
        self._decays = np.array([FIRST_DECAY, SECOND_DECAY], "float32")
        self._unseen = np.ones(2, "float32").eval()
        inputs, labels = np.array(model.inputs), np.array(model.labels)
        self._gradient = sg.grad(lambda weights: model.loss(np, weights, inputs, labels))

    def step(self) -> None:
        gradients = self._gradient(self.weights)
        self._unseen *= self._decays
        seen = 1 - self._unseen
        rate, scale = RATE / seen[0], 1 / seen[1]
        for name, g in gradients.items():
            mean, square = self._means[name], self._squares[name]
            mean += (1 - FIRST_DECAY) * (g - mean)
            square += (1 - SECOND_DECAY) * (g * g - square)
            self.weights[name] -= rate * mean / (np.sqrt(square * scale) + EPSILON)
