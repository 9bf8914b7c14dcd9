"""Cleans a table of sales, and summarises it by shop and by day."""

import numpy as np

rng = np.random.default_rng(7)
ROWS, SHOPS, DAYS = 20_000, 12, 90

popularity = rng.dirichlet(np.full(SHOPS, 5.0))
shop = rng.choice(np.arange(100, 100 + SHOPS), size=ROWS, p=popularity)
day = rng.integers(0, DAYS, ROWS)
quantity = rng.poisson(3, ROWS) + 1
price = np.round(rng.lognormal(2.0, 0.5, ROWS), 2)
price[rng.random(ROWS) < 0.02] = np.nan

# Missing prices get the median, and outliers are clipped.
is_missing = np.isnan(price)
price = np.where(is_missing, np.nanmedian(price), price)
low, high = np.percentile(price, [1, 99])
revenue = np.clip(price, low, high) * quantity

# By shop
names, group, counts = np.unique(shop, return_inverse=True, return_counts=True)
totals = np.bincount(group, weights=revenue)
means = totals / counts
order = np.lexsort((revenue, group))
starts = np.concatenate(([0], np.cumsum(counts)[:-1]))
medians = revenue[order][starts + counts // 2]
largest = np.maximum.reduceat(revenue[order], starts)
best = names[np.argsort(totals)[::-1][:3]]
share_of_best = revenue[np.isin(shop, best)].sum() / revenue.sum()

# By day
table = np.zeros((SHOPS, DAYS))
np.add.at(table, (group, day), revenue)
daily = table.sum(axis=0)
weekly = np.convolve(daily, np.ones(7) / 7, mode="valid")
growth = np.diff(weekly) / weekly[:-1]
running_best = np.maximum.accumulate(daily)
correlation = np.corrcoef(table)
pairs = correlation[np.triu_indices(SHOPS, k=1)]

# By size of sale
edges = np.quantile(revenue, np.linspace(0, 1, 5))
band = np.digitize(revenue, edges[1:-1])
band_means = np.array([revenue[band == k].mean() for k in range(4)])
density, _ = np.histogram(revenue, bins=20, density=True)
top = np.sort(revenue[np.argpartition(revenue, -10)[-10:]])

assert np.isclose(totals.sum(), daily.sum())
assert np.all(np.diff(band_means) > 0)
assert np.all(medians <= largest)
assert top[-1] == revenue.max()
assert 0.25 < share_of_best < 0.7
results = [means, medians, largest, growth, running_best, pairs, band_means, density, top]
