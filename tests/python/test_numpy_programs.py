"""Programs that were written for NumPy, and that check their own results."""

import re
from pathlib import Path

import pytest
from support import assert_same

import seengpu as sg

PROGRAMS = sorted(Path(__file__).with_name("numpy_programs").glob("*.py"))


def results_of(source):
    variables = {}
    exec(source, variables)
    return variables["results"]


@pytest.mark.once
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_program_is_right_in_numpy(program):
    assert results_of(program.read_text())


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_with_its_import_changed_it_has_the_same_bits_everywhere(program):
    source = re.sub(r"(?m)^(import|from) numpy", r"\1 seengpu.numpy", program.read_text())
    with sg.using(fallback="strict"):
        results = results_of(source)
        with sg.using(backend="cpu", cpu_tier="interpreter"):
            expected = results_of(source)
    for pair in zip(results, expected, strict=True):
        assert_same(*pair)
