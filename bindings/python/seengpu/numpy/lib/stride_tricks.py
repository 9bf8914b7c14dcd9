"""Sliding windows, under NumPy's name for their module."""

from ..._generated.numpy_functions import sliding_window_view

__all__ = ["sliding_window_view"]
