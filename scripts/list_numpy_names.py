"""Writes the page that says what seengpu.numpy does with each of NumPy's public names."""

from collections.abc import Iterator
from pathlib import Path

import numpy

import seengpu.numpy as np
from seengpu.numpy._names import status

PAGE = Path(__file__).parents[1] / "docs/numpy-names.md"
HEAD = f"""\
# NumPy's names in seengpu.numpy

<!-- scripts/list_numpy_names.py wrote this. Do not edit it. -->

These are the public names of NumPy {numpy.__version__}. **Ours** are in
[the reference](numpy-reference.md) or [the guide](ndarray.md). **Shared** ones compute no array,
and are NumPy's own objects. One that **falls back**
[runs in NumPy on a copy](ndarray.md#falling-back-to-numpy), in Python only. An **absent** one is an
`AttributeError`.

| Status | Count | Names |
|---|---|---|
"""
STATUSES = ("ours", "shared", "falls back", "absent")


def _each_status() -> Iterator[tuple[str, str]]:
    for name in numpy.__all__:
        yield name, "ours" if name in np.__all__ else status(numpy, name)
    for module in ("linalg", "fft"):
        for name in getattr(numpy, module).__all__:
            is_ours = name in getattr(np, module).__all__
            yield f"{module}.{name}", "ours" if is_ours else status(getattr(numpy, module), name)
    for name in dir(numpy.random.Generator):
        if hasattr(np.random.Generator, name):
            yield f"Generator.{name}", "ours"
        else:
            is_method = callable(getattr(numpy.random.Generator, name))
            yield f"Generator.{name}", "falls back" if is_method else "absent"
    for name in dir(numpy.ndarray):
        yield f"ndarray.{name}", "ours" if hasattr(np.ndarray, name) else "absent"


def statuses() -> dict[str, str]:
    return {
        name: found for name, found in _each_status() if not name.split(".")[-1].startswith("_")
    }


def page() -> str:
    found, text = statuses(), HEAD
    for wanted in STATUSES:
        names = sorted(f"`{name}`" for name in found if found[name] == wanted)
        text += f"| {wanted} | {len(names)} | {' '.join(names)} |\n"
    return text


if __name__ == "__main__":
    PAGE.write_text(page())
