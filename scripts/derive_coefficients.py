"""Derives the maths library's polynomials and split constants. It needs mpmath.

python scripts/derive_coefficients.py > shaders/builtins/coefficients.seen
"""

import itertools
import textwrap
from collections.abc import Callable
from dataclasses import dataclass

from mpmath import mp, mpf

mp.prec = 256

PRECISIONS = (24, 53)  # the digits of float32 and float64
TOLERANCE = 0.3  # what a polynomial may add to a result's relative error, in units of 2^-precision
GRID_POINTS = 600


@dataclass
class Fit:
    """A polynomial for `target`. An error in it, times `weight`, is the result's relative error."""

    name: str
    meaning: str
    low: float
    high: float
    target: Callable
    weight: Callable


def odd_fit(name, function, limit, gain=1):
    """function(x) = x + x z P(z), where z is x squared."""
    return Fit(
        name,
        f"({name}(x) - x) / x^3, of x^2",
        0,
        limit**2,
        lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        lambda z: gain * z * mp.sqrt(z) / function(mp.sqrt(z)),
    )


def even_fit(name, function, limit, gain=1):
    """function(x) = 1 + z P(z)."""
    return Fit(
        name,
        f"({name}(x) - 1) / x^2, of x^2",
        0,
        limit**2,
        lambda z: (function(mp.sqrt(z)) - 1) / z,
        lambda z: gain * z / function(mp.sqrt(z)),
    )


def atanh_over_x(z):
    return mp.atanh(mp.sqrt(z)) / mp.sqrt(z)


def fits(precision):
    # Each range has room for a reduction that rounds to the wrong side.
    half_ln2, quarter_pi, log_ratio = 0.3467, 0.7862, 0.1716
    is_narrow = precision == 24
    yield Fit(
        "exp",
        "(exp(x) - 1 - x) / x^2",
        -half_ln2,
        half_ln2,
        lambda x: (mp.expm1(x) - x) / x**2,
        lambda x: x**2 / abs(mp.expm1(x)),
    )
    yield Fit(
        "exp2",
        "(2^x - 1) / x",
        -0.5,
        0.5,
        lambda x: (2**x - 1) / x,
        lambda x: abs(x) / 2**x,
    )
    yield odd_fit("sinh", mp.sinh, half_ln2)
    yield even_fit("cosh", mp.cosh, half_ln2, gain=2.2)  # sinh(x) cancels part of it
    if is_narrow:
        yield Fit(
            "log",
            "(log(1 + x) - x) / x^2",
            -0.293,
            0.4143,
            lambda x: (mp.log1p(x) - x) / x**2,
            lambda x: x**2 / abs(mp.log1p(x)),
        )
    else:
        yield Fit(
            "log",
            "2 (atanh(x) - x) / x^3, of x^2",
            0,
            log_ratio**2,
            lambda z: 2 * (atanh_over_x(z) - 1) / z,
            lambda z: z / 2,
        )
    yield Fit(
        "pow",
        "(3 atanh(x) - 3 x - x^3) / x^5, of x^2",
        0,
        log_ratio**2,
        lambda z: (3 * atanh_over_x(z) - 3 - z) / z**2,
        lambda z: z**2 / 3 * (89 if is_narrow else 710),  # the largest logarithm of a result
    )
    yield odd_fit("sin", mp.sin, quarter_pi)
    yield even_fit("cos", mp.cos, quarter_pi)
    yield odd_fit("tan", mp.tan, quarter_pi)
    yield odd_fit("asin", mp.asin, 0.5, gain=2)
    yield odd_fit("atan", mp.atan, 0.5)
    yield Fit(
        "erf",
        "erf(x) / x, of x^2",
        0,
        1,
        lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z),
        lambda z: mp.sqrt(z) / mp.erf(mp.sqrt(z)),
    )
    yield Fit(
        "erfc",
        "log(1 - erf(1 + x))",
        0,
        3 if is_narrow else 5,
        lambda x: mp.log(mp.erfc(1 + x)),
        lambda x: mp.erfc(1 + x) + mpf(2) ** (4 - precision),
    )


# Remez's exchange algorithm, on a grid. A sample is (x, target, weight).


def samples_of(fit):
    middle, radius = mpf(fit.low + fit.high) / 2, mpf(fit.high - fit.low) / 2
    angles = (mp.pi * (i + 0.5) / GRID_POINTS for i in range(GRID_POINTS))
    grid = (middle - radius * mp.cos(angle) for angle in angles)
    return [(x, fit.target(x), fit.weight(x)) for x in grid]


def level(nodes):
    """The coefficients whose weighted errors at the nodes are of one size and alternate in sign."""
    rows = [
        [x**k for k in range(len(nodes) - 1)] + [(-1) ** i / weight]
        for i, (x, _, weight) in enumerate(nodes)
    ]
    return list(mp.lu_solve(rows, [target for _, target, _ in nodes]))[:-1]


