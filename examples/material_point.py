"""A dam breaks over a ball of jelly. The flow is chaotic, and has the same bits everywhere."""

import hashlib
from pathlib import Path

import numpy as np
from common import Example, progress

import seengpu as sg

STEPS_AT_ONCE = 20


def load(side: int) -> sg.Module:
    return sg.compile_file(
        Path(__file__).with_name("material_point.seen"), constants={"SIDE": side}
    )


def make_points(lib: sg.Module, side: int) -> sg.Array:
    """About six to a cell, within a column of water and a ball."""
    x, y = places = np.asarray(sg.random((2, 6 * side * side), seed=1), dtype="float64")
    is_water = (x > 0.06) & (x < 0.4) & (y > 0.06) & (y < 0.7)
    is_jelly = (x - 0.68) ** 2 + (y - 0.6) ** 2 < 0.012
    points = np.zeros(x.size, lib.Point.dtype)
    points["place"], points["strain"], points["is_jelly"] = places.T, np.eye(2), is_jelly
    return sg.upload(points[is_water | is_jelly], dtype=lib.Point)


def simulate(lib: sg.Module, side: int, steps: int) -> tuple[sg.Array, sg.Array]:
    """The points, and the last step's grid."""
    points, nodes = make_points(lib, side), sg.zeros((side * side, 3), dtype="float32")

    @sg.graph
    def step() -> None:
        nodes[:] = 0
        lib.to_grid.launch(points, points, nodes)
        lib.accelerate(nodes)
        lib.from_grid.launch(points, points, nodes)

    for _ in progress(steps // STEPS_AT_ONCE):
        step.run(times=STEPS_AT_ONCE)
    return points, nodes


def digest(points: sg.Array) -> str:
    return hashlib.sha256(sg.materialize(points)["place"].tobytes()).hexdigest()[:16]


if __name__ == "__main__":
    example = Example(__doc__)
    side, steps = example.pick(small=(32, 100), medium=(128, 2000), large=(512, 12_000))
    lib, width = load(side), 4 * side
    points, nodes = simulate(lib, side, steps)
    ink = sg.zeros((width, width, 4), dtype="float32")
    lib.paint.launch(points, points, ink, width)
    example.save((ink[..., :3] + [0.01, 0.012, 0.02]) / (ink[..., 3:] + 0.2))
    print(f"After {steps} steps, the places of {len(points)} points hash to {digest(points)}")

    # Each point's weights sum to 1, so the grid holds all the mass.
    assert abs(np.asarray(nodes, dtype="float64")[:, 2].sum() / len(points) - 1) < 1e-6
    print("The mass is conserved")
