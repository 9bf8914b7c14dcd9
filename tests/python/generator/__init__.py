"""Seeded random kernels and array expressions, which also work out their own answers in NumPy."""
