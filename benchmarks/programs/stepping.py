"""Simulations, a few steps at a time."""

from .definition import Array, Floats, Integers, Module, program


def _laplacian(np: Module, u: Array) -> Array:
    return np.roll(u, 1, 0) + np.roll(u, -1, 0) + np.roll(u, 1, 1) + np.roll(u, -1, 1) - 4 * u


@program(lambda n: [Floats((n, n), 0, 1)], n=1536, is_square=True, has_loop=True)
def heat(np: Module, u: Array) -> Array:
    for _ in range(20):
        u = u + 0.2 * _laplacian(np, u)
    return u


@program(lambda n: [Floats((n, n))], n=1400, is_square=True, has_loop=True)
def wave(np: Module, u: Array) -> Array:
    before = u
    for _ in range(16):
        curve = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * u[1:-1, 1:-1]
        u, before = 2 * u - before + 0.25 * np.pad(curve, 1), u
    return u


@program(
    lambda n: [Floats((n, n), 0.5, 1), Floats((n, n), 0, 0.25)],
    n=1280,
    is_square=True,
    has_loop=True,
)
def gray_scott(np: Module, u: Array, v: Array) -> Array:
    feed, kill = 0.035, 0.065
    for _ in range(10):
        reaction = u * v * v
        u = u + 0.16 * _laplacian(np, u) - reaction + feed * (1 - u)
        v = v + 0.08 * _laplacian(np, v) + reaction - (feed + kill) * v
    return u, v


@program(lambda n: [Integers((n, n), 2, "uint8")], n=2560, is_square=True, has_loop=True)
def life(np: Module, cells: Array) -> Array:
    for _ in range(10):
        columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        around = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1) - cells
        cells = ((around == 3) | ((cells == 1) & (around == 2))).astype(np.uint8)
    return cells


@program(
    lambda n: [Floats((n, 3)), Floats((n, 3)), Floats(n, 0, 1 / n)],
    n=1024,
    is_square=True,
    has_loop=True,
)
def n_body(np: Module, position: Array, velocity: Array, mass: Array) -> Array:
    dt = 0.01
    for _ in range(10):
        position = position + 0.5 * dt * velocity
        d = position[None, :, :] - position[:, None, :]
        squared = (d * d).sum(axis=-1) + 0.01
        pull = mass / (squared * np.sqrt(squared))
        velocity = velocity + dt * (d * pull[:, :, None]).sum(axis=1)
        position = position + 0.5 * dt * velocity
    return position, velocity


@program(lambda n: [Floats((n, 3), -10, 10)], n=1 << 19, has_loop=True)
def lorenz(np: Module, state: Array) -> Array:
    """An ensemble, by the classic Runge-Kutta method."""

    def slope(s: Array) -> Array:
        x, y, z = s[:, 0], s[:, 1], s[:, 2]
        return np.stack([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z], axis=1)

    dt = 0.01
    for _ in range(10):
        k1 = slope(state)
        k2 = slope(state + dt / 2 * k1)
        k3 = slope(state + dt / 2 * k2)
        k4 = slope(state + dt * k3)
        state = state + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)
    return state


@program(
    lambda n: [Floats(n, -2, 1), Floats((n, 1), -1.5, 1.5)],
    n=2048,
    is_square=True,
    has_loop=True,
    may_differ=0.005,
)
def mandelbrot(np: Module, real: Array, imaginary: Array) -> Array:
    x = y = np.zeros((len(imaginary), len(real)), dtype=np.float32)
    steps = np.zeros(x.shape, dtype=np.int32)
    for _ in range(20):
        inside = x * x + y * y <= 4
        x, y = np.where(inside, x * x - y * y + real, x), np.where(inside, 2 * x * y + imaginary, y)
        steps = steps + inside
    return steps
