"""Timing the launches of a block."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import _core, _display
from ._errors import BadValueError
from ._hints import TimedLaunch


class Profile:
    """The launches of a `with profile()` block, once it has ended. It prints as a table."""

    __slots__ = ("_found",)

    def __init__(self) -> None:
        self._found: dict[str, Any] | None = None

    @property
    def rows(self) -> list[TimedLaunch]:
        """The rows of `report`, each with its `seconds`."""
        if self._found is None:
            raise BadValueError("the profile has no rows until its block has ended")
        return list(self._found["rows"])

    def __repr__(self) -> str:
        return "Profile(unfinished)" if self._found is None else str(self._found["table"])

    def _repr_html_(self) -> str | None:
        return None if self._found is None else _display.profile_html(self._found["rows"])


@contextmanager
def profile() -> Iterator[Profile]:
    """Times each launch that starts in a `with` block; on a GPU, by the device's own clock."""
    result, first = Profile(), _core.profile_begin()
    try:
        yield result
    finally:
        result._found = _core.profile_end(first)
