"""Methods of np.random.Generator.

scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
"""
# mypy: disable-error-code="no-any-return, override"

from __future__ import annotations

from typing import Any

from .._array import Array
from .._core import rows
from .._dtypes import respelled
from .._hints import ArrayLike, DType, Shape
from .._ndarray import ndarray


class GeneratorMethods:
    _subject: Any

    def seed(self, seed: ArrayLike | None = None) -> None:
        """Starts again, from this seed."""
        rows.random_seed(self._subject, seed)

    def random(
        self, size: Shape | None = None, dtype: DType | None = None, out: Array | None = None
    ) -> ndarray:
        """Uniform floats from 0 up to 1."""
        return rows.random_random(
            self._subject, size, None if dtype is None else respelled(dtype), out
        )

    def standard_normal(
        self, size: Shape | None = None, dtype: DType | None = None, out: Array | None = None
    ) -> ndarray:
        """Normal floats of mean 0 and variance 1."""
        return rows.random_standard_normal(
            self._subject, size, None if dtype is None else respelled(dtype), out
        )

    def standard_exponential(
        self, size: Shape | None = None, dtype: DType | None = None
    ) -> ndarray:
        """Exponential floats of mean 1."""
        return rows.random_standard_exponential(
            self._subject, size, None if dtype is None else respelled(dtype)
        )

    def standard_gamma(
        self, shape: ArrayLike, size: Shape | None = None, dtype: DType | None = None
    ) -> ndarray:
        """The gamma distribution of scale 1."""
        return rows.random_standard_gamma(
            self._subject, shape, size, None if dtype is None else respelled(dtype)
        )

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Shape | None = None,
        dtype: DType | None = None,
        endpoint: bool = False,
    ) -> ndarray:
        """Integers from `low` up to but not including `high`; with one bound, from 0 up to it."""
        return rows.random_integers(
            self._subject, low, high, size, None if dtype is None else respelled(dtype), endpoint
        )

    def uniform(
        self, low: ArrayLike = 0.0, high: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """Uniform floats from `low` up to `high`."""
        return rows.random_uniform(self._subject, low, high, size)

    def normal(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """The normal distribution."""
        return rows.random_normal(self._subject, loc, scale, size)

    def laplace(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """Laplace's distribution."""
        return rows.random_laplace(self._subject, loc, scale, size)

    def logistic(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """The logistic distribution."""
        return rows.random_logistic(self._subject, loc, scale, size)

    def gumbel(
        self, loc: ArrayLike = 0.0, scale: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """Gumbel's distribution."""
        return rows.random_gumbel(self._subject, loc, scale, size)

    def lognormal(
        self, mean: ArrayLike = 0.0, sigma: ArrayLike = 1.0, size: Shape | None = None
    ) -> ndarray:
        """The exponentials of normal floats."""
        return rows.random_lognormal(self._subject, mean, sigma, size)

    def exponential(self, scale: ArrayLike = 1.0, size: Shape | None = None) -> ndarray:
        """The exponential distribution."""
        return rows.random_exponential(self._subject, scale, size)

    def rayleigh(self, scale: ArrayLike = 1.0, size: Shape | None = None) -> ndarray:
        """Rayleigh's distribution."""
        return rows.random_rayleigh(self._subject, scale, size)

    def weibull(self, a: ArrayLike, size: Shape | None = None) -> ndarray:
        """Weibull's distribution."""
        return rows.random_weibull(self._subject, a, size)

    def pareto(self, a: ArrayLike, size: Shape | None = None) -> ndarray:
        """Pareto's distribution, moved to start at 0."""
        return rows.random_pareto(self._subject, a, size)

    def standard_cauchy(self, size: Shape | None = None) -> ndarray:
        """Cauchy's distribution."""
        return rows.random_standard_cauchy(self._subject, size)

    def triangular(
        self, left: ArrayLike, mode: ArrayLike, right: ArrayLike, size: Shape | None = None
    ) -> ndarray:
        """The triangular distribution."""
        return rows.random_triangular(self._subject, left, mode, right, size)

    def gamma(self, shape: ArrayLike, scale: ArrayLike = 1.0, size: Shape | None = None) -> ndarray:
        """The gamma distribution."""
        return rows.random_gamma(self._subject, shape, scale, size)

    def beta(self, a: ArrayLike, b: ArrayLike, size: Shape | None = None) -> ndarray:
        """The beta distribution."""
        return rows.random_beta(self._subject, a, b, size)

    def chisquare(self, df: ArrayLike, size: Shape | None = None) -> ndarray:
        """The chi-square distribution."""
        return rows.random_chisquare(self._subject, df, size)

    def standard_t(self, df: ArrayLike, size: Shape | None = None) -> ndarray:
        """Student's t distribution."""
        return rows.random_standard_t(self._subject, df, size)

    def f(self, dfnum: ArrayLike, dfden: ArrayLike, size: Shape | None = None) -> ndarray:
        """The F distribution."""
        return rows.random_f(self._subject, dfnum, dfden, size)

    def dirichlet(self, alpha: ArrayLike, size: Shape | None = None) -> ndarray:
        """Dirichlet's distribution, along the last axis."""
        return rows.random_dirichlet(self._subject, alpha, size)

    def poisson(self, lam: ArrayLike = 1.0, size: Shape | None = None) -> ndarray:
        """Poisson's distribution."""
        return rows.random_poisson(self._subject, lam, size)

    def binomial(self, n: ArrayLike, p: ArrayLike, size: Shape | None = None) -> ndarray:
        """The successes in `n` trials."""
        return rows.random_binomial(self._subject, n, p, size)

    def geometric(self, p: ArrayLike, size: Shape | None = None) -> ndarray:
        """The trials up to the first success."""
        return rows.random_geometric(self._subject, p, size)

    def multinomial(self, n: ArrayLike, pvals: ArrayLike, size: Shape | None = None) -> ndarray:
        """How often each outcome occurs in `n` trials."""
        return rows.random_multinomial(self._subject, n, pvals, size)

    def choice(
        self,
        a: ArrayLike,
        size: Shape | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: Shape | None = None,
        shuffle: bool = True,
    ) -> ndarray:
        """Random slices of an array, or of so many positions, with equal chances or with `p`."""
        return rows.random_choice(self._subject, a, size, replace, p, axis, shuffle)

    def permutation(self, x: ArrayLike, axis: Shape | None = None) -> ndarray:
        """The slices of an array, or so many positions, in a random order."""
        return rows.random_permutation(self._subject, x, axis)

    def shuffle(self, x: Array, axis: int = 0) -> None:
        """Puts an array's slices in a random order, in place."""
        rows.random_shuffle(self._subject, x, axis)

    def permuted(
        self, x: ArrayLike, *, axis: int | None = None, out: Array | None = None
    ) -> ndarray:
        """Each line along an axis in a random order of its own."""
        return rows.random_permuted(self._subject, x, axis, out)
