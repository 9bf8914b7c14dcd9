"""Shapes a lens that focuses a wave, by the gradient of a simulation in a kernel."""

import math

from common import Example, gradient, progress

import seengpu as sg
import seengpu.numpy as np

BLOCK = 32  # steps

advance = sg.compile("""
@compute fun advance(before: Buffer<Float>, now: Buffer<Float>, glass: Buffer<Float>,
                     source: Float, after: Buffer<Float>) {
    let (x, y) = (global_invocation_id.x, global_invocation_id.y)
    let (right, bottom) = (now.shape[1] - 1, now.shape[0] - 1)
    let sides = now[y, max(x - 1, 0)] + now[y, min(x + 1, right)]
    let bend = sides + now[max(y - 1, 0), x] + now[min(y + 1, bottom), x] - 4 * now[y, x]
    let speed = 0.6 - 0.25 * glass[y, x]
    let margin = min(min(x, right - x), min(y, bottom - y))
    let friction = 0.03 * Float(max(10 - margin, 0))  // so that the edges do not reflect
    let change = (1 - friction) * (now[y, x] - before[y, x]) + speed * speed * bend
    after[y, x] = now[y, x] + change + (if x == 12 { source } else { 0.0 })
}
""").advance

example = Example(__doc__)
height, rounds = example.pick(small=(48, 4), medium=(128, 20), large=(512, 40))
width = height * 3 // 2
focus = (height * 2 // 5, width * 3 // 4)
blocks = math.ceil(2.5 * width / BLOCK)  # time for the wave to cross
columns = np.arange(width)
is_in_lens = (columns > width // 4) & (columns < width // 2)


def glass_of(design: np.ndarray) -> np.ndarray:
    return np.where(is_in_lens, 0.5 + 0.5 * np.tanh(design), 0)


@sg.checkpoint
def run_block(
    before: np.ndarray, now: np.ndarray, glass: np.ndarray, first: int
) -> tuple[np.ndarray, np.ndarray]:
    for step in range(first, first + BLOCK):
        after = np.empty_like(now)
        advance(before, now, glass, 0.1 * math.sin(0.3 * step), after)
        before, now = now, after
    return before, now


def brightness(design: np.ndarray) -> np.ndarray:
    """The square of the wave's height at each place, whatever its phase."""
    before, now, glass = np.zeros_like(design), np.zeros_like(design), glass_of(design)
    for block in range(blocks):
        before, now = run_block(before, now, glass, block * BLOCK)
    return ((now + before) / 2) ** 2 + ((now - before) / 0.3) ** 2


def at_focus(design: np.ndarray) -> np.ndarray:
    return brightness(design)[focus]


design = np.zeros((height, width), "float32")
unfocused = at_focus(design).item()
for _ in progress(rounds):
    slopes = sg.grad(at_focus)(design)
    design = design + 0.4 * slopes / np.abs(slopes).max()

light = brightness(design)
glow = gradient(np.sqrt(light / light.max()), [0x070B1E, 0x3B1F6E, 0xD1455B, 0xFBB040, 0xFFFBE0])
picture = np.clip(np.asarray(glow) + glass_of(design)[..., None] * np.array([0, 0.3, 0.4]), 0, 1)
zoom = math.ceil(512 / height)
example.save(np.repeat(np.repeat(picture, zoom, axis=0), zoom, axis=1))
print(f"The focus is {light[focus].item() / unfocused:.1f} times as bright")
assert light[focus] > 1.5 * unfocused

# Two simulations with no gradient give the slope along one direction.
slopes = sg.grad(at_focus)(design)
step = 0.01 * slopes / np.abs(slopes).max()
rise = (at_focus(design + step) - at_focus(design - step)) / 2
assert abs(rise / (slopes * step).sum() - 1) < 0.01
print("Central differences agree")
