---@meta _

---An array on the GPU or the CPU. Operators are lazy, and are fused when a value is needed.
---@class seengpu.Array
---@field shape integer[] The length of each axis.
---@field ndim integer The number of axes.
---@field size integer The number of elements.
---@field dtype string The name of the element type.
---Where a pinned or shared array lies: "vulkan-mapped" or "host-malloc". Else nil.
---@field memory string?
---@field T seengpu.Array A view with its axes reversed.
---@field [integer] any
---@operator add(seengpu.Data): seengpu.Array
---@operator sub(seengpu.Data): seengpu.Array
---@operator mul(seengpu.Data): seengpu.Array
---@operator div(seengpu.Data): seengpu.Array
---@operator idiv(seengpu.Data): seengpu.Array
---@operator mod(seengpu.Data): seengpu.Array
---@operator pow(seengpu.Data): seengpu.Array
---@operator band(seengpu.Data): seengpu.Array
---@operator bor(seengpu.Data): seengpu.Array
---@operator bxor(seengpu.Data): seengpu.Array
---@operator shl(seengpu.Data): seengpu.Array
---@operator shr(seengpu.Data): seengpu.Array
---@operator unm: seengpu.Array
---@operator bnot: seengpu.Array
---@operator len: integer
local Array = {}

---The values in C order.
---@return string
function Array:tobytes() end

---The value of an array of one element.
---@return any
function Array:item() end

---A view with another shape, or a copy if the strides allow none. One length may be -1.
---@param shape integer|integer[]
---@param ... integer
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

---A converted copy. Floats become integers by truncating and saturating; NaN gives 0.
---@param dtype seengpu.DType
---@return seengpu.Array
function Array:astype(dtype) end

---An array of its own with the same values.
---@return seengpu.Array
function Array:copy() end

---Applies an op, such as `Add(1)`, or a function to each element.
---@param op seengpu.Step
---@return seengpu.Array
function Array:map(op) end

---Applies an op, such as `Add(1)`, or a function to each element.
---@param op seengpu.Step
---@return seengpu.Array
function Array:mapGPU(op) end

---Like `map`, but puts the results in this array, and returns it.
---@param op seengpu.Step
---@return seengpu.Array
function Array:map_inplace(op) end

---The elements that an op, such as `GreaterThan(0)`, or a function accepts, in order.
---@param op seengpu.Step
---@return seengpu.Array
function Array:filter(op) end

---Combines all elements with `Sum`, `FSum`, `Min` or `Max`, or folds from the left.
---@param op seengpu.Step
---@param init? number|{init: number}
---@return any
function Array:reduce(op, init) end

---Combines all elements with `Sum`, `FSum`, `Min` or `Max`, or folds from the left.
---@param op seengpu.Step
---@param init? number|{init: number}
---@return any
function Array:reduceGPU(op, init) end

---The sum, in one fixed order. Integers are summed in 64 bits.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:sum(axis, keepdims) end

---The product, in one fixed order. Integers are multiplied in 64 bits.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:prod(axis, keepdims) end

---The least element, or NaN if there is one.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:min(axis, keepdims) end

---The greatest element, or NaN if there is one.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:max(axis, keepdims) end

---The mean, in float64 unless the elements are float32.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): number
function Array:mean(axis, keepdims) end

---The sum of squared deviations, over the count less `ddof`.
---@param axis integer|integer[]|seengpu.SpreadOptions
---@param keepdims? boolean|seengpu.SpreadOptions
---@param ddof? integer|seengpu.SpreadOptions
---@return any
---@overload fun(self: seengpu.Array): number
function Array:var(axis, keepdims, ddof) end

---The square root of `var`.
---@param axis integer|integer[]|seengpu.SpreadOptions
---@param keepdims? boolean|seengpu.SpreadOptions
---@param ddof? integer|seengpu.SpreadOptions
---@return any
---@overload fun(self: seengpu.Array): number
function Array:std(axis, keepdims, ddof) end

---Whether some element is not zero.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): boolean
function Array:any(axis, keepdims) end

---Whether no element is zero.
---@param axis integer|integer[]|seengpu.ReductionOptions
---@param keepdims? boolean|seengpu.ReductionOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): boolean
function Array:all(axis, keepdims) end

---The first position of the least element, or of NaN.
---@param axis integer|seengpu.ArgOptions
---@param keepdims? boolean|seengpu.ArgOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): integer
function Array:argmin(axis, keepdims) end

---The first position of the greatest element, or of NaN.
---@param axis integer|seengpu.ArgOptions
---@param keepdims? boolean|seengpu.ArgOptions
---@return seengpu.Array
---@overload fun(self: seengpu.Array): integer
function Array:argmax(axis, keepdims) end

---The running sums along `axis` or, without one, of all elements. Integers give 64 bits.
---@param axis? integer|{axis: integer}
---@return seengpu.Array
function Array:cumsum(axis) end

