"""The array class."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _chain, _core
from ._chain import Step
from ._errors import BadTypeError, BadValueError


@functools.cache
def operation(name: str) -> int:
    return _core.operations()[name]


def _unary(name: str) -> Callable[["Array"], "Array"]:
    return lambda self: _core.apply(operation(name), self)


def _binary(name: str) -> Callable[["Array", object], "Array"]:
    return lambda self, other: _core.apply(operation(name), self, other)


def _arithmetic(name: str) -> tuple[Callable[["Array", object], "Array"], ...]:
    """The operator, its reflection and its in-place form."""

    def in_place(self: "Array", other: object) -> "Array":
        _core.update(self, _core.apply(operation(name), self, other))
        return self

    return _binary(name), lambda self, other: _core.apply(operation(name), other, self), in_place


def _equality(name: str) -> Callable[["Array", object], Any]:
    compare = _binary(name)
    return lambda self, other: (
        NotImplemented if other is None or isinstance(other, str) else compare(self, other)
    )


class Array(_core.Handle):
    """An array on the GPU or the CPU. Operators are lazy, and are fused when a value is needed."""

    __slots__ = ("__weakref__",)
    __array_priority__ = 1000  # so that `ndarray + array` comes here

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(_core.shape(self))

    @property
    def ndim(self) -> int:
        return len(_core.shape(self))

    @property
    def size(self) -> int:
        return math.prod(_core.shape(self))

    @property
    def dtype(self) -> str:
        """The name of the element type."""
        return _core.dtype(self)

    # Reading

    def tolist(self) -> Any:
        """The values as nested lists; a struct is a dict."""
        return _core.values(self)

    def tobytes(self) -> bytes:
        """The values in C order."""
        return _core.tobytes(self)

    def item(self) -> Any:
        """The value of an array of one element."""
        return _core.only_value(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise BadValueError("a seengpu array can only be copied to NumPy")
        element = _core.element(self)
        out = np.empty(self.shape, element if isinstance(element, str) else element.dtype)
        _core.read_into(self, out.reshape(-1).view(np.uint8))
        return out if dtype is None else out.astype(dtype, copy=False)

    def __len__(self) -> int:
        shape = _core.shape(self)
        if not shape:
            raise BadTypeError("an array with no axes has no length")
        return shape[0]

    def __getitem__(self, position: int) -> Any:
        return _core.item(self, position)

    def __iter__(self) -> Iterator[Any]:
        if self.ndim == 1:
            return iter(_core.flat_values(self))
        return (self[i] for i in range(len(self)))

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __repr__(self) -> str:
        return _core.show(self)

    # Element-wise

    def astype(self, dtype: object) -> "Array":
        """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
        return _core.astype(self, dtype)

    def copy(self) -> "Array":
        return _core.copy(self)

    def __copy__(self) -> "Array":
        return _core.copy(self)

    def __deepcopy__(self, memo: object) -> "Array":
        return _core.copy(self)

    __add__, __radd__, __iadd__ = _arithmetic("add")
    __sub__, __rsub__, __isub__ = _arithmetic("subtract")
    __mul__, __rmul__, __imul__ = _arithmetic("multiply")
    __truediv__, __rtruediv__, __itruediv__ = _arithmetic("divide")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _arithmetic("floor_divide")
    __mod__, __rmod__, __imod__ = _arithmetic("remainder")
    __pow__, __rpow__, __ipow__ = _arithmetic("power")
    __and__, __rand__, __iand__ = _arithmetic("bitwise_and")
    __or__, __ror__, __ior__ = _arithmetic("bitwise_or")
    __xor__, __rxor__, __ixor__ = _arithmetic("bitwise_xor")
    __lshift__, __rlshift__, __ilshift__ = _arithmetic("left_shift")
    __rshift__, __rrshift__, __irshift__ = _arithmetic("right_shift")
    __eq__ = _equality("equal")
    __ne__ = _equality("not_equal")
    __lt__ = _binary("less")
    __le__ = _binary("less_equal")
    __gt__ = _binary("greater")
    __ge__ = _binary("greater_equal")
    __neg__ = _unary("negative")
    __pos__ = _unary("positive")
    __abs__ = _unary("abs")
    __invert__ = _unary("invert")

    # Chains

    def map(self, op: Step) -> "Array":
        """Applies an op, such as `Add(1)`, or a function to each element."""
        return _chain.map_one(self, op)

    def map_inplace(self, op: Step) -> Self:
        """Like `map`, but puts the results in this array, and returns it."""
        _core.update(self, self.map(op))
        return self

    def filter(self, op: Step) -> "Array":
        """The elements that an op, such as `GreaterThan(0)`, or a function accepts, in order."""
        return _chain.filter(self, op)

    def reduce(self, op: Step, init: Any = None) -> Any:
        """Combines all elements with `Sum`, `FSum`, `Min` or `Max`, or folds from the left."""
        return _chain.reduce(self, op, init)

    mapGPU = map
    reduceGPU = reduce

    def sum(self) -> Any:
        """The sum, in one fixed order. Integers are summed in 64 bits."""
        return _core.reduce_op(self, "Sum")

    def min(self) -> Any:
        """The least element, or NaN if there is one."""
        return _core.reduce_op(self, "Min")

    def max(self) -> Any:
        """The greatest element, or NaN if there is one."""
        return _core.reduce_op(self, "Max")

    # Algorithms

    def cumsum(self, axis: int | None = None) -> "Array":
        """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
        return _core.cumsum(self, axis)

    def __matmul__(self, other: object) -> Any:
        return _core.matmul(self, other)

    def __rmatmul__(self, other: object) -> Any:
        return _core.matmul(other, self)

    def __imatmul__(self, other: object) -> Self:
        _core.matmul_in_place(self, other)
        return self

    # Control

    def eval(self) -> Self:
        """Starts computing this array now, and returns it."""
        _core.evaluate(self)
        return self

    def close(self) -> None:
        """Drops this handle. Expressions that were made from it stay valid."""
        _core.close(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
