"""The kernel language's built-ins, for functions under `@sg.compute`: `lang.barrier()`."""

import typing as _typing

from . import _language

globals().update(_language.language_builtins())
__all__ = sorted(_language.language_builtins())

if _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> _typing.Any: ...
