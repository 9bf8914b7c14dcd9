"""Prints a digest of the results of a fixed set of kernels, for comparing tiers and processors."""

import hashlib

import numpy as np

import seengpu as sg

COUNT = 20_001


def show(name, array):
    values = np.asarray(array)
    if values.dtype.kind == "f":  # a NaN's sign and payload are not promised
        values = np.where(np.isnan(values), np.nan, values)
    print(name, values.dtype, hashlib.sha256(values.tobytes()).hexdigest()[:16])


def operands(dtype, everyday):
    """Bit patterns, then everyday numbers. Only the bits come from NumPy."""
    raw = np.random.default_rng(0).bytes(2 * COUNT * np.dtype(dtype).itemsize)
    x = sg.upload(np.frombuffer(raw, dtype).reshape(2, COUNT))
    x[:, COUNT // 2 :] = everyday[:, COUNT // 2 :]
    return x[0], x[1]


def mixed(*terms):
    """One kernel for many operations, as each costs a compile. Each element shows one of them."""
    which = sg.arange(COUNT, dtype="int32") % len(terms)
    result = terms[0]
    for number, term in enumerate(terms[1:], 1):
        result = sg.where(which == number, term, result)
    return result


sg.configure(backend="cpu")
everyday = (sg.normal((2, COUNT), seed=1) * 20).eval()
for dtype in ("float32", "float64"):
    x, y = operands(dtype, everyday)
    rounded = [sg.floor(x), sg.ceil(x), sg.trunc(x), sg.round(x)]
    extremes = [sg.minimum(x, y), sg.maximum(x, y), abs(x)]
    show("arithmetic", mixed(x * y + x, x / y, sg.sqrt(x), sg.fma(x, y, x), *rounded, *extremes))
    show("maths", mixed(sg.exp(x), sg.log(x), sg.sin(x), x**y))
    casts = [
        x.astype(each).astype(dtype) for each in ("int8", "uint16", "uint32", "int64", "uint64")
    ]
    show("casts", mixed(*casts))
    show("sums", everyday.astype(dtype).sum(1))
for dtype in ("int8", "uint32", "int64"):
    x, y = operands(dtype, everyday)
    show("integers", mixed(x * y - x, x // y, x % y, x // 7, x << y, x >> y, sg.minimum(x, y)))
