"""The table of signatures: what is generated from it is up to date, and its rows are NumPy's."""

import inspect
import re
import runpy

import numpy
import pytest
from c_support import ROOT, run

import seengpu as sg
import seengpu.numpy as np

pytestmark = pytest.mark.once

# These take what NumPy has elsewhere, or has under its older names, or reads by itself.
OTHERWISE = {"sliding_window_view", "clip", "einsum", "vectorize"}
FUNCTIONS = [name for name in np.__all__ if inspect.isfunction(getattr(np, name))]


def test_the_generated_files_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts/generate.py"))
    files = script["files"](script["rows_of"](sg._core.signatures()))
    stale = [path.name for path, text in files.items() if path.read_text() != text]
    assert stale == [], "run `make generate`"


def test_each_name_is_numpys():
    assert [name for name in np.__all__ if not hasattr(numpy, name)] == ["sliding_window_view"]


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - OTHERWISE))
def test_parameters_are_the_first_of_numpys(name):
    """So a call that we accept means the same to NumPy."""
    ours = inspect.signature(getattr(np, name)).parameters.values()
    theirs = inspect.signature(getattr(numpy, name)).parameters
    takes_any_keyword = any(p.kind == p.VAR_KEYWORD for p in theirs.values())
    for position, parameter in enumerate(ours):
        other = theirs.get(parameter.name)
        if parameter.name == "descending":  # which is the array API standard's
            continue
        if other is None:
            is_nameless = list(theirs.values())[position].kind == parameter.POSITIONAL_ONLY
            assert is_nameless or takes_any_keyword, parameter
            continue
        if parameter.kind != parameter.KEYWORD_ONLY and other.kind != other.KEYWORD_ONLY:
            assert list(theirs).index(parameter.name) == position, parameter
        if isinstance(other.default, int | str) and parameter.default is not None:
            assert parameter.default == other.default, parameter


@pytest.mark.lua
def test_lua_has_the_same_names():
    names = run("lua5.4", "-e", 'for name in pairs(require "seengpu.numpy") do print(name) end')
    python_only = {"bool_", "dtype", "intp", "newaxis", "from_dlpack", "lib"}
    python_only |= {"c_", "r_", "mgrid", "ogrid", "fromfunction", "isscalar", "vectorize"}
    lua_only = {"bfloat16", "complex", "repeat_"}
    assert set(names.split()) == set(np.__all__) - python_only - {"repeat"} | lua_only


def test_the_page_of_numpys_names_is_true():
    """It was written with one version of NumPy, so it is held to the names that this one has."""
    script = runpy.run_path(str(ROOT / "scripts/list_numpy_names.py"))
    rows = re.findall(
        r"^\| (\w[\w ]+) \| \d+ \| (.*) \|$", script["PAGE"].read_text(), re.MULTILINE
    )
    listed = {name: status for status, names in rows for name in re.findall("`(.+?)`", names)}
    found = script["statuses"]()
    both = listed.keys() & found.keys()
    assert len(both) > 500
    assert {name: listed[name] for name in both} == {name: found[name] for name in both}
