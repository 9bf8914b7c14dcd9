"""Users' kernels on both CPU tiers, beside Numba, Taichi and a software Vulkan device."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import TIERS, Way, compare, is_installed, with_settings

import seengpu as sg

FOLDER = Path(__file__).parent
PEERS = {"numba": "Numba, parallel", "taichi": "Taichi"}


def _our_way(name: str, launch: Callable[..., Any], arguments: list[Any], **settings: Any) -> Way:
    given = [sg.upload(each) if isinstance(each, np.ndarray) else each for each in arguments]
    out = [each for each in given if isinstance(each, sg.Array)][-1]

    def run() -> sg.Array:
        launch(*given)
        sg.sync()
        return out

    return Way(name, with_settings(run, **settings))


def _peer_way(module: str, kernel: str, arguments: list[Any]) -> Way:
    function = getattr(importlib.import_module(f"{module}_kernels"), kernel)
    given = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
    out = [each for each in given if isinstance(each, np.ndarray)][-1]
    return Way(PEERS[module], lambda: function(*given), lambda _: out, cools=0.02)


def _race(
    title: str, name: str, grid: Any, arguments: list[Any], expected: Any, peers: list[str]
) -> None:
    """The last array among the arguments is the result."""
    kernel = getattr(sg.compile_file(FOLDER / "kernels" / f"{name}.seen"), name)
    ways = [
        _our_way(label, lambda *given: kernel.launch(grid, *given), arguments, cpu_tier=tier)
        for tier, label in TIERS.items()
    ]
    ways += [_peer_way(module, name, arguments) for module in peers]
    compare(title, ways, expected, tolerance=1e-3 if name == "black_scholes" else 0)


def mandelbrot_steps(size: int, limit: int) -> Any:
    along = np.arange(size, dtype=np.float32) * (np.float32(3) / np.float32(size))
    real, imaginary = (each.ravel() for each in np.meshgrid(along - 2, along - 1.5))
    steps, inside = np.zeros(size * size, np.int32), np.arange(size * size)
    x, y = np.zeros((2, size * size), np.float32)
    for _ in range(limit):
        steps[inside] += 1
        x, y = x * x - y * y + real[inside], 2 * x * y + imaginary[inside]
        stays = x * x + y * y <= 4
        inside, x, y = inside[stays], x[stays], y[stays]
    return steps.reshape(size, size)


def accelerations(bodies: Any) -> Any:
    total = np.zeros((len(bodies), 3), np.float32)
    for other in bodies:
        d = other[:3] - bodies[:, :3]
        squared = d[:, 0] * d[:, 0] + d[:, 1] * d[:, 1] + d[:, 2] * d[:, 2] + 0.01
        total += d * (other[3] / (squared * np.sqrt(squared)))[:, None]
    return total


def smoothed(cells: Any) -> Any:
    inner, before, after = np.s_[1:-1], np.s_[:-2], np.s_[2:]
    across = cells[inner, inner] + cells[inner, before] + cells[inner, after]
    return np.pad(0.2 * (across + cells[before, inner] + cells[after, inner]), 1)


def _call_prices(price: Any, strike: Any, years: Any) -> Any:
    from scipy.special import ndtr

    spread = 0.3 * np.sqrt(years)
    d = (np.log(price / strike) + 0.065 * years) / spread
    return price * ndtr(d) - strike * np.exp(-0.02 * years) * ndtr(d - spread)


def _tiled_matmul(size: int) -> None:
    kernel = sg.compile_file(FOLDER.parent / "examples" / "kernels" / "matmul.seen").matmul
    a, b = np.random.default_rng(0).random((2, size, size), np.float32)
    arguments = [a, b, np.zeros_like(a), size, size, size]
    places = {label: {"cpu_tier": tier} for tier, label in TIERS.items()}
    if sg.info()["device"] and not sg.info()["has_gpu"]:
        places["seengpu on " + sg.info()["device"].split()[0]] = {"backend": "gpu"}
    ways = [
        _our_way(label, lambda *given: kernel.launch((size, size), *given), arguments, **settings)
        for label, settings in places.items()
    ]
    compare(f"A tiled matmul with barriers, {size} x {size} float32", ways, a @ b, tolerance=1e-4)


def races() -> None:
    peers = [module for module in PEERS if is_installed(module)]
    random = np.random.default_rng(0)

    size, limit = 2048, 256
    arguments = [np.zeros((size, size), np.int32), size, limit]
    title = f"Mandelbrot, {size} x {size}, {limit} steps"
    _race(title, "mandelbrot", (size, size), arguments, mandelbrot_steps(size, limit), peers)

    options = random.uniform([[20], [18], [0.5]], [[25], [24], [3]], (3, 1 << 22))
    for dtype, able in [("float32", peers), ("float64", [p for p in peers if p == "numba"])]:
        arguments = [*options.astype(dtype), np.zeros(1 << 22, dtype)]
        title = f"Black-Scholes, 2^22 {dtype}"
        _race(title, "black_scholes", 1 << 22, arguments, _call_prices(*options), able)

    bodies = random.random((8192, 4), np.float32)
    arguments = [bodies, np.zeros((len(bodies), 3), np.float32)]
    _race("n-body, 8192 float32", "nbody", len(bodies), arguments, accelerations(bodies), peers)

    size = 4096
    cells = random.random((size, size), np.float32)
    arguments = [cells, np.zeros_like(cells), size]
    title = f"A 5-point stencil, {size} x {size} float32"
    _race(title, "stencil", (size, size), arguments, smoothed(cells), peers)

    _tiled_matmul(512)
