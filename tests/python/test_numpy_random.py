"""np.random. SciPy's distributions are the oracle."""

import pickle

import numpy
import pytest
from scipy import stats
from support import assert_same

import seengpu as sg
import seengpu.numpy as np

COUNT = 20_000
LEAST_LIKELIHOOD = 1e-4

CONTINUOUS = {
    "random(": stats.uniform(),
    "random(dtype='f4', ": stats.uniform(),
    "uniform(-1, 3, ": stats.uniform(-1, 4),
    "standard_normal(dtype='f4', ": stats.norm(),
    "normal(2, 3, ": stats.norm(2, 3),
    "lognormal(0, 0.5, ": stats.lognorm(0.5),
    "laplace(1, 2, ": stats.laplace(1, 2),
    "logistic(1, 2, ": stats.logistic(1, 2),
    "gumbel(1, 2, ": stats.gumbel_r(1, 2),
    "exponential(2, ": stats.expon(0, 2),
    "standard_exponential(": stats.expon(),
    "rayleigh(2, ": stats.rayleigh(0, 2),
    "weibull(2, ": stats.weibull_min(2),
    "pareto(3, ": stats.lomax(3),
    "standard_cauchy(": stats.cauchy(),
    "triangular(0, 1, 4, ": stats.triang(0.25, 0, 4),
    "standard_gamma(0.3, ": stats.gamma(0.3),
    "gamma(5, 2, ": stats.gamma(5, 0, 2),
    "beta(0.5, 3, ": stats.beta(0.5, 3),
    "chisquare(3, ": stats.chi2(3),
    "standard_t(4, ": stats.t(4),
    "f(3, 7, ": stats.f(3, 7),
    "integers(-(2**62), 2**61, ": stats.uniform(-(2.0**62), 3 * 2.0**61),
}
DISCRETE = {
    "integers(-3, 4, dtype='i1', ": stats.randint(-3, 4),
    "integers(5, endpoint=True, ": stats.randint(0, 6),
    "poisson(3, ": stats.poisson(3),
    "poisson(40, ": stats.poisson(40),
    "binomial(12, 0.7, ": stats.binom(12, 0.7),
    "binomial(200, 0.3, ": stats.binom(200, 0.3),
    "geometric(0.3, ": stats.geom(0.3),
    "choice(5, ": stats.randint(0, 5),
    "choice(3, p=[0.25, 0.5, 0.25], ": stats.binom(2, 0.5),
}


def drawn(call):
    """The CPU's bits are the same."""
    values = eval(f"np.random.default_rng(1).{call}size=COUNT)")
    with sg.using(backend="cpu"):
        assert_same(values, eval(f"np.random.default_rng(1).{call}size=COUNT)"))
    return numpy.asarray(values)


@pytest.mark.parametrize("call", CONTINUOUS)
def test_floats_follow_their_distribution(call):
    assert stats.kstest(drawn(call), CONTINUOUS[call].cdf).pvalue > LEAST_LIKELIHOOD


@pytest.mark.parametrize("call", DISCRETE)
def test_integers_follow_their_distribution(call):
    law = DISCRETE[call]
    low, high = int(law.ppf(0.002)), int(law.ppf(0.998))
    counts = numpy.bincount(drawn(call).clip(low, high) - low)
    chances = numpy.diff([0, *law.cdf(range(low, high)), 1])
    assert stats.chisquare(counts, COUNT * chances).pvalue > LEAST_LIKELIHOOD


def test_successive_draws_and_nearby_seeds_are_independent():
    rng = np.random.default_rng(0)
    draws = [rng.random(COUNT), rng.random(COUNT), np.random.default_rng(1).random(COUNT)]
    correlations = numpy.corrcoef([numpy.asarray(each) for each in draws]) - numpy.eye(3)
    assert abs(correlations).max() < 4 / COUNT**0.5


def test_vectors_have_their_sums_and_means():
    rng, shares = np.random.default_rng(0), numpy.array([0.2, 0.5, 0.3])
    for values, total in (
        (rng.multinomial(50, shares, 4000), 50),
        (rng.dirichlet(9 * shares, 4000), 1),
    ):
        numpy.testing.assert_allclose(numpy.asarray(values).sum(axis=1), total)
        numpy.testing.assert_allclose(numpy.asarray(values).mean(axis=0) / total, shares, atol=0.01)


def test_every_order_is_as_likely():
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(3), (6000, 1)), axis=1)
    counts = numpy.unique(numpy.asarray(orders), axis=0, return_counts=True)[1]
    assert len(counts) == 6
    assert stats.chisquare(counts).pvalue > LEAST_LIKELIHOOD


def test_shuffling_and_choosing_keep_rows_whole_and_apart():
    rng, rows = np.random.default_rng(0), numpy.arange(60).reshape(30, 2).tolist()
    shuffled = np.array(rows)
    rng.shuffle(shuffled)
    for result in shuffled, rng.permutation(rows), rng.choice(rows, 30, replace=False):
        assert sorted(result.tolist()) == rows != result.tolist()
    assert sorted(rng.choice(4, 2, replace=False, p=[0, 0.9, 0, 0.1]).tolist()) == [1, 3]


def test_a_generator_goes_on_in_a_pickle_and_in_each_run_of_a_graph():
    rng, out = np.random.default_rng(5), np.zeros(4)
    rng.random()
    twin = pickle.loads(pickle.dumps(rng))
    graph = sg.graph(lambda: rng.random(4, out=out))
    for _ in range(3):
        graph.run()
        assert_same(out, twin.random(4))


@pytest.mark.parametrize(
    "call",
    [
        "normal(0, -1)", "poisson([1, -1])", "binomial(3, 1.5)", "integers(3, 3)", "choice(0)",
        "integers(300, dtype='u1')", "choice(3, 4, replace=False)", "choice(2, p=[0.5, 0.2])",
        "uniform([0, 1], size=3)", "beta(0, 1)",
    ],
)  # fmt: skip
def test_what_numpy_refuses_is_refused_and_draws_nothing(call):
    rng = np.random.default_rng(0)
    for each in numpy.random.default_rng(0), rng:
        with pytest.raises(ValueError, match=r"\w"):
            eval(f"rng.{call}", {"rng": each})
    assert_same(rng.random(2), np.random.default_rng(0).random(2))
