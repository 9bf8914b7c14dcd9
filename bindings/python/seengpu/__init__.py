"""GPU computing for scripts, with the same bits on any GPU and with no GPU."""

import typing as _typing

from . import _adapt, _core, _errors, _language, _numpy, _pickles, _settings
from ._algorithms import argsort, bincount, cumsum, dot, histogram, matmul, sort
from ._array import Array
from ._chain import map
from ._compute import compute, struct
from ._elementwise import (
    abs,
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atan2,
    atanh,
    ceil,
    clip,
    cos,
    cosh,
    erf,
    exp,
    exp2,
    expm1,
    floor,
    fma,
    fmod,
    isfinite,
    isinf,
    isnan,
    log,
    log1p,
    log2,
    log10,
    maximum,
    minimum,
    round,
    sign,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
    trunc,
    where,
)
from ._errors import CheckError, CompileError, Error, GpuError, KernelWarning, LoweringError
from ._flow import Fence, Graph, fence, from_dlpack, graph, pinned, stream
from ._foreign import from_glsl, from_spirv
from ._functions import (
    arange,
    frombytes,
    full,
    linspace,
    mapGPU,
    materialize,
    normal,
    ones,
    random,
    reduceGPU,
    upload,
    zeros,
)
from ._kernel import Kernel, Module, Struct, compile, compile_file
from ._notebook import load_ipython_extension as load_ipython_extension
from ._ops import Add, FSum, GreaterThan, LessThan, Max, Min, Mul, Mul2, Op, Scale, Square, Sum
from ._parts import concatenate, nonzero, pad, put, roll, stack, take
from ._picture import Picture, image
from ._profile import Profile, profile
from ._settings import configure, using
from ._system import devices, info, last_issue, memory, on_issue, report, sync, tune

_core.connect(
    {"array": Array, "kernel": Kernel, "struct": Struct, "scope": _settings.Scope, "graph": Graph},
    _errors.make_error,
    _errors.notify,
    _adapt.adapt,
    _settings.current_scope.get,
)

_numpy.connect()
_pickles.register()

from . import lang  # noqa: E402  It asks the core for its names.

__version__ = _core.version()

__all__ = [
    "Add",
    "Array",
    "CheckError",
    "CompileError",
    "Error",
    "FSum",
    "Fence",
    "GpuError",
    "Graph",
    "GreaterThan",
    "Kernel",
    "KernelWarning",
    "LessThan",
    "LoweringError",
    "Max",
    "Min",
    "Module",
    "Mul",
    "Mul2",
    "Op",
    "Picture",
    "Profile",
    "Scale",
    "Square",
    "Struct",
    "Sum",
    "abs",
    "acos",
    "acosh",
    "arange",
    "argsort",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "bincount",
    "ceil",
    "clip",
    "compile",
    "compile_file",
    "compute",
    "concatenate",
    "configure",
    "cos",
    "cosh",
    "cumsum",
    "devices",
    "dot",
    "erf",
    "exp",
    "exp2",
    "expm1",
    "fence",
    "floor",
    "fma",
    "fmod",
    "from_dlpack",
    "from_glsl",
    "from_spirv",
    "frombytes",
    "full",
    "graph",
    "histogram",
    "image",
    "info",
    "isfinite",
    "isinf",
    "isnan",
    "lang",
    "last_issue",
    "linspace",
    "log",
    "log1p",
    "log2",
    "log10",
    "map",
    "mapGPU",
    "materialize",
    "matmul",
    "maximum",
    "memory",
    "minimum",
    "nonzero",
    "normal",
    "on_issue",
    "ones",
    "pad",
    "pinned",
    "profile",
    "put",
    "random",
    "reduceGPU",
    "report",
    "roll",
    "round",
    "sign",
    "sin",
    "sinh",
    "sort",
    "sqrt",
    "stack",
    "stream",
    "struct",
    "sync",
    "take",
    "tan",
    "tanh",
    "trunc",
    "tune",
    "upload",
    "using",
    "where",
    "zeros",
]

# The kernel language's types, such as Float, Vec3 and Buffer, come from the core's tables.
globals().update(_language.language_types())
__all__ += _language.language_types()

if _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> _typing.Any: ...
