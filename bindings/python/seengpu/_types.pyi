"""The kernel language's types.

The compiler checks a kernel, by rules that Python's types cannot state: numbers convert by
themselves, and `Float[16]` is an array. So to a type checker the plain types are `Any`.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

_T = TypeVar("_T")

Bool: Any
"""True or false."""
Float: Any
"""A float of 32 or 64 bits, as the call's arrays decide."""
Int: Any
"""An integer of 32 or 64 bits, as the call's arrays decide."""
UInt: Any
"""An unsigned 32-bit integer."""
Int8: Any
"""A signed 8-bit integer."""
Int16: Any
"""A signed 16-bit integer."""
Int32: Any
"""A signed 32-bit integer."""
Int64: Any
"""A signed 64-bit integer."""
UInt8: Any
"""An unsigned 8-bit integer."""
UInt16: Any
"""An unsigned 16-bit integer."""
UInt32: Any
"""An unsigned 32-bit integer."""
UInt64: Any
"""An unsigned 64-bit integer."""
Float32: Any
"""A 32-bit float."""
Float64: Any
"""A 64-bit float."""
Vec2: Any
"""A vector of 2 `Float`s."""
Vec3: Any
"""A vector of 3 `Float`s."""
Vec4: Any
"""A vector of 4 `Float`s."""
IVec2: Any
"""A vector of 2 `Int`s."""
IVec3: Any
"""A vector of 3 `Int`s."""
IVec4: Any
"""A vector of 4 `Int`s."""
UVec2: Any
"""A vector of 2 `UInt`s."""
UVec3: Any
"""A vector of 3 `UInt`s."""
UVec4: Any
"""A vector of 4 `UInt`s."""
Mat2: Any
"""A 2 by 2 matrix of `Float`s, stored by columns."""
Mat3: Any
"""A 3 by 3 matrix of `Float`s, stored by columns."""
Mat4: Any
"""A 4 by 4 matrix of `Float`s, stored by columns."""

class Buffer(Generic[_T]):
    """A parameter: an array of any shape, indexed flat from 0."""

    length: int
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_T]: ...
    def __getitem__(self, index: int) -> _T: ...
    def __setitem__(self, index: int, value: _T) -> None: ...

class Image(Generic[_T]):
    """A parameter: an array with two coordinates, x and then y."""

    width: int
    height: int
    def __getitem__(self, position: Any) -> _T: ...
    def __setitem__(self, position: Any, value: _T) -> None: ...

class Append(Generic[_T]):
    """A parameter: a list, which `lang.append` adds to."""

Uniform: TypeAlias = Annotated[_T, "uniform"]
"""A parameter: a read-only value, the same as a plain one."""
Shared: Any
"""A variable in the workgroup's shared memory."""
