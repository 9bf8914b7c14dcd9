"""The gradient of every function of seengpu.numpy, against central differences."""

import re

import numpy
import pytest
from gradient_oracle import assert_gradient, assert_second_gradient, like, weighed
from numpy_cases import FOR_ALL_TYPES, expressions, split
from support import after

import seengpu as sg
import seengpu.numpy as np
from seengpu.sparse import csr_array

# `s` is a stack of square matrices that are far from singular, and `p` is positive definite.
ALGORITHMS = """
np.fft.fft(a); np.fft.ifft(a, 3, 0); np.fft.fft(v[:1]); np.fft.fft(a, 7, norm="ortho")
np.fft.fft2(a, norm="forward"); np.fft.ifft2(a); np.fft.fftn(s); np.fft.ifftn(s, (2, 5), (0, 2))
np.fft.rfft(a.real); np.fft.rfft(a.real, 4); np.fft.rfft(a.real, 2); np.fft.irfft(a)
np.fft.irfft(a, 5, norm="ortho"); np.fft.irfft(a, 12); np.fft.hfft(a); np.fft.hfft(a, 7)
np.fft.ihfft(a.real, 6); np.fft.ihfft(a.real); np.fft.rfft2(a.real); np.fft.irfft2(a)
np.fft.rfftn(s.real); np.fft.irfftn(s); np.fft.fftshift(a); np.fft.ifftshift(a)
np.linalg.solve(s, v[:3]); np.linalg.solve(s[0], s); np.linalg.inv(s); np.linalg.det(s)
np.linalg.slogdet(s); np.linalg.cholesky(p); np.linalg.cholesky(p, upper=True)
np.linalg.matrix_power(s, -2); np.linalg.norm(a); np.linalg.norm(v, 3); np.linalg.norm(a, 1)
np.linalg.vector_norm(a, axis=0, ord=np.inf); np.linalg.matrix_norm(s); np.linalg.cond(s, "fro")
np.linalg.matmul(s, s[0]); np.linalg.outer(v, w); np.linalg.cross(a[:, :3], v[:3])
np.linalg.tensordot(a, b); np.linalg.vecdot(a, v); np.linalg.trace(s); np.linalg.diagonal(s)
np.linalg.matrix_transpose(s); np.linalg.matrix_rank(s) * v[0]
sparse(v) @ a.T; sparse(v) @ w; a @ sparse(v).T; sparse(v).toarray()
"""
MORE = """
a ** 3; a ** -2; abs(a) ** 1.5; abs(a) ** -0.5; abs(a) ** w; 2 ** a; a ** 0.5; 1 / a
np.pad(a, 2, "edge"); np.pad(a, (1, 2), "wrap"); np.pad(a, 2, "reflect"); np.pad(v, 11, "reflect")
np.pad(a, (2, 1), "symmetric"); np.pad(a, 7, "wrap"); np.roll(a, -2, 1); a[::-1, 1::2]; s.T[1]
np.cumsum(s, 0); np.cumsum(s, 1); np.prod(s, (0, 2)); np.prod(a * m, 1); np.max(s.real, (1, 2))
np.array([v[0], 2, w[1]]); np.full((2, 3), v[0]); sum(v); np.add.reduce(a, where=m)
np.where(a.real > 0, np.sqrt(a), 0); after(np.add.at, v, i, w * 0 + w - w[0]); s @ s[0]; s[0] @ s
"""
# These compute on the host, or need a factorisation that has no rule.
REFUSED = {
    "np.histogram(a, 4, weights=b * 1.0)",
    "np.histogram(a, [-9, 0, 9], density=True)",
    "np.histogram2d(v, w, (2, [0, 1, 5]))",
    "np.histogram_bin_edges(a, 3)",
}
FACTORISATIONS = ["qr", "svd", "svdvals", "eigh", "eigvalsh", "pinv", "lstsq"]

GROUPS = {name: expressions(name) for name in [*FOR_ALL_TYPES, "reals"]}
GROUPS |= {"algorithms": split(ALGORITHMS), "more": split(MORE)}
CASES = [
    (group, dtype)
    for group in GROUPS
    for dtype in ("float64", "complex128")
    if (group, dtype) != ("reals", "complex128")
]


