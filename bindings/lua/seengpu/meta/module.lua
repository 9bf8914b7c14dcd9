---@meta seengpu

-- Annotations for lua-language-server. This folder is never run.

---@class seengpu
---@field _VERSION string
---@field default any Restores a setting, in `configure`.
---@field lang seengpu.lang The kernel language's built-ins and statements, for `kernel`.
---@field Array table The metatable of each `seengpu.Array`.
---@field Kernel table The metatable of each `seengpu.Kernel`.
---@field Struct table The metatable of each `seengpu.Struct`.
---@field Module table The metatable of each `seengpu.Module`.
---@field Op table The metatable of each `seengpu.Op`.
---@field Fence table The metatable of each `seengpu.Fence`.
---@field Graph table The metatable of each `seengpu.Graph`.
---@field Picture table The metatable of each `seengpu.Picture`.
---@field Profile table The metatable of each `seengpu.Profile`.
---@field Error table The metatable of each `seengpu.Error`.
---@field Square seengpu.Op Maps v to v * v.
---@field Mul2 seengpu.Op Maps v to v * 2.
---@field Sum seengpu.Op Reduces to the sum.
---@field FSum seengpu.Op Reduces to the sum, in floats.
---@field Min seengpu.Op Reduces to the least element.
---@field Max seengpu.Op Reduces to the greatest element.
---@field Bool seengpu.Type True or false.
---@field Float seengpu.Type A float of 32 or 64 bits, as the call's arrays decide.
---@field Int seengpu.Type An integer of 32 or 64 bits, as the call's arrays decide.
---@field UInt seengpu.Type An unsigned 32-bit integer.
---@field Int8 seengpu.Type A signed 8-bit integer.
---@field Int16 seengpu.Type A signed 16-bit integer.
---@field Int32 seengpu.Type A signed 32-bit integer.
---@field Int64 seengpu.Type A signed 64-bit integer.
---@field UInt8 seengpu.Type An unsigned 8-bit integer.
---@field UInt16 seengpu.Type An unsigned 16-bit integer.
---@field UInt32 seengpu.Type An unsigned 32-bit integer.
---@field UInt64 seengpu.Type An unsigned 64-bit integer.
---@field Float32 seengpu.Type A 32-bit float.
---@field Float64 seengpu.Type A 64-bit float.
---@field Vec2 seengpu.Type A vector of 2 `Float`s.
---@field Vec3 seengpu.Type A vector of 3 `Float`s.
---@field Vec4 seengpu.Type A vector of 4 `Float`s.
---@field IVec2 seengpu.Type A vector of 2 `Int`s.
---@field IVec3 seengpu.Type A vector of 3 `Int`s.
---@field IVec4 seengpu.Type A vector of 4 `Int`s.
---@field UVec2 seengpu.Type A vector of 2 `UInt`s.
---@field UVec3 seengpu.Type A vector of 3 `UInt`s.
---@field UVec4 seengpu.Type A vector of 4 `UInt`s.
---@field Mat2 seengpu.Type A 2 by 2 matrix of `Float`s, stored by columns.
---@field Mat3 seengpu.Type A 3 by 3 matrix of `Float`s, stored by columns.
---@field Mat4 seengpu.Type A 4 by 4 matrix of `Float`s, stored by columns.
---@field Buffer seengpu.Container A parameter: an array of any shape, indexed flat from 0.
---@field Image seengpu.Container A parameter: an array with two coordinates, x and then y.
---@field Uniform seengpu.Container A parameter: a read-only value, the same as a plain one.
---@field Shared seengpu.Container A variable in the workgroup's shared memory.
local sg = {}

---The running sums along `axis` or, without one, of all elements. Integers give 64 bits.
---@param x seengpu.Data
---@param axis? integer|{axis: integer}
---@return seengpu.Array
function sg.cumsum(x, axis) end

---A sorted copy, along `axis` or, with false, of all elements. It is stable, with NaN last.
---@param x seengpu.Data
---@param axis? integer|false|{axis: integer|false}
---@return seengpu.Array
function sg.sort(x, axis) end

---The indices that `sort` would take the elements from.
---@param x seengpu.Data
---@param axis? integer|false|{axis: integer|false}
---@return seengpu.Array
function sg.argsort(x, axis) end

---The counts and the edges. `bins` is a number of equal bins over `range`, or the edges.
---@param x seengpu.Data
---@param bins? seengpu.Data|seengpu.HistogramOptions
---@param range? number[]|seengpu.HistogramOptions
---@return seengpu.Array counts
---@return seengpu.Array edges
function sg.histogram(x, bins, range) end

