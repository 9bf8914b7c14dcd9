"""A device that runs out of memory, is lost, or is left behind by a fork changes no result."""

import os

import pytest
from support import posix, run_python

pytestmark = pytest.mark.once


def run(call, **environment):
    folder = os.path.dirname(__file__)
    setup = f"import sys; sys.path.insert(0, {folder!r}); from recovery_scripts import *"
    assert run_python(f"{setup}\n{call}\nprint('done')", **environment) == "done"


@pytest.mark.parametrize(
    ("fault", "kind"),
    [("oom", "oom"), ("lost", "device_lost"), ("submit", "other"), ("hang", "device_lost")],
)
def test_a_fault_at_each_turn_leaves_the_bits_unchanged(fault, kind):
    run(f"a_fault_at_each_turn({fault!r}, {kind!r})")


@pytest.mark.parametrize("timeline", ["1", "0"])
def test_a_device_that_its_driver_gave_up_is_opened_anew(timeline):
    run("the_device_is_tried_again()", SEENGPU_TEST_REOPEN="1", SEENGPU_TIMELINE=timeline)


def test_the_mixed_script_on_a_device_that_is_opened_anew():
    run("a_fault_at_each_turn('lost', 'device_lost', stride=19)", SEENGPU_TEST_REOPEN="1")


@pytest.mark.parametrize(
    "call",
    [
        "the_device_is_tried_again()",
        "what_cannot_be_rebuilt_raises()",
        "backend_gpu_neither_falls_back_nor_replays()",
        "an_assertion_outlives_the_device()",
        "history_is_bounded()",
        "a_large_idle_array_does_not_put_off_checkpoints()",
        "dead_inputs_are_let_go()",
        "a_large_array_keeps_its_older_readers()",
        posix("a_forked_child_rebuilds()"),
        "a_full_device_gives_up_idle_arrays_and_then_the_work()",
        "a_full_device_has_garbage_collected()",
        "pieces_of_four_times_the_limit('prefer_gpu')",
        "pieces_of_four_times_the_limit('gpu')",
        "one_array_of_four_times_the_limit()",
        "a_hang_never_gives_other_data()",
        "a_kernel_that_does_not_compile_runs_on_the_cpu()",
        "a_loss_between_pieces()",
    ],
)
def test_script(call):
    run(call)
