"""Draws a Julia set, then equalises it, blurs it, finds its edges and cuts it into regions."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

SIZE, ROUNDS = 96, 40


def julia(c):
    y, x = np.ogrid[-1.2 : 1.2 : SIZE * 1j, -1.6 : 1.6 : SIZE * 1j]
    z = x + 1j * y
    escape = np.full(z.shape, ROUNDS, dtype=np.int32)
    for n in range(ROUNDS):
        is_alive = escape == ROUNDS
        z = np.where(is_alive, z**2 + c, z)
        escape[is_alive & (np.abs(z) > 2)] = n
    return escape


def equalise(image):
    counts, edges = np.histogram(image.ravel(), bins=32)
    levels = counts.cumsum() / image.size
    return np.interp(image.ravel(), edges[1:], levels).reshape(image.shape)


def filtered(image, kernel):
    padded = np.pad(image, kernel.shape[0] // 2, mode="reflect")
    return np.einsum("ijkl,kl->ij", sliding_window_view(padded, kernel.shape), kernel)


def otsu_threshold(levels):
    counts = np.bincount(levels.ravel(), minlength=256).astype(float)
    below = np.cumsum(counts)
    sums = np.cumsum(counts * np.arange(256))
    with np.errstate(divide="ignore", invalid="ignore"):
        between = (sums[-1] * below / below[-1] - sums) ** 2 / (below * (below[-1] - below))
    return np.nanargmax(between[:-1])


image = equalise(julia(-0.8 + 0.156j))
bell = np.hanning(7)
blurred = filtered(image, np.outer(bell, bell) / bell.sum() ** 2)
windows = sliding_window_view(np.pad(blurred, 1, mode="edge"), (3, 3))
despeckled = np.median(windows, axis=(2, 3))

down, across = np.gradient(despeckled)
strength = np.hypot(down, across)
direction = np.degrees(np.arctan2(down, across)) % 180
by_direction, _ = np.histogram(direction, bins=9, range=(0, 180), weights=strength)

levels = np.rint(255 * despeckled).astype(np.uint8)
inside = levels > otsu_threshold(levels)
rows, columns = np.nonzero(inside)
centre = np.array([rows.mean(), columns.mean()])
colours = np.dstack([levels, np.fliplr(levels), 255 * inside]).astype(np.float16) / 255

assert np.allclose(centre, (SIZE - 1) / 2, atol=0.5)
assert np.isclose(by_direction.sum(), strength.sum())
assert np.array_equal(inside, np.rot90(inside, 2))
results = [despeckled, by_direction, centre, colours]
