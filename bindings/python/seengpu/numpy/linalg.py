"""NumPy's `linalg`. The few functions that are not ours, such as `eig`, fall back to NumPy."""

import numpy.linalg as _numpy

from .._generated import linalg_functions as _functions
from .._generated.linalg_functions import *  # noqa: F403
from ._names import borrowed_from as _borrowed_from

__all__ = [*_functions.__all__]

__getattr__ = _borrowed_from(_numpy)
