"""examples/language_model.py, beside GPT-2 in plain NumPy and float64, with no cache."""

import runpy
from pathlib import Path

import numpy
import pytest
from scipy.special import softmax
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/language_model.py"))
WIDTH, LAYERS, WORDS = 128, 2, 300
PROMPTS = [[5, 250, 17, 17], [1, 2, 3, 4], [299, 0, 42, 7]]


@pytest.fixture(scope="module")
def weights():
    shapes = {"wte": (WORDS, WIDTH), "wpe": (16, WIDTH), "ln_f": (WIDTH,)}
    for h in (f"h.{number}" for number in range(LAYERS)):
        shapes |= {f"{h}.ln_1": (WIDTH,), f"{h}.ln_2": (WIDTH,)}
        shapes |= {f"{h}.attn.c_attn": (WIDTH, 3 * WIDTH), f"{h}.attn.c_proj": (WIDTH, WIDTH)}
        shapes |= {f"{h}.mlp.c_fc": (WIDTH, 4 * WIDTH), f"{h}.mlp.c_proj": (4 * WIDTH, WIDTH)}
    random = numpy.random.default_rng(0)
    return {
        f"{name}.{part}": random.standard_normal(shape[first:], numpy.float32) / 4
        for name, shape in shapes.items()
        for part, first in (("weight", 0), ("bias", -1))
    }


def reference_logits(weights, text):
    def linear(name, x):
        return x @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def norm(name, x):
        scaled = (x - x.mean(1)[:, None]) / numpy.sqrt(x.var(1) + 1e-5)[:, None]
        return scaled * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def head(query, key, value):
        scores = numpy.where(numpy.tri(len(text)), query @ key.T / 8, -numpy.inf)
        return softmax(scores, axis=1) @ value

    x = weights["wte.weight"][text].astype(float) + weights["wpe.weight"][: len(text)]
    for h in (f"h.{n}" for n in range(sum("ln_1.weight" in name for name in weights))):
        parts = numpy.hsplit(linear(f"{h}.attn.c_attn", norm(f"{h}.ln_1", x)), 3)
        heads = map(head, *(numpy.hsplit(part, x.shape[1] // 64) for part in parts))
        x = x + linear(f"{h}.attn.c_proj", numpy.hstack(list(heads)))
        y = linear(f"{h}.mlp.c_fc", norm(f"{h}.ln_2", x))
        gate = (1 + numpy.tanh(numpy.sqrt(2 / numpy.pi) * (y + 0.044715 * y**3))) / 2
        x = x + linear(f"{h}.mlp.c_proj", y * gate)
    return weights["wte.weight"] @ norm("ln_f", x)[-1]


def decoded(weights, prompts):
    """The logits, by prompt and then by step."""
    ours = {name: np.asarray(values) for name, values in weights.items()}
    with sg.using(fallback="strict"):
        return numpy.asarray(np.stack(list(EXAMPLE["decode"](ours, prompts, 3)), axis=1))


def test_it_gives_the_references_tokens(weights):
    text = list(PROMPTS[0])
    for logits in decoded(weights, [text])[0]:
        expected = reference_logits(weights, text)
        numpy.testing.assert_allclose(logits, expected, atol=1e-4)
        assert logits.argmax() == expected.argmax()
        text.append(expected.argmax())


def test_no_batch_or_back_end_changes_a_bit(weights):
    with sg.using(backend="cpu"):
        alone = decoded(weights, PROMPTS[1:2])
    assert_same(decoded(weights, PROMPTS)[1:2], alone)
