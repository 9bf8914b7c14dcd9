"""Compute shaders from elsewhere, which run on Vulkan only."""

from typing import Any

from numpy.typing import NDArray

from . import _core
from ._kernel import Kernel


def from_glsl(source: str, name: str | None = None) -> Kernel:
    """A GLSL compute shader. It takes its buffers in binding order, then its push constants."""
    return _core.from_glsl(source, name)


def from_spirv(
    code: bytes | bytearray | memoryview | NDArray[Any], name: str | None = None
) -> Kernel:
    """A SPIR-V module with one compute entry point, called like a kernel of `from_glsl`."""
    return _core.from_spirv(code, name)
