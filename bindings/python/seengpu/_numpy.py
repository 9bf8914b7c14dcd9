"""NumPy's functions on our arrays. Those that we have stay our work; the rest run on copies."""

import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from . import _core
from ._array import Array
from ._errors import BadTypeError, BadValueError
from ._generated import functions, numpy_functions
from ._ndarray import ndarray

Function = Callable[..., Any]

# Running on the host

_WRITE_TO_THEIR_FIRST = {"copyto", "fill_diagonal", "place", "put", "put_along_axis", "putmask"}


# Not closures: recursive ones would keep the arrays until the next garbage collection.
def _copied(value: Any, originals: dict[int, Array]) -> Any:
    if isinstance(value, Array):
        originals[id(copy := np.asarray(value))] = value
        return copy
    if type(value) in (list, tuple):
        return type(value)(_copied(each, originals) for each in value)
    return value


def _stored(result: Any, originals: dict[int, Array]) -> Any:
    if type(result) is tuple:
        return tuple(_stored(each, originals) for each in result)
    if (original := originals.get(id(result))) is None:
        return result
    if original.memory is None:  # else NumPy had the memory itself
        original[...] = result
    return original


def _on_host(function: Function, args: Any, kwargs: dict[str, Any], writes_first: bool) -> Any:
    """Calls NumPy with copies of our arrays, and stores back those that it writes."""
    originals: dict[int, Array] = {}
    args = _copied(args, originals)
    kwargs = {name: _copied(value, originals) for name, value in kwargs.items()}
    result = function(*args, **kwargs)
    if writes_first:
        _stored(args[0] if args else next(iter(kwargs.values())), originals)
    return _stored(result, originals)


# Universal functions

OUR_NAMES = {"absolute": "abs", "arctan2": "atan2"} | {
    f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")
}
_LOGICAL = {f"logical_{name}": f"bitwise_{name}" for name in ("and", "or", "xor")} | {
    "logical_not": "invert"
}


def _logical(name: str) -> Function:
    def apply(*operands: object) -> Array:
        numbers = _core.operations()
        truths = (_core.apply(numbers["not_equal"], each, 0) for each in operands)
        return _core.apply(numbers[name], *truths)

    return apply


@functools.cache
def _our_ufunc(ufunc: np.ufunc) -> Function | None:
    name = ufunc.__name__
    if getattr(np, name, None) is not ufunc or name == "float_power":  # which widens float32
        return None
    if name == "matmul":
        return _core.matmul
    if name in _LOGICAL:
        return _logical(_LOGICAL[name])
    code = _core.operations().get(OUR_NAMES.get(name, name))
    return None if code is None else functools.partial(_core.apply, code)


def _has_its_own_say(value: object) -> bool:
    """Whether it is another library's array, such as Dask's, that handles NumPy's calls."""
    handler = getattr(type(value), "__array_ufunc__", _array_ufunc)
    return handler not in (_array_ufunc, np.ndarray.__array_ufunc__)


def _array_ufunc(self: Array, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
    outputs = options.get("out", ())
    if any(map(_has_its_own_say, inputs + outputs)):
        return NotImplemented
    ours = _our_ufunc(ufunc) if method == "__call__" and options.keys() <= {"out"} else None
    try:
        result = ours(*inputs) if ours else None
    except BadTypeError:  # such as a complex operand
        result = None
    if result is None:
        return _on_host(getattr(ufunc, method), inputs, options, writes_first=method == "at")
    if not outputs:
        return result
    if not isinstance(outputs[0], Array):
        np.copyto(outputs[0], np.asarray(result))
    else:
        _core.update(
            outputs[0], result if isinstance(result, Array) else _core.upload(result, None)
        )
    return outputs[0]


# Other functions


def _like(fill: int) -> Function:
    return lambda x, dtype=None: _full_like(x, fill, dtype)


def _full_like(x: Array, fill_value: Any, dtype: Any = None) -> Array:
    return functions.full(x.shape, fill_value, _core.element(x) if dtype is None else dtype)


def _sorting(sort: Function) -> Function:
    """Ours is stable, which every kind allows."""
    return lambda x, axis=-1, kind=None, *, stable=None: sort(x, axis)


_METHODS = "sum prod min max mean var std any all argmin argmax cumsum copy astype"
_FUNCTIONS = "take put nonzero concatenate stack roll pad histogram bincount dot where clip round"

_OURS: dict[str, Function] = {
    **{name: getattr(Array, name) for name in _METHODS.split()},
    **{name: getattr(functions, name) for name in _FUNCTIONS.split()},
    "amin": Array.min,
    "amax": Array.max,
    "sort": _sorting(functions.sort),
    "argsort": _sorting(functions.argsort),
    "count_nonzero": lambda x, axis=None, *, keepdims=False: (x != 0).sum(axis, keepdims=keepdims),
    "reshape": lambda x, shape: x.reshape(shape),
    "ravel": lambda x: x.reshape(-1),
    "transpose": lambda x, axes=None: x.transpose(axes),
    "shape": lambda x: x.shape,
    "ndim": lambda x: x.ndim,
    "size": lambda x: x.size,
    "zeros_like": _like(0),
    "empty_like": _like(0),
    "ones_like": _like(1),
    "full_like": _full_like,
}


_OF_NDARRAY: dict[str, Function] = {
    name: getattr(numpy_functions, name) for name in numpy_functions.__all__
}


@functools.cache
def _our_function(
    function: Function, has_ndarray: bool
) -> tuple[Function, inspect.Signature] | None:
    name = function.__name__
    known = _OF_NDARRAY if has_ndarray else _OURS
    ours = known.get(name) if getattr(np, name, None) is function else None
    return None if ours is None else (ours, inspect.signature(ours))


def _takes(signature: inspect.Signature, args: Any, kwargs: dict[str, Any]) -> bool:
    try:
        signature.bind(*args, **kwargs)
    except TypeError:
        return False
    return True


def _is_copied(value: object) -> bool:
    return isinstance(value, Array) and value.memory is None


def _array_function(
    self: Array, function: Function, types: Collection[type], args: Any, kwargs: dict[str, Any]
) -> Any:
    if not all(issubclass(each, Array | np.ndarray) for each in types):
        return NotImplemented
    if function in (np.shares_memory, np.may_share_memory) and all(map(_is_copied, args[:2])):
        raise BadTypeError(f"{function.__name__} would see only copies of these seengpu arrays")
    given = {k: v for k, v in kwargs.items() if v is not None or k not in ("out", "dtype")}
    if (found := _our_function(function, ndarray in types)) and _takes(found[1], args, given):
        try:
            return found[0](*args, **given)
        except (BadTypeError, BadValueError):
            pass  # NumPy has more modes and types, and its own words for what it has not
    return _on_host(function, args, kwargs, function.__name__ in _WRITE_TO_THEIR_FIRST)


def connect() -> None:
    """The class cannot name these itself, as the functions here are built on it."""
    Array.__array_ufunc__ = _array_ufunc  # type: ignore[attr-defined]
    Array.__array_function__ = _array_function  # type: ignore[attr-defined]
