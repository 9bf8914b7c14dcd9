"""Losses, gradients and optimisers, written out by hand."""

from .definition import Array, Floats, Integers, Module, program


@program(
    lambda n: [Floats((n, 64)), Integers(n, 2, "float32"), Floats(64)],
    n=1 << 16,
    has_loop=True,
)
def logistic_regression(np: Module, x: Array, y: Array, w: Array) -> Array:
    for _ in range(10):
        p = 1 / (1 + np.exp(-(x @ w)))
        w = w - 0.5 * (x.T @ (p - y)) / len(y)
    return w


@program(lambda n: [Floats(n), Floats(n), Floats(n), Floats(n, 0.01, 1)], n=6_000_000)
def adam(np: Module, w: Array, gradient: Array, m: Array, v: Array) -> Array:
    step, beta1, beta2 = 10, 0.9, 0.999
    m = beta1 * m + (1 - beta1) * gradient
    v = beta2 * v + (1 - beta2) * gradient**2
    w = w - 0.1 * (m / (1 - beta1**step)) / (np.sqrt(v / (1 - beta2**step)) + 1e-8)
    return w, m, v


@program(lambda n: [Floats((n, 1000), -5, 5), Integers(n, 1000)], n=16000)
def cross_entropy(np: Module, logits: Array, labels: Array) -> Array:
    """The loss and its gradient."""
    shifted = logits - np.max(logits, axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    one_hot = (labels[:, None] == np.arange(logits.shape[1])).astype(np.float32)
    return -(one_hot * log_p).sum(axis=1).mean(), (np.exp(log_p) - one_hot) / len(labels)


@program(lambda n: [Floats((n, 3072), -3, 3), Floats(3072)], n=5120)
def gelu(np: Module, x: Array, bias: Array) -> Array:
    h = x + bias
    return 0.5 * h * (1 + np.tanh(0.7978846 * (h + 0.044715 * h**3)))


@program(
    lambda n: [Floats((n, 256)), Floats((n, 10)), Floats((256, 512), -0.1, 0.1), Floats((512, 10))],
    n=4096,
    tolerance=1e-3,
)
def mlp_step(np: Module, x: Array, y: Array, w1: Array, w2: Array) -> Array:
    hidden = np.maximum(x @ w1, 0)
    error = (hidden @ w2 - y) / len(x)
    hidden_error = (error @ w2.T) * (hidden > 0)
    return w1 - 0.1 * (x.T @ hidden_error), w2 - 0.1 * (hidden.T @ error)
