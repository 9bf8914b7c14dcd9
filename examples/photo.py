"""Enriches a photograph's colours with an array expression, then paints it with a kernel.

The photograph comes with scikit-learn: china.jpg by danielbuechele on Flickr, CC BY 2.0.
"""

from pathlib import Path

import numpy as np
from common import Example
from PIL import Image
from sklearn.datasets import load_sample_image

import seengpu as sg

example = Example(__doc__, input_help="a photograph of your own")
width, radius = example.pick(small=(96, 2), medium=(1280, 7), large=(3840, 20))

path = example.options.input
source = Image.open(path) if path else Image.fromarray(load_sample_image("china.jpg"))
original = source.convert("RGB").resize((width, width * source.height // source.width or 1))
original.save(example.options.out / "photo.ppm")  # which photo.lua can read

# Operators are lazy, so these steps fuse, with no arrays between them.
photo = sg.upload(np.asarray(original)).astype("float32") / 255
grey = photo.mean(axis=2, keepdims=True)
vivid = sg.clip(grey + 1.5 * (photo - grey), 0, 1) ** 0.85

# One invocation a pixel. A uint8 image takes colours from 0 to 1.
painting = sg.zeros(photo.shape, dtype="uint8")
sg.compile_file(Path(__file__).with_name("photo.seen")).paint(vivid, painting, radius)
example.save(painting)

# NumPy paints the middle row.
pixels = np.asarray(original) / 255
pixels = np.clip(1.5 * pixels - 0.5 * pixels.mean(axis=2, keepdims=True), 0, 1) ** 0.85
pixels = np.pad(pixels, [(radius, radius), (radius, radius), (0, 0)], mode="edge")
y, side = original.height // 2, radius + 1
for x, painted in enumerate(np.asarray(painting[y])):
    squares = np.array(
        [pixels[v : v + side, u : u + side] for v in (y, y + radius) for u in (x, x + radius)]
    )
    weights = (squares.var(axis=(1, 2)).sum(axis=1) + 0.002) ** -4
    expected = np.average(squares.mean(axis=(1, 2)), axis=0, weights=weights)
    np.testing.assert_allclose(painted, 255 * expected, atol=0.75)
print("NumPy agrees")
