"""The examples at their small size. Each checks its own result, but for the path tracer."""

import importlib
import os
import runpy
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import assert_same, run_python

import seengpu as sg

FOLDER = Path(__file__).parents[2] / "examples"


def names(suffix):
    """Of those that draw."""
    return sorted({path.stem for path in FOLDER.glob(f"*{suffix}")} - {"common", "language_model"})


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Gives the path of a Python example's picture. Each runs once on each back end."""
    root = tmp_path_factory.mktemp("examples")

    def draw(name, side):
        script, picture = str(FOLDER / f"{name}.py"), root / side / f"{name}.png"
        if not picture.exists():
            with pytest.MonkeyPatch.context() as patch:
                patch.syspath_prepend(FOLDER)
                patch.setattr("sys.argv", [script, "--size", "small", "--out", str(root / side)])
                runpy.run_path(script, run_name="__main__")
        return picture

    return draw


def run_lua(name, *options, backend="cpu"):
    return subprocess.run(
        ["lua5.4", FOLDER / f"{name}.lua", *options],
        env=os.environ | {"SEENGPU_BACKEND": backend},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize("name", names(".py"))
def test_an_example_draws_the_same_everywhere(name, drawn, backend):
    picture = np.asarray(Image.open(drawn(name, backend)))
    assert len(np.unique(picture)) > 20
    with sg.using(backend="cpu"):
        assert_same(picture, Image.open(drawn(name, "cpu")))


MATERIAL_POINT = f"""
import sys
sys.path.insert(0, {str(FOLDER)!r})
from material_point import *
lib = load(16)
print(digest(simulate(lib, 16, 2000)[0]), sg.report()[-1]["backend"], sg.last_issue()["kind"])
"""


@pytest.mark.once
def test_material_points_have_the_same_bits_after_2000_steps():
    on_gpu = {"SEENGPU_BACKEND": "prefer_gpu", "SEENGPU_MIN_LEN": "0"}
    digest, *found = run_python(MATERIAL_POINT, **on_gpu).split()
    assert found == ["vulkan", "ok"]
    for threads in "15":
        printed = run_python(MATERIAL_POINT, SEENGPU_BACKEND="cpu", SEENGPU_THREADS=threads)
        assert printed.split()[0] == digest
    printed = run_python(MATERIAL_POINT, SEENGPU_FAULT="lost:60", **on_gpu)
    assert printed.split()[::2] == [digest, "device_lost"]


@pytest.mark.lua
@pytest.mark.parametrize("name", names(".lua"))
def test_lua_draws_what_python_does(name, drawn, lua_backend, tmp_path):
    with sg.using(backend="cpu"):
        expected = drawn(name, "cpu")
    out = tmp_path / "it's new"
    suffix = {"photo": ".ppm", "digits": ".csv"}.get(name)
    data = ["--input", expected.with_suffix(suffix)] if suffix else []
    done = run_lua(name, "--size", "small", "--out", out, *data, backend=lua_backend)
    assert (done.returncode, done.stderr) == (0, "")
    assert_same(Image.open(out / f"{name}-lua.png"), Image.open(expected))


@pytest.mark.lua
@pytest.mark.once
def test_lua_needs_no_input_and_refuses_bad_input(tmp_path):
    assert "agrees" in run_lua("photo", "--size", "small", "--out", tmp_path).stdout
    assert "not a binary PPM" in run_lua("photo", "--input", tmp_path / "photo-lua.png").stderr
    assert "usage:" in run_lua("photo", "--size", "huge").stderr


@pytest.fixture
def tracer(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return importlib.import_module("path_tracer")


def dot(a, b):
    return (a * b).sum(axis=-1, keepdims=True)


def unit(vectors):
    return vectors / np.sqrt(dot(vectors, vectors))


def first_hits(scene, origins, directions):
    """Distances and spheres, by trying them all. The floor is -1, and the sky -2."""
    centres = scene["centre"].astype(float)
    b = directions @ centres.T - dot(origins, directions)
    c = dot(origins, origins) - 2 * origins @ centres.T + dot(centres, centres).T
    with np.errstate(invalid="ignore"):
        root = np.sqrt(b * b - c + scene["radius"] ** 2)
    sky, floor = np.full(len(origins), 1e9), -origins[:, 1] / directions[:, 1]
    distances = np.column_stack([sky, floor, np.where(b > root, b - root, b + root)])
    distances = np.where(distances > 0, distances, np.inf)
    return distances.min(axis=1), distances.argmin(axis=1) - 2


def test_the_tree_finds_what_a_search_of_all_spheres_does(tracer):
    lib, scene, random = tracer.lib, tracer.make_scene(), np.random.default_rng(1)
    rays = np.zeros(2000, dtype=lib.Ray.dtype)
    rays["origin"] = random.uniform((-8, 0, -8), (8, 0.6, 8), (len(rays), 3))
    rays["direction"] = unit(random.normal(size=(len(rays), 3)) * (1, 0.2, 1))
    hits = sg.zeros(len(rays), dtype=lib.Hit)
    nodes, spheres = sg.upload(tracer.make_tree(scene), lib.Node), sg.upload(scene, lib.Sphere)
    lib.intersect.launch(len(rays), sg.upload(rays, lib.Ray), len(rays), nodes, spheres, hits)
    distances, found = first_hits(
        scene, rays["origin"].astype(float), unit(rays["direction"].astype(float))
    )
    np.testing.assert_array_equal(hits["sphere"], found)
    np.testing.assert_allclose(hits["distance"], distances, rtol=1e-4, atol=1e-4)


def camera_rays(camera, shape, random):
    """Rays for (height, width, samples), through a thin lens."""
    eye, target = np.array(camera["eye"]), np.array(camera["target"])
    right = unit(np.cross(target - eye, (0, 1, 0)))
    axes = np.array([unit(np.cross(target - eye, right)), right])
    pixels = np.indices(shape)[:2].reshape(2, -1).T
    film = (pixels + random.random(pixels.shape) - np.array(shape[:2]) / 2) / shape[1]
    lens = unit(random.normal(size=film.shape)) * random.random((len(film), 1)) ** 0.5
    origins = eye + camera["lens"] * lens @ axes
    return origins, unit(target + camera["view"] * film @ axes - origins)


def sky(directions):
    is_sun = dot(directions, unit(np.array([-0.75, 0.6, -0.1]))) > 0.93
    up = np.abs(directions[:, 1:2]) ** 0.5
    return np.where(is_sun, (10.5, 8.6, 6.2), (1 - up) * (0.55, 0.5, 0.48) + up * (0.16, 0.26, 0.5))


def trace(tracer, scene, shape, random):
    """The light of each sample, with no tree, no queue and no aiming at the sun."""
    origins, directions = camera_rays(tracer.CAMERA, shape, random)
    paths, weights, light = np.arange(len(origins)), np.ones_like(origins), np.zeros_like(origins)
    for _ in range(tracer.BOUNCES):
        distances, found = first_hits(scene, origins, directions)
        ends = found == -2
        light[paths[ends]] = (weights * sky(directions))[ends]
        points = origins + distances[:, None] * directions
        paths, weights, points, d, found = (
            a[~ends] for a in (paths, weights, points, directions, found)
        )

        is_floor, spheres = found[:, None] < 0, scene[found]
        colours = np.where(is_floor, (0.46, 0.44, 0.41), spheres["colour"])
        materials = np.where(is_floor, tracer.GLOSSY, spheres["material"][:, None])
        normals = np.where(is_floor, (0, 1, 0), unit(points - spheres["centre"]))
        ratio = np.where(dot(d, normals) > 0, 1.5, 1 / 1.5)
        normals, cosine = -normals * np.sign(dot(d, normals)), np.abs(dot(d, normals))
        enters = random.random(cosine.shape) > 0.04 + 0.96 * (1 - cosine) ** 5
        along = ratio * (d + cosine * normals)
        is_bent = enters & (materials == tracer.GLASS) & (dot(along, along) < 1)
        is_matte = enters & (materials == tracer.GLOSSY)
        directions = unit(
            np.select(
                [is_bent, is_matte],
                [
                    along - np.abs(1 - dot(along, along)) ** 0.5 * normals,
                    normals + unit(random.normal(size=d.shape)),
                ],
                d + 2 * cosine * normals,
            )
        )
        weights = weights * np.where(is_matte | (materials == tracer.METAL), colours, 1)
        origins = points + 1e-4 * directions
    return light.reshape(*shape, 3)


@pytest.mark.once
def test_the_path_tracer_converges_on_a_plain_one(tracer):
    scene, samples = tracer.make_scene()[:24], 3000
    expected = trace(tracer, scene, (5, 8, samples), np.random.default_rng(2))
    rendered = np.asarray(tracer.render(scene, 8, 5, samples))
    errors = (rendered - expected.mean(axis=2)) / (expected.std(axis=2) / samples**0.5)
    assert np.abs(errors).max() < 5
    assert abs(rendered.mean() / expected.mean() - 1) < 0.02
