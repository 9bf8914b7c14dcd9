"""np.linalg. Errors are measured in long doubles, beside SciPy's at the same precision."""

import numpy
import pytest
import scipy.linalg
from support import assert_same, need_wider_floats

import seengpu as sg
import seengpu.numpy as np

KINDS = ["normal", "ill-conditioned", "rank-deficient", "badly scaled"]


def normal(*shape, dtype="float64", seed=0):
    parts = numpy.random.default_rng(seed).normal(size=(2, *shape))
    return (parts[0] + 1j * parts[1] if "complex" in dtype else parts[0]).astype(dtype)


def matrix(kind, m, n, dtype):
    a, count, eps = normal(m, n, dtype=dtype), min(m, n), numpy.finfo(dtype).eps
    u, _, vh = numpy.linalg.svd(a, full_matrices=False)
    if kind == "ill-conditioned":
        a = (u * numpy.geomspace(1, 100 * eps, count)) @ vh
    elif kind == "rank-deficient":
        a = (u * (numpy.arange(count) < count / 2)) @ vh
    elif kind == "badly scaled":
        a = a * numpy.geomspace(1, 1e-8, m)[:, None] * numpy.geomspace(1, 1e8, n)
    return a.astype(dtype)


def wide(values):
    return numpy.asarray(values) * numpy.longdouble(1)


def size(values):
    return numpy.linalg.norm(values)


def from_orthonormal(columns):
    columns = wide(columns)
    return size(columns.conj().T @ columns - numpy.eye(columns.shape[1])) / size(columns)


def assert_as_accurate(errors, ours, theirs):
    """`errors` are relative. Below two roundings, the ratio of two errors is luck."""
    ours, theirs = [numpy.asarray(each) for each in ours], list(theirs)
    assert [(each.dtype, each.shape) for each in ours] == [(x.dtype, x.shape) for x in theirs]
    floor = numpy.finfo(theirs[0].dtype).eps
    for own, peer in zip(errors(*map(wide, ours)), errors(*map(wide, theirs)), strict=True):
        assert own <= 3 * max(peer, floor)


SQUARES = [(3, "float32"), (8, "float64"), (5, "complex128"), (21, "complex64"), (70, "float64")]
SHAPES = [(n, n, dtype) for n, dtype in SQUARES] + [(40, 9, "float32"), (4, 20, "complex128")]


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize("kind", ["normal", "ill-conditioned", "badly scaled"])
@pytest.mark.parametrize(("n", "dtype"), SQUARES)
def test_solve(n, dtype, kind):
    a, b = matrix(kind, n, n, dtype), normal(n, 33, dtype=dtype, seed=1)

    def errors(x):
        return [size(wide(a) @ x - b) / size(abs(wide(a)) @ abs(x))]

    assert_as_accurate(errors, [np.linalg.solve(a, b)], [scipy.linalg.solve(a, b)])


@pytest.mark.parametrize("upper", [False, True])
@pytest.mark.parametrize(("n", "dtype"), SQUARES)
def test_cholesky_reads_one_triangle(n, dtype, upper):
    root = normal(n, n + 1, dtype=dtype) * numpy.geomspace(1, 1e6, n, dtype=dtype)[:, None]
    a = root @ root.conj().T

    def errors(factor):
        lower = factor.conj().T if upper else factor
        return [size(lower @ lower.conj().T - a) / size(wide(a))]

    ours = np.linalg.cholesky(numpy.triu(a) if upper else numpy.tril(a), upper=upper)
    assert_as_accurate(errors, [ours], [scipy.linalg.cholesky(a, lower=not upper)])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("m", "n", "dtype"), SHAPES)
def test_qr(m, n, dtype, kind):
    a = matrix(kind, m, n, dtype)

    def errors(q, r):
        return [size(q @ r - a) / size(a), from_orthonormal(q), size(numpy.tril(r, -1))]

    assert_as_accurate(errors, np.linalg.qr(a), scipy.linalg.qr(a, mode="economic"))
    assert_as_accurate(errors, np.linalg.qr(a, "complete"), scipy.linalg.qr(a))


def eigh_errors(a):
    def errors(values, vectors):
        assert (numpy.diff(values) >= 0).all()
        return [size(wide(a) @ vectors - vectors * values) / size(a), from_orthonormal(vectors)]

    return errors


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "dtype"), SQUARES)
def test_eigh(n, dtype, kind):
    root = matrix(kind, n, n, dtype)
    a = root + root.conj().T if kind == "normal" else root @ root.conj().T
    a = (a + a.conj().T) / 2
    theirs = scipy.linalg.eigh(a, driver="evd")
    assert_as_accurate(eigh_errors(a), np.linalg.eigh(numpy.tril(a)), theirs)
    assert_as_accurate(eigh_errors(a), np.linalg.eigh(numpy.triu(a), "U"), theirs)


