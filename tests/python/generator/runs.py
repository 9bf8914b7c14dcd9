"""Running a random kernel, and holding what it did against the oracle."""

import warnings
from contextlib import contextmanager

from support import assert_same

import seengpu as sg


@contextmanager
def blaming(case, settings):
    """Adds to any failure what is needed to repeat it."""
    try:
        yield
    except Exception as error:
        error.add_note(f"seed {case.seed}, with {settings}:\n{case.source}")
        raise


def launch(case, kernel, appended):
    """Returns the arguments afterwards, and whether an index was reported as out of range."""
    arguments = case.arguments()
    if appended is not None:
        arguments["list"] = sg.appendable(len(appended), dtype=appended.dtype)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", sg.KernelWarning)
        kernel.launch(case.plan.threads, *arguments.values())
        sg.sync()
    return arguments, any("out of range" in str(warning.message) for warning in caught)


def _assert_same_fields(name, actual, expected):
    for field in expected.dtype.names or [...]:
        try:
            assert_same(actual[field], expected[field])
        except AssertionError as error:
            raise AssertionError(f"{name}: {error}") from None


def check_kernel(case, expected, **settings):
    """Returns the report's row for the launch, or None if the checker rightly stopped it."""
    with blaming(case, settings), sg.using(**settings):
        kernel = sg.compile(case.source).random
        try:
            arguments, was_warned = launch(case, kernel, expected.appended)
        except sg.CheckError:
            if settings.get("check") and expected.mistakes:
                return None
            raise
        row = [each for each in sg.report() if each["op"] == "random"][-1]
        for name, wanted in expected.buffers.items():
            _assert_same_fields(name, arguments[name], wanted)
        assert was_warned == ("range" in expected.mistakes), "the warning about an index"
        if expected.appended is not None:
            assert int(arguments["list"].count) == len(expected.appended)
            assert_same(arguments["list"].values, expected.appended)
        return row
