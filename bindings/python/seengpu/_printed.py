"""Kernel source as it is printed, with marks that tell the core where each part came from."""

import math
import re
from typing import Any, NamedTuple, NoReturn

from . import _core
from ._language import Type, kinds, quoted


class Origin(NamedTuple):
    file: str
    line: int
    column: int = 0
    text: str = ""


def _printable(text: str) -> str:
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()


def refuse(origin: Origin, message: str) -> NoReturn:
    _core.refuse_printed(origin._replace(file=_printable(origin.file)), _printable(message))


_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def literal(value: bool | int | float | str) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return f'"{_printable(value).translate(_ESCAPES)}"'
    if isinstance(value, int):
        text = int.__repr__(value)  # a subclass, such as an IntEnum, prints otherwise
    elif math.isfinite(value):
        text = float.__repr__(value)
    else:
        return f"({0.0 if math.isnan(value) else math.copysign(1, value)} / 0.0)"
    return f"({text})" if text[0] == "-" else text


class PrintedModule:
    """The top-level declarations so far."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.helpers: dict[object, str] = {}  # the name of each function that is printed
        self._declarations: list[str] = []
        self._structs: set[str] = set()
        self._origins: dict[Origin, int] = {}

    def mark(self, origin: Origin) -> str:
        return f"\0{self._origins.setdefault(origin, len(self._origins))}\0"

    def declare(self, text: str) -> None:
        self._declarations.append(text)

    @property
    def declarations(self) -> tuple[str, ...]:
        """Without their marks."""
        return tuple(re.sub(r"\0\d+\0", "", text) for text in self._declarations)

    def new_name(self, wish: str, taken: frozenset[str] = frozenset()) -> str:
        """A name that hides nothing."""
        name, number = wish, 1
        while name in self.names or name in taken or kinds().get(name, "keyword") != "keyword":
            number += 1
            name = f"{wish}_{number}"
        self.names.add(name)
        return quoted(name)

    def spell(self, spelled: Type, origin: Origin) -> str:
        """The type's text, having declared the structs in it."""
        for declaration in spelled._structs:
            if declaration not in self._structs:
                self._structs.add(declaration)
                self.declare(self.mark(origin) + declaration)
        return self.mark(origin) + str(spelled)

    def compile(self) -> dict[str, Any]:
        origins = [(_printable(origin.file), *origin[1:]) for origin in self._origins]
        return _core.compile_printed("\n\n".join(self._declarations) + "\n", origins)