def wilkinson(n):
    return numpy.diag(abs(numpy.arange(n) - n // 2)) + numpy.eye(n, k=1) + numpy.eye(n, k=-1)


CLUSTERED = {
    "pairs": wilkinson(41),
    "glued": numpy.kron(numpy.eye(4), wilkinson(11)) + 1e-9,
    "ones": numpy.ones((33, 33)),
    "nearly the identity": numpy.eye(40) + 1e-14 * wilkinson(40),
    "huge": wilkinson(9) * 1e300,
    "tiny": wilkinson(9) * 1e-290,
}


@pytest.mark.parametrize("name", CLUSTERED)
def test_close_eigenvalues_have_orthogonal_vectors(name):
    a = CLUSTERED[name]
    if name in ("huge", "tiny"):  # whose squares no double holds
        need_wider_floats(a.dtype)
    assert_as_accurate(eigh_errors(wide(a)), np.linalg.eigh(a), scipy.linalg.eigh(a, driver="evd"))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("m", "n", "dtype"), SHAPES)
def test_svd(m, n, dtype, kind):
    a, count = matrix(kind, m, n, dtype), min(m, n)

    def errors(u, s, vh):
        assert (numpy.diff(s) <= 0).all()
        assert s[-1] >= 0
        product = (u[:, :count] * s) @ vh[:count]
        return [size(product - a) / size(a), from_orthonormal(u), from_orthonormal(vh.T)]

    assert_as_accurate(errors, np.linalg.svd(a), scipy.linalg.svd(a))
    assert_as_accurate(errors, np.linalg.svd(a, False), scipy.linalg.svd(a, full_matrices=False))


def spd(a):
    return a @ a.mT + numpy.eye(a.shape[-1])


AS_NUMPY = {
    "inv": lambda m, a: m.linalg.inv(a),
    "det": lambda m, a: m.linalg.det(a),
    "slogdet": lambda m, a: tuple(m.linalg.slogdet(a)),
    "solve for a vector": lambda m, a: m.linalg.solve(a, a[0, 0, 0]),
    "cholesky": lambda m, a: m.linalg.cholesky(spd(a)),
    "r": lambda m, a: m.linalg.qr(a, "r"),
    "eigvalsh": lambda m, a: m.linalg.eigvalsh(a),
    "svdvals": lambda m, a: m.linalg.svdvals(a[..., 1:, :]),
    "pinv": lambda m, a: m.linalg.pinv(a[..., 1:]),
    "lstsq": lambda m, a: m.linalg.lstsq(a[0, 0, :, 1:], a[1, 1]),
    "lstsq, wide": lambda m, a: m.linalg.lstsq(a[0, 0, 1:], a[1, 1, 0, 1:]),
    "rank": lambda m, a: m.linalg.matrix_rank(a[..., :2] @ a[..., :2, :]),
    "powers": lambda m, a: tuple(m.linalg.matrix_power(a, n) for n in (-2, 0, 1, 5)),
    "cond": lambda m, a: tuple(m.linalg.cond(a, p) for p in (None, -2, 1, "fro")),
    "norm": lambda m, a: (m.linalg.norm(a), m.linalg.norm(a, 1, (3, 1), True)),
    "vector norms": lambda m, a: tuple(
        m.linalg.vector_norm(a, axis=(0, 2), ord=p) for p in (0, 1, 2, -1.5, m.inf, -m.inf)
    ),
    "matrix norms": lambda m, a: tuple(
        m.linalg.matrix_norm(a, ord=p) for p in ("fro", "nuc", 1, -1, 2, -2, m.inf, -m.inf)
    ),
    "products": lambda m, a: (
        m.linalg.matmul(a, m.linalg.matrix_transpose(a)),
        m.linalg.tensordot(a, a[0], axes=0),
        m.linalg.vecdot(a, a, axis=-3),
        m.linalg.outer(a[0, 0, 0], a[0, 0, 1]),
        m.linalg.cross(a[0], a[1], axis=0),
    ),
    "diagonals": lambda m, a: (m.linalg.diagonal(a, offset=1), m.linalg.trace(a, offset=-1)),
}


def each_result(results):
    return [numpy.asarray(each) for each in (results if type(results) is tuple else [results])]


@pytest.mark.parametrize("n", [3, 21])
@pytest.mark.parametrize("name", AS_NUMPY)
def test_stacks_give_numpys_results(name, n):
    a = normal(2, 3, n, n)
    with sg.using(fallback="strict"):
        ours = each_result(AS_NUMPY[name](np, np.asarray(a)))
    for own, theirs in zip(ours, each_result(AS_NUMPY[name](numpy, a)), strict=True):
        numpy.testing.assert_allclose(own, theirs, rtol=1e-8, atol=1e-12, strict=True)


FACTORISATIONS = {
    "solve": lambda a: np.linalg.solve(a, a.mT),
    "cholesky": lambda a: np.linalg.cholesky(spd(a)),
    "qr": lambda a: tuple(np.linalg.qr(a)),
    "eigh": lambda a: tuple(np.linalg.eigh(a)),
    "svd": lambda a: tuple(np.linalg.svd(a)),
}


@pytest.mark.once
@pytest.mark.parametrize(("n", "dtype"), [(5, "complex128"), (70, "float64")])
@pytest.mark.parametrize("name", FACTORISATIONS)
def test_no_back_end_or_batch_changes_a_bit(name, n, dtype):
    a = normal(3, n, n, dtype=dtype)
    a = a + a.conj().mT + 9 * n * numpy.eye(n) if name == "cholesky" else a
    call = np.linalg.cholesky if name == "cholesky" else FACTORISATIONS[name]
    with sg.using(backend="cpu"):
        together = each_result(call(np.asarray(a)))
    forms = [{"backend": "gpu"}, {"check": True}]
    for form in forms + [{"backend": "cpu", "cpu_tier": "native"}] * (n > 8):
        with sg.using(**form):
            for alone, expected in zip(each_result(call(np.asarray(a[1]))), together, strict=True):
                assert_same(alone, expected[1])


@pytest.mark.parametrize("n", [3, 21])
def test_a_singular_matrix_raises_and_in_a_graph_gives_nan(n):
    a = np.stack([np.eye(n), np.ones((n, n))])
    for call, message in (np.linalg.inv, "Singular"), (np.linalg.cholesky, "positive definite"):
        with pytest.raises(np.linalg.LinAlgError, match=message):
            call(a)
        out = np.zeros_like(a)
        sg.graph(lambda call=call, out=out: np.copyto(out, call(a))).run()
        assert_same(out, numpy.stack([numpy.eye(n), numpy.full((n, n), numpy.nan)]))
    assert np.linalg.det(a).tolist() == [1, 0]
    assert [each.tolist() for each in np.linalg.slogdet(a)] == [[1, 0], [0, -np.inf]]
    assert np.linalg.cond(a, 1).tolist() == [1, np.inf]


@pytest.mark.parametrize("bad", [numpy.nan, numpy.inf])
def test_a_matrix_that_is_not_finite_spoils_only_its_own_results(bad):
    a = spd(normal(2, 21, 21))
    a[1, 5, 2] = bad
    for call in (np.linalg.eigvalsh, np.linalg.det, lambda x: np.linalg.qr(x).Q):
        assert_same(call(a)[0], numpy.asarray(call(a[0])))
        assert not np.isfinite(call(a)[1]).all()
    if numpy.isnan(bad):
        assert np.isnan(np.linalg.cholesky(a)[1, -1, -1])
        with pytest.raises(np.linalg.LinAlgError, match="NaN"):
            np.linalg.svd(a)
    else:
        assert np.isnan(np.linalg.svdvals(a)[1]).all()


def test_a_determinant_in_range_survives_a_product_that_is_not():
    scales = numpy.diag([1e200, 1e200, -1e-200, 1e-200])
    numpy.testing.assert_allclose(float(np.linalg.det(scales)), -1, rtol=1e-12)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3, 3), (2, 0), (0, 2), (1, 1)], ids=str)
