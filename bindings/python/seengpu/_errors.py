"""Errors and warnings, and how the core's reach Python."""

import os
import sys
import warnings
from types import FrameType

from numpy.exceptions import AxisError
from numpy.linalg import LinAlgError

from . import _issues


class Error(Exception):
    """The base of everything that seengpu raises."""


class _SourceError(Error):
    def _render_traceback_(self) -> list[str]:
        """What IPython shows. The message points at the kernel's line, so frames add nothing."""
        name = "CompileError" if isinstance(self, CompileError) else "CheckError"
        return f"\x1b[31m{name}\x1b[0m: {self}".split("\n")


class CompileError(_SourceError):
    """A mistake in kernel source, at `line` and `column`, both from 1."""

    line: int = 0
    column: int = 0


class CheckError(_SourceError):
    """A mistake that a running kernel made on `line`: the checker's finding, or a failed assert."""

    line: int = 0


class LoweringError(Error):
    """A function would have to run on the host, and the setting `lowering` is "strict"."""


class FallbackError(Error):
    """A call would have to run in NumPy, and the setting `fallback` is "strict"."""


class GradientError(Error):
    """Something in a differentiated function has no gradient, or would get a wrong one."""


class GpuError(Error):
    """The GPU failed or cannot do what was demanded. `kind` is "oom", "device_lost" or "other"."""

    kind: str = "other"


class KernelWarning(RuntimeWarning):
    """A kernel indexed out of range, or the checker saw it leave the promise of equal bits."""


class FallbackWarning(UserWarning):
    """A function of seengpu.numpy ran in NumPy, on a copy."""


class BadTypeError(Error, TypeError):
    pass


class BadValueError(Error, ValueError):
    pass


class BadIndexError(Error, IndexError):
    pass


class UnsupportedError(BadTypeError):
    """It is no mistake, and NumPy may be able to do it."""


class BadAxisError(BadIndexError, AxisError):
    pass


class BadMatrixError(BadValueError, LinAlgError):
    pass


class DoesNotFitError(BadValueError, OverflowError):
    pass


class OutOfMemoryError(Error, MemoryError):
    pass


class FileError(Error, OSError):
    pass


class NoFileError(Error, FileNotFoundError):
    pass


class FailedAssertionError(CheckError, AssertionError):
    pass


CLASSES: dict[str, type[Error]] = {
    "type": BadTypeError,
    "value": BadValueError,
    "index": BadIndexError,
    "axis": BadAxisError,
    "linalg": BadMatrixError,
    "unsupported": UnsupportedError,
    "fallback": FallbackError,
    "overflow": DoesNotFitError,
    "memory": OutOfMemoryError,
    "file": FileError,
    "no_file": NoFileError,
    "compile": CompileError,
    "lowering": LoweringError,
    "gradient": GradientError,
    "check": CheckError,
    "assert": FailedAssertionError,
}


def make_error(kind: str, message: str, line: int, column: int) -> Error:
    error = CLASSES.get(kind, GpuError)(message)
    if isinstance(error, GpuError):
        error.kind = kind
    if isinstance(error, CompileError | CheckError):
        error.line = line
    if isinstance(error, OSError):
        error.errno = line or None
    if isinstance(error, CompileError):
        error.column = column
    return error


def callers_level() -> int:
    """The stack level, from the calling function, of the first frame outside this package."""
    package = os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe(1)
    level = 1
    while frame and frame.f_code.co_filename.startswith(package + os.sep):
        frame, level = frame.f_back, level + 1
    return level


_WARNING, _OUTPUT, _ISSUE = range(3)  # the core's kinds of notice


def notify(kind: int, text: str) -> None:
    if kind == _WARNING:
        warnings.warn(text, KernelWarning, stacklevel=callers_level())
    elif kind == _ISSUE:
        _issues.announce(text)
    else:
        print(text, end="")