---How often each integer from 0 up occurs, or the sum of its weights.
---@param x seengpu.Data
---@param weights? seengpu.Data|seengpu.BincountOptions
---@param minlength? integer|seengpu.BincountOptions
---@return seengpu.Array
function sg.bincount(x, weights, minlength) end

---The matrix product, broadcast over leading axes. Two vectors give a number.
---@param a seengpu.Data
---@param b seengpu.Data
---@return any
function sg.matmul(a, b) end

---Sums of products over the last axis of `a` and the last but one (or only) axis of `b`.
---@param a seengpu.Data
---@param b seengpu.Data
---@return any
function sg.dot(a, b) end

---Applies a function to each element, with an argument from each array. They are broadcast.
---@param f seengpu.Step
---@param x seengpu.Array
---@param ... seengpu.Array
---@return seengpu.Array
function sg.map(f, x, ...) end

---Makes a struct, whose fields are pairs such as `{"mass", sg.Float}`.
---@param name string
---@param fields table[]
---@return seengpu.Struct
function sg.struct(name, fields) end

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
---@param low? seengpu.Data|seengpu.ClipOptions
---@param high? seengpu.Data|seengpu.ClipOptions
---@return seengpu.Array
function sg.clip(x, low, high) end

---Zeros in memory that both the host and the GPU address.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.pinned(shape, dtype) end

---A second handle on a pinned array.
---@param obj seengpu.Array
---@return seengpu.Array
function sg.from_dlpack(obj) end

---Marks the work started so far. An expression that nothing has needed is not started.
---@return seengpu.Fence
function sg.fence() end

---An iterator over `chunk:map(op)` for each chunk, with at most `depth` of them in flight.
---@param op seengpu.Step
---@param chunks seengpu.Data[]|function
---@param depth? integer|{depth: integer}
---@return fun(): seengpu.Array?
function sg.stream(op, chunks, depth) end

---Calls `fn` once, and records its launches and assignments without running them.
---@param fn function
---@return seengpu.Graph
function sg.graph(fn) end

---A GLSL compute shader. It takes its buffers in binding order, then its push constants.
---@param source string
---@param name? string|{name: string}
---@return seengpu.Kernel
function sg.from_glsl(source, name) end

---A SPIR-V module with one compute entry point, called like a kernel of `from_glsl`.
---@param code string
---@param name? string|{name: string}
---@return seengpu.Kernel
function sg.from_spirv(code, name) end

---Copies nested tables into a new array.
---@param data seengpu.Data
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.upload(data, dtype) end

---A flat array with a copy of these bytes, as float64 unless `dtype` is given.
---@param data string
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.frombytes(data, dtype) end

---An array of zeros, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.zeros(shape, dtype) end

---An array of ones, float64 unless `dtype` is given.
---@param shape integer|integer[]
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.ones(shape, dtype) end

---An array of one value.
---@param shape integer|integer[]
---@param value seengpu.Data
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function sg.full(shape, value, dtype) end

---From `start` up to but not including `stop`; with one number, from 0 up to it.
---@param start number
---@param stop? number|seengpu.ArangeOptions
---@param step? number|seengpu.ArangeOptions
---@param dtype? seengpu.DType|seengpu.ArangeOptions
---@return seengpu.Array
function sg.arange(start, stop, step, dtype) end

---`num` evenly spaced numbers from `start` to `stop`.
---@param start number
---@param stop number
---@param num? integer|seengpu.LinspaceOptions
---@param endpoint? boolean|seengpu.LinspaceOptions
---@param dtype? seengpu.DType|seengpu.LinspaceOptions
---@return seengpu.Array
function sg.linspace(start, stop, num, endpoint, dtype) end

---Uniform random floats in [0, 1). A seed gives the same bits everywhere.
---@param shape integer|integer[]
---@param seed? integer|seengpu.RandomOptions
---@param dtype? seengpu.DType|seengpu.RandomOptions
---@return seengpu.Array
function sg.random(shape, seed, dtype) end

---Normal random floats of mean 0 and variance 1. A seed gives the same bits everywhere.
---@param shape integer|integer[]
---@param seed? integer|seengpu.RandomOptions
---@param dtype? seengpu.DType|seengpu.RandomOptions
---@return seengpu.Array
function sg.normal(shape, seed, dtype) end

---Copies an array to nested tables.
---@param x seengpu.Array
---@return table
function sg.materialize(x) end

---The same as `x:map(op)`.
---@param op seengpu.Step
---@param x seengpu.Array
---@return seengpu.Array
function sg.mapGPU(op, x) end

---The same as `x:reduce(op, init)`.
---@param op seengpu.Step
---@param x seengpu.Array
---@param init? number|{init: number}
---@return any
function sg.reduceGPU(op, x, init) end

