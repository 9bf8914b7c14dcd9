"""What the tests share."""

import contextlib
import os
import subprocess
import sys

import numpy as np
import pytest

import seengpu as sg

INTEGER_TYPES = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
FLOAT_TYPES = ["float32", "float64"]
NUMBER_TYPES = INTEGER_TYPES + FLOAT_TYPES
ALL_TYPES = ["bool", *NUMBER_TYPES]


def posix(*values):
    """A case of `parametrize` that needs POSIX."""
    return pytest.param(*values, marks=pytest.mark.posix)


def need_wider_floats(dtype):
    """Skips a test whose oracle computes in long doubles, where those are no wider than `dtype`."""
    if np.finfo(np.longdouble).nmant <= np.finfo(dtype).nmant:
        pytest.skip("the oracle needs a long double that is wider than a double")


def bits(values):
    """The values' bit patterns. All NaNs get one, as their sign and payload are not promised."""
    values = np.asarray(values)
    if values.dtype.kind == "c":
        return bits(np.stack([values.real, values.imag], axis=-1))
    if values.dtype.kind != "f":
        return values
    return (
        np.where(np.isnan(values), np.nan, values).astype(values.dtype).view(f"u{values.itemsize}")
    )


def assert_same(actual, expected):
    """Equal shapes, element types and bits."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    differs = bits(actual) != bits(expected)
    wrong = np.flatnonzero(differs.any(axis=-1) if actual.dtype.kind == "c" else differs)
    assert wrong.size == 0, (
        f"{wrong.size} of {actual.size} differ, at {wrong[:5]}: "
        f"{actual.flat[wrong[:5]]!r} is not {expected.flat[wrong[:5]]!r}"
    )


def after(write, array, *arguments, **options):
    """A copy of the array, once a function has written to it."""
    array = array.copy()
    write(array, *arguments, **options)
    return array


def run_python(script, **environment):
    """Runs a script in a new process, which must succeed in silence, and returns its output."""
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout.strip()


@contextlib.contextmanager
def counting():
    """Gives a dict that ends up with how far the block moved each of the core's counters."""
    sg.ones(1, "int32").max()  # which opens the device, and waits for earlier work
    before, moved = sg._core.counters(), {}
    yield moved
    moved.update({name: count - before[name] for name, count in sg._core.counters().items()})


def side_of(row):
    """Where a launch in the report ran, whichever tier of the CPU took it."""
    return {"vulkan": "gpu", "native": "cpu", "interpreter": "cpu"}[row["backend"]]