def peaks_of(errors, count):
    """Where the errors peak, with alternating signs."""
    runs = itertools.groupby(range(len(errors)), key=lambda i: errors[i] > 0)
    peaks = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def minimax(samples, terms):
    """The best coefficients, lowest power first, and their worst weighted error."""
    peaks = [int((i + 0.7) * len(samples) / (terms + 1)) for i in range(terms + 1)]
    while True:
        coefficients = level([samples[i] for i in peaks])
        errors = [(mp.polyval(coefficients[::-1], x) - y) * weight for x, y, weight in samples]
        previous, peaks = peaks, peaks_of(errors, terms + 1)
        if peaks == previous:
            return coefficients, max(map(abs, errors))


def shortest_polynomial(fit, precision):
    samples = samples_of(fit)
    for terms in itertools.count(2):
        coefficients, error = minimax(samples, terms)
        if error * 2**precision < TOLERANCE:
            return coefficients


# Constants in pieces. All pieces but the last are short, so that their products are exact.


def rounded(value, digits):
    with mp.workprec(digits):
        return +value


def in_two(value, digits):
    high = rounded(value, digits)
    return [high, value - high]


def half_pi_pieces(precision):
    """The first two end at 2^-precision, so taking multiples of them from an angle is exact."""
    digits = precision - (12 if precision == 24 else 22)  # the rest is for the multiple
    head = rounded(mp.pi / 2, precision + 1)
    return in_two(head, digits) + in_two(mp.pi / 2 - head, digits)


def split_constants(precision):
    exponent_digits = 8 if precision == 24 else 11
    return {
        "ln2": in_two(mp.ln2, precision - exponent_digits),
        "log10_2": in_two(mp.log10(2), precision - exponent_digits),
        "two_thirds": in_two(mpf(2) / 3, precision // 2),
        "quarter_pi": in_two(mp.pi / 4, precision - 2),
        "half_pi": half_pi_pieces(precision),
    }


def two_over_pi_words(width, count):
    """2 / pi in binary, after half a word of zeros."""
    with mp.workprec(width * count + 64):
        digits = int(mp.ldexp(2 / mp.pi, width * count - width // 2))
    return [(digits >> (width * i)) % 2**width for i in reversed(range(count))]


# Output


def literal(value, precision):
    nearest = float(rounded(value, precision))
    return repr(float(f"{nearest:.9g}") if precision == 24 else nearest)


def indented(text, depth):
    """Breaks lines only after an operator or a comma, where a statement goes on."""
    margin = " " * depth
    lines = textwrap.wrap(text, 100 - depth, break_on_hyphens=False)
    return "\n".join(margin + line.replace("~", " ") for line in lines)


def horner(fit, precision):
    terms = [literal(c, precision) for c in shortest_polynomial(fit, precision)]
    nested = "~+ x~*~(".join(terms[:-1]) + f"~+ x~*~{terms[-1]}" + ")" * (len(terms) - 2)
    return indented(f"// {fit.meaning}", 8) + "\n" + indented(nested, 8)


def print_polynomials():
    for pair in zip(*map(fits, PRECISIONS), strict=True):
        narrow, wide = map(horner, pair, PRECISIONS)
        print(f"\nfun {pair[0].name}_polynomial(x) {{")
        print(f"    if bit_width(x) == 32 {{\n{narrow}\n    }} else {{\n{wide}\n    }}\n}}")


def print_constants():
    print("\n// Each constant is the sum of its pieces. All but the last have few digits.")
    narrow, wide = map(split_constants, PRECISIONS)
    for name in narrow:
        for i, pair in enumerate(zip(narrow[name], wide[name], strict=True)):
            values = ", ".join(map(literal, pair, PRECISIONS))
            print(f"fun {name}_piece{i + 1}() -> Float {{ by_width({values}) }}")
    print(f"\nconst LOG2_E = {literal(1 / mp.ln2, 53)}")
    print(f"const LOG10_E = {literal(1 / mp.ln10, 53)}")
    print(f"const QUARTER_PI_DIGITS = {int(mp.ldexp(mp.pi / 4, 64)):#x}")


def print_tables():
    print("\n// 2 / pi in binary, after half a word of zeros.")
    for width, count in (32, 7), (64, 19):
        words = ", ".join(f"0x{word:0{width // 4}x}" for word in two_over_pi_words(width, count))
        print(f"const TWO_OVER_PI_{width}: [UInt{width}; {count}] = [\n{indented(words, 4)}\n]")


if __name__ == "__main__":
    print("// Written by scripts/derive_coefficients.py. Change that, not this.")
    print_constants()
    print_tables()
    print_polynomials()
