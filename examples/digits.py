"""Trains a small network to read handwritten digits, to the same weights on every machine.

The digits come with scikit-learn: E. Alpaydin and C. Kaynak, Optical Recognition of Handwritten
Digits, UCI Machine Learning Repository, CC BY 4.0. They are saved as digits.csv, for digits.lua.
"""

import numpy
from common import Example, progress
from sklearn.datasets import load_digits

import seengpu as sg
import seengpu.numpy as np

TRAINING, BATCH, HIDDEN = 1597, 64, 40  # the other 200 digits are for the test

example = Example(__doc__)
steps = example.pick(small=100, medium=1000, large=20000)
table = numpy.column_stack(load_digits(return_X_y=True))
numpy.savetxt(example.options.out / "digits.csv", table, "%d", ",")
pixels, labels = np.array(table[:, :64], "float32") / 16, np.array(table[:, 64], "int32")

rng = np.random.default_rng(0)
weights = [
    rng.standard_normal((64, HIDDEN), "float32") / 8,
    np.zeros(HIDDEN, "float32"),
    rng.standard_normal((HIDDEN, 10), "float32") / 8,
    np.zeros(10, "float32"),
]


def scores(weights: list[np.ndarray], pixels: np.ndarray) -> np.ndarray:
    first, first_bias, second, second_bias = weights
    return np.tanh(pixels @ first + first_bias) @ second + second_bias


def loss(weights: list[np.ndarray], rows: np.ndarray) -> np.ndarray:
    """The cross-entropy of some of the digits."""
    found = scores(weights, pixels[rows])
    right = np.where(labels[rows][:, None] == np.arange(10), found, 0).sum(axis=1)
    return (np.log(np.exp(found).sum(axis=1)) - right).mean()


# Gradient descent with momentum.
speeds = [np.zeros_like(w) for w in weights]
for _ in progress(steps):
    gradients = sg.grad(loss)(weights, rng.integers(0, TRAINING, BATCH))
    speeds = [0.9 * speed + g for speed, g in zip(speeds, gradients, strict=True)]
    weights = [w - 0.1 * speed for w, speed in zip(weights, speeds, strict=True)]

digest = 0x811C9DC5  # FNV-1a, which is as short in Lua
for byte in b"".join(numpy.asarray(w).tobytes() for w in weights):
    digest = (digest ^ byte) * 0x01000193 & 0xFFFFFFFF
print(f"The weights' digest: {digest:08x}")

# The test's digits, in red where they are misread, above what each hidden unit looks for.
is_right = scores(weights, pixels[TRAINING:]).argmax(axis=1) == labels[TRAINING:]
inks = np.where(is_right[:, None, None], np.array([0.9, 1, 0.95]), np.array([1, 0.2, 0.15]))
patterns = 0.5 + weights[0].T[:, :, None] * np.array([0.7, 0.1, -0.7])
tiles = np.concatenate([pixels[TRAINING:, :, None] * inks, np.clip(patterns, 0, 1)])
picture = tiles.reshape(12, 20, 8, 8, 3).transpose(0, 2, 1, 3, 4).reshape(96, 160, 3)
example.save(np.repeat(np.repeat(picture, 5, axis=0), 5, axis=1))

print(f"It reads {is_right.sum().item()} of {len(is_right)} new digits")
assert is_right.mean() > 0.85
