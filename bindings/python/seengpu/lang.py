"""The kernel language's built-ins, for functions under `@sg.compute`: `lang.barrier()`."""

from . import _language

globals().update(_language.language_builtins())
__all__ = sorted(_language.language_builtins())
