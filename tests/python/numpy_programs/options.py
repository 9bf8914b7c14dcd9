"""Prices options by simulation, and measures the risk of a portfolio by the bootstrap."""

import math

import numpy as np

np.random.seed(42)
SPOT, STRIKE, RATE, VOLATILITY, YEARS = 100.0, 105.0, 0.03, 0.25, 1.0
PATHS, STEPS = 10_000, 24


def black_scholes_call():
    spread = VOLATILITY * math.sqrt(YEARS)
    upper = (math.log(SPOT / STRIKE) + RATE * YEARS) / spread + spread / 2
    chances = [0.5 * math.erfc(-d / math.sqrt(2)) for d in (upper, upper - spread)]
    return SPOT * chances[0] - STRIKE * math.exp(-RATE * YEARS) * chances[1]


def simulate():
    dt = YEARS / STEPS
    shocks = np.random.randn(PATHS // 2, STEPS)
    shocks = np.vstack([shocks, -shocks])
    growth = np.exp((RATE - 0.5 * VOLATILITY**2) * dt + VOLATILITY * np.sqrt(dt) * shocks)
    return SPOT * np.hstack([np.ones((PATHS, 1)), np.cumprod(growth, axis=1)])


def price(payoff):
    discounted = np.exp(-RATE * YEARS) * payoff
    return np.mean(discounted), np.std(discounted, ddof=1) / np.sqrt(payoff.size)


paths = simulate()
european, error = price(np.maximum(paths[:, -1] - STRIKE, 0))
asian, _ = price(np.clip(paths[:, 1:].mean(axis=1) - STRIKE, 0, None))
is_knocked_out = np.any(paths < 85, axis=1)
barrier, _ = price(np.where(is_knocked_out, 0, np.maximum(paths[:, -1] - STRIKE, 0)))
first_hit = np.argmax(paths[is_knocked_out] < 85, axis=1)
drawdown = np.max(1 - paths / np.maximum.accumulate(paths, axis=1), axis=1)

# Three assets that share a factor with heavy tails
market = np.random.standard_t(5, size=(500, 1))
returns = 0.01 * (market * np.array([0.8, 1.0, 1.3]) + np.random.normal(size=(500, 3)))
weights = np.array([0.5, 0.3, 0.2])
covariance = np.cov(returns, rowvar=False)
daily = returns @ weights
at_risk = -np.percentile(daily, 5)
shortfall = -daily[daily <= -at_risk].mean()
samples = daily[np.random.randint(0, len(daily), size=(200, len(daily)))]
interval = np.quantile(-np.percentile(samples, 5, axis=1), [0.025, 0.975])

assert abs(european - black_scholes_call()) < 4 * error
assert asian < barrier < european
assert np.isclose(weights @ covariance @ weights, daily.var(ddof=1))
assert interval[0] <= at_risk <= interval[1] < 2 * shortfall
results = [european, asian, barrier, np.bincount(first_hit), drawdown, covariance, interval]
