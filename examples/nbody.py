"""Two galaxies pass each other. Every star pulls on every other, by way of shared memory."""

from pathlib import Path

import numpy as np
from common import Example, progress

import seengpu as sg

example = Example(__doc__)
count, steps, width = example.pick(
    small=(300, 10, 160), medium=(8000, 175, 960), large=(100_000, 600, 2560)
)
height, dt = width // 2, 7 / max(steps, 175)

lib = sg.compile_file(Path(__file__).with_name("nbody.seen"))
bodies, velocities = sg.zeros((count, 4), dtype="float32"), sg.zeros((count, 3), dtype="float32")
lib.make_galaxies(bodies, velocities)

for _ in progress(steps):  # leapfrog
    lib.drift(bodies, velocities, dt / 2)
    lib.kick(bodies, velocities, dt)
    lib.drift(bodies, velocities, dt / 2)

light = sg.zeros((height, width, 3), dtype="int32")
lib.shine.launch(count, bodies, light, (width, height))
exposure = light * (width * width / count / 6e5)
example.save((exposure / (1 + exposure)) ** 0.7 + [0.01, 0.01, 0.03])

# NumPy sums the pull on the last 50 stars.
pulls = sg.zeros((count, 3), dtype="float32")
lib.kick(bodies, pulls, 1)
positions, masses = np.hsplit(np.asarray(bodies, dtype="float64"), [3])
offsets = positions - positions[-50:, None]
expected = (masses * offsets / ((offsets**2).sum(axis=2, keepdims=True) + 0.01) ** 1.5).sum(axis=1)
errors = np.linalg.norm(np.asarray(pulls[-50:]) - expected, axis=1)
assert np.all(errors < 2e-3 * np.linalg.norm(expected, axis=1))
print("NumPy agrees")
