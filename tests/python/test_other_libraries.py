"""SciPy, scikit-learn, xarray and Dask, given ndarrays. NumPy's arrays are the oracle."""

import json
from pathlib import Path

import dask.array
import numpy
import pytest
import xarray
from support import run_python

import seengpu as sg
import seengpu.numpy as np

SCRIPT = Path(__file__).with_name("array_api_users.py")


def test_scipy_and_scikit_learn_stay_on_the_device(lua_backend):
    """SciPy reads its switch as it is imported, so this takes a process of its own."""
    printed = run_python(SCRIPT.read_text(), SCIPY_ARRAY_API="1", SEENGPU_BACKEND=lua_backend)
    agreed = json.loads(printed)
    assert agreed["failed"] == {}
    assert agreed["scipy"] >= 40
    assert agreed["sklearn"] >= 8


def test_xarray_holds_an_ndarray():
    values = numpy.arange(12.0).reshape(3, 4)

    def anomaly(data):
        table = xarray.DataArray(data, dims=("time", "place"))
        return (table - table.mean("time")).where(table > 2, 0).sum("place").data

    with sg.using(fallback="strict"):
        result = anomaly(np.asarray(values))
    assert isinstance(result, np.ndarray)
    assert result.tolist() == anomaly(values).tolist()


@pytest.mark.parametrize("expression", ["(x * 2).sum(axis=0)", "x.T @ x", "x.max(axis=1)"])
def test_dask_holds_ndarrays(expression):
    values = numpy.arange(24.0).reshape(6, 4)
    x = dask.array.from_array(np.asarray(values), chunks=(2, 4), name=False)
    result = eval(expression, {"x": x}).compute(scheduler="synchronous")
    assert isinstance(result, np.ndarray)
    assert result.tolist() == eval(expression, {"x": values}).tolist()
