"""NumPy's functions, on arrays that are lazy and that stay on the device.

import seengpu.numpy as np
"""

import math as _math

import numpy as _numpy

from .._generated import numpy_functions as _functions
from .._generated.numpy_functions import *  # noqa: F403
from .._ndarray import ndarray

dtype = _numpy.dtype
bool = bool_ = _numpy.bool
int8, int16, int32, int64 = _numpy.int8, _numpy.int16, _numpy.int32, _numpy.int64
uint8, uint16, uint32, uint64 = _numpy.uint8, _numpy.uint16, _numpy.uint32, _numpy.uint64
float32, float64 = _numpy.float32, _numpy.float64
intp = _numpy.int64
finfo, iinfo = _numpy.finfo, _numpy.iinfo

e, inf, nan, pi = _math.e, _math.inf, _math.nan, _math.pi
newaxis = None

__all__ = [
    "bool", "bool_", "dtype", "e", "finfo", "float32", "float64", "iinfo", "inf", "int8", "int16",
    "int32", "int64", "intp", "nan", "ndarray", "newaxis", "pi", "uint8", "uint16", "uint32",
    "uint64",
]  # fmt: skip
__all__ += _functions.__all__

for _name in _functions.__all__:
    globals()[_name].__module__ = __name__  # so that pickles name nothing private
