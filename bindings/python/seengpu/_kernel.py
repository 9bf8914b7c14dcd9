"""Compiling and launching @compute kernels."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._hints import ArrayLike, Parameter
from ._language import Type, quoted


class Kernel(_core.Handle):
    """A kernel. Calling it runs one invocation for each element of its buffers."""

    __slots__ = ()

    def __call__(self, /, *arguments: ArrayLike, **named: ArrayLike) -> None:
        _core.call_kernel(self, arguments, None, named or None)

    def launch(self, threads: ArrayLike, *arguments: ArrayLike, **named: ArrayLike) -> None:
        """Runs `threads` invocations: a count, (x, y, z), or the grid that covers an array."""
        _core.launch(self, arguments, threads, named or None)

    def dispatch(self, groups: ArrayLike, *arguments: ArrayLike, **named: ArrayLike) -> None:
        """Runs whole workgroups: a count, (x, y, z), or an integer array of those."""
        _core.dispatch(self, arguments, groups, named or None)

    @property
    def name(self) -> str:
        """The name in its source."""
        return str(_core.kernel_info(self)["name"])

    @property
    def stage(self) -> str:
        """One of "compute", "vertex" and "fragment"."""
        return str(_core.kernel_info(self)["stage"])

    @property
    def workgroup_size(self) -> tuple[int, ...]:
        """The invocations of a workgroup along x, y and z."""
        return tuple(_core.kernel_info(self)["workgroup_size"])

    @property
    def parameters(self) -> list[Parameter]:
        """Each parameter's `name`, `type` and `access` ("read", "write" or "read_write")."""
        return list(_core.kernel_info(self)["parameters"])

    @property
    def source(self) -> str:
        """The kernel source that it was compiled from."""
        return _core.kernel_source(self)

    def glsl(self, float: int = 32, int: int = 32) -> str:
        """Vulkan GLSL, with `Float` and `Int` of these widths. `interface` describes its use."""
        return _core.glsl(self, float, int)

    def spirv(self, float: int = 32, int: int = 32) -> bytes:
        """The SPIR-V of `glsl`, for Vulkan 1.2. It needs no device."""
        return _core.spirv(self, float, int)

    def wgsl(self, float: int = 32, int: int = 32) -> str:
        """WGSL for WebGPU. What that lacks, such as 64-bit types, is a `CompileError`."""
        return _core.wgsl(self, float, int)

    def c(self, float: int = 32, int: int = 32) -> str:
        """A C file for GCC or Clang, which defines the function `seengpu_run_<name>`."""
        return _core.c_source(self, float, int)

    def interface(self, float: int = 32, int: int = 32) -> dict[str, Any]:
        """What the exported code binds, takes and gives, as plain data."""
        return _core.interface(self, float, int)

    def __repr__(self) -> str:
        parameters = ", ".join(f"{p['name']}: {p['type']}" for p in self.parameters)
        return f"<kernel {self.name}({parameters})>"


class Struct(_core.Handle):
    """A struct of a module, which can be the `dtype` of an array."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """The name in its source."""
        return str(_core.struct_info(self)["name"])

    @property
    def itemsize(self) -> int:
        """The bytes of one struct in an array."""
        return int(_core.struct_info(self)["itemsize"])

    @property
    def offsets(self) -> dict[str, int]:
        """Each field's offset in bytes."""
        return {field["name"]: field["offset"] for field in _core.struct_info(self)["fields"]}

    @property
    def dtype(self) -> np.dtype[Any]:
        """NumPy's type with this layout. NumPy takes the struct itself as a dtype through it."""
        return _numpy_type(_core.struct_info(self))

    def __getitem__(self, lengths: int | tuple[int, ...]) -> Type:
        """The type of an array of these in a kernel."""
        return Type(quoted(self.name), tuple(_core.struct_declarations(self)))[lengths]

    __iter__ = None

    def __repr__(self) -> str:
        return f"<struct {self.name} {{ {', '.join(self.offsets)} }}>"


def _numpy_type(element: str | dict[str, Any]) -> np.dtype[Any]:
    if isinstance(element, str):
        return np.dtype(element)
    fields = element["fields"]
    return np.dtype(
        {
            "names": [field["name"] for field in fields],
            "formats": [(_numpy_type(field["element"]), tuple(field["shape"])) for field in fields],
            "offsets": [field["offset"] for field in fields],
            "itemsize": element["itemsize"],
        }
    )


class Module:
    """Compiled source. Each kernel and struct is an attribute."""

    def __init__(self, members: Mapping[str, Kernel | Struct]) -> None:
        vars(self).update(members)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __repr__(self) -> str:
        return f"<module with {', '.join(vars(self))}>"


def compile(
    source: str,
    name: str | None = None,
    constants: Mapping[str, object] | None = None,
    math: str | None = None,
) -> Module:
    """Compiles kernel source. `name` is for messages, and `constants` replace its consts."""
    return Module(_core.compile(source, name, constants, math))


def compile_file(
    path: str | os.PathLike[str],
    name: str | None = None,
    constants: Mapping[str, object] | None = None,
    math: str | None = None,
) -> Module:
    """Compiles the kernel source in a UTF-8 file."""
    return Module(_core.compile_file(path, name, constants, math))
