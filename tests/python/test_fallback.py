"""What seengpu.numpy lacks runs in NumPy, where it can be seen."""

import numpy
import pytest

import seengpu as sg
import seengpu.numpy as np
from seengpu import _fallback

VALUES = [[4.0, 1.0], [2.0, 3.0]]
CALLS = {
    "np.unwrap(x)": "unwrap",
    "np.linalg.eigvals(x)": "linalg.eigvals",
    "np.pad(x, 1, 'maximum')": "pad",
    "np.quantile(x, 0.3, method='hazen')": "quantile",
    "np.add(x, 1, casting='unsafe')": "add",
    "np.histogram(x, 'auto')[0]": "histogram",
    "x.astype('i4', casting='unsafe')": "ndarray.astype",
    "numpy.unwrap(x)": "unwrap",
}


@pytest.fixture(autouse=True)
def _no_warning_yet(monkeypatch):
    monkeypatch.setattr(_fallback, "_warned", set())


@pytest.mark.parametrize(("call", "name"), CALLS.items())
def test_it_warns_once_and_has_a_row_each_time(call, name):
    names = globals() | {"x": np.array(VALUES)}
    sg.report(clear=True)
    with pytest.warns(sg.FallbackWarning, match=f"^{name} ran in NumPy"):
        eval(call, names)
    result = eval(call, names)
    assert [row["op"] for row in sg.report() if row["backend"] == "numpy"] == [name, name]
    assert isinstance(result, np.ndarray)
    expected = eval(call, {"np": numpy, "numpy": numpy, "x": numpy.array(VALUES)})
    assert result.tolist() == expected.tolist()


@pytest.mark.parametrize(("call", "name"), CALLS.items())
def test_strict_refuses_it(call, name):
    with sg.using(fallback="strict"), pytest.raises(sg.FallbackError, match=f"^{name} would run"):
        eval(call, globals() | {"x": np.array(VALUES)})


def test_an_sg_array_falls_back_with_numpys_types_and_no_warning():
    x = sg.upload(VALUES)
    assert type(numpy.median(x)) is numpy.float64
    assert sg.report()[-1]["backend"] == "numpy"
    assert type(numpy.hypot(x, x)) is type(numpy.multiply(x, 1j)) is numpy.ndarray
    with sg.using(fallback="strict"):
        assert numpy.asarray(x).tolist() == VALUES
        with pytest.raises(sg.FallbackError):
            numpy.median(x)


def test_what_numpy_writes_is_stored():
    x = np.zeros((4, 2))
    with pytest.warns(sg.FallbackWarning):
        np.fill_diagonal(x, 1, wrap=True)
    assert x.tolist() == [[1, 0], [0, 1], [0, 0], [1, 0]]


def test_a_mistake_is_our_error_and_no_fallback():
    sg.report(clear=True)
    with pytest.raises(numpy.exceptions.AxisError, match="axis 2 is out of range"):
        np.sum(np.array(VALUES), axis=2)
    with pytest.raises(sg.Error, match="bitwise_and does not work on float64"):
        np.bitwise_and(np.array(VALUES), 1)
    assert sg.report() == []


@pytest.mark.parametrize(
    "call",
    [
        "numpy.clip(x, 0, 300)",
        "numpy.stack([x, numpy.ones(2, 'f2')])",
        "numpy.roll(x, numpy.array([1]), 0)",
        "numpy.pad(x, numpy.array([1, 2]))",
    ],
)
def test_an_sg_array_keeps_the_kinds_of_result_that_were_released(call):
    result = eval(call, {"numpy": numpy, "x": sg.upload([1, 7], "int8")})
    assert type(result) is numpy.ndarray
    assert result.tolist() == eval(call, {"numpy": numpy, "x": numpy.array([1, 7], "i1")}).tolist()