---Compiles kernel source. `name` is for messages, and `constants` replace its consts.
---@param source string
---@param name? string|seengpu.CompileOptions
---@param constants? table<string, any>|seengpu.CompileOptions
---@param math? "exact"|"fast"|seengpu.CompileOptions
---@return seengpu.Module
function sg.compile(source, name, constants, math) end

---Compiles the kernel source in a UTF-8 file.
---@param path string
---@param name? string|seengpu.CompileOptions
---@param constants? table<string, any>|seengpu.CompileOptions
---@param math? "exact"|"fast"|seengpu.CompileOptions
---@return seengpu.Module
function sg.compile_file(path, name, constants, math) end

---Maps v to v + k.
---@param k number
---@return seengpu.Op
function sg.Add(k) end

---Maps v to v * k.
---@param k number
---@return seengpu.Op
function sg.Mul(k) end

---Maps v to v * k.
---@param k number
---@return seengpu.Op
function sg.Scale(k) end

---Keeps the v with v > k.
---@param k number
---@return seengpu.Op
function sg.GreaterThan(k) end

---Keeps the v with v < k.
---@param k number
---@return seengpu.Op
function sg.LessThan(k) end

---The elements at `indices`, along an axis or in C order.
---@param x seengpu.Data
---@param indices seengpu.Data
---@param axis? integer|{axis: integer}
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
---@param axis? integer|false|{axis: integer|false}
---@return seengpu.Array
function sg.concatenate(arrays, axis) end

---Joins arrays of one shape along a new axis.
---@param arrays seengpu.Data[]
---@param axis? integer|{axis: integer}
---@return seengpu.Array
function sg.stack(arrays, axis) end

---Moves the elements on by `shift`; those that fall off the end come back at the start.
---@param x seengpu.Data
---@param shift integer|integer[]
---@param axis? integer|integer[]|{axis: integer|integer[]}
---@return seengpu.Array
function sg.roll(x, shift, axis) end

---Adds a border. `mode` is "constant", "edge", "wrap", "reflect" or "symmetric".
---@param x seengpu.Data
---@param pad_width seengpu.Data
---@param mode? string|seengpu.PadOptions
---@param constant_values? seengpu.Data|seengpu.PadOptions
---@return seengpu.Array
function sg.pad(x, pad_width, mode, constant_values) end

---A picture of a grey (height, width), RGB (height, width, 3) or RGBA (height, width, 4) array.
---@param x seengpu.Data
---@param range? number[]|{range: number[]}
---@return seengpu.Picture
function sg.image(x, range) end

---Times each launch that starts until the profile is closed.
---@return seengpu.Profile
function sg.profile() end

---Sets settings for the process; `sg.default` restores one. Returns all that are now in force.
---@param settings seengpu.Settings
---@return seengpu.Settings
function sg.configure(settings) end

---Sets settings for this coroutine, until the result, a `<close>` variable, is closed.
---@param settings seengpu.Settings
---@return table block
function sg.using(settings) end

---The CPU and the Vulkan device that would be used; `note` says why there is no GPU.
---@return seengpu.Info
function sg.info() end

---Each Vulkan device's name, type, memory, API version and features.
---@return seengpu.Device[]
function sg.devices() end

---The bytes of arrays on the `host` and on the `device`.
---@return {host: integer, device: integer}
function sg.memory() end

---The latest 256 launches, oldest first, each with `op`, `backend`, `length` and `reason`.
---@param clear? boolean|{clear: boolean}
---@return seengpu.Launch[]
function sg.report(clear) end

---Measures this machine for backend auto, and stores the result. It takes a few seconds.
---@return table
function sg.tune() end

---Waits for all work that was started.
function sg.sync() end

---The GPU's last failure that was survived: its `kind`, the driver's `code`, and a `note`.
---@param clear? boolean|{clear: boolean}
---@return seengpu.Issue
function sg.last_issue(clear) end

---Has `fn` called with each issue, in place of any earlier function, and returns `fn`.
---@param fn? fun(issue: seengpu.Issue)
---@return function?
function sg.on_issue(fn) end

---Makes a kernel of what `body` does with a value for each of `types`.
---@param types seengpu.Type[]
---@param body function
---@param name? string|seengpu.KernelOptions
---@param workgroup_size? integer|integer[]|seengpu.KernelOptions
---@param subgroup_size? integer|seengpu.KernelOptions
---@param math? "exact"|"fast"|seengpu.KernelOptions
---@return seengpu.Kernel
function sg.kernel(types, body, name, workgroup_size, subgroup_size, math) end

return sg
