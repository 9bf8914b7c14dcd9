"""Kernels' backward passes beside their forward ones, and what checkpoints keep in memory.

A ratio here is the backward pass's time over the forward pass's.
"""

from collections.abc import Callable
from typing import Any

from harness import Way, time_ways

import seengpu as sg
import seengpu.numpy as np

LAUNCHES = 10
SOURCE = """
@compute fun stencil(u: Buffer<Float>, next: Buffer<Float>) {
    let (x, y) = (global_invocation_id.x, global_invocation_id.y)
    let (right, bottom) = (u.shape[1] - 1, u.shape[0] - 1)
    let sides = u[y, max(x - 1, 0)] + u[y, min(x + 1, right)]
    let around = sides + u[max(y - 1, 0), x] + u[min(y + 1, bottom), x]
    let here = u[y, x]
    next[y, x] = here + 0.2 * (around - 4 * here) + 0.1 * here * (1 - here * here)
}

@compute fun nbody(bodies: Buffer<Vec4>, pulls: Buffer<Vec3>) {
    let here = bodies[global_invocation_id.x].xyz
    var pull = Vec3(0)
    for other in bodies {
        let offset = other.xyz - here
        let squared = dot(offset, offset) + 0.01
        pull += offset * (other.w / (squared * sqrt(squared)))
    }
    pulls[global_invocation_id.x] = pull
}

@compute fun scatter(particles: Buffer<Vec3>, grid: Buffer<Float>) {
    let particle = particles[global_invocation_id.x]
    let place = particle.xy * Float(grid.shape[0] - 1)
    let (cell, part) = (IVec2(place), fract(place))
    for k in 0..4 {
        let corner = IVec2(k % 2, k / 2)
        let shares = mix(1 - part, part, Vec2(corner))
        atomic_add(grid[cell.y + corner.y, cell.x + corner.x], particle.z * shares.x * shares.y)
    }
}
"""


def _repeated(work: Callable[[], Any]) -> Callable[[], None]:
    def run() -> None:
        for _ in range(LAUNCHES):
            work().eval()
        sg.sync()

    return run


def _race(title: str, launch: Callable[[Any, Any], None], x: Any, shape: tuple[int, ...]) -> None:
    def forward(x: Any, out: Any) -> Any:
        launch(x, out)
        return out

    out, seed = np.zeros(shape, "float32"), np.random.default_rng(1).random(shape, "float32").eval()
    _, pullback = sg.vjp(lambda x: forward(x, np.zeros_like(out)), x)
    ways = [Way("forward", _repeated(lambda: forward(x, out)))]
    time_ways(title, [*ways, Way("backward", _repeated(lambda: pullback(seed)[0]))])


def kernels() -> None:
    is_large = sg.configure()["backend"] != "cpu"
    side, bodies, particles = (4096, 32768, 1 << 22) if is_large else (1024, 2048, 1 << 18)
    library, rng = sg.compile(SOURCE), np.random.default_rng(0)

    def draw(*shape: int) -> Any:
        return (rng.random(shape, "float32") * 0.999).eval()

    _race(f"a stencil on {side} x {side}", library.stencil, draw(side, side), (side, side))
    _race(f"{bodies} bodies", library.nbody, draw(bodies, 4), (bodies, 3))
    _race(
        f"{particles} particles onto 512 x 512",
        lambda x, grid: library.scatter.launch(particles, x, grid),
        draw(particles, 3),
        (512, 512),
    )


def _bytes_in_use() -> int:
    used = sg.memory()
    return max(used["host"], used["device"])


def checkpoints() -> None:
    """The most memory in use after any launch, over the bytes of one state."""
    steps, block, side = 1000, 32, 512
    stencil, seen = sg.compile(SOURCE).stencil, []

    def by_kernel(u: Any) -> Any:
        following = np.empty_like(u)
        stencil(u, following)
        return following

    def by_arrays(u: Any) -> Any:
        around = np.roll(u, 1, 0) + np.roll(u, -1, 0) + np.roll(u, 1, 1) + np.roll(u, -1, 1)
        return u + 0.2 * (around - 4 * u) + 0.1 * u * (1 - u * u)

    def advance(u: Any, step: Callable[[Any], Any], count: int) -> Any:
        for _ in range(count):
            u = step(u)
            seen.append(_bytes_in_use())
        return u

    def energy(u: Any, step: Callable[[Any], Any]) -> Any:
        for first in range(0, steps, block):
            u = sg.checkpoint(advance)(u, step, min(block, steps - first))
        return (u * u).sum()

    print(f"\n{steps} steps in checkpointed blocks of {block}")
    start = np.random.default_rng(0).random((side, side), "float32").eval()
    for name, step in {"a kernel": by_kernel, "array functions": by_arrays}.items():
        before = _bytes_in_use() - start.nbytes
        seen.clear()
        sg.grad(energy)(start, step).eval()
        print(f"  {name:<36}{(max(seen) - before) / start.nbytes:>12.1f} states")
