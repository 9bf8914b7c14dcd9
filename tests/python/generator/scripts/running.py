"""Runs random scripts, and says how one failed."""

import contextlib

import numpy as np
from support import assert_same

import seengpu as sg

from .script import RandomScript


@contextlib.contextmanager
def fusion(is_on):
    sg._core.set_fusion(is_on)
    try:
        yield
    finally:
        sg._core.set_fusion(True)


def run(script, how=""):
    """Every read must have the expected bits, so all the ways of running it agree."""
    shown, names = [], {}

    def show(label, x):
        try:
            assert_same(np.asarray(x), script.expected[label])
        except AssertionError as error:
            raise AssertionError(f"show({label}, ...): {error}") from None
        shown.append(label)

    try:
        exec(script.prelude, names)
        names["show"] = show
        exec("\n" * script.prelude.count("\n") + script.body, names)
        assert sorted(shown) == list(range(len(script.expected)))
    except Exception as error:
        error.add_note(f"\n# seed {script.seed} {how}\n{script.prelude}{script.body}")
        raise
    finally:
        names.clear()


def run_both_ways(script):
    for is_on in (True, False):
        with fusion(is_on):
            run(script, f"with fusion {'on' if is_on else 'off'}")


def run_with_faults(seeds):
    """For a process of its own, as a lost device takes other tests' arrays with it."""
    kinds = set()
    sg.on_issue(lambda issue: kinds.add(issue["kind"]))
    sg.configure(backend="prefer_gpu", min_len=0)
    for script in map(RandomScript, seeds):
        for is_on in (True, False):
            sg.configure(fault=None)
            with sg.using(backend="gpu"):  # which tries a lost device at once
                sg.ones(1, "int32").max()
            with fusion(is_on):
                run(script, f"under prefer_gpu, with fusion {'on' if is_on else 'off'}")
    print(*sorted(kinds))
