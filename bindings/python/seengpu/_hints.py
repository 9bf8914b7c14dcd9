"""Types for checkers and editors: what the public functions take and give."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    Protocol,
    TypeAlias,
    TypedDict,
    TypeVar,
    cast,
    overload,
)

import numpy as np

if TYPE_CHECKING:
    from ._array import Array
    from ._kernel import Struct


class SupportsArray(Protocol):
    def __array__(self) -> Any: ...


class SupportsBuffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


class SupportsDLPack(Protocol):
    def __dlpack__(self, *, stream: None = None) -> Any: ...


ArrayLike: TypeAlias = (
    complex | Sequence[Any] | Mapping[str, Any] | SupportsArray | SupportsBuffer | SupportsDLPack
)
DType: TypeAlias = "str | type | np.dtype[Any] | Struct"
Shape: TypeAlias = int | Sequence[int]
Axes: TypeAlias = int | Sequence[int] | None

# Plain data


class BlockSettings(TypedDict, total=False):
    backend: str | None
    cpu_tier: str | None
    math: str | None
    lowering: str | None
    fallback: str | None
    check: bool | None
    trace_workgroup: int | None
    min_len: int | None
    min_len_map: int | None
    min_len_reduce: int | None
    min_len_filter: int | None
    min_len_kernel: int | None
    threads: int | None
    narrow_floats: bool | None
    recover: bool | None
    pinned_malloc: bool | None


class Settings(BlockSettings, total=False):
    device: int | str | None
    cache_dir: str | os.PathLike[str] | None
    cache_size: int | None
    memory_limit: int | None
    disable_vulkan: bool | None
    host_buffers: bool | None
    timeline: bool | None
    fault: str | None
    disable_features: str | Sequence[str] | None


class Info(TypedDict):
    cpu: str
    simd: str
    threads: int
    memory: int
    compiler: str | None
    has_gpu: bool
    vulkan: str
    device: str | None
    note: str | None
    tuning: str


class Device(TypedDict):
    name: str
    type: str
    memory: int
    api_version: str
    subgroup_size: int
    int64: bool
    float64: bool
    int8: bool
    int16: bool
    atomics64: bool
    subgroups: bool


class Memory(TypedDict):
    host: int
    device: int


class Launch(TypedDict):
    op: str
    backend: str
    length: int
    reason: str


class TimedLaunch(Launch):
    seconds: float | None


class Issue(TypedDict):
    kind: str
    code: int
    note: str


class Parameter(TypedDict):
    name: str
    type: str
    access: str


# Reductions

_Number = TypeVar("_Number", covariant=True)


class Reduction(Protocol[_Number]):
    """A method that gives a number, or with `axis` or `keepdims` an array."""

    @overload
    def __call__(self, axis: None = None, *, keepdims: Literal[False] = False) -> _Number: ...
    @overload
    def __call__(self, axis: Shape, *, keepdims: bool = False) -> "Array": ...
    @overload
    def __call__(self, axis: None = None, *, keepdims: Literal[True]) -> "Array": ...
    @overload
    def __call__(self, axis: Axes = None, *, keepdims: bool) -> Any: ...


class Spread(Protocol):
    """A reduction that also takes `ddof`."""

    @overload
    def __call__(
        self, axis: None = None, *, ddof: int = 0, keepdims: Literal[False] = False
    ) -> float: ...
    @overload
    def __call__(self, axis: Shape, *, ddof: int = 0, keepdims: bool = False) -> "Array": ...
    @overload
    def __call__(self, axis: None = None, *, ddof: int = 0, keepdims: Literal[True]) -> "Array": ...
    @overload
    def __call__(self, axis: Axes = None, *, ddof: int = 0, keepdims: bool) -> Any: ...


_Overloads = TypeVar("_Overloads")


def typed_as(_: Callable[[], _Overloads]) -> Callable[[Callable[..., Any]], _Overloads]:
    """Gives a method a protocol's overloads, so that each need not list them. It does nothing."""
    return lambda method: cast(_Overloads, method)
