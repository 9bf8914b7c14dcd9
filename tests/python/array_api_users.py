"""Calls SciPy and scikit-learn with NumPy's arrays and with ours, and prints what agreed.

A call fails if it falls back, or if it reads an array of more than a few elements to the host.
"""

import json
import warnings

import numpy
import scipy.cluster.vq
import scipy.fft
import scipy.integrate
import scipy.special
import scipy.stats
import sklearn
import sklearn.decomposition
import sklearn.linear_model
import sklearn.metrics.pairwise
import sklearn.preprocessing

import seengpu as sg
import seengpu.numpy as np

SCIPY = """
special.logsumexp(X, axis=1); special.softmax(X, axis=1); special.log_softmax(X)
cluster.vq.whiten(X); integrate.trapezoid(x); integrate.cumulative_trapezoid(x)
integrate.romb(x[:33]); integrate.cumulative_simpson(x); stats.describe(X).variance; stats.gmean(p)
stats.hmean(p); stats.pmean(p, 2); stats.moment(X, order=3); stats.skew(X); stats.kurtosis(X)
stats.sem(X); stats.variation(p); stats.zscore(X); stats.gzscore(p); stats.zmap(x, y); stats.gstd(p)
stats.tmean(x, (-1, 1)); stats.tvar(x, (-1, 1)); stats.tstd(x, (-1, 1)); stats.tsem(x, (-1, 1))
stats.tmin(x, -1); stats.tmax(x, 1); stats.kstat(x, 3); stats.kstatvar(x); stats.circmean(x)
stats.circvar(x); stats.circstd(x); stats.differential_entropy(x); stats.boxcox_llf(0.5, p)
stats.yeojohnson_llf(0.5, x); stats.trim_mean(x, 0.1); stats.median_abs_deviation(x); stats.iqr(x)
stats.mode(k).mode; stats.quantile(x, 0.3); stats.rankdata(x); stats.bartlett(x, y).statistic
fft.fft(x + 1j * y); fft.ifft(x + 1j * y, 37); fft.rfft(X, axis=0); fft.irfft(fft.rfft(x))
fft.fftn(X + 0j); fft.rfftn(X, norm="ortho"); fft.hfft(x + 1j * y); fft.fftshift(X)
"""
SKLEARN = """
preprocessing.MinMaxScaler().fit_transform(X); preprocessing.MaxAbsScaler().fit_transform(X)
preprocessing.StandardScaler().fit_transform(X); preprocessing.Normalizer("l1").fit_transform(X)
preprocessing.Binarizer().fit_transform(X); preprocessing.KernelCenterer().fit_transform(X @ X.T)
preprocessing.PolynomialFeatures().fit_transform(X); metrics.accuracy_score(k, k % 2)
metrics.r2_score(x, y); metrics.mean_squared_error(x, y); metrics.mean_absolute_error(x, y)
metrics.max_error(x, y); metrics.explained_variance_score(x, y); metrics.pairwise.rbf_kernel(X)
metrics.pairwise.euclidean_distances(X[:9], X[9:]); metrics.pairwise.cosine_similarity(X)
metrics.pairwise.polynomial_kernel(X); decomposition.PCA(2, svd_solver="full").fit_transform(X)
decomposition.PCA(2, svd_solver="covariance_eigh").fit(X).transform(X)
linear_model.Ridge(solver="svd").fit(X, y[:20]).predict(X)
"""

rng = numpy.random.default_rng(0)
VALUES = {name: rng.normal(size=40) for name in "xy"}
VALUES |= {"X": rng.normal(size=(20, 3)), "p": rng.random(40) + 0.5, "k": rng.integers(0, 3, 40)}
read_to_host = sg.Array.__array__


def read_only_small(array, *args, **options):
    assert array.size <= 4, f"an array of shape {array.shape} left the device"
    return read_to_host(array, *args, **options)


def check(call, library):
    expected = eval(call, vars(library) | VALUES)
    ours = {name: np.asarray(values) for name, values in VALUES.items()}
    sg.Array.__array__ = read_only_small
    try:
        with sg.using(fallback="strict"), sklearn.config_context(array_api_dispatch=True):
            result = eval(call, vars(library) | ours)
    finally:
        sg.Array.__array__ = read_to_host
    assert isinstance(result, float if type(expected) is float else np.ndarray), type(result)
    numpy.testing.assert_allclose(numpy.asarray(result), expected, rtol=1e-9, atol=1e-12)


warnings.simplefilter("error")
outcome = {"scipy": 0, "sklearn": 0, "failed": {}}
for library, calls in ((scipy, SCIPY), (sklearn, SKLEARN)):
    for call in map(str.strip, calls.strip().replace("\n", ";").split(";")):
        try:
            check(call, library)
            outcome[library.__name__] += 1
        except Exception as error:
            outcome["failed"][call] = repr(error)
print(json.dumps(outcome))
