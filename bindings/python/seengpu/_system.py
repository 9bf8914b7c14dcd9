"""Seeing what there is and what happened."""

from typing import Any

from . import _core


def info() -> dict[str, Any]:
    """The CPU and the Vulkan device that would be used; `note` says why there is no GPU."""
    return _core.info()


def devices() -> list[dict[str, Any]]:
    """Each Vulkan device's name, type, memory, API version and features."""
    return _core.devices()


def memory() -> dict[str, int]:
    """The bytes of arrays on the `host` and on the `device`."""
    return _core.memory()


def report(clear: bool = False) -> list[dict[str, Any]]:
    """The latest 256 launches, oldest first, each with `op`, `backend`, `length` and `reason`."""
    return _core.report(clear)


def sync() -> None:
    """Waits for all work that was started."""
    _core.sync()
