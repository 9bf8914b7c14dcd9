"""Renders 600 spheres with a wavefront path tracer: ray queues, indirect dispatch and a BVH."""

from pathlib import Path

import numpy as np
from common import Example, progress

import seengpu as sg

BOUNCES = 8
GLOSSY, METAL, GLASS = range(3)
CAMERA = {"eye": (0, 4.2, 8.5), "target": (0, 0.72, 0.5), "lens": 0.11, "view": 6.8}

lib = sg.compile_file(Path(__file__).with_name("path_tracer.seen"))


def make_scene() -> np.ndarray:
    """Three large spheres, in a sunflower's spiral of small ones."""
    spheres = [
        ((0, 1, -0.9), 1, (0.95, 0.7, 0.35), METAL),
        ((1.15, 0.75, 0.7), 0.75, (1, 1, 1), GLASS),
        ((-1.1, 0.65, 0.7), 0.65, (0.5, 0.012, 0.015), GLOSSY),
    ]
    palette = [(0.01, 0.22, 0.26), (0.8, 0.74, 0.62), (0.8, 0.22, 0.01), (0.01, 0.03, 0.14)]
    random = np.random.default_rng(1)
    for n in range(36, 633):
        distance, angle = 0.36 * n**0.5, n * np.pi * (3 - 5**0.5)
        radius = random.uniform(0.1, 0.27)
        centre = (distance * np.cos(angle), radius, distance * np.sin(angle))
        material = random.choice([GLOSSY, METAL, GLASS], p=[0.76, 0.12, 0.12])
        colour = palette[n % 4] if material == GLOSSY else (0.85, 0.85, 0.9)
        spheres.append((centre, radius, colour, material))
    return np.array(spheres, dtype=lib.Sphere.dtype)


def make_tree(spheres: np.ndarray) -> np.ndarray:
    """A tree of boxes, each split in half along its longest side."""
    centres, radii = spheres["centre"], spheres["radius"][:, None]
    nodes = []

    def add(members: np.ndarray) -> None:
        low, high = (centres - radii)[members].min(axis=0), (centres + radii)[members].max(axis=0)
        is_leaf = len(members) == 1
        nodes.append((low, len(nodes) + 2 * len(members) - 1, high, members[0] if is_leaf else -1))
        if not is_leaf:
            order = centres[members, np.argmax(high - low)].argsort()
            for half in np.array_split(members[order], 2):
                add(half)

    add(np.arange(len(spheres)))
    return np.array(nodes, dtype=lib.Node.dtype)


def render(scene: np.ndarray, width: int, height: int, waves: int) -> sg.Array:
    """The mean light that reaches each pixel."""
    spheres, nodes = sg.upload(scene, dtype=lib.Sphere), sg.upload(make_tree(scene), dtype=lib.Node)
    queues = [sg.appendable(width * height, dtype=lib.Ray) for _ in range(2)]
    queued = sg.zeros(BOUNCES, dtype="int32")  # the rays at each bounce
    hits = sg.zeros(width * height, dtype=lib.Hit)
    light = sg.zeros((height, width, 3), dtype="float32")
    groups, wave = sg.zeros(1, dtype="int32"), sg.zeros(1, dtype="int32")
    brightest = 1 + waves / 50

    @sg.graph
    def one_wave() -> None:
        queues[0].clear()
        lib.start_wave.launch((width, height), queues[0], CAMERA, (width, height), wave)
        for bounce in range(BOUNCES):
            queue, next_rays = queues[bounce % 2], queues[1 - bounce % 2]
            rays, count = queue.values, queue.count
            queued[bounce] = count
            next_rays.clear()
            lib.plan.launch(1, count, groups)
            lib.intersect.dispatch(groups, rays, count, nodes, spheres, hits)
            lib.shade.dispatch(
                groups, rays, hits, spheres, light, next_rays, count, wave, bounce, brightest
            )
        wave[:] += 1

    for _ in progress(waves):
        one_wave.run()
    print("Rays at each bounce:", *queued.tolist())
    return light / waves


if __name__ == "__main__":
    example = Example(__doc__)
    size = example.pick(small=(64, 36, 4), medium=(640, 360, 34), large=(1920, 1080, 2000))
    light = render(make_scene(), *size)
    example.save((1 - sg.exp(-1.7 * light)) ** 0.58)  # highlights fade out, as on film
