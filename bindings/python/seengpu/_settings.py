"""Settings, for the process and for a block."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Unpack

from . import _core
from ._hints import BlockSettings, Settings


class Scope(_core.Handle):
    __slots__ = ()


current_scope: ContextVar[Scope | None] = ContextVar("seengpu_scope", default=None)


def configure(**settings: Unpack[Settings]) -> dict[str, Any]:
    """Sets settings for the process; None restores one. Returns all that are now in force."""
    _core.configure(settings)
    return _core.settings()


@contextmanager
def using(**settings: Unpack[BlockSettings]) -> Iterator[None]:
    """Sets settings for a `with` block of this thread or task."""
    token = current_scope.set(_core.scope(settings))
    try:
        yield
    finally:
        current_scope.reset(token)
