"""Grows Gray-Scott patterns, with a kernel in Python's syntax that a graph replays."""

import numpy as np
from common import Example, gradient, progress

import seengpu as sg
from seengpu import lang

example = Example(__doc__)
height, width, rounds = example.pick(
    small=(64, 96, 2), medium=(400, 640, 50), large=(1440, 2560, 200)
)
Field = sg.Image[sg.Float]
FEED = 0.037


def laplacian(field: Field, x: int, y: int) -> float:
    left, right = max(x - 1, 0), min(x + 1, width - 1)
    up, down = max(y - 1, 0), min(y + 1, height - 1)
    return field[left, y] + field[right, y] + field[x, up] + field[x, down] - 4 * field[x, y]


@sg.compute(workgroup_size=(16, 16))
def react(u: Field, v: Field, next_u: Field, next_v: Field):
    x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    kill = 0.057 + 0.0085 * x / width  # holes on the left, then mazes, then spots
    eaten = u[x, y] * v[x, y] ** 2
    next_u[x, y] = u[x, y] + 0.2 * laplacian(u, x, y) - eaten + FEED * (1 - u[x, y])
    next_v[x, y] = v[x, y] + 0.1 * laplacian(v, x, y) + eaten - (FEED + kill) * v[x, y]


# Drops of v, each 8 cells wide, in a bath of u.
drops = sg.random((height // 8, 1, width // 8, 1), seed=1, dtype="float32") < 0.1
v = (drops * sg.full((8, 1, 8), 0.5, dtype="float32")).reshape(height, width)
u = 1 - v
spare_u, spare_v = u.copy(), v.copy()


@sg.graph
def two_steps() -> None:
    react(u, v, spare_u, spare_v)
    react(spare_u, spare_v, u, v)


for _ in progress(rounds):
    two_steps.run(times=50)
example.save(gradient(v / 0.4, [0x081028, 0x12406B, 0x1FA3A3, 0xF6D37A, 0xFFF8E6]))

# NumPy takes the next ten steps too.
fields = np.array([u, v], dtype="float64")
for _ in range(10):
    p = np.pad(fields, [(0, 0), (1, 1), (1, 1)], mode="edge")
    spread = np.diff(p, 2, axis=1)[:, :, 1:-1] + np.diff(p, 2, axis=2)[:, 1:-1]
    a, b = fields
    loss = FEED + np.linspace(0.057, 0.0655, width, endpoint=False)
    fields += [0.2 * spread[0] - a * b * b + FEED * (1 - a), 0.1 * spread[1] + a * b * b - loss * b]
two_steps.run(times=5)
np.testing.assert_allclose(np.array([u, v]), fields, atol=1e-5)
print("NumPy agrees")
