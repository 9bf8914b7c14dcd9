"""Prices call options by simulating a share, with arrays alone."""

from math import exp, log, sqrt
from statistics import NormalDist

from common import Example, gradient, progress

import seengpu as sg

SPOT, STRIKE, RATE, VOLATILITY = 100, 105, 0.03, 0.2  # for one year

example = Example(__doc__)
paths, days = example.pick(small=(20_000, 12), medium=(400_000, 252), large=(20_000_000, 252))
drift, spread = (RATE - VOLATILITY**2 / 2) / days, VOLATILITY / sqrt(days)

price = sg.full(paths, SPOT, dtype="float32")
total, counts = sg.zeros(paths, dtype="float32"), sg.zeros((days, 480), dtype="int64")
for day in progress(days):
    price *= sg.exp(drift + spread * sg.normal(paths, seed=day, dtype="float32"))
    total += price
    counts[day] = sg.histogram(price, 480, range=(40, 200))[0]


def value(underlying: sg.Array) -> tuple[float, float]:
    """The call's price, and its standard error."""
    payoff = exp(-RATE) * sg.maximum(underlying - STRIKE, 0)
    return payoff.mean(), payoff.std() / sqrt(paths)


european, error = value(price)
print(f"On the last price:    {european:.3f} +- {error:.3f}")
print("On the average price: {:.3f} +- {:.3f}".format(*value(total / days)))

# Where the paths are on each day, with time to the right and price upwards.
counts = counts.T[::-1, sg.arange(3 * days) // 3]
density = (counts / counts.max(axis=0)) ** 0.5
example.save(gradient(density, [0x0B0A1F, 0x46207A, 0xC23A6B, 0xFA9441, 0xFFF3C4]))

# Black and Scholes have a formula for the first.
d = (log(SPOT / STRIKE) + RATE) / VOLATILITY + VOLATILITY / 2
exact = SPOT * NormalDist().cdf(d) - STRIKE * exp(-RATE) * NormalDist().cdf(d - VOLATILITY)
assert abs(european - exact) < 4 * error
print(f"The formula agrees:   {exact:.3f}")
