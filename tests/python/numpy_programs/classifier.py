"""Trains a small network on three spirals with Adam, and reports how well it does."""

import numpy as np

rng = np.random.default_rng(0)
CLASSES, POINTS, HIDDEN, BATCH = 3, 200, 32, 100


def make_spirals():
    radius = np.tile(np.linspace(0.1, 1, POINTS), CLASSES)
    labels = np.repeat(np.arange(CLASSES), POINTS)
    angle = 3 * radius + labels * 2 * np.pi / CLASSES + rng.normal(0, 0.1, labels.size)
    points = np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])
    return (points - points.mean(axis=0)) / points.std(axis=0), labels


def softmax(scores):
    shifted = np.exp(scores - np.max(scores, axis=1, keepdims=True))
    return shifted / shifted.sum(axis=1, keepdims=True)


def forward(weights, x):
    hidden = np.tanh(x @ weights["W1"] + weights["b1"])
    return hidden, softmax(hidden.dot(weights["W2"]) + weights["b2"])


def gradients(weights, x, y):
    hidden, error = forward(weights, x)
    error[np.arange(len(y)), y] -= 1
    error /= len(y)
    inner = (error @ weights["W2"].T) * (1 - hidden**2)
    return {
        "W1": x.T @ inner,
        "b1": inner.sum(0),
        "W2": np.einsum("nh,nc->hc", hidden, error),
        "b2": error.sum(0),
    }


X, y = make_spirals()
weights = {
    "W1": rng.standard_normal((2, HIDDEN)),
    "b1": np.zeros(HIDDEN),
    "W2": rng.standard_normal((HIDDEN, CLASSES)) / np.sqrt(HIDDEN),
    "b2": np.zeros(CLASSES),
}
first = {name: np.zeros_like(value) for name, value in weights.items()}
second = {name: np.zeros_like(value) for name, value in weights.items()}

step = 0
for _epoch in range(15):
    for batch in np.array_split(rng.permutation(len(X)), len(X) // BATCH):
        step += 1
        for name, slope in gradients(weights, X[batch], y[batch]).items():
            first[name] = 0.9 * first[name] + 0.1 * slope
            second[name] = 0.999 * second[name] + 0.001 * np.square(slope)
            size = np.sqrt(second[name] / (1 - 0.999**step)) + 1e-8
            weights[name] -= 0.05 * first[name] / (1 - 0.9**step) / size

probabilities = forward(weights, X)[1]
predicted = probabilities.argmax(axis=1)
confusion = np.zeros((CLASSES, CLASSES), dtype=int)
np.add.at(confusion, (y, predicted), 1)
loss = -np.mean(np.log(np.take_along_axis(probabilities, y[:, None], axis=1)))

assert confusion.sum() == len(X)
assert np.trace(confusion) / len(X) > 0.95
results = [loss, confusion, *weights.values()]
