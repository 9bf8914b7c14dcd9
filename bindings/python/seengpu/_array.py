"""The array class."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, SupportsIndex, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _chain, _core, _display, _shared
from ._chain import Step
from ._dtypes import ElementName, numpy_type, respelled
from ._errors import BadTypeError, BadValueError
from ._hints import ArrayLike, Axes, DType, Reduction, Spread, typed_as


@functools.cache
def operation(name: str) -> int:
    return _core.operations()[name]


def _unary(name: str) -> Callable[[Array], Array]:
    return lambda self: _core.apply(operation(name), self)


def _binary(name: str) -> Callable[[Array, ArrayLike], Array]:
    return lambda self, other: _core.apply(operation(name), self, other)


def _arithmetic(name: str) -> tuple[Callable[[Array, ArrayLike], Array], ...]:
    """The operator, its reflection and its in-place form."""

    def in_place(self: Array, other: ArrayLike) -> Array:
        _core.apply_in_place(operation(name), self, other)
        return self

    return _binary(name), lambda self, other: _core.apply(operation(name), other, self), in_place


def _equality(name: str) -> Callable[[Array, Any], Array]:
    compare = _binary(name)
    return lambda self, other: (
        NotImplemented if other is None or isinstance(other, str) else compare(self, other)
    )


def _entry(entry: object) -> object:
    if isinstance(entry, slice):
        return {"start": entry.start, "stop": entry.stop, "step": entry.step}
    return "..." if entry is Ellipsis else entry


def _entries(key: object) -> list[object]:
    """An index in the form that the core takes."""
    return [_entry(entry) for entry in (key if isinstance(key, tuple) else [key])]


class Array(_core.BufferHandle):
    """An array on the GPU or the CPU. Operators are lazy, and are fused when a value is needed."""

    __slots__ = ("__weakref__",)
    __array_priority__ = 1000  # for libraries that do not ask `__array_ufunc__`

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(_core.shape(self))

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(_core.shape(self))

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(_core.shape(self))

    @property
    def dtype(self) -> ElementName:
        """The name of the element type, which also equals NumPy's type."""
        return ElementName(_core.element(self))

    @property
    def memory(self) -> str | None:
        """Where a pinned or shared array lies: "vulkan-mapped" or "host-malloc". Else None."""
        return _core.memory_of(self)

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
        own_type = numpy_type(_core.element(self))
        if not copy and (shared := _core.shared_view(self)):
            return np.asarray(_shared.view(shared, self.shape, own_type), dtype, copy=copy)
        if copy is False:
            raise BadValueError("a seengpu array can only be copied to NumPy, unless it is pinned")
        out = np.empty(self.shape, own_type)
        _core.read_into(self, out.reshape(-1).view(np.uint8))
        return out if dtype is None else out.astype(dtype, copy=False)

    def _lender(self) -> NDArray[Any]:
        """What stands in for the array in the buffer protocol."""
        if self.memory is None:
            raise BufferError("only a pinned array shares its memory; copy this with np.asarray")
        return self.__array__(copy=False)

    def __dlpack__(self, *, copy: bool | None = None, **options: Any) -> Any:
        """Shares a pinned array, and copies any other to the host."""
        host = self._lender() if copy is False else self.__array__(copy=copy)
        return host.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _shared.DLPACK_HOST

    def __len__(self) -> int:
        shape = _core.shape(self)
        if not shape:
            raise BadTypeError("an array with no axes has no length")
        return shape[0]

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

    def _repr_html_(self) -> str | None:
        return _display.array_html(self)

    # Views

    @overload
    def __getitem__(self, key: SupportsIndex | tuple[SupportsIndex, ...]) -> Any: ...
    @overload
    def __getitem__(self, key: object) -> Array: ...
    def __getitem__(self, key: object) -> Any:
        return self.field(key) if isinstance(key, str) else _core.get_item(self, _entries(key))

    def __setitem__(self, key: object, values: ArrayLike) -> None:
        if isinstance(key, str):
            self.field(key)[...] = values
        else:
            _core.set_item(self, _entries(key), values)

    def reshape(self, *shape: int | Sequence[int]) -> Array:
        """A view with another shape, or a copy if the strides allow none. One length may be -1."""
        return _core.reshape(self, shape[0] if len(shape) == 1 else shape)

    def transpose(self, *axes: Axes) -> Array:
        """A view with its axes in this order, or reversed."""
        return _core.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    @property
    def T(self) -> Array:
        """A view with its axes reversed."""
        return _core.transpose(self, None)

    def field(self, name: str) -> Array:
        """A view of one field of an array of structs. A vector adds an axis."""
        return _core.field(self, name)

    # Element-wise

    def astype(self, dtype: DType) -> Array:
        """A converted copy. Floats become integers by truncating and saturating; NaN gives 0."""
        return _core.astype(self, respelled(dtype))

    def copy(self) -> Array:
        """An array of its own with the same values."""
        return _core.copy(self)

    def __copy__(self) -> Array:
        return _core.copy(self)

    def __deepcopy__(self, memo: object) -> Array:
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
    __eq__ = _equality("equal")  # type: ignore[assignment]
    __ne__ = _equality("not_equal")  # type: ignore[assignment]
    __lt__ = _binary("less")
    __le__ = _binary("less_equal")
    __gt__ = _binary("greater")
    __ge__ = _binary("greater_equal")
    __neg__ = _unary("negative")
    __pos__ = _unary("positive")
    __abs__ = _unary("abs")
    __invert__ = _unary("invert")

    # Chains

    def map(self, op: Step) -> Array:
        """Applies an op, such as `Add(1)`, or a function to each element."""
        return _chain.map(op, self)

    def map_inplace(self, op: Step) -> Self:
        """Like `map`, but puts the results in this array, and returns it."""
        _core.update(self, self.map(op))
        return self

    def filter(self, op: Step) -> Array:
        """The elements that an op, such as `GreaterThan(0)`, or a function accepts, in order."""
        return _chain.filter(self, op)

    def reduce(self, op: Step, init: float | None = None) -> Any:
        """Combines all elements with `Sum`, `FSum`, `Min` or `Max`, or folds from the left."""
        return _chain.reduce(self, op, init)

    mapGPU = map
    reduceGPU = reduce

    # Reductions. Each gives a number, or with `axis` or `keepdims` an array.

    @typed_as(Reduction[Any])
    def sum(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """The sum, in one fixed order. Integers are summed in 64 bits."""
        return _core.reduction(self, "sum", axis, keepdims)

    @typed_as(Reduction[Any])
    def prod(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """The product, in one fixed order. Integers are multiplied in 64 bits."""
        return _core.reduction(self, "prod", axis, keepdims)

    @typed_as(Reduction[Any])
    def min(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """The least element, or NaN if there is one."""
        return _core.reduction(self, "min", axis, keepdims)

    @typed_as(Reduction[Any])
    def max(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """The greatest element, or NaN if there is one."""
        return _core.reduction(self, "max", axis, keepdims)

    @typed_as(Reduction[float])
    def mean(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """The mean, in float64 unless the elements are float32."""
        return _core.reduction(self, "mean", axis, keepdims)

    @typed_as(Spread)
    def var(self, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
        """The sum of squared deviations, over the count less `ddof`."""
        return _core.reduction(self, "var", axis, keepdims, ddof)

    @typed_as(Spread)
    def std(self, axis: Axes = None, *, ddof: int = 0, keepdims: bool = False) -> Any:
        """The square root of `var`."""
        return _core.reduction(self, "std", axis, keepdims, ddof)

    @typed_as(Reduction[bool])
    def any(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """Whether some element is not zero."""
        return _core.reduction(self, "any", axis, keepdims)

    @typed_as(Reduction[bool])
    def all(self, axis: Axes = None, *, keepdims: bool = False) -> Any:
        """Whether no element is zero."""
        return _core.reduction(self, "all", axis, keepdims)

    @typed_as(Reduction[int])
    def argmin(self, axis: int | None = None, *, keepdims: bool = False) -> Any:
        """The first position of the least element, or of NaN."""
        return _core.reduction(self, "argmin", axis, keepdims)

    @typed_as(Reduction[int])
    def argmax(self, axis: int | None = None, *, keepdims: bool = False) -> Any:
        """The first position of the greatest element, or of NaN."""
        return _core.reduction(self, "argmax", axis, keepdims)

    # Algorithms

    def cumsum(self, axis: int | None = None) -> Array:
        """The running sums along `axis` or, with None, of all elements. Integers give 64 bits."""
        return _core.cumsum(self, axis)

    def __matmul__(self, other: ArrayLike) -> Any:
        return _core.matmul(self, other)

    def __rmatmul__(self, other: ArrayLike) -> Any:
        return _core.matmul(other, self)

    def __imatmul__(self, other: ArrayLike) -> Self:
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
