---@meta _

-- scripts/generate.py wrote this from core/api/signatures.def. Do not edit it.
-- luacheck: no max line length

---@class seengpu
local sg = {}

---A flat array with a copy of these bytes, as float64 unless `dtype` is given.
---@param data string
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.Array
function sg.frombytes(data, dtype) end

---An array of zeros, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.Array
function sg.zeros(shape, dtype) end

---An array of ones, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.Array
function sg.ones(shape, dtype) end

---An array of one value.
---@param shape integer|integer[]
---@param value seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.Array
function sg.full(shape, value, dtype) end

---From `start` up to but not including `stop`; with one number, from 0 up to it.
---@param start number
---@param stop? number|{stop?: number, step?: number, dtype?: seengpu.DType}
---@param step? number|{stop?: number, step?: number, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{stop?: number, step?: number, dtype?: seengpu.DType}
---@return seengpu.Array
function sg.arange(start, stop, step, dtype) end

---`num` evenly spaced numbers from `start` to `stop`.
---@param start number
---@param stop number
---@param num? integer|{num?: integer, endpoint?: boolean, dtype?: seengpu.DType}
---@param endpoint? boolean|{num?: integer, endpoint?: boolean, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{num?: integer, endpoint?: boolean, dtype?: seengpu.DType}
---@return seengpu.Array
function sg.linspace(start, stop, num, endpoint, dtype) end

---Uniform random floats in [0, 1). A seed gives the same bits everywhere.
---@param shape integer|integer[]
---@param seed? integer|{seed?: integer, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{seed?: integer, dtype?: seengpu.DType}
---@return seengpu.Array
function sg.random(shape, seed, dtype) end

---Normal random floats of mean 0 and variance 1. A seed gives the same bits everywhere.
---@param shape integer|integer[]
---@param seed? integer|{seed?: integer, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{seed?: integer, dtype?: seengpu.DType}
---@return seengpu.Array
function sg.normal(shape, seed, dtype) end

---The magnitude.
---@param x seengpu.Data
---@return seengpu.Array
function sg.abs(x) end

----1, 0 or 1; NaN for NaN.
---@param x seengpu.Data
---@return seengpu.Array
function sg.sign(x) end

---The correctly rounded square root.
---@param x seengpu.Data
---@return seengpu.Array
function sg.sqrt(x) end

---Rounds down.
---@param x seengpu.Data
---@return seengpu.Array
function sg.floor(x) end

---Rounds up.
---@param x seengpu.Data
---@return seengpu.Array
function sg.ceil(x) end

---Rounds toward zero.
---@param x seengpu.Data
---@return seengpu.Array
function sg.trunc(x) end

---Rounds to the nearest integer, ties to even.
---@param x seengpu.Data
---@return seengpu.Array
function sg.round(x) end

---Whether it is NaN.
---@param x seengpu.Data
---@return seengpu.Array
function sg.isnan(x) end

---Whether it is infinite.
---@param x seengpu.Data
---@return seengpu.Array
function sg.isinf(x) end

---Whether it is neither NaN nor infinite.
---@param x seengpu.Data
---@return seengpu.Array
function sg.isfinite(x) end

---e to the power x.
---@param x seengpu.Data
---@return seengpu.Array
function sg.exp(x) end

---2 to the power x.
---@param x seengpu.Data
---@return seengpu.Array
function sg.exp2(x) end

---exp(x) - 1, accurate near 0.
---@param x seengpu.Data
---@return seengpu.Array
function sg.expm1(x) end

---The natural logarithm.
---@param x seengpu.Data
---@return seengpu.Array
function sg.log(x) end

---The logarithm to base 2.
---@param x seengpu.Data
---@return seengpu.Array
function sg.log2(x) end

---The logarithm to base 10.
---@param x seengpu.Data
---@return seengpu.Array
function sg.log10(x) end

---log(1 + x), accurate near 0.
---@param x seengpu.Data
---@return seengpu.Array
function sg.log1p(x) end

---The sine, of radians.
---@param x seengpu.Data
---@return seengpu.Array
function sg.sin(x) end

---The cosine, of radians.
---@param x seengpu.Data
---@return seengpu.Array
function sg.cos(x) end

---The tangent, of radians.
---@param x seengpu.Data
---@return seengpu.Array
function sg.tan(x) end

---The inverse sine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.asin(x) end

---The inverse cosine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.acos(x) end

---The inverse tangent.
---@param x seengpu.Data
---@return seengpu.Array
function sg.atan(x) end

---The hyperbolic sine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.sinh(x) end

---The hyperbolic cosine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.cosh(x) end

---The hyperbolic tangent.
---@param x seengpu.Data
---@return seengpu.Array
function sg.tanh(x) end

---The inverse hyperbolic sine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.asinh(x) end

---The inverse hyperbolic cosine.
---@param x seengpu.Data
---@return seengpu.Array
function sg.acosh(x) end

---The inverse hyperbolic tangent.
---@param x seengpu.Data
---@return seengpu.Array
function sg.atanh(x) end

---The error function.
---@param x seengpu.Data
---@return seengpu.Array
function sg.erf(x) end

---The lesser; NaN wins, and -0 is below +0.
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.Array
function sg.minimum(x, y) end

---The greater; NaN wins, and +0 is above -0.
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.Array
function sg.maximum(x, y) end

---The angle of the point (x, y).
---@param y seengpu.Data
---@param x seengpu.Data
---@return seengpu.Array
function sg.atan2(y, x) end

---The remainder with x's sign.
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.Array
function sg.fmod(x, y) end

---x * y + z, rounded once.
---@param x seengpu.Data
---@param y seengpu.Data
---@param z seengpu.Data
---@return seengpu.Array
function sg.fma(x, y, z) end

---x where the condition holds, else y.
---@param condition seengpu.Data
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.Array
function sg.where(condition, x, y) end

---x, kept between the bounds. Either may be nil.
---@param x seengpu.Data
---@param low? seengpu.Data|{low?: seengpu.Data, high?: seengpu.Data}
---@param high? seengpu.Data|{low?: seengpu.Data, high?: seengpu.Data}
---@return seengpu.Array
function sg.clip(x, low, high) end

---The elements at `indices`, along an axis or in C order.
---@param x seengpu.Data
---@param indices seengpu.Data
---@param axis? integer|false|{axis?: integer|false}
---@return any
function sg.take(x, indices, axis) end

---Writes `values` at positions in C order. The last of repeated indices wins.
---@param x seengpu.Array
---@param indices seengpu.Data
---@param values seengpu.Data
function sg.put(x, indices, values) end

---The indices of the elements that are not zero: an array for each axis.
---@param x seengpu.Data
---@return seengpu.Array ...
function sg.nonzero(x) end

---Joins arrays along an axis that they have; with false, all their elements in C order.
---@param arrays seengpu.Data[]
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.Array
function sg.concatenate(arrays, axis) end

---Joins arrays of one shape along a new axis.
---@param arrays seengpu.Data[]
---@param axis? integer|{axis?: integer}
---@return seengpu.Array
function sg.stack(arrays, axis) end

---Moves the elements on by `shift`; those that fall off the end come back at the start.
---@param x seengpu.Data
---@param shift integer|integer[]
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.Array
function sg.roll(x, shift, axis) end

---Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric".
---@param x seengpu.Data
---@param pad_width seengpu.Data
---@param mode? string|{mode?: string, constant_values?: seengpu.Data}
---@param constant_values? seengpu.Data|{mode?: string, constant_values?: seengpu.Data}
---@return seengpu.Array
function sg.pad(x, pad_width, mode, constant_values) end

---The running sums along `axis` or, with false, of all elements. Integers give 64 bits.
---@param x seengpu.Data
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.Array
function sg.cumsum(x, axis) end

---A sorted copy, along `axis` or, with false, of all elements. It is stable, with NaN last.
---@param x seengpu.Data
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.Array
function sg.sort(x, axis) end

---The indices that `sort` would take the elements from.
---@param x seengpu.Data
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.Array
function sg.argsort(x, axis) end

---The counts and the edges. `bins` is a number of equal bins over `range`, or the edges.
---@param x seengpu.Data
---@param bins? seengpu.Data|{bins?: seengpu.Data, range?: number[]}
---@param range? number[]|{bins?: seengpu.Data, range?: number[]}
---@return seengpu.Array
---@return seengpu.Array
function sg.histogram(x, bins, range) end

---How often each integer from 0 up occurs, or the sum of its weights.
---@param x seengpu.Data
---@param weights? seengpu.Data|{weights?: seengpu.Data, minlength?: integer}
---@param minlength? integer|{weights?: seengpu.Data, minlength?: integer}
---@return seengpu.Array
function sg.bincount(x, weights, minlength) end

---The matrix product `a @ b`, broadcast over leading axes. Two vectors give a number.
---@param a seengpu.Data
---@param b seengpu.Data
---@return any
function sg.matmul(a, b) end

---Sums of products over the last axis of `a` and the last but one (or only) axis of `b`.
---@param a seengpu.Data
---@param b seengpu.Data
---@return any
function sg.dot(a, b) end

---@class seengpu.Array
local Array = {}

---The values as nested tables.
---@return any
function Array:totable() end

---The values in C order.
---@return string
function Array:tobytes() end

---The value of an array of one element.
---@return any
function Array:item() end

---Starts computing this array now, and returns it.
---@return seengpu.Array
function Array:eval() end

---An array of its own with the same values.
---@return seengpu.Array
function Array:copy() end

---A converted copy. Floats become integers by truncating and saturating; NaN gives 0.
---@param dtype seengpu.DType
---@return seengpu.Array
function Array:astype(dtype) end

---Writes `y` over the elements, and returns this array.
---@param y seengpu.Data
---@return seengpu.Array
function Array:assign(y) end

---Whether each element is equal to `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:eq(y) end

---Whether each element is not equal to `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:ne(y) end

---Whether each element is less than `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:lt(y) end

---Whether each element is at most `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:le(y) end

---Whether each element is greater than `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:gt(y) end

---Whether each element is at least `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:ge(y) end

---A view with another shape, or a copy if the strides allow none. One length may be -1.
---@param shape integer|integer[]
---@param ... integer|integer[]
---@return seengpu.Array
function Array:reshape(shape, ...) end

---A view with its axes in this order, or reversed.
---@param ... integer|integer[]
---@return seengpu.Array
function Array:transpose(...) end

---A view of one field of an array of structs. A vector adds an axis.
---@param name string
---@return seengpu.Array
function Array:field(name) end

---A view from `first` to `last`, which count as in `string.sub`.
---@param first? integer|{first?: integer, last?: integer, axis?: integer, step?: integer}
---@param last? integer|{first?: integer, last?: integer, axis?: integer, step?: integer}
---@param axis? integer|{first?: integer, last?: integer, axis?: integer, step?: integer}
---@param step? integer|{first?: integer, last?: integer, axis?: integer, step?: integer}
---@return seengpu.Array
function Array:slice(first, last, axis, step) end

---The sum, in one fixed order. Integers are summed in 64 bits.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:sum(axis, keepdims) end

---The product, in one fixed order. Integers are multiplied in 64 bits.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:prod(axis, keepdims) end

---The least element, or NaN if there is one.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:min(axis, keepdims) end

---The greatest element, or NaN if there is one.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:max(axis, keepdims) end

---The mean, in float64 unless the elements are float32.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:mean(axis, keepdims) end

---The sum of squared deviations, over the count less `ddof`.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@param ddof? integer|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:var(axis, keepdims, ddof) end

---The square root of `var`.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@param ddof? integer|{axis?: integer|integer[], keepdims?: boolean, ddof?: integer}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:std(axis, keepdims, ddof) end

---Whether some element is not zero.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): boolean
function Array:any(axis, keepdims) end

---Whether no element is zero.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): boolean
function Array:all(axis, keepdims) end

---The first position of the least element, or of NaN.
---@param axis? integer|false|{axis?: integer|false, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): integer
function Array:argmin(axis, keepdims) end

---The first position of the greatest element, or of NaN.
---@param axis? integer|false|{axis?: integer|false, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, keepdims?: boolean}
---@return seengpu.Array
---@overload fun(self: seengpu.Array): integer
function Array:argmax(axis, keepdims) end

---The running sums along `axis` or, with false, of all elements. Integers give 64 bits.
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.Array
function Array:cumsum(axis) end

---@class seengpu.numpy
local np = {}

---A new array with these values, which may be nested lists of numbers or of arrays.
---@param object seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType, copy?: boolean}
---@param copy? boolean|{dtype?: seengpu.DType, copy?: boolean}
---@return seengpu.ndarray
function np.array(object, dtype, copy) end

---The values as an ndarray. It shares the storage of a seengpu array of that type.
---@param a seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType, copy?: boolean}
---@param copy? boolean|{dtype?: seengpu.DType, copy?: boolean}
---@return seengpu.ndarray
function np.asarray(a, dtype, copy) end

