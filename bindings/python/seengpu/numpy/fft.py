"""NumPy's `fft`. Each function falls back to NumPy."""

import numpy.fft as _numpy

from ._names import borrowed_from as _borrowed_from

__getattr__ = _borrowed_from(_numpy)
