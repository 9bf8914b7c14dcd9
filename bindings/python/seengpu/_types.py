"""The kernel language's types, such as Float, Vec3 and Buffer, from the core's tables."""

from ._language import language_types

globals().update(language_types())
