"""Brightens a photograph with an array pipeline, then inks its edges with a kernel.

Usage: python demo.py FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn.datasets import load_sample_image

import seengpu as sg

STRENGTH = 2.0

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)
pixels = load_sample_image("china.jpg")
Image.fromarray(pixels).save(folder / "photo.ppm")  # for demo.lua

# By default a job this small may stay on the CPU. Use any Vulkan device that there is.
sg.configure(backend="prefer_gpu")

# The pipeline. Operators are lazy, so all five steps become one launch.
photo = sg.upload(pixels)
bright = (sg.sqrt(photo.astype("float32") / 255) * 255).astype("uint8")

# The kernel, with one invocation a pixel.
inked = sg.zeros(photo.shape, dtype="uint8")
sg.compile_file(Path(__file__).with_name("edges.seen")).ink(bright, inked, STRENGTH)
Image.fromarray(np.asarray(inked)).save(folder / "inked-python.png")
print(f"Python: mean level {photo.sum() / photo.size:.2f} -> {inked.sum() / inked.size:.2f}")

# NumPy's answers. It inks in float64, so a level may round the other way.
expected = (np.sqrt(pixels.astype("float32") / 255) * 255).astype("uint8")
assert np.array_equal(bright, expected)
grey = np.pad(expected / 255 @ [0.299, 0.587, 0.114], 1, mode="edge")
slope = np.hypot(grey[1:-1, 2:] - grey[1:-1, :-2], grey[2:, 1:-1] - grey[:-2, 1:-1])
expected = expected * np.maximum(1 - STRENGTH * slope, 0)[..., None]
assert np.abs(np.asarray(inked) - expected).max() < 0.501

for launch in sg.report():
    print("  {op:<8} {length:>7} elements on {backend}: {reason}".format(**launch))
print(f"  NumPy agrees. Wrote {folder / 'inked-python.png'}")
