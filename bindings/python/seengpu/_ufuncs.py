"""Element-wise functions of two operands, which have methods such as `np.add.reduce`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, cast

import numpy as np

from ._fallback import backed_by, numpy_function
from ._generated.ufunc_methods import UfuncMethods
from ._ndarray import ndarray

_Parameters = ParamSpec("_Parameters")
_METHODS = [name for name in vars(UfuncMethods) if not name.startswith("_")]


class Ufunc(UfuncMethods, Generic[_Parameters]):
    """To a type checker it is the function too. A real function is quicker to call."""

    def __init__(self, name: str) -> None:
        self._subject = name

    if TYPE_CHECKING:

        def __call__(self, *args: _Parameters.args, **kwargs: _Parameters.kwargs) -> ndarray: ...


def _method(name: str, method: str) -> Any:
    backed = backed_by(f"{name}.{method}", lambda: getattr(getattr(np, name), method))
    return backed(getattr(Ufunc(name), method))


def numpy_ufunc(ours: Callable[_Parameters, ndarray]) -> Ufunc[_Parameters]:
    function = numpy_function(ours)
    for method in _METHODS:
        setattr(function, method, _method(ours.__name__, method))
    return cast(Ufunc[_Parameters], function)
