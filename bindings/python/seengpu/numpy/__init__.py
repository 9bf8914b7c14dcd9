"""NumPy's functions, on arrays that are lazy and that stay on the device.

import seengpu.numpy as np
"""

import math as _math
from typing import Any as _Any

import numpy as _numpy

from .. import _dtypes
from .._generated import numpy_functions as _functions
from .._generated.numpy_functions import *  # noqa: F403
from .._ndarray import API_VERSIONS as _API_VERSIONS
from .._ndarray import ndarray
from . import _names, _standard, fft, lib, linalg, random
from ._standard import from_dlpack
from ._syntax import c_, fromfunction, isscalar, mgrid, ogrid, r_, vectorize

__array_api_version__ = _API_VERSIONS[-1]
__array_namespace_info__ = _standard.Inspection

dtype = _numpy.dtype
bool = bool_ = _numpy.bool
int8, int16, int32, int64 = _numpy.int8, _numpy.int16, _numpy.int32, _numpy.int64
uint8, uint16, uint32, uint64 = _numpy.uint8, _numpy.uint16, _numpy.uint32, _numpy.uint64
float16, float32, float64 = _numpy.float16, _numpy.float32, _numpy.float64
complex64, complex128 = _numpy.complex64, _numpy.complex128
intp = _numpy.int64

e, inf, nan, pi = _math.e, _math.inf, _math.nan, _math.pi
newaxis = None

__all__ = [
    "bool", "bool_", "c_", "complex64", "complex128", "dtype", "e", "fft", "float16", "float32",
    "float64", "from_dlpack", "fromfunction", "inf", "int8", "int16", "int32", "int64", "intp",
    "isscalar", "lib", "linalg", "mgrid", "nan", "ndarray", "newaxis", "ogrid", "pi", "r_",
    "random", "uint8", "uint16", "uint32", "uint64", "vectorize",
]  # fmt: skip
__all__ += _functions.__all__

for _name in [*_functions.__all__, "from_dlpack", "fromfunction", "isscalar", "vectorize"]:
    globals()[_name].__module__ = __name__  # so that pickles name nothing private

_borrow = _names.borrowed_from(_numpy)


def __getattr__(name: str) -> _Any:
    return _dtypes.dtype_named(name) if name == "bfloat16" else _borrow(name)
