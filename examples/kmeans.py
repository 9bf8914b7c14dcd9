"""Reduces a photograph to 12 colours by k-means, with arrays alone.

The photograph comes with scikit-learn: flower.jpg by vultilion on Flickr, CC BY 2.0.
"""

import numpy as np
from common import Example, progress
from PIL import Image
from sklearn.cluster import KMeans
from sklearn.datasets import load_sample_image

import seengpu as sg

COLOURS = 12

example = Example(__doc__)
width, rounds = example.pick(small=(96, 4), medium=(640, 20), large=(2560, 40))
height = width * 2 // 3
photo = Image.fromarray(load_sample_image("flower.jpg")).resize((width, height))
pixels = sg.upload(np.asarray(photo)).reshape(-1, 3) / 255


def nearest(centres: sg.Array) -> sg.Array:
    """Each pixel's centre. The table of distances is fused into the search, and never stored."""
    distances = sum((pixels[:, c] - centres[:, c, None]) ** 2 for c in range(3))
    return distances.argmin(axis=0)


# Start from a spread of the photograph's own colours, from dark to light. The noise prevents ties.
ranks = sg.linspace(0, len(pixels) - 1, COLOURS).astype("int64")
start = pixels[sg.argsort(pixels.sum(axis=1))[ranks]] + sg.normal((COLOURS, 3), seed=1) / 1000

centres = start
for _ in progress(rounds):
    labels = nearest(centres)
    sums = [sg.bincount(labels, pixels[:, c], minlength=COLOURS) for c in range(3)]
    centres = sg.stack(sums, axis=1) / sg.bincount(labels, minlength=COLOURS)[:, None]

# The picture, with its palette below.
poster = centres[nearest(centres)].reshape(height, width, 3)
palette = centres[sg.arange(width) * COLOURS // width] * sg.ones((height // 10, 1, 1))
example.save(sg.concatenate([poster, palette]))

expected = KMeans(COLOURS, init=np.asarray(start), max_iter=rounds, tol=0).fit(np.asarray(pixels))
np.testing.assert_allclose(centres, expected.cluster_centers_, atol=1e-6)
print("scikit-learn agrees")
