"""Columns of records: conditions, groups, look-ups and formulas."""

from .definition import Array, Floats, Integers, Module, Permutation, assign, program

GROUPS = 1000


@program(
    lambda n: [Floats(n, 1, 100), Floats(n, 0, 0.1), Integers(n, 2500, "int32")],
    n=12_000_000,
)
def masked_totals(np: Module, price: Array, discount: Array, day: Array) -> Array:
    chosen = (day >= 365) & (day < 1095) & (discount > 0.03)
    revenue = np.where(chosen, price * (1 - discount), 0)
    return revenue.sum(), chosen.sum(), np.max(revenue)


@program(lambda n: [Integers(n, GROUPS), Floats(n, 0, 100, "float64")], n=1 << 22, tolerance=1e-9)
def group_means(np: Module, key: Array, value: Array) -> Array:
    totals = np.bincount(key, weights=value, minlength=GROUPS)
    counts = np.bincount(key, minlength=GROUPS)
    return totals / np.maximum(counts, 1)


@program(lambda n: [Floats((n // 2, 64)), Integers(n, n // 2)], n=1 << 18)
def gather_rows(np: Module, table: Array, rows: Array) -> Array:
    return table[rows]


@program(lambda n: [Floats((n, 128)), Integers((n, 8), n)], n=1 << 15)
def embedding_bags(np: Module, table: Array, words: Array) -> Array:
    return table[words].mean(axis=1)


@program(lambda n: [Floats(n), Permutation(n)], n=1 << 22)
def scatter(np: Module, values: Array, places: Array) -> Array:
    return assign(np.zeros_like(values), places, 2 * values)


@program(lambda n: [Floats(n, dtype="float64")], n=6_000_000, tolerance=1e-7)
def moving_average(np: Module, x: Array) -> Array:
    window = 50
    running = np.cumsum(x, axis=0)
    return (running[window:] - running[:-window]) / window


@program(lambda n: [Floats(n, 10, 50), Floats(n, 10, 50), Floats(n, 0.25, 5)], n=1 << 23)
def black_scholes(np: Module, price: Array, strike: Array, years: Array) -> Array:
    def normal_cdf(d: Array) -> Array:
        k = 1 / (1 + 0.2316419 * np.abs(d))
        series = 0.31938153 + k * (-0.35656378 + k * (1.7814779 + k * (-1.821256 + k * 1.3302744)))
        tail = 0.39894228 * np.exp(-0.5 * d * d) * k * series
        return np.where(d > 0, 1 - tail, tail)

    rate, volatility = 0.02, 0.3
    spread = volatility * np.sqrt(years)
    d = (np.log(price / strike) + (rate + volatility**2 / 2) * years) / spread
    discounted = strike * np.exp(-rate * years)
    call = price * normal_cdf(d) - discounted * normal_cdf(d - spread)
    return call, call - price + discounted
