"""The kernels in examples/kernels give NumPy's answer, and the checker finds no fault in them."""

from pathlib import Path

import numpy as np
import pytest
from support import FLOAT_TYPES, assert_same

import seengpu as sg

KERNELS = Path(__file__).parents[2] / "examples" / "kernels"


@pytest.fixture(autouse=True, params=[False, True], ids=["plain", "checked"])
def checked(request):
    with sg.using(check=request.param):
        yield


@pytest.fixture
def rng():
    return np.random.default_rng(3)


def load(name):
    return sg.compile_file(KERNELS / f"{name}.seen")


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_tree_reduction(rng, dtype):
    values, sums = rng.normal(size=1000).astype(dtype), np.zeros(4, dtype)
    load("tree_reduction").block_sums.launch(values, values, sums)
    folded = np.pad(values, (0, 24)).reshape(4, 256)
    while folded.shape[1] > 1:
        folded = np.add(*np.hsplit(folded, 2))
    assert_same(sums, folded[:, 0])


@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_prefix_sum(rng, dtype):
    values = rng.integers(-1000, 1000, (3, 300), dtype)
    sums = np.zeros_like(values)
    load("prefix_sum").row_prefix_sums.dispatch(3, values, sums, 300)
    assert_same(sums, values.cumsum(axis=1, dtype=dtype))


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_matmul(rng, dtype):
    a, b = rng.normal(size=(37, 50)).astype(dtype), rng.normal(size=(50, 21)).astype(dtype)
    product = np.zeros((37, 21), dtype)
    load("matmul").matmul.launch((21, 37), a, b, product, 37, 50, 21)
    assert_same(product, sum(np.outer(a[:, k], b[k]) for k in range(50)))
    np.testing.assert_allclose(product, a @ b, atol=1e-4)


def test_histogram(rng):
    data, counts = rng.binomial(255, 0.9, 5000).astype("uint8"), np.zeros(256, "uint32")
    load("histogram").histogram.launch(data, data, counts)
    assert_same(counts, np.bincount(data, minlength=256).astype("uint32"))


def blur_with_numpy(image):
    weights = (np.array([1, 4, 6, 4, 1]) / 16).astype(image.dtype)
    height, width, _ = image.shape
    padded = np.pad(image, [(2, 2), (2, 2), (0, 0)], mode="edge")
    return sum(
        weights[y] * weights[x] * padded[y : y + height, x : x + width] for y, x in np.ndindex(5, 5)
    )


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_blur_of_floats(rng, dtype):
    source = rng.random((19, 35, 3)).astype(dtype)
    blurred = np.zeros_like(source)
    load("blur").blur(source, blurred)
    assert_same(blurred, blur_with_numpy(source))


def test_blur_of_bytes(rng):
    source = rng.integers(0, 256, (19, 35, 3), "uint8")
    blurred = np.zeros_like(source)
    load("blur").blur(source, blurred)
    expected = np.rint(blur_with_numpy(source.astype("float32") / 255) * 255)
    assert_same(blurred, expected.astype("uint8"))


def test_particles(rng):
    lib = load("particles")
    expected = np.zeros(300, lib.Particle.dtype)
    position, velocity = expected["position"], expected["velocity"]
    position[:], velocity[:] = rng.random((300, 3)), rng.normal(size=(300, 3))
    particles = sg.upload(expected, dtype=lib.Particle)
    gravity, dt = np.float32([0, -9.8, 0]), np.float32(0.05)
    for _ in range(10):
        lib.advance(particles, {"gravity": (0, -9.8, 0), "bounciness": 0.8}, 0.05)
        velocity += gravity * dt
        position += velocity * dt
        below = position[:, 1] < 0
        position[below, 1] *= np.float32(-0.8)
        velocity[below, 1] *= np.float32(-0.8)
        expected["bounces"] += below
    assert expected["bounces"].any()
    for field in ["position", "velocity", "bounces"]:
        assert_same(sg.materialize(particles)[field], expected[field])
