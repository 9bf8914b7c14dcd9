"""The table of signatures: what is generated from it is up to date, and its rows are NumPy's."""

import inspect
import runpy

import numpy
import pytest
from c_support import ROOT, run

import seengpu as sg
import seengpu.numpy as np

pytestmark = pytest.mark.once

FUNCTIONS = [name for name in np.__all__ if inspect.isfunction(getattr(np, name))]


def test_the_generated_files_are_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts/generate.py"))
    files = script["files"](script["rows_of"](sg._core.signatures()))
    stale = [path.name for path, text in files.items() if path.read_text() != text]
    assert stale == [], "run `make generate`"


def test_each_name_is_numpys():
    assert [name for name in np.__all__ if not hasattr(numpy, name)] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_parameters_are_the_first_of_numpys(name):
    """So a call that we accept means the same to NumPy."""
    ours = inspect.signature(getattr(np, name)).parameters.values()
    theirs = inspect.signature(getattr(numpy, name)).parameters
    takes_any_keyword = any(p.kind == p.VAR_KEYWORD for p in theirs.values())
    for position, parameter in enumerate(ours):
        other = theirs.get(parameter.name)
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
    python_only = {"bool_", "dtype", "finfo", "iinfo", "intp", "newaxis"}
    assert set(names.split()) == set(np.__all__) - python_only
