"""Expressions that mean the same with NumPy and with seengpu.numpy as `np`.

`a` and `b` are matrices of one shape, `v` and `w` are vectors as long as their rows, and `T` is the
type of them all. `m` is a mask for `a`, and `i` has indices into `v`. `n` is `a` with some NaN, if
its type has that.
"""

UNARY = """
abs absolute sign sqrt floor ceil trunc rint fabs cbrt signbit radians deg2rad degrees rad2deg isnan
isinf isfinite exp exp2 expm1 log log2 log10 log1p sin cos tan asin arcsin acos arccos atan arctan
sinh cosh tanh asinh arcsinh acosh arccosh atanh arctanh negative positive square invert
bitwise_invert bitwise_not logical_not conj conjugate real imag iscomplex isreal nan_to_num
"""
BINARY = """
minimum maximum fmin fmax atan2 arctan2 fmod copysign hypot logaddexp logaddexp2 heaviside add
subtract multiply divide true_divide floor_divide remainder mod bitwise_and bitwise_or bitwise_xor
equal not_equal less less_equal greater greater_equal logical_and logical_or logical_xor divmod
isclose
"""

ELEMENTS = ";".join(
    [f"np.{name}(n)" for name in UNARY.split()] + [f"np.{name}(n, w)" for name in BINARY.split()]
)
# NumPy's results for bools and for integer zeros are accidents, here.
ELEMENTS += """
np.round(n * 1); np.around(n * 1); np.reciprocal(n + (n == 0)); np.gcd(n * 1, w); np.lcm(n * 1, w)
"""

OPTIONS = """
np.add(a, b, out=a.copy(), where=m); np.multiply(a, 2, dtype=complex); a * 2.5; a + 1j; a + True
np.power(a, 2); np.pow(abs(a), i[0] % 3 + 0 * w); np.float_power(abs(a), 3); np.where(m, a, 0)
np.where(m); np.clip(abs(a), 1, 3); np.allclose(a, a); np.array_equal(n, n)
np.array_equal(n, n, equal_nan=True); np.astype(abs(a), "f2"); a.astype(bool); a.astype("c8")
np.round(a * 1.0, 1); np.polyval(v[:2], a); np.result_type(a, 1.0, "i2"); np.promote_types(T, "u1")
np.can_cast(T, "f4"); np.iscomplexobj(a); np.isrealobj(a)
np.isdtype(T, ("integral", "complex floating")); np.angle(a * 1.0); np.sinc(a * 1.0)
np.finfo((a * 1.0).dtype).bits; np.iinfo(i.dtype).max; 2 in a; divmod(abs(a), 3)
"""

MAKING = """
np.array(a, ndmin=3); np.asarray(a); np.asanyarray([v, w]); np.ascontiguousarray(a.T); np.copy(a)
np.zeros(2, T); np.ones((1, 2), T); np.full(3, 2, T); np.empty(0, T); np.eye(2, 3, 1, T)
np.zeros_like(a); np.ones_like(a, shape=2); np.full_like(a, 3); np.empty_like(v[:0])
np.identity(2, T); np.tri(3, 2, 0, T); np.tril(a); np.triu(a, 1); np.diag(v, -1); np.diag(a)
np.diagflat(v); np.vander(v, 3); np.meshgrid(v, w[:2])
np.meshgrid(v, w, indexing="ij", sparse=True); np.linspace(v * 1.0, w * 2.0, 3)
np.arange(1, 4).astype(T); np.shape(a); np.ndim(a); np.size(a, 1)
"""

