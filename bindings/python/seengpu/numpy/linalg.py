"""NumPy's `linalg`. Each function falls back to NumPy."""

import numpy.linalg as _numpy

from ._names import borrowed_from as _borrowed_from

__getattr__ = _borrowed_from(_numpy)