@pytest.mark.parametrize("name", ["inv", "det", "cholesky", "qr", "eigh", "svd", "pinv"])
def test_matrices_with_one_element_or_none(name, shape):
    a = numpy.full(shape, 4.0)
    try:
        expected = getattr(numpy.linalg, name)(a)
    except numpy.linalg.LinAlgError:
        with pytest.raises(np.linalg.LinAlgError, match="needs square matrices"):
            getattr(np.linalg, name)(a)
        return
    ours = getattr(np.linalg, name)(a)
    if isinstance(expected, tuple):
        assert ours._fields == expected._fields
        ours, expected = tuple(ours), tuple(expected)
    for own, theirs in zip(each_result(ours), each_result(expected), strict=True):
        numpy.testing.assert_allclose(abs(own), abs(theirs), rtol=1e-15, strict=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: np.linalg.inv([1.0]), numpy.linalg.LinAlgError, "needs matrices"),
        (lambda: np.linalg.solve(np.eye(2), [1, 2, 3]), ValueError, r"\(2, 2\) and \(3,\)"),
        (lambda: np.linalg.eigh(np.eye(2), "X"), ValueError, "UPLO must be"),
        (lambda: np.linalg.norm(np.eye(2), 3), ValueError, "not 3"),
        (lambda: np.linalg.norm([1.0], "nuc"), ValueError, "of matrices"),
        (lambda: np.linalg.lstsq(np.eye(2), [1.0]), numpy.linalg.LinAlgError, "as many right"),
    ],
)
def test_mistakes_are_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_numpys_own_functions_stay_ours():
    a = np.eye(3) * 2
    with sg.using(fallback="strict"):
        assert type(numpy.linalg.inv(a)) is type(numpy.fft.fft(a)) is np.ndarray
