"""What becomes of each of NumPy's names that seengpu.numpy does not define."""

import inspect
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy

from .._fallback import only_in_numpy

# These compute no array, so NumPy's own serve, as its scalar types and constants do.
_SHARED = """
base_repr binary_repr common_type dtype dtypes errstate exceptions format_float_positional
format_float_scientific get_printoptions geterr index_exp issubdtype iterable min_scalar_type
ndindex printoptions s_ set_printoptions seterr testing typing array2string array_repr array_str
"""


def _is_shared(name: str, member: object) -> bool:
    if isinstance(member, type) and issubclass(member, numpy.generic | Exception):
        return True
    return name in _SHARED.split() or isinstance(member, float | bool | numpy.bool)


def status(module: ModuleType, name: str) -> str:
    """It is "shared", "falls back" or "absent"."""
    if name not in module.__all__ or name.startswith("_"):
        return "absent"
    member = getattr(module, name)
    if _is_shared(name, member):
        return "shared"
    is_function = callable(member) and not inspect.isclass(member) and name != "test"
    return "falls back" if is_function else "absent"


def borrowed_from(module: ModuleType) -> Callable[[str], Any]:
    """The `__getattr__` of our module that stands for one of NumPy's."""
    prefix = f"{module.__name__}.".removeprefix("numpy.")

    def borrow(name: str) -> Any:
        match status(module, name):
            case "shared":
                return getattr(module, name)
            case "falls back":
                return only_in_numpy(prefix + name, getattr(module, name))
        raise AttributeError(f"module 'seengpu.{module.__name__}' has no attribute {name!r}")

    return borrow