---An array of zeros, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.zeros(shape, dtype) end

---An array of ones, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.ones(shape, dtype) end

---The same as `zeros`, so that no result depends on old memory.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.empty(shape, dtype) end

---An array of one value.
---@param shape integer|integer[]
---@param fill_value seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.full(shape, fill_value, dtype) end

---Zeros, with the shape and type of an array.
---@param a seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.zeros_like(a, dtype) end

---Ones, with the shape and type of an array.
---@param a seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.ones_like(a, dtype) end

---The same as `zeros_like`.
---@param prototype seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.empty_like(prototype, dtype) end

---One value, with the shape and type of an array.
---@param a seengpu.Data
---@param fill_value seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.full_like(a, fill_value, dtype) end

---From `start` up to but not including `stop`; with one number, from 0 up to it.
---@param start number
---@param stop? number|{stop?: number, step?: number, dtype?: seengpu.DType}
---@param step? number|{stop?: number, step?: number, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{stop?: number, step?: number, dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.arange(start, stop, step, dtype) end

---`num` evenly spaced numbers from `start` to `stop`. `retstep` must be false.
---@param start number
---@param stop number
---@param num? integer|{num?: integer, endpoint?: boolean, retstep?: boolean, dtype?: seengpu.DType}
---@param endpoint? boolean|{num?: integer, endpoint?: boolean, retstep?: boolean, dtype?: seengpu.DType}
---@param retstep? boolean|{num?: integer, endpoint?: boolean, retstep?: boolean, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{num?: integer, endpoint?: boolean, retstep?: boolean, dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.linspace(start, stop, num, endpoint, retstep, dtype) end

---`N` rows and `M` columns, with ones on the diagonal that lies `k` above the main one.
---@param N integer
---@param M? integer|{M?: integer, k?: integer, dtype?: seengpu.DType}
---@param k? integer|{M?: integer, k?: integer, dtype?: seengpu.DType}
---@param dtype? seengpu.DType|{M?: integer, k?: integer, dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.eye(N, M, k, dtype) end

---The identity matrix.
---@param n integer
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function np.identity(n, dtype) end

---The length of each axis.
---@param a seengpu.Data
---@return integer[]
function np.shape(a) end

---The number of axes.
---@param a seengpu.Data
---@return integer
function np.ndim(a) end

---The number of elements.
---@param a seengpu.Data
---@return integer
function np.size(a) end

---An array of its own with the same values.
---@param a seengpu.Data
---@return seengpu.ndarray
function np.copy(a) end

---A converted copy. Floats become integers by truncating and saturating; NaN gives 0.
---@param x seengpu.Data
---@param dtype seengpu.DType
---@param copy? boolean|{copy?: boolean}
---@return seengpu.ndarray
function np.astype(x, dtype, copy) end

---The magnitude.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.abs(x, out) end

---The magnitude.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.absolute(x, out) end

----1, 0 or 1; NaN for NaN.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.sign(x, out) end

---The correctly rounded square root.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.sqrt(x, out) end

---Rounds down.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.floor(x, out) end

---Rounds up.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.ceil(x, out) end

---Rounds toward zero.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.trunc(x, out) end

---Rounds to so many decimals, ties to even.
---@param a seengpu.Data
---@param decimals? integer|{decimals?: integer, out?: seengpu.Array}
---@param out? seengpu.Array|{decimals?: integer, out?: seengpu.Array}
---@return seengpu.ndarray
function np.round(a, decimals, out) end

---Whether it is NaN.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.isnan(x, out) end

---Whether it is infinite.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.isinf(x, out) end

---Whether it is neither NaN nor infinite.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.isfinite(x, out) end

---e to the power x.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.exp(x, out) end

---2 to the power x.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.exp2(x, out) end

---exp(x) - 1, accurate near 0.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.expm1(x, out) end

---The natural logarithm.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.log(x, out) end

---The logarithm to base 2.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.log2(x, out) end

---The logarithm to base 10.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.log10(x, out) end

---log(1 + x), accurate near 0.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.log1p(x, out) end

---The sine, of radians.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.sin(x, out) end

---The cosine, of radians.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.cos(x, out) end

---The tangent, of radians.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.tan(x, out) end

---The inverse sine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.asin(x, out) end

---The inverse sine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arcsin(x, out) end

---The inverse cosine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.acos(x, out) end

---The inverse cosine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arccos(x, out) end

---The inverse tangent.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.atan(x, out) end

---The inverse tangent.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arctan(x, out) end

---The hyperbolic sine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.sinh(x, out) end

---The hyperbolic cosine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.cosh(x, out) end

---The hyperbolic tangent.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.tanh(x, out) end

---The inverse hyperbolic sine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.asinh(x, out) end

---The inverse hyperbolic sine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arcsinh(x, out) end

---The inverse hyperbolic cosine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.acosh(x, out) end

---The inverse hyperbolic cosine.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arccosh(x, out) end

---The inverse hyperbolic tangent.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.atanh(x, out) end

---The inverse hyperbolic tangent.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arctanh(x, out) end

---The lesser; NaN wins, and -0 is below +0.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.minimum(x1, x2, out) end

---The greater; NaN wins, and +0 is above -0.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.maximum(x1, x2, out) end

---The angle of the point (x2, x1).
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.atan2(x1, x2, out) end

---The angle of the point (x2, x1).
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.arctan2(x1, x2, out) end

---The remainder with x1's sign.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.fmod(x1, x2, out) end

---x where the condition holds, else y.
---@param condition seengpu.Data
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.ndarray
function np.where(condition, x, y) end

---The values, kept between the bounds. Either may be nil.
---@param a seengpu.Data
---@param a_min? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param a_max? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param out? seengpu.Array|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param min? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param max? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@return seengpu.ndarray
function np.clip(a, a_min, a_max, out, min, max) end

---The sum.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.add(x1, x2, out) end

---The difference.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.subtract(x1, x2, out) end

---The product.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.multiply(x1, x2, out) end

---The quotient, as a float.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.divide(x1, x2, out) end

---The quotient, as a float.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.true_divide(x1, x2, out) end

---The quotient, rounded down.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.floor_divide(x1, x2, out) end

---The remainder with x2's sign.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.remainder(x1, x2, out) end

---The remainder with x2's sign.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.mod(x1, x2, out) end

---x1 to the power x2. Integers give integers.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.power(x1, x2, out) end

---x1 to the power x2. Integers give integers.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.pow(x1, x2, out) end

---The values with their signs changed.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.negative(x, out) end

---The same values.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.positive(x, out) end

---x * x.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.square(x, out) end

---The bits that both have.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.bitwise_and(x1, x2, out) end

---The bits that either has.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.bitwise_or(x1, x2, out) end

---The bits that just one has.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.bitwise_xor(x1, x2, out) end

---Each bit inverted.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.invert(x, out) end

---The bits of x1, moved left by x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.left_shift(x1, x2, out) end

---The bits of x1, moved right by x2. The sign stays.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.right_shift(x1, x2, out) end

---Whether x1 is equal to x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.equal(x1, x2, out) end

---Whether x1 is not equal to x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.not_equal(x1, x2, out) end

---Whether x1 is less than x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.less(x1, x2, out) end

---Whether x1 is at most x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.less_equal(x1, x2, out) end

---Whether x1 is greater than x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.greater(x1, x2, out) end

---Whether x1 is at least x2.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.greater_equal(x1, x2, out) end

---Whether neither is zero.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.logical_and(x1, x2, out) end

---Whether either is not zero.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.logical_or(x1, x2, out) end

---Whether just one is not zero.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.logical_xor(x1, x2, out) end

---Whether it is zero.
---@param x seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.logical_not(x, out) end

---A view with another shape, or a copy if the strides allow none. One length may be -1.
---@param a seengpu.Data
---@param shape integer|integer[]
---@return seengpu.ndarray
function np.reshape(a, shape) end

---A view with its axes in this order, or reversed.
---@param a seengpu.Data
---@param axes? integer|integer[]|{axes?: integer|integer[]}
---@return seengpu.ndarray
function np.transpose(a, axes) end

---The elements in C order, along one axis. It is a view if the strides allow one.
---@param a seengpu.Data
---@return seengpu.ndarray
function np.ravel(a) end

---A view with a new axis of length 1.
---@param a seengpu.Data
---@param axis integer
---@return seengpu.ndarray
function np.expand_dims(a, axis) end

---A view without these axes, or without all of length 1.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function np.squeeze(a, axis) end

---A view with two axes exchanged.
---@param a seengpu.Data
---@param axis1 integer
---@param axis2 integer
---@return seengpu.ndarray
function np.swapaxes(a, axis1, axis2) end

---A view in reverse order along these axes, or along all.
---@param m seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function np.flip(m, axis) end

---The values, repeated to fill a shape. It is a lazy copy.
---@param array seengpu.Data
---@param shape integer|integer[]
---@return seengpu.ndarray
function np.broadcast_to(array, shape) end

---The elements at `indices`, along an axis or in C order.
---@param a seengpu.Data
---@param indices seengpu.Data
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array}
---@return seengpu.ndarray
function np.take(a, indices, axis, out) end

---Writes `v` at positions in C order. The last of repeated indices wins.
---@param a seengpu.Array
---@param ind seengpu.Data
---@param v seengpu.Data
function np.put(a, ind, v) end

---The indices of the elements that are not zero: an array for each axis.
---@param a seengpu.Data
---@return seengpu.ndarray ...
function np.nonzero(a) end

---Joins arrays along an axis that they have; with false, all their elements in C order.
---@param arrays seengpu.Data[]
---@param axis? integer|false|{axis?: integer|false}
---@return seengpu.ndarray
function np.concatenate(arrays, axis) end

---Joins arrays of one shape along a new axis.
---@param arrays seengpu.Data[]
---@param axis? integer|{axis?: integer}
---@return seengpu.ndarray
function np.stack(arrays, axis) end

---Moves the elements on by `shift`; those that fall off the end come back at the start.
---@param a seengpu.Data
---@param shift integer|integer[]
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function np.roll(a, shift, axis) end

---Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric".
---@param array seengpu.Data
---@param pad_width seengpu.Data
---@param mode? string|{mode?: string, constant_values?: seengpu.Data}
---@param constant_values? seengpu.Data|{mode?: string, constant_values?: seengpu.Data}
---@return seengpu.ndarray
function np.pad(array, pad_width, mode, constant_values) end

---The array, repeated so many times along each axis.
---@param A seengpu.Data
---@param reps integer|integer[]
---@return seengpu.ndarray
function np.tile(A, reps) end

---The sum, in one fixed order. Integers are summed in 64 bits.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.sum(a, axis, dtype, out, keepdims) end

---The product, in one fixed order. Integers are multiplied in 64 bits.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.prod(a, axis, dtype, out, keepdims) end

---The least element, or NaN if there is one.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.min(a, axis, out, keepdims) end

---The greatest element, or NaN if there is one.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.max(a, axis, out, keepdims) end

---The same as `min`.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.amin(a, axis, out, keepdims) end

---The same as `max`.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.amax(a, axis, out, keepdims) end

---The mean, in float64 unless the elements are float32.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.mean(a, axis, dtype, out, keepdims) end

---The sum of squared deviations, over the count less `ddof`.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param ddof? integer|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@return seengpu.ndarray
function np.var(a, axis, dtype, out, ddof, keepdims) end

---The square root of `var`.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param ddof? integer|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@return seengpu.ndarray
function np.std(a, axis, dtype, out, ddof, keepdims) end

---Whether some element is not zero.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.any(a, axis, out, keepdims) end

---Whether no element is zero.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.all(a, axis, out, keepdims) end

---The first position of the least element, or of NaN.
---@param a seengpu.Data
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.argmin(a, axis, out, keepdims) end

---The first position of the greatest element, or of NaN.
---@param a seengpu.Data
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function np.argmax(a, axis, out, keepdims) end

---How many elements are not zero.
---@param a seengpu.Data
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.ndarray
function np.count_nonzero(a, axis, keepdims) end

---The running sums along `axis` or, with false, of all elements. Integers give 64 bits.
---@param a seengpu.Data
---@param axis? integer|false|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@param dtype? seengpu.DType|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@param out? seengpu.Array|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@return seengpu.ndarray
function np.cumsum(a, axis, dtype, out) end

---The differences of neighbours along an axis, taken `n` times.
---@param a seengpu.Data
---@param n? integer|{n?: integer, axis?: integer}
---@param axis? integer|{n?: integer, axis?: integer}
---@return seengpu.ndarray
function np.diff(a, n, axis) end

---A sorted copy, along `axis` or, with false, of all elements. It is stable, with NaN last.
---@param a seengpu.Data
---@param axis? integer|false|{axis?: integer|false, kind?: string, stable?: boolean}
---@param kind? string|{axis?: integer|false, kind?: string, stable?: boolean}
---@param stable? boolean|{axis?: integer|false, kind?: string, stable?: boolean}
---@return seengpu.ndarray
function np.sort(a, axis, kind, stable) end

---The indices that `sort` would take the elements from.
---@param a seengpu.Data
---@param axis? integer|false|{axis?: integer|false, kind?: string, stable?: boolean}
---@param kind? string|{axis?: integer|false, kind?: string, stable?: boolean}
---@param stable? boolean|{axis?: integer|false, kind?: string, stable?: boolean}
---@return seengpu.ndarray
function np.argsort(a, axis, kind, stable) end

---The counts and the edges. `bins` is a number of equal bins over `range`, or the edges.
---@param a seengpu.Data
---@param bins? seengpu.Data|{bins?: seengpu.Data, range?: number[]}
---@param range? number[]|{bins?: seengpu.Data, range?: number[]}
---@return seengpu.ndarray
---@return seengpu.ndarray
function np.histogram(a, bins, range) end

---How often each integer from 0 up occurs, or the sum of its weights.
---@param x seengpu.Data
---@param weights? seengpu.Data|{weights?: seengpu.Data, minlength?: integer}
---@param minlength? integer|{weights?: seengpu.Data, minlength?: integer}
---@return seengpu.ndarray
function np.bincount(x, weights, minlength) end

---The matrix product, broadcast over leading axes.
---@param x1 seengpu.Data
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.matmul(x1, x2, out) end

---Sums of products over the last axis of `a` and the last but one (or only) axis of `b`.
---@param a seengpu.Data
---@param b seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.dot(a, b, out) end

---The product of each element of `a` with each of `b`, as a matrix.
---@param a seengpu.Data
---@param b seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function np.outer(a, b, out) end

---@class seengpu.ndarray
local ndarray = {}

---Writes one value over the elements.
---@param value seengpu.Data
function ndarray:fill(value) end

---The values, kept between the bounds. Either may be nil.
---@param a_min? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param a_max? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param out? seengpu.Array|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param min? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@param max? seengpu.Data|{a_min?: seengpu.Data, a_max?: seengpu.Data, out?: seengpu.Array, min?: seengpu.Data, max?: seengpu.Data}
---@return seengpu.ndarray
function ndarray:clip(a_min, a_max, out, min, max) end

---A copy of the elements in C order, along one axis.
---@return seengpu.ndarray
function ndarray:flatten() end

---A sorted copy, along `axis` or, with false, of all elements. It is stable, with NaN last.
---@param axis? integer|false|{axis?: integer|false, kind?: string, stable?: boolean}
---@param kind? string|{axis?: integer|false, kind?: string, stable?: boolean}
---@param stable? boolean|{axis?: integer|false, kind?: string, stable?: boolean}
---@return seengpu.ndarray
function ndarray:sort(axis, kind, stable) end

---Zeros, with the shape and type of an array.
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function ndarray:zeros_like(dtype) end

---Ones, with the shape and type of an array.
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function ndarray:ones_like(dtype) end

---The same as `zeros_like`.
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function ndarray:empty_like(dtype) end

---One value, with the shape and type of an array.
---@param fill_value seengpu.Data
---@param dtype? seengpu.DType|{dtype?: seengpu.DType}
---@return seengpu.ndarray
function ndarray:full_like(fill_value, dtype) end

---An array of its own with the same values.
---@return seengpu.ndarray
function ndarray:copy() end

---A converted copy. Floats become integers by truncating and saturating; NaN gives 0.
---@param dtype seengpu.DType
---@param copy? boolean|{copy?: boolean}
---@return seengpu.ndarray
function ndarray:astype(dtype, copy) end

---The magnitude.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:abs(out) end

---The magnitude.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:absolute(out) end

----1, 0 or 1; NaN for NaN.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:sign(out) end

---The correctly rounded square root.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:sqrt(out) end

---Rounds down.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:floor(out) end

---Rounds up.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:ceil(out) end

---Rounds toward zero.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:trunc(out) end

---Rounds to so many decimals, ties to even.
---@param decimals? integer|{decimals?: integer, out?: seengpu.Array}
---@param out? seengpu.Array|{decimals?: integer, out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:round(decimals, out) end

---Whether it is NaN.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:isnan(out) end

---Whether it is infinite.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:isinf(out) end

---Whether it is neither NaN nor infinite.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:isfinite(out) end

---e to the power x.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:exp(out) end

---2 to the power x.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:exp2(out) end

---exp(x) - 1, accurate near 0.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:expm1(out) end

---The natural logarithm.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:log(out) end

---The logarithm to base 2.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:log2(out) end

---The logarithm to base 10.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:log10(out) end

---log(1 + x), accurate near 0.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:log1p(out) end

---The sine, of radians.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:sin(out) end

---The cosine, of radians.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:cos(out) end

---The tangent, of radians.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:tan(out) end

---The inverse sine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:asin(out) end

---The inverse sine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arcsin(out) end

---The inverse cosine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:acos(out) end

---The inverse cosine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arccos(out) end

---The inverse tangent.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:atan(out) end

---The inverse tangent.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arctan(out) end

---The hyperbolic sine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:sinh(out) end

---The hyperbolic cosine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:cosh(out) end

---The hyperbolic tangent.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:tanh(out) end

---The inverse hyperbolic sine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:asinh(out) end

---The inverse hyperbolic sine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arcsinh(out) end

---The inverse hyperbolic cosine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:acosh(out) end

---The inverse hyperbolic cosine.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arccosh(out) end

---The inverse hyperbolic tangent.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:atanh(out) end

---The inverse hyperbolic tangent.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arctanh(out) end

---The lesser; NaN wins, and -0 is below +0.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:minimum(x2, out) end

---The greater; NaN wins, and +0 is above -0.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:maximum(x2, out) end

---The angle of the point (x2, x1).
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:atan2(x2, out) end

---The angle of the point (x2, x1).
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:arctan2(x2, out) end

---The remainder with x1's sign.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:fmod(x2, out) end

---x where the condition holds, else y.
---@param x seengpu.Data
---@param y seengpu.Data
---@return seengpu.ndarray
function ndarray:where(x, y) end

---The sum.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:add(x2, out) end

---The difference.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:subtract(x2, out) end

---The product.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:multiply(x2, out) end

---The quotient, as a float.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:divide(x2, out) end

---The quotient, as a float.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:true_divide(x2, out) end

---The quotient, rounded down.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:floor_divide(x2, out) end

---The remainder with x2's sign.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:remainder(x2, out) end

---The remainder with x2's sign.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:mod(x2, out) end

---x1 to the power x2. Integers give integers.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:power(x2, out) end

---x1 to the power x2. Integers give integers.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:pow(x2, out) end

---The values with their signs changed.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:negative(out) end

---The same values.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:positive(out) end

---x * x.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:square(out) end

---The bits that both have.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:bitwise_and(x2, out) end

---The bits that either has.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:bitwise_or(x2, out) end

---The bits that just one has.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:bitwise_xor(x2, out) end

---Each bit inverted.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:invert(out) end

---The bits of x1, moved left by x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:left_shift(x2, out) end

---The bits of x1, moved right by x2. The sign stays.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:right_shift(x2, out) end

---Whether x1 is equal to x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:equal(x2, out) end

---Whether x1 is not equal to x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:not_equal(x2, out) end

---Whether x1 is less than x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:less(x2, out) end

---Whether x1 is at most x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:less_equal(x2, out) end

---Whether x1 is greater than x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:greater(x2, out) end

---Whether x1 is at least x2.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:greater_equal(x2, out) end

---Whether neither is zero.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:logical_and(x2, out) end

---Whether either is not zero.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:logical_or(x2, out) end

---Whether just one is not zero.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:logical_xor(x2, out) end

---Whether it is zero.
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:logical_not(out) end

---The elements in C order, along one axis. It is a view if the strides allow one.
---@return seengpu.ndarray
function ndarray:ravel() end

---A view with a new axis of length 1.
---@param axis integer
---@return seengpu.ndarray
function ndarray:expand_dims(axis) end

---A view without these axes, or without all of length 1.
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function ndarray:squeeze(axis) end

---A view with two axes exchanged.
---@param axis1 integer
---@param axis2 integer
---@return seengpu.ndarray
function ndarray:swapaxes(axis1, axis2) end

---A view in reverse order along these axes, or along all.
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function ndarray:flip(axis) end

---The values, repeated to fill a shape. It is a lazy copy.
---@param shape integer|integer[]
---@return seengpu.ndarray
function ndarray:broadcast_to(shape) end

---The elements at `indices`, along an axis or in C order.
---@param indices seengpu.Data
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:take(indices, axis, out) end

---Writes `v` at positions in C order. The last of repeated indices wins.
---@param ind seengpu.Data
---@param v seengpu.Data
function ndarray:put(ind, v) end

---The indices of the elements that are not zero: an array for each axis.
---@return seengpu.ndarray ...
function ndarray:nonzero() end

---Moves the elements on by `shift`; those that fall off the end come back at the start.
---@param shift integer|integer[]
---@param axis? integer|integer[]|{axis?: integer|integer[]}
---@return seengpu.ndarray
function ndarray:roll(shift, axis) end

---Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric".
---@param pad_width seengpu.Data
---@param mode? string|{mode?: string, constant_values?: seengpu.Data}
---@param constant_values? seengpu.Data|{mode?: string, constant_values?: seengpu.Data}
---@return seengpu.ndarray
function ndarray:pad(pad_width, mode, constant_values) end

---The array, repeated so many times along each axis.
---@param reps integer|integer[]
---@return seengpu.ndarray
function ndarray:tile(reps) end

---The sum, in one fixed order. Integers are summed in 64 bits.
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:sum(axis, dtype, out, keepdims) end

---The product, in one fixed order. Integers are multiplied in 64 bits.
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:prod(axis, dtype, out, keepdims) end

---The least element, or NaN if there is one.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:min(axis, out, keepdims) end

---The greatest element, or NaN if there is one.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:max(axis, out, keepdims) end

---The same as `min`.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:amin(axis, out, keepdims) end

---The same as `max`.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:amax(axis, out, keepdims) end

---The mean, in float64 unless the elements are float32.
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:mean(axis, dtype, out, keepdims) end

---The sum of squared deviations, over the count less `ddof`.
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param ddof? integer|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:var(axis, dtype, out, ddof, keepdims) end

---The square root of `var`.
---@param axis? integer|integer[]|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param dtype? seengpu.DType|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param ddof? integer|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], dtype?: seengpu.DType, out?: seengpu.Array, ddof?: integer, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:std(axis, dtype, out, ddof, keepdims) end

---Whether some element is not zero.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:any(axis, out, keepdims) end

---Whether no element is zero.
---@param axis? integer|integer[]|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:all(axis, out, keepdims) end

---The first position of the least element, or of NaN.
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:argmin(axis, out, keepdims) end

---The first position of the greatest element, or of NaN.
---@param axis? integer|false|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param out? seengpu.Array|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|false, out?: seengpu.Array, keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:argmax(axis, out, keepdims) end

---How many elements are not zero.
---@param axis? integer|integer[]|{axis?: integer|integer[], keepdims?: boolean}
---@param keepdims? boolean|{axis?: integer|integer[], keepdims?: boolean}
---@return seengpu.ndarray
function ndarray:count_nonzero(axis, keepdims) end

---The running sums along `axis` or, with false, of all elements. Integers give 64 bits.
---@param axis? integer|false|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@param dtype? seengpu.DType|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@param out? seengpu.Array|{axis?: integer|false, dtype?: seengpu.DType, out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:cumsum(axis, dtype, out) end

---The differences of neighbours along an axis, taken `n` times.
---@param n? integer|{n?: integer, axis?: integer}
---@param axis? integer|{n?: integer, axis?: integer}
---@return seengpu.ndarray
function ndarray:diff(n, axis) end

---The indices that `sort` would take the elements from.
---@param axis? integer|false|{axis?: integer|false, kind?: string, stable?: boolean}
---@param kind? string|{axis?: integer|false, kind?: string, stable?: boolean}
---@param stable? boolean|{axis?: integer|false, kind?: string, stable?: boolean}
---@return seengpu.ndarray
function ndarray:argsort(axis, kind, stable) end

---The counts and the edges. `bins` is a number of equal bins over `range`, or the edges.
---@param bins? seengpu.Data|{bins?: seengpu.Data, range?: number[]}
---@param range? number[]|{bins?: seengpu.Data, range?: number[]}
---@return seengpu.ndarray
---@return seengpu.ndarray
function ndarray:histogram(bins, range) end

---How often each integer from 0 up occurs, or the sum of its weights.
---@param weights? seengpu.Data|{weights?: seengpu.Data, minlength?: integer}
---@param minlength? integer|{weights?: seengpu.Data, minlength?: integer}
---@return seengpu.ndarray
function ndarray:bincount(weights, minlength) end

---The matrix product, broadcast over leading axes.
---@param x2 seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:matmul(x2, out) end

---Sums of products over the last axis of `a` and the last but one (or only) axis of `b`.
---@param b seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:dot(b, out) end

---The product of each element of `a` with each of `b`, as a matrix.
---@param b seengpu.Data
---@param out? seengpu.Array|{out?: seengpu.Array}
---@return seengpu.ndarray
function ndarray:outer(b, out) end
