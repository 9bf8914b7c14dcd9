"""Seeded random scripts over a pool of arrays, with the values that each read must give."""
