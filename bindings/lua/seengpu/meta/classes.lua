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

---Drops this handle. Expressions that were made from it stay valid.
function Array:close() end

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

---What a kernel's `Append` parameter takes.
---@class seengpu.Appendable
---@field values seengpu.Array As long as the capacity. The first `count` have been appended.
---@field count seengpu.Array An int32 with no axes. It also counts the values that were dropped.
local Appendable = {}

---Sets the count to 0.
function Appendable:clear() end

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
