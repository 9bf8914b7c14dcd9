"""The fused multiply-add that stands in for the C library's on Windows, against exact fractions."""

import ctypes
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from c_support import ROOT, run
from maths_oracle import edge_floats, random_patterns
from support import FLOAT_TYPES, assert_same

pytestmark = [pytest.mark.once, pytest.mark.posix]

PROGRAM = """
#include "support/fused.h"
void each(int count, T *a, T *b, T *c) {
    for (int i = 0; i < count; i++) c[i] = F(a[i], b[i], c[i]);
}
"""


def rounded_once(a, b, c, info):
    if not all(map(math.isfinite, (a, b))) or not a or not b:
        return a * b + c
    if not math.isfinite(c):
        return c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    exponent = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
    exponent -= abs(exact) < Fraction(2) ** exponent
    unit = Fraction(2) ** (max(exponent, info.minexp) - info.nmant)
    size = round(abs(exact) / unit) * unit
    return math.copysign(size if size < 2**info.maxexp else math.inf, -1 if exact < 0 else 1)


def hard_operands(dtype, count):
    """Any bits, sums that cancel, and short digits at any distance, which make ties."""
    rng, info = np.random.default_rng(0), np.finfo(dtype)
    a, b, c = random_patterns(rng, dtype, 3 * count).reshape(3, -1)
    near = rng.uniform(-2, 2, (2, count)).astype(dtype)
    short = 1 + np.ldexp(rng.integers(-3, 4, (3, count)), rng.integers(-info.nmant, 0, (3, count)))
    short[2] *= np.ldexp(rng.choice([-1, 1], count), rng.integers(-130, 60, count))
    tiny = short * [[float(info.tiny)], [2.0**-3], [float(info.tiny)]]
    edges = np.array(list(itertools.product(edge_floats(dtype)[::2], repeat=3))).T
    parts = [[a, b, c], [a, b, -a * b], [*near, -near[0] * near[1]], short, tiny, edges]
    return np.concatenate(parts, axis=1).astype(dtype, order="C")


@pytest.mark.parametrize("dtype", FLOAT_TYPES)
def test_it_rounds_once(tmp_path, dtype, long_run):
    name, library = {"float32": "float", "float64": "double"}[dtype], tmp_path / "fused.so"
    options = [f"-I{ROOT}/core", f"-DT={name}", f"-DF=sg_fused_{name}", "-ffp-contract=off"]
    run("cc", "-O2", "-shared", "-fPIC", *options, "-xc", "-", "-o", library, stdin=PROGRAM)
    with np.errstate(all="ignore"):
        operands = hard_operands(dtype, 200_000 if long_run else 4000)
    expected = np.array([rounded_once(*row, np.finfo(dtype)) for row in operands.T.tolist()], dtype)
    ctypes.CDLL(library).each(len(expected), *(ctypes.c_void_p(x.ctypes.data) for x in operands))
    assert_same(operands[2], expected)
