"""Whole programs in plain NumPy style, each of them one source for all libraries."""

from . import distances, images, normalisations, solvers, stepping, tables, training
from .definition import PROGRAMS

__all__ = [
    "PROGRAMS",
    "distances",
    "images",
    "normalisations",
    "solvers",
    "stepping",
    "tables",
    "training",
]
