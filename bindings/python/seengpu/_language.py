"""The kernel language's names as Python objects: its types and its built-ins."""

import functools
import keyword
import operator
from dataclasses import dataclass
from typing import Any, NoReturn, get_args, get_origin

from . import _core
from ._errors import BadTypeError


@functools.cache
def kinds() -> dict[str, str]:
    """What each of the language's names is, such as "keyword" or "type"."""
    return _core.language()


def quoted(name: str) -> str:
    """A name of the user's as source spells it."""
    return f"`{name}`" if kinds().get(name) == "keyword" else name


def _refuse_outside(name: str) -> NoReturn:
    raise BadTypeError(f"{name} can be used only in a kernel, under @sg.compute")


@dataclass(frozen=True, repr=False)
class Type:
    """A type of the kernel language. `T[n]` is an array of n, and `T[n, m]` n arrays of m."""

    _element: str
    _structs: tuple[str, ...] = ()  # the declarations that it needs
    _lengths: tuple[int, ...] = ()
    _container: str | None = None

    def __getitem__(self, lengths: int | tuple[int, ...]) -> "Type":
        if self._container:
            raise BadTypeError(f"there are no arrays of {self}; put the length inside the brackets")
        given = lengths if isinstance(lengths, tuple) else (lengths,)
        if not all(hasattr(length, "__index__") for length in given):
            raise BadTypeError(f"an array's length must be an integer, not {lengths!r}")
        return Type(self._element, self._structs, (*self._lengths, *map(operator.index, given)))

    __iter__ = None

    def __call__(self, *values: object) -> Any:
        _refuse_outside(f"{self}(...)")

    def __repr__(self) -> str:
        text = self._element
        for length in reversed(self._lengths):
            text = f"[{text}; {length}]"
        return f"{self._container}<{text}>" if self._container else text


@dataclass(frozen=True, repr=False)
class Container:
    """Makes a type from another, as in `Buffer[Float]`."""

    _name: str

    def __getitem__(self, element: object) -> Type:
        inner = as_type(element)
        if inner._container:
            raise BadTypeError(f"a {self._name} cannot hold a {inner}")
        return Type(inner._element, inner._structs, inner._lengths, self._name)

    __iter__ = None

    def __repr__(self) -> str:
        return self._name


@dataclass(frozen=True, repr=False)
class Group(Type):
    """A struct that has buffers. Calling it with its fields makes the argument for a kernel."""

    _fields: tuple[str, ...] = ()

    def __call__(self, *values: object, **named: object) -> dict[str, object]:
        given = dict(zip(self._fields, values, strict=False))
        if len(values) > len(self._fields) or given.keys() & named.keys():
            raise BadTypeError(f"{self} takes its fields once each: {', '.join(self._fields)}")
        return given | named


def as_type(annotation: object) -> Type:
    """The type that an annotation stands for."""
    if isinstance(annotation, Type):
        return annotation
    if isinstance(annotation, Container):
        raise BadTypeError(f"{annotation} needs an element type, as in sg.{annotation}[sg.Float]")
    if isinstance(annotation, _core.Handle) and hasattr(annotation, "offsets"):
        name = _core.struct_info(annotation)["name"]
        return Type(quoted(name), tuple(_core.struct_declarations(annotation)))
    if get_origin(annotation) is tuple:
        members = [as_type(member) for member in get_args(annotation)]
        structs = tuple(struct for member in members for struct in member._structs)
        return Type(f"({', '.join(map(str, members))})", structs)
    if annotation is int or annotation is float or annotation is bool:
        return Type(annotation.__name__.title())
    raise BadTypeError(f"expected a type such as sg.Float or sg.Buffer[sg.Int], not {annotation!r}")


class Builtin:
    """An id or a function of the kernel language."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def _refuse(self, *arguments: object) -> Any:
        _refuse_outside(self.__name__)

    # With these, no condition on an id can pass for one that Python can decide.
    __call__ = __bool__ = __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<built-in {self.__name__} of the kernel language>"


@functools.cache
def language_types() -> dict[str, Type | Container]:
    plain = {name: Type(name) for name, kind in kinds().items() if kind == "type"}
    containers = ["Shared", *(name for name, kind in kinds().items() if kind == "container")]
    return {**plain, **{name: Container(name) for name in containers}}


@functools.cache
def language_builtins() -> dict[str, Builtin]:
    return {
        f"{name}_" if keyword.iskeyword(name) else name: Builtin(name)
        for name, kind in kinds().items()
        if kind not in ("keyword", "private") and name not in language_types()
    }