SHAPES = """
np.reshape(a, -1, order="F"); np.ravel(a, "F"); a.flatten(); np.transpose(a); a.mT; a[True]
np.permute_dims(a, (1, 0)); np.matrix_transpose(a); np.moveaxis(a[None], 0, -1); a[:, i][m[:, 0]]
np.expand_dims(a, (0, -1)); np.squeeze(a[:1]); np.swapaxes(a, 0, 1); np.flip(a, 1); np.flipud(a)
np.fliplr(a); np.rot90(a, -1); np.atleast_1d(v[0]); np.atleast_2d(v, a); np.atleast_3d(v)
np.broadcast_to(v, a.shape); np.broadcast_arrays(a, v); np.broadcast_shapes(a.shape, (3, 1, 1))
np.diagonal(a, 1); np.trace(a); np.lib.stride_tricks.sliding_window_view(a, 2, 1); a.flat[i]
np.concatenate(a); np.concat([a, b], axis=1); np.stack([a, b], 1); np.hstack([v, w]); np.roll(a, 1)
np.vstack([a, v]); np.dstack([a, b]); np.column_stack([v, w]); np.block([[a, b], [b, a]])
np.append(a, v); np.insert(a, 1, v, 0); np.insert(v, [2, 0, 2], w[:3]); np.delete(a, 1, 1)
np.delete(v, i); np.split(v, [1, 2]); np.array_split(v, 2); np.hsplit(a, [1]); np.vsplit(a, 1)
np.dsplit(a[None], 1); np.unstack(a, axis=1); np.tile(v, (2, 2)); np.repeat(a, 2, 1); np.r_[v, 1, w]
np.repeat(v, abs(i)); np.resize(v, (2, 4)); np.pad(a, 1, constant_values=(1, 0)); np.c_[v, w]
"""

PICKING = """
np.take(a, i, 1); np.take(v, i * 7, mode="wrap"); np.take_along_axis(a, i[None], 1); np.nonzero(a)
np.compress(m[0], a, 1); np.extract(m, a); np.choose(i % 2, [v, w])
np.select([m, ~m[0]], [a, b], v[0]); np.flatnonzero(a); np.argwhere(a); a[np.ix_([1, 0], i)]; a[m]
after(np.put, a, i, w); after(np.put_along_axis, a, i[None, :1], w[0], 1)
after(np.copyto, a, v, where=m); after(np.putmask, a, m, v); after(np.place, a, m, v)
after(np.fill_diagonal, a, v); after(np.add.at, v, i, w); after(np.maximum.at, a, (1, i), w)
after(np.multiply.at, v, i[:2], w[0])
"""

REDUCTIONS = """
np.sum(n, 0); np.sum(a, where=m, initial=1); np.prod(a[:, :2], 1); np.min(a, 1); np.amin(v)
np.max(a); np.amax(a, 0, where=m, initial=0); np.any(a, 0); np.all(a, where=m); np.argmin(n, 1)
np.argmax(a); np.count_nonzero(a, 0); np.mean(a, 1); np.mean(a, where=m); np.var(a, 0)
np.std(a, correction=1); np.average(a, 1, abs(i) + 1, True); np.cov(a, b)
np.corrcoef(a * np.arange(len(v)) + np.arange(len(v)) ** 3); np.nansum(n); np.nanprod(n[:, :2], 1)
np.nanmean(n, 1); np.nanvar(n); np.nanstd(n, 1); np.ptp(a, 0); np.nancumsum(n)
np.nancumprod(n[:, :2], 1); np.cumsum(a, 1); np.cumprod(v[:3]); np.diff(a, prepend=v[0])
np.cumulative_sum(v, include_initial=True); np.cumulative_prod(a[:2], axis=0); np.add.reduce(a)
np.maximum.accumulate(a, 1); np.add.reduceat(v, i % 3); np.minimum.reduceat(a, [1, 0, 1], 1)
np.subtract.reduce(a, 1); np.subtract.accumulate(v); np.multiply.outer(v, a)
np.logical_xor.reduce(m)
"""

SORTING = """
np.sort(a); np.argsort(a, 0, kind="stable"); np.lexsort([v, w]); np.partition(v, 1)[1]
v[np.argpartition(v, -2)[-2]]; np.searchsorted(np.sort(v), a)
np.searchsorted(v, w, "right", np.argsort(v)); np.unique(a, True, True, True); np.unique(np.sort(v))
np.sort(np.unique_values(a)); np.unique_all(a); np.unique_counts(v); np.unique_inverse(a)
np.isin(a, v); np.isin(v, a, invert=True); np.union1d(v, w); np.intersect1d(v, w)
np.setdiff1d(a, w); np.setxor1d(v, w)
"""

