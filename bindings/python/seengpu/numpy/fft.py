"""NumPy's `fft`: discrete Fourier transforms of any length."""

from .._generated import fft_functions as _functions
from .._generated.fft_functions import *  # noqa: F403

__all__ = [*_functions.__all__]
