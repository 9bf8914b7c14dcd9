"""Loops that converge, most of them through a number that depends on every element."""

from .definition import Array, Floats, Module, assign, program


def _poisson(np: Module, u: Array) -> Array:
    p = np.pad(u, 1)
    return 4 * u - p[:-2, 1:-1] - p[2:, 1:-1] - p[1:-1, :-2] - p[1:-1, 2:]


@program(lambda n: [Floats((n, n))], n=1024, is_square=True, has_loop=True, tolerance=1e-3)
def conjugate_gradient(np: Module, b: Array) -> Array:
    x, r, p = np.zeros_like(b), b, b
    rr = (r * r).sum()
    for _ in range(15):
        ap = _poisson(np, p)
        alpha = rr / (p * ap).sum()
        x = x + alpha * p
        r = r - alpha * ap
        rr, before = (r * r).sum(), rr
        p = r + rr / before * p
    return x, rr


@program(lambda n: [Floats((n, n), dtype="float64")], n=1000, is_square=True, has_loop=True)
def jacobi(np: Module, f: Array) -> Array:
    u, inner = np.zeros_like(f), (slice(1, -1), slice(1, -1))
    for _ in range(20):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        u = assign(u, inner, 0.25 * (around + f[inner]))
    return u


@program(
    lambda n: [Floats((n, n), 0, 1), Floats(n, 0, 1)],
    n=2560,
    is_square=True,
    has_loop=True,
)
def power_iteration(np: Module, a: Array, v: Array) -> Array:
    for _ in range(15):
        w = a @ v
        length = np.sqrt((w * w).sum())
        v = w / length
    return v, length


@program(lambda n: [Floats((n, n), 0.1, 1)], n=2048, is_square=True, has_loop=True)
def sinkhorn(np: Module, p: Array) -> Array:
    for _ in range(10):
        p = p / p.sum(axis=1, keepdims=True)
        p = p / p.sum(axis=0, keepdims=True)
    return p


@program(lambda n: [Floats(n, 0, 6.28), Floats(n, 0, 0.7)], n=1 << 21, has_loop=True)
def newton(np: Module, mean_anomaly: Array, eccentricity: Array) -> Array:
    """Solves Kepler's equation for many orbits."""
    e = mean_anomaly
    for _ in range(10):
        e = e - (e - eccentricity * np.sin(e) - mean_anomaly) / (1 - eccentricity * np.cos(e))
    return e


@program(lambda n: [Floats(n), Floats(n, 0, 2)], n=1 << 22, has_loop=True)
def gradient_descent(np: Module, x: Array, y: Array) -> Array:
    """Fits a parabola."""
    a, b, c = 0.5, 0.5, 0.0
    for _ in range(20):
        error = a * x**2 + b * x + c - y
        a = a - 0.3 * (error * x**2).mean()
        b = b - 0.3 * (error * x).mean()
        c = c - 0.3 * error.mean()
    return np.stack([a, b, c])
