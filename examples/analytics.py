"""Filters, groups, correlates and bootstraps a table of 569 biopsies.

The table comes with scikit-learn: Breast Cancer Wisconsin (Diagnostic), by W. H. Wolberg,
W. N. Street and O. L. Mangasarian, from the UCI Machine Learning Repository.
"""

import numpy as np
from common import Example, gradient
from sklearn.datasets import load_breast_cancer

import seengpu as sg

example = Example(__doc__)
resamples = example.pick(small=200, medium=20_000, large=500_000)

data = load_breast_cancer()
names = list(data.feature_names)
table, malignant = sg.upload(data.data), sg.upload(data.target == 0)
radius = table[:, names.index("mean radius")]
rows = len(table)

# A lambda that is pure arithmetic becomes a kernel.
large = radius.filter(lambda r: r > 15)
print(f"{len(large)} of {rows} samples have a radius over 15; their mean is {large.mean():.2f}")

# Group by quintile of radius.
quintile = sg.argsort(sg.argsort(radius)) * 5 // rows
shares = sg.bincount(quintile, weights=malignant) / sg.bincount(quintile)
print("Malignant, by quintile of radius:", *(f"{share:.0%}" for share in shares.tolist()))

# Every column against every other, drawn from blue for -1 to red for +1.
scores = (table - table.mean(axis=0)) / table.std(axis=0)
correlations = scores.T @ scores / rows
cell = sg.arange(20 * len(names)) // 20
colours = [0x1B4B8F, 0x7FB2D6, 0xFAF7F2, 0xF0A070, 0xA3182B]
example.save(gradient(correlations[cell[:, None], cell] / 2 + 0.5, colours))

# The bootstrap: draw the whole table again, with replacement, many times at once.
drawn = (sg.random((resamples, rows), seed=1) * rows).astype("int32")
means = sg.sort(radius[drawn].mean(axis=1))
low, high = means[resamples // 40], means[-1 - resamples // 40]
print(f"Mean radius {radius.mean():.2f}, with a 95% interval of {low:.2f} to {high:.2f}")

# NumPy's answers, and the interval that the normal approximation gives.
column = data.data[:, names.index("mean radius")]
groups = np.array_split(data.target[np.argsort(column, kind="stable")] == 0, 5)
np.testing.assert_array_equal(large, column[column > 15])
np.testing.assert_allclose(shares, [group.mean() for group in groups])
np.testing.assert_allclose(correlations, np.corrcoef(data.data.T), atol=1e-12)
interval = column.mean() + np.array([-1.96, 1.96]) * column.std() / rows**0.5
np.testing.assert_allclose([low, high], interval, atol=0.01 + 1.5 / resamples**0.5)
print("NumPy agrees")
