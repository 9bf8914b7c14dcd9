"""Seeing what there is and what happened."""

from collections.abc import Callable
from typing import Any, cast

from . import _core, _display, _issues
from ._errors import BadTypeError
from ._hints import Device, Info, Issue, Launch, Memory


def info() -> Info:
    """The CPU and the Vulkan device that would be used; `note` says why there is no GPU."""
    return cast(Info, _display.Facts(_core.info()))


def devices() -> list[Device]:
    """Each Vulkan device's name, type, memory, API version and features."""
    return cast(list[Device], _display.Rows(_core.devices()))


def memory() -> Memory:
    """The bytes of arrays on the `host` and on the `device`."""
    return _core.memory()


def report(clear: bool = False) -> list[Launch]:
    """The latest 256 launches, oldest first, each with `op`, `backend`, `length` and `reason`."""
    return cast(list[Launch], _display.Rows(_core.report(clear)))


def check() -> dict[str, Any]:
    """Runs fixed programs on the CPU and the device, and compares their bits with the release's."""
    return _core.check(True, True)


def tune() -> dict[str, Any]:
    """Measures this machine for backend auto, and stores the result. It takes a few seconds."""
    return _core.tune()


def sync() -> None:
    """Waits for all work that was started."""
    _core.sync()


def last_issue(clear: bool = False) -> Issue:
    """The GPU's last failure that was survived: its `kind`, the driver's `code`, and a `note`."""
    return _core.last_issue(clear)


def on_issue(fn: Callable[[Issue], object] | None) -> Callable[[Issue], object] | None:
    """Has `fn` called with each issue, in place of any earlier function, and returns `fn`."""
    if fn is not None and not callable(fn):
        raise BadTypeError(f"on_issue takes a function or None, not {type(fn).__name__}")
    _issues.callback = fn
    return fn
