"""np.load and np.save, against NumPy's own."""

import io
import itertools
import os
import subprocess

import ml_dtypes
import numpy
import pytest
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16"]
SHAPES = [(), (5,), (2, 3, 4), (0, 3)]

COPY_IN_LUA = """
local np = require "seengpu.numpy"
for path in io.lines() do
    np.save(path .. ".copy", np.load(path))
end"""


def values(dtype, shape):
    rng = numpy.random.default_rng(0)
    drawn = 100 * rng.random(shape) * (rng.random(shape) < 0.7)
    return numpy.asarray(drawn + 1j * drawn**2 if "c" in dtype else drawn).astype(dtype)


def written(array, major=1):
    file = io.BytesIO()
    numpy.lib.format.write_array(file, array, (major, 0))
    return file.getvalue()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Each path, with its values in this machine's form."""
    folder, found = tmp_path_factory.mktemp("npy é"), {}
    forms = itertools.product(TYPES, SHAPES, "<>", "CF", (1, 2, 3))
    for number, (dtype, shape, byte_order, order, major) in enumerate(forms):
        path = folder / f"{number}.npy"
        found[path] = values(dtype, shape)
        path.write_bytes(written(found[path].astype(byte_order + dtype, order), major))
    return found


def test_every_form_loads(files):
    for path, expected in files.items():
        assert_same(np.load(path), expected)


@pytest.mark.lua
def test_every_form_comes_back_from_lua(files, lua_backend):
    subprocess.run(
        ["lua5.4", "-e", COPY_IN_LUA],
        input="".join(f"{path}\n" for path in files),
        env=os.environ | {"SEENGPU_BACKEND": lua_backend},
        text=True,
        check=True,
    )
    for path, expected in files.items():
        assert_same(numpy.load(f"{path}.copy.npy"), expected)


def test_views_and_expressions_are_saved(tmp_path):
    expected = values("f4", (3, 4))
    np.save(tmp_path / "x", (np.array(expected) * 2).T[::-1])
    assert_same(numpy.load(tmp_path / "x.npy", mmap_mode="r"), (expected * 2).T[::-1])


def test_bfloat16_is_as_ml_dtypes_writes_it(tmp_path):
    path, expected = tmp_path / "x.npy", numpy.array([1.5, -3e38], ml_dtypes.bfloat16)
    numpy.save(path, expected)
    assert np.load(path).tolist() == expected.tolist()
    np.save(path, np.load(path))
    assert numpy.load(path).tobytes() == expected.tobytes()


def with_header(text, data=b""):
    return b"\x93NUMPY\x02\x00" + len(text).to_bytes(4, "little") + text.encode() + data


@pytest.mark.once
@pytest.mark.parametrize(
    "text",
    [
        '{"shape":(2,),"fortran_order":False,"descr":"|b1"}',
        "{ 'descr' : '<b1' ,\r\n 'fortran_order' : True , 'shape' : ( 2L , ) , }\n",
    ],
)
def test_other_writers_headers_load(text, tmp_path):
    (tmp_path / "x.npy").write_bytes(with_header(text, b"\x00\xff"))
    assert np.load(tmp_path / "x.npy").tobytes() == b"\x00\x01"


GOOD = written(numpy.ones(4))
WITH_SHAPE = "{'descr': '<f8', 'fortran_order': False, 'shape': %s}"
BAD_FILES = {
    "cut short": [GOOD[:length] for length in (0, 3, 9, 40, len(GOOD) - 1)]
    + [with_header(WITH_SHAPE % "(1000000000000,)")],
    "longer than": [GOOD + b"x"],
    "larger than the limit": [with_header(" " * (2**20 + 1))],
    "too large": [with_header(WITH_SHAPE % str(s)) for s in ((2**70,), (0, 2**40, 2**40))],
    "8 axes": [written(numpy.ones((1,) * 9))],
    "Python objects": [written(numpy.array([None]))],
    "not an .npy": [b"1,2,3\n"],
    "version, 4.0": [GOOD[:6] + b"\x04" + GOOD[7:]],
    "damaged": [with_header(WITH_SHAPE % s) for s in ("(-1,)", "3", "(1 2)", "(), 'shape': ()")],
}


@pytest.mark.once
@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name(cause, tmp_path):
    for content in BAD_FILES[cause]:
        (tmp_path / "bad.npy").write_bytes(content)
        with pytest.raises(ValueError, match=f"bad.npy.*{cause}"):
            np.load(tmp_path / "bad.npy")


@pytest.mark.once
@pytest.mark.posix
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="cannot read"):
        np.load(tmp_path / "pipe")


@pytest.mark.once
def test_paths_that_cannot_be_used(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        np.load(tmp_path / "absent.npy")
    for path in (tmp_path, os.devnull):
        with pytest.raises(OSError, match="cannot read"):
            np.load(path)
    with pytest.raises(FileNotFoundError, match="cannot write"):
        np.save(tmp_path / "absent/x.npy", [1])


@pytest.mark.once
@pytest.mark.lua
@pytest.mark.posix
def test_a_save_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "x.npy").write_bytes(GOOD)
    script = 'local np = require "seengpu.numpy" print(pcall(np.save, "x.npy", np.ones(9999)))'
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; lua5.4 -e "$0"', script]
    printed = subprocess.check_output(limited, cwd=tmp_path, text=True)
    assert "cannot write x.npy" in printed
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"x.npy": GOOD}


@pytest.mark.once
@pytest.mark.filterwarnings("ignore::seengpu.FallbackWarning")
def test_what_only_numpy_has_runs_there(tmp_path):
    numpy.savez(tmp_path / "x.npz", a=[1, 2])
    with np.load(tmp_path / "x.npz") as archive:
        assert archive["a"].tolist() == [1, 2]
    file = io.BytesIO()
    np.save(file, np.ones(4))
    assert np.load(io.BytesIO(file.getvalue())).tolist() == [1] * 4
    (tmp_path / "x.npy").write_bytes(GOOD)
    assert np.load(tmp_path / "x.npy", mmap_mode="r").tolist() == [1] * 4
    with sg.using(fallback="strict"):
        assert np.load(tmp_path / "x.npy").tolist() == [1] * 4
