"""The part of NumPy's `lib` that scripts use."""

from . import stride_tricks

__all__ = ["stride_tricks"]
