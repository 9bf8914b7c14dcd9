"""Kernels and structs in Python's syntax. Both are printed as source, which the core compiles."""

import ast
import inspect
import sys
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, TypeVar, cast, dataclass_transform, overload

from ._errors import BadTypeError
from ._kernel import Kernel
from ._language import Group, as_type, quoted
from ._print_functions import FunctionPrinter
from ._printed import Origin, PrintedModule, literal

_T = TypeVar("_T")


def _option_text(name: str, value: Any) -> str:
    if isinstance(value, str):
        return literal(value)
    if isinstance(value, list | tuple):
        return f"({', '.join(_option_text(name, item) for item in value)})"
    if not hasattr(value, "__index__"):
        expected = '"exact" or "fast"' if name == "math" else "made of integers"
        raise BadTypeError(f"{name} must be {expected}, not {value!r}")
    return literal(value.__index__())


def _compile(function: object, options: dict[str, object]) -> Kernel:
    if not isinstance(function, FunctionType):
        raise BadTypeError(
            f"@sg.compute takes a function, not {function!r}; its options are keywords, as in "
            "@sg.compute(workgroup_size=64)"
        )
    module = PrintedModule()
    printer = FunctionPrinter(module, function)
    tree = printer.tree
    for default in filter(None, tree.args.defaults + tree.args.kw_defaults):
        printer.refuse(default, "a kernel's parameters have no defaults")
    given = [f"{k} = {_option_text(k, v)}" for k, v in options.items() if v is not None]
    decorator: ast.expr | ast.stmt = tree.decorator_list[-1] if tree.decorator_list else tree
    attribute = f"@compute({', '.join(given)})" if given else "@compute"
    module.names.add(tree.name)
    printer.declare(quoted(tree.name), f"{printer.mark(decorator)}{attribute}\n")
    kernel: Kernel = module.compile()[tree.name]
    return kernel


@overload
def compute(
    function: Callable[..., None],
    /,
    *,
    workgroup_size: int | Sequence[int] | None = None,
    subgroup_size: int | None = None,
    math: str | None = None,
) -> Kernel: ...
@overload
def compute(
    *,
    workgroup_size: int | Sequence[int] | None = None,
    subgroup_size: int | None = None,
    math: str | None = None,
) -> Callable[[Callable[..., None]], Kernel]: ...
def compute(
    function: Callable[..., None] | None = None,
    /,
    *,
    workgroup_size: int | Sequence[int] | None = None,
    subgroup_size: int | None = None,
    math: str | None = None,
) -> Kernel | Callable[[Callable[..., None]], Kernel]:
    """Makes a kernel of a function whose parameters have types such as `sg.Buffer[sg.Float]`.

    The function is read and never called. What it captures is fixed now.
    """
    options: dict[str, object] = {
        "workgroup_size": workgroup_size,
        "subgroup_size": subgroup_size,
        "math": math,
    }
    if function is None:
        return lambda decorated: _compile(decorated, options)
    return _compile(function, options)


# To a type checker the result stays a class, so that it can annotate and construct in a kernel.
@dataclass_transform()
def struct(cls: type[_T], /) -> type[_T]:
    """Makes a struct of a class whose annotations are its fields."""
    if not isinstance(cls, type):
        raise BadTypeError(f"@sg.struct takes a class, not {cls!r}")
    for base in filter(inspect.get_annotations, cls.__mro__[1:]):
        raise BadTypeError(f"a struct cannot inherit the fields of {base.__name__}; list them all")
    caller = sys._getframe(1)
    origin = Origin(caller.f_code.co_filename, caller.f_lineno)
    annotations = inspect.get_annotations(
        cls, globals=caller.f_globals, locals=caller.f_locals, eval_str=True
    )
    for name in (cls.__name__, *annotations):
        if not name.isidentifier():
            raise BadTypeError(f"{name!r} cannot name a struct or a field")
    for name in annotations.keys() & vars(cls).keys():
        raise BadTypeError(f"a struct's fields have no defaults, but '{name}' is given one")
    module = PrintedModule()
    fields = [f"{quoted(k)}: {module.spell(as_type(v), origin)}" for k, v in annotations.items()]
    module.declare(f"{module.mark(origin)}struct {quoted(cls.__name__)} {{ {', '.join(fields)} }}")
    compiled = module.compile()
    group = Group(quoted(cls.__name__), module.declarations, _fields=tuple(annotations))
    return cast(type[_T], compiled.get(cls.__name__, group))
