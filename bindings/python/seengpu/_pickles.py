"""Pickles. Each is a call of `load`, so that name, and what each version passes it, stay for good.

Kernels are stored as source, which suits any machine. Version 1 has these kinds:

array   the element type's name or a struct, the shape, and the bytes, little-endian and in C order
ndarray the same, and whether it is a scalar
op      its name and its operand
struct  its name and the source that declares it
kernel  its name, and its module's source, name, constants, math and origins
shader  a foreign one's SPIR-V and its name
module  its members by name
profile what the core found
picture its pixels
error   the core's name for its kind, and its message
type    a kernel's type: its element's name, its structs' source, its lengths and its container
container, builtin   its name in the kernel language

Public functions and classes, and so most errors, are stored by their names in `seengpu`.
An `Appendable` is that name and its attribute `_arrays`.
"""

import copyreg
import functools
import pickle
import sys
from collections.abc import Callable, Iterable
from types import FunctionType
from typing import Any, NoReturn

import numpy as np

from . import _core, _errors
from ._array import Array
from ._errors import BadTypeError, BadValueError
from ._flow import Fence, Graph
from ._generated.functions import frombytes
from ._kernel import Kernel, Module, Struct
from ._language import Builtin, Container, Type
from ._ndarray import ndarray
from ._ops import Op
from ._picture import Picture
from ._profile import Profile
from ._settings import using

VERSION = 1

Origins = tuple[tuple[Any, ...], ...]  # a position in bytes, then a file, line, column and text

# Loading


def _load_array(element: str | Struct, shape: tuple[int, ...], data: Any) -> Array:
    if isinstance(element, str) and element != "bfloat16":
        return _core.upload(np.frombuffer(data, element).reshape(shape), element)
    return frombytes(data, element).reshape(shape)


def _load_ndarray(element: str | Struct, shape: tuple[int, ...], data: Any, is_scalar: bool) -> Any:
    array = _core.rows.np_asarray(_load_array(element, shape, data))
    return array[()] if is_scalar else array


def _compile_printed(source: str, origins: Origins) -> dict[str, Any]:
    text, starts = source.encode(), [origin[0] for origin in origins]
    pieces = (text[a:b].decode() for a, b in zip([0, *starts], [*starts, None], strict=True))
    marked = next(pieces) + "".join(f"\0{i}\0{piece}" for i, piece in enumerate(pieces))
    return _core.compile_printed(marked, [origin[1:] for origin in origins])


# A worker unpickles the same kernel for task after task, and should compile it once.
@functools.lru_cache(maxsize=32)
def _members(source: str, name: str, constants: bytes, math: str, origins: Origins) -> Any:
    with using(math=math):
        if origins:
            return _compile_printed(source, origins)
        return _core.compile(source, name, pickle.loads(constants), math)


def _load_kernel(
    kernel: str, source: str, name: str, constants: object, math: str, origins: Origins
) -> Any:
    return _members(source, name, pickle.dumps(constants), math, origins)[kernel]


def _load_struct(name: str, source: str) -> Any:
    return _load_kernel(name, source, "<pickle>", {}, "exact", ())


def _load_profile(found: dict[str, Any] | None) -> Profile:
    profile = Profile()
    profile._found = found
    return profile


_LOADERS: dict[str, Callable[..., object]] = {
    "array": _load_array,
    "ndarray": _load_ndarray,
    "op": Op,
    "struct": _load_struct,
    "kernel": _load_kernel,
    "shader": _core.from_spirv,
    "module": Module,
    "profile": _load_profile,
    "picture": Picture,
    "error": lambda kind, message: _errors.CLASSES[kind](message),
    "type": Type,
    "container": Container,
    "builtin": Builtin,
}


def load(version: int, kind: str, *state: Any) -> object:
    if version > VERSION:
        raise BadValueError(
            f"the pickle of this {kind} has format {version}, from a later seengpu; this one "
            f"({_core.version()}) reads up to format {VERSION}"
        )
    return _LOADERS[kind](*state)


# Storing


State = tuple[object, ...]  # the kind, and then what its loader takes


def _kernel_state(kernel: Kernel) -> State:
    recipe = _core.kernel_recipe(kernel)
    if "spirv" in recipe:
        return "shader", recipe["spirv"], kernel.name
    module, math = recipe["module"], recipe["math"]
    source = sys.intern(module["source"])  # so that a pickle of several kernels has it once
    origins = tuple(map(tuple, module["origins"]))
    return "kernel", kernel.name, source, module["name"], module["constants"], math, origins


_STATES: dict[type, Callable[[Any], State]] = {
    Array: lambda array: ("array", _core.element(array), array.shape, array.tobytes()),
    ndarray: lambda x: ("ndarray", _core.element(x), x.shape, x.tobytes(), x._is_scalar),
    Op: lambda op: ("op", op._name, op._operand),
    Struct: lambda struct: ("struct", struct.name, "\n".join(_core.struct_declarations(struct))),
    Kernel: _kernel_state,
    Module: lambda module: ("module", vars(module)),
    Profile: lambda profile: ("profile", profile._found),
    Picture: lambda picture: ("picture", picture._pixels),
    Type: lambda t: ("type", t._element, t._structs, t._lengths, t._container),
    Container: lambda container: ("container", container._name),
    Builtin: lambda builtin: ("builtin", builtin.__name__),
}


def _reduce(value: object) -> Any:
    return load, (VERSION, *_STATES[type(value)](value))


def _reduce_error(error: Exception, kind: str) -> Any:
    return load, (VERSION, "error", kind, str(error)), vars(error) or None


def _refuse(value: object) -> NoReturn:
    kind = type(value).__name__.lower()
    raise BadTypeError(f"a {kind} belongs to this process and cannot be pickled; make it in each")


def register(public: Iterable[object]) -> None:
    for member in public:
        if isinstance(member, type | FunctionType):
            member.__module__ = __package__
    for name, error in _errors.CLASSES.items():
        if error.__module__ != __package__:  # Dask replaces copyreg's entries for exceptions
            error.__reduce__ = functools.partialmethod(_reduce_error, name)  # type: ignore[assignment,method-assign]
    for kind in _STATES:
        copyreg.pickle(kind, _reduce)
    for kind in (Fence, Graph):
        copyreg.pickle(kind, _refuse)