---Starts computing this array now, and returns it.
---@return seengpu.Array
function Array:eval() end

---Drops this handle. Expressions that were made from it stay valid.
function Array:close() end

---Writes `y` over the elements, and returns this array.
---@param y seengpu.Data
---@return seengpu.Array
function Array:assign(y) end

---Whether each element is equal to `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:eq(y) end

---Whether each element is at least `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:ge(y) end

---Whether each element is greater than `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:gt(y) end

---Whether each element is at most `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:le(y) end

---Whether each element is less than `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:lt(y) end

---Whether each element is not equal to `y`.
---@param y seengpu.Data
---@return seengpu.Array
function Array:ne(y) end

---A view from `first` to `last`, which count as in `string.sub`.
---@param first? integer|seengpu.SliceOptions
---@param last? integer|seengpu.SliceOptions
---@param axis? integer|seengpu.SliceOptions
---@param step? integer|seengpu.SliceOptions
---@return seengpu.Array
function Array:slice(first, last, axis, step) end

---The values as nested tables.
---@return any
function Array:totable() end

---A kernel. Calling it runs one invocation for each element of its buffers.
---@class seengpu.Kernel
---@field name string The name in its source.
---@field stage string One of "compute", "vertex" and "fragment".
---@field workgroup_size integer[] The invocations of a workgroup along x, y and z.
---Each parameter's `name`, `type` and `access` ("read", "write" or "read_write").
---@field parameters {name: string, type: string, access: string}[]
---@field source string The kernel source that it was compiled from.
---@overload fun(...: seengpu.Data)
local Kernel = {}

---Runs `threads` invocations: a count, {x, y, z}, or the grid that covers an array.
---@param threads seengpu.Data
---@param ... seengpu.Data
function Kernel:launch(threads, ...) end

---Runs whole workgroups: a count, {x, y, z}, or an integer array of those.
---@param groups seengpu.Data
---@param ... seengpu.Data
function Kernel:dispatch(groups, ...) end

---Vulkan GLSL, with `Float` and `Int` of these widths. `interface` describes its use.
---@param float? 32|64|seengpu.WidthOptions
---@param int? 32|64|seengpu.WidthOptions
---@return string
function Kernel:glsl(float, int) end

---The SPIR-V of `glsl`, for Vulkan 1.2. It needs no device.
---@param float? 32|64|seengpu.WidthOptions
---@param int? 32|64|seengpu.WidthOptions
---@return string
function Kernel:spirv(float, int) end

---WGSL for WebGPU. What that lacks, such as 64-bit types, is an error.
---@param float? 32|64|seengpu.WidthOptions
---@param int? 32|64|seengpu.WidthOptions
---@return string
function Kernel:wgsl(float, int) end

---A C file for GCC or Clang, which defines the function `seengpu_run_<name>`.
---@param float? 32|64|seengpu.WidthOptions
---@param int? 32|64|seengpu.WidthOptions
---@return string
function Kernel:c(float, int) end

---What the exported code binds, takes and gives, as plain data.
---@param float? 32|64|seengpu.WidthOptions
---@param int? 32|64|seengpu.WidthOptions
---@return table
function Kernel:interface(float, int) end

---A struct of a module, which can be the `dtype` of an array.
---@class seengpu.Struct: seengpu.Type
---@field name string The name in its source.
---@field itemsize integer The bytes of one struct in an array.
---@field offsets table<string, integer> Each field's offset in bytes.
---@field [integer] seengpu.Type
---@overload fun(fields: table): seengpu.Value

---Compiled source. Each kernel and struct is a field.
---@class seengpu.Module
---@field [string] any

---A step that the core knows by name. Make one with `Add(k)` and its like.
---@class seengpu.Op

---The work that had been started when `sg.fence` was called.
---@class seengpu.Fence
local Fence = {}

---Whether the work has finished.
---@return boolean
function Fence:done() end

---Waits for the work, for `timeout` seconds at most. Returns whether it has finished.
---@param timeout? number|{timeout: number}
---@return boolean
function Fence:wait(timeout) end

---Launches that were recorded by `graph`.
---@class seengpu.Graph
local Graph = {}

---Starts the launches, `times` times over.
---@param times? integer|{times: integer}
function Graph:run(times) end

---The launches, and which wait for which, in Graphviz's language.
---@return string
function Graph:dot() end

---Lets go of the graph's arrays.
function Graph:close() end

---What `sg.image` gives.
---@class seengpu.Picture
---@field pixels seengpu.Array A copy of the levels, as uint8, in the shape that `image` was given.
local Picture = {}

---Writes a PNG file.
---@param path string
function Picture:save(path) end

---The launches that `sg.profile` timed. It prints as a table.
---@class seengpu.Profile
---@field rows seengpu.Launch[] The rows of `report`, each with its `seconds`.
local Profile = {}

---Ends the profile, and waits for its work.
function Profile:close() end
