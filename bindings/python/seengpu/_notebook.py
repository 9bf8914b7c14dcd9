"""The IPython extension: `%load_ext seengpu`, and then `%%seen` cells."""

import ast
import functools
import shlex
from typing import Any

from ._errors import BadTypeError, BadValueError
from ._kernel import compile


def _read_options(line: str) -> tuple[str | None, dict[str, Any]]:
    """The module's name, if there is one, and the `name=value` pairs."""
    module, pairs = None, {}
    for word in shlex.split(line):
        name, has_value, text = word.partition("=")
        if not name.isidentifier() or (module and not has_value):
            raise ValueError(f"'{word}' is not expected")
        if not has_value:
            module = name
            continue
        try:
            pairs[name] = text if name == "math" else ast.literal_eval(text)
        except (SyntaxError, ValueError):
            raise ValueError(f"the value of {name} must be a literal, not '{text}'") from None
    return module, pairs


def _run_cell(shell: Any, line: str, cell: str) -> None:
    """%%seen [module] [math=fast] [CONSTANT=value ...]

    Compiles the cell as kernel source. Each kernel and struct becomes a variable of the notebook
    or, if a module is named, an attribute of that.
    """
    from IPython.core.error import UsageError

    try:
        module, constants = _read_options(line)
    except ValueError as error:
        raise UsageError(f"{error}; write %%seen [module] [math=fast] [CONSTANT=value]") from None
    math = constants.pop("math", None)
    try:  # the magic is the cell's first line
        compiled = compile("\n" + cell, "<cell>", constants, math)
    except (BadTypeError, BadValueError) as error:
        raise UsageError(str(error)) from None
    shell.push({module: compiled} if module else vars(compiled))


def load_ipython_extension(shell: Any) -> None:
    """Adds the `%%seen` cell. IPython calls it on `%load_ext seengpu`."""
    magic = functools.update_wrapper(functools.partial(_run_cell, shell), _run_cell)
    shell.register_magic_function(magic, "cell", "seen")
