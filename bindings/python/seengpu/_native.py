"""Classes that are written in Python, but whose instances are the extension's own."""

from collections.abc import Callable
from typing import TypeVar, cast

_Class = TypeVar("_Class", bound=type)


def merged_into(native: type) -> Callable[[_Class], _Class]:
    """A decorator that gives a class's members to `native`, and puts that in its place.

    The garbage collector tracks each instance of a class that a `class` statement made. An array
    holds no Python object, and tracking it would be a tenth of the cost of an operator.
    """

    def merge(written: _Class) -> _Class:
        for each in reversed(written.__mro__):
            if each not in native.__mro__:
                for name, member in vars(each).items():
                    setattr(native, name, member)
        return cast(_Class, native)

    return merge
