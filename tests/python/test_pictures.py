"""sg.image, against NumPy's arithmetic and Pillow's decoder."""

import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from support import ALL_TYPES, assert_same, counting

import seengpu as sg


def decoded(png):
    Image.open(io.BytesIO(png)).verify()  # the checksums
    return np.asarray(Image.open(io.BytesIO(png)))


def levels(values, black, white):
    return np.rint(np.clip((values.astype(float) - black) / (white - black), 0, 1) * 255).astype(
        "u1"
    )


@pytest.mark.parametrize("shape", [(1, 1), (5, 7), (5, 7, 1), (7, 5, 3), (1, 9, 4), (600, 601, 3)])
def test_a_png_holds_the_pixels(shape, tmp_path):
    pixels = np.random.default_rng(1).integers(0, 256, shape, dtype="uint8")
    picture = sg.image(sg.upload(pixels))
    picture.save(tmp_path / "größe.PNG")
    assert (tmp_path / "größe.PNG").read_bytes() == picture._repr_png_()
    assert_same(decoded(picture._repr_png_()).reshape(shape), pixels)
    assert_same(picture.pixels, pixels)
    assert repr(picture) == f"Picture(width={shape[1]}, height={shape[0]})"


def test_a_large_picture_crosses_the_bus_once(tmp_path):
    values = sg.zeros((2048, 2048), "uint8").eval()
    with counting() as moved:
        sg.image(values).save(tmp_path / "black.png")
    assert moved["staged_bytes"] <= values.size


@pytest.mark.parametrize("dtype", ALL_TYPES)
def test_each_type_has_its_scale(dtype):
    values = np.random.default_rng(2).uniform(-0.2, 1.2, (6, 5, 3))
    white = {"bool": 1, "float32": 1, "float64": 1, "uint16": 65535}.get(dtype, 255)
    values = (values if "float" in dtype else (values * white).astype("int64")).astype(dtype)
    assert_same(sg.image(values).pixels, levels(values, 0, white))
    assert_same(sg.image(values, range=(90, 0.5)).pixels, levels(values, 90, 0.5))

    grey = values[..., 1]
    ends = (0, 255) if dtype == "uint8" else (float(grey.min()), float(grey.max()))
    assert_same(sg.image(sg.upload(values)[..., 1]).pixels, levels(grey, *ends))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ([0.2, 0.6], [51, 153]),
        ([np.nan, -np.inf, 1, 2, 6, np.inf], [0, 0, 0, 51, 255, 255]),
        ([np.nan, np.inf], [0, 255]),
        ([-1.5e308, -0.9e308, 1.5e308], [0, 51, 255]),
        ([7, 7], [7, 7]),
        ([7.0, 7.0], [255, 255]),
    ],
)
def test_grey_at_its_edges(row, expected):
    assert sg.image([row]).pixels.tolist() == [expected]


def test_a_picture_keeps_the_values_that_it_was_made_from():
    x = sg.full((2, 2), 0.2)
    picture = sg.image(x)
    x += 0.5
    picture.pixels[...] = 0
    assert decoded(picture._repr_png_()).tolist() == [[51, 51], [51, 51]]


def test_a_smooth_picture_is_small():
    ramp = sg.linspace(0, 1, 512)
    assert len(sg.image(ramp * ramp[:, None])._repr_png_()) < 512 * 512 / 4


@pytest.mark.once
def test_bad_input_is_refused(tmp_path):
    for shape in [(), (4,), (2, 2, 2), (2, 2, 5), (2, 2, 3, 1), (0, 3), (1, 1 << 31)]:
        with pytest.raises(ValueError, match=r"image: .*shape.*\("):
            sg.image(sg.zeros(shape))
    for ends in [(1, 1), (0, np.inf), (np.nan, 1)]:
        with pytest.raises(ValueError, match="two different finite numbers"):
            sg.image([[1]], range=ends)
    for ends in [3, (1, 2, 3), ("a", 1)]:
        with pytest.raises(TypeError, match="image: range"):
            sg.image([[1]], range=ends)
    with pytest.raises(TypeError, match="image"):
        sg.image(sg.zeros((2, 2), dtype=sg.compile("struct P { x: Float }").P))

    picture = sg.image([[1]])
    with pytest.raises(ValueError, match=r"cannot end in '\.jpg'"):
        picture.save(tmp_path / "a.jpg")
    with pytest.raises(FileNotFoundError, match=r"cannot write .*absent"):
        picture.save(tmp_path / "absent" / "a.png")
    with pytest.raises(OSError, match="Is a directory"):
        picture.save(tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.lua
@pytest.mark.parametrize("shape", [(3, 4), (700, 500, 3), (255, 64, 4)])  # the last fills a block
def test_lua_saves_the_same_pixels(shape, tmp_path, lua_backend):
    script = f"""
        local sg = require "seengpu"
        sg.configure {{backend = "{lua_backend}"}}
        sg.image(sg.normal({{{str(shape)[1:-1]}}}, {{seed = 3}})):save("lua.png")"""
    subprocess.run(["lua5.4", "-e", script], cwd=tmp_path, check=True)
    expected = np.asarray(sg.image(sg.normal(shape, seed=3)).pixels)
    assert_same(decoded((tmp_path / "lua.png").read_bytes()), expected)