PRODUCTS = """
a @ v; np.matmul(a, b.T); np.dot(a, v); np.outer(v, w); np.inner(a, b); np.vdot(a, b)
np.vecdot(a, v); np.matvec(a, v); np.tensordot(a, b, (0, 0)); np.tensordot(a, b)
np.kron(a[:2, :2], v); np.einsum("ij,kj", a, b); np.einsum("ij,ij->i", a, b)
np.einsum("...j,j,k->k...", a, v, w[:2]); np.einsum("ii->i", a[:2, :2])
np.einsum("bij,bjk->bik", a[None], b.T[None]); np.einsum("ij->", a); np.convolve(v, w[:2])
np.convolve(w[:2], v, "same"); np.correlate(v, w[:2], "same"); np.correlate(w[:2], v, "same")
np.correlate(w[:2], v, "full"); np.correlate(v, w)
"""

# For the types whose values lie on a line, and that NumPy does not compute in a half
REALS = """
np.median(n); np.median(a, 1); np.quantile(a, [0.1, 0.5], 0); np.percentile(a, 30, keepdims=True)
np.quantile(a, 0.4, method="nearest"); np.quantile(n, 0.4, 1, method="lower"); np.nanmedian(n, 1)
np.quantile(a, 0.4, method="higher"); np.quantile(a, 0.4, method="midpoint"); np.nanquantile(n, 0.3)
np.nanpercentile(n, np.array([10, 90]), 1); np.nanmin(n, 0); np.nanmax(n); np.nanargmin(n, 1)
np.nanargmax(n); np.digitize(a, [0, 1, 3]); np.digitize(a, [3, 1], True)
np.unique(a > 1, axis=1, return_counts=True); np.unique(n, return_counts=True); np.sort(n, 0)
np.histogram(a, 4, weights=b * 1.0); np.bincount(abs(i), v)
np.histogram(a, [-9, 0, 9], density=True); np.histogram2d(v, w, (2, [0, 1, 5]))
np.histogram_bin_edges(a, 3); np.gradient(a, 2, 0.5); np.gradient(v, edge_order=2)
np.gradient(v, np.arange(len(v)) ** 2); np.trapezoid(a, dx=0.5); np.trapezoid(a, w * 1.0)
np.interp(n, [-1, 1, 4], v[:3], left=9); np.cross(a[:, :3], v[:3]); np.isposinf(a / 0)
np.isneginf(a / 0); np.frexp(a * 1.0); np.modf(a / 3); np.ldexp(a * 1.0, i)
np.nextafter(a * 1.0, 1); np.spacing(a * 1.0); np.fix(a)
"""

INTEGERS = """
np.left_shift(a, i.astype(T) % 4); np.bitwise_left_shift(a, 1); np.right_shift(a, 1)
np.bitwise_count(a); np.bitwise_right_shift(a, 2); np.bitwise_and.reduce(a, None)
np.gcd.reduce(a, 1); np.bitwise_xor.accumulate(v)
"""

WITHOUT_ARRAYS = """
np.logspace(0, 2, 4); np.geomspace(1, 81, 5); np.linspace(0, 1j, 3, retstep=True)
np.indices((2, 3)); np.hanning(5); np.hamming(4); np.blackman(6); np.tril_indices(3)
np.triu_indices(3, 1, 4); np.diag_indices(2); np.unravel_index([5, 2], (2, 3))
np.ravel_multi_index(([1, 0], [2, 1]), (2, 3)); np.mgrid[0:2, 1:2:3j]; np.ogrid[:2, :3]
np.fromfunction(lambda y, x: y * x, (2, 3)); np.r_[1:4, 7]; np.arange(0.5, 3, np.inf)
np.clip(np.array([1, 200], "u1"), -5, 300); np.isscalar(np.ones(2).sum())
np.roll(np.eye(3), np.array([1, 2]), (0, 1)); np.from_dlpack(np.arange(3))
"""

FOR_ALL_TYPES = {
    "elements": ELEMENTS,
    "options": OPTIONS,
    "making": MAKING,
    "shapes": SHAPES,
    "picking": PICKING,
    "reductions": REDUCTIONS,
    "sorting": SORTING,
    "products": PRODUCTS,
}
GROUPS = FOR_ALL_TYPES | {"reals": REALS, "integers": INTEGERS, "without_arrays": WITHOUT_ARRAYS}


def split(text):
    return [piece.strip() for piece in text.replace("\n", ";").split(";") if piece.strip()]


def expressions(group):
    return split(GROUPS[group])
