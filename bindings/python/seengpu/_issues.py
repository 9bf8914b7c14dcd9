"""Passing on the failures that the core survived."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Issue = dict[str, Any]

callback: Callable[[Issue], object] | None = None
_watchers: ContextVar[tuple[list[Issue], ...]] = ContextVar("seengpu_watchers", default=())


def announce(text: str) -> None:
    kind, code, note = text.split(" ", 2)
    issue = {"kind": kind, "code": int(code), "note": note}
    for met in _watchers.get():
        met.append(issue)
    if callback:
        callback(dict(issue))


@contextmanager
def watching() -> Iterator[list[Issue]]:
    """Gives the list of the issues that this thread or task meets in the block."""
    met: list[Issue] = []
    token = _watchers.set((*_watchers.get(), met))
    try:
        yield met
    finally:
        _watchers.reset(token)
