"""Types, and the values at which their arithmetic goes wrong."""

from dataclasses import dataclass

import numpy as np

BOOL, INT32, INT64, UINT32, FLOAT32, FLOAT64 = map(np.dtype, ["?", "i4", "i8", "u4", "f4", "f8"])


def scalar_name(dtype):
    return dtype.name.capitalize().replace("Uint", "UInt")


@dataclass(frozen=True)
class Type:
    """A value has a NumPy array of `shape`, with one more axis, the last, for the invocations."""

    name: str
    dtype: np.dtype
    shape: tuple = ()

    @property
    def kind(self):
        if self.shape:
            return "array" if self.name.startswith("[") else "vector"
        return "struct" if self.dtype.names else "scalar"


def scalar(dtype):
    return Type(scalar_name(dtype), dtype)


def vector(dtype, count):
    prefix = {"f": "", "i": "I", "u": "U"}[dtype.kind]
    return Type(f"{prefix}Vec{count}", dtype, (count,))


def array(dtype, count):
    return Type(f"[{scalar_name(dtype)}; {count}]", dtype, (count,))


def _integer_edges(dtype):
    limits = np.iinfo(dtype)
    edges = [limits.min, limits.min + 1, limits.max - 1, limits.max, 0, -1, limits.bits]
    edges += [limits.bits - 1, 2**24 + 1, 2**31, 2**32, 2**53 + 1, 2**60 + 2**36 + 1]
    return [edge for edge in edges if limits.min <= edge <= limits.max]


def _float_edges(dtype, with_extremes):
    edges = [0.0, 0.0, 0.5, 1.0, 1.5, 2.5, 1 / 3, 127.5, 255.5, 2.0**23 + 1, 2.0**31, 2.0**32]
    edges += [2.0**52 + 1, 2.0**63, 2.0**64, np.inf, np.nan]
    if with_extremes:
        limits = np.finfo(dtype)
        edges += [limits.max, limits.tiny, limits.tiny / 2, limits.smallest_subnormal]
    return edges + [-edge for edge in edges]


def edge_values(dtype, with_extremes):
    if dtype.kind == "f":
        return np.array(_float_edges(dtype, with_extremes), dtype)
    return np.array([False, True] if dtype == BOOL else _integer_edges(dtype), dtype)


def random_values(rng, dtype, count, with_extremes=False):
    """A third each of edge values, small ones and large ones."""
    numbers = np.random.default_rng(rng.getrandbits(64))
    if dtype == BOOL:
        return numbers.random(count) < 0.5
    if dtype.kind == "f":
        small = numbers.integers(-16, 17, count) / 4
        large = numbers.normal(size=count) * 10.0 ** numbers.integers(-2, 5, count)
    else:
        small = numbers.integers(-9 if dtype.kind == "i" else 0, 10, count)
        large = np.frombuffer(numbers.bytes(count * dtype.itemsize), dtype)
    choices = [numbers.choice(edge_values(dtype, with_extremes), count), small.astype(dtype), large]
    return np.choose(numbers.integers(0, 3, count), choices).astype(dtype)


def literal_source(value):
    """Kernel source for a NumPy scalar."""
    if value.dtype == BOOL:
        return str(value).lower()
    if not np.isfinite(value):
        return f"bits_to_float(UInt{8 * value.itemsize}({value.view(f'u{value.itemsize}'):#x}))"
    return f"{scalar_name(value.dtype)}({value.item()!r})"