def sparse(entries):
    return csr_array((entries, [0, 4, 1, 1, 3], [0, 2, 2, 5]), shape=(3, 5))


def variables(dtype):
    """The floats, and the constants. Those of `n` lie inside (0, 1), or beyond it for acosh."""
    rng = numpy.random.default_rng(7)
    floats = {name: like(rng, numpy.zeros((3, 5), dtype)) for name in "ab"}
    floats |= {name: like(rng, numpy.zeros(5, dtype)) for name in "vw"}
    floats["n"] = rng.uniform(0.1, 0.9, (3, 5)) + (floats["a"] - floats["a"].real)
    floats["s"] = like(rng, numpy.zeros((2, 3, 3), dtype)) + 3 * numpy.eye(3)
    floats["p"] = floats["s"] @ floats["s"].conj().mT
    mask = rng.random((3, 5)) < 0.6
    constants = {"m": np.array(mask), "i": np.array([3, -1, 0, 3, 1]), "T": numpy.dtype(dtype)}
    return floats, constants | {"np": np, "after": after, "sparse": sparse}


def as_function(expression, dtype):
    floats, constants = variables(dtype)
    floats["n"] = floats["n"] + ("cosh" in expression)
    names = [name for name in floats if re.search(rf"\b{name}\b", expression)]

    def f(*arrays):
        return weighed(eval(expression, constants | dict(zip(names, arrays, strict=True))))

    return f, [floats[name] for name in names]


def is_for_this_type(f, points):
    try:
        f(*map(np.array, points))
    except (TypeError, sg.FallbackError):
        return False
    return bool(points)


def failures(group, dtype, check, every):
    # Differences say nothing of a result that is rounded to a narrower type.
    chosen = [each for each in GROUPS[group] if not re.search('"f2"|"c8"', each)]
    for expression in chosen[::every]:
        f, points = as_function(expression, dtype)
        try:
            if is_for_this_type(f, points):
                check(f, points)
            assert expression not in REFUSED, "it is not refused"
        except sg.GradientError as error:
            if expression not in REFUSED:
                yield f"{expression}: {error}"
        except (AssertionError, sg.Error) as error:
            yield f"{expression}: {error}"


def sampling(backend, long_run, on_cpu):
    """Shaders are slow to compile, so a short run takes only some of the expressions."""
    return 1 if long_run else on_cpu if backend == "cpu" else 5 * on_cpu


@pytest.mark.parametrize(("group", "dtype"), CASES)
def test_a_group_of_functions_has_the_slopes_of_differences(group, dtype, backend, long_run):
    with sg.using(fallback="strict"):
        wrong = list(failures(group, dtype, assert_gradient, sampling(backend, long_run, 1)))
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(("group", "dtype"), CASES)
def test_their_gradients_can_be_differentiated_again(group, dtype, backend, long_run):
    def squared(f, points):
        """A linear function's gradient is constant, and would show nothing."""
        assert_second_gradient(lambda *arrays: np.sin(f(*arrays)), points)

    with sg.using(fallback="strict"):
        wrong = list(failures(group, dtype, squared, sampling(backend, long_run, 3)))
    assert not wrong, "\n".join(wrong)


@pytest.mark.once
@pytest.mark.parametrize("name", FACTORISATIONS)
def test_a_factorisation_with_no_rule_is_refused(name):
    def f(a):
        return weighed(getattr(np.linalg, name)(*[a] * (1 + (name == "lstsq"))))

    with pytest.raises(sg.GradientError, match=r"(qr|svd|eig)\w*: .*custom_vjp"):
        sg.grad(f)(np.eye(3))


@pytest.mark.once
def test_every_function_of_fft_and_linalg_is_here():
    used = set(re.findall(r"\.(\w+)", ALGORITHMS)) | {*FACTORISATIONS, "fftfreq", "rfftfreq"}
    rows = [row for row in sg._core.signatures() if row["home"] in ("fft", "linalg")]
    assert {row["name"] for row in rows} - used == set()
