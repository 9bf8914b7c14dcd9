---@meta seengpu.stdgpu

---The end of a channel that takes chunks.
---@class seengpu.Sender
local Sender = {}

---Refuses further chunks. Those that were sent can still be received.
function Sender:close() end

---Adds a chunk, once there is room for it.
---@param chunk seengpu.Data
function Sender:send(chunk) end

---The end of a channel that gives chunks.
---@class seengpu.Receiver
local Receiver = {}

---Refuses further chunks. Those that were sent can still be received.
function Receiver:close() end

---Waits for the next chunk. nil once the channel is closed and empty.
---@return any
function Receiver:recv() end

---The vocabulary of Yona's Std\GPU. The op comes first and the data last.
---@class seengpu.stdgpu
---@field Sender table The metatable of each `seengpu.Sender`.
---@field Receiver table The metatable of each `seengpu.Receiver`.
---@field Square seengpu.Op Maps v to v * v.
---@field Mul2 seengpu.Op Maps v to v * 2.
---@field Sum seengpu.Op Reduces to the sum.
---@field FSum seengpu.Op Reduces to the sum, in floats.
---@field Min seengpu.Op Reduces to the least element.
---@field Max seengpu.Op Reduces to the greatest element.
local stdgpu = {}

---Copies nested tables into a new array.
---@param data seengpu.Data
---@param dtype? seengpu.DType|{dtype: seengpu.DType}
---@return seengpu.Array
function stdgpu.upload(data, dtype) end

---Copies an array to nested tables.
---@param x seengpu.Array
---@return table
function stdgpu.materialize(x) end

---The same as `x:map(op)`.
---@param op seengpu.Step
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.mapGPU(op, x) end

---The same as `x:reduce(op, init)`.
---@param op seengpu.Step
---@param x seengpu.Array
---@param init? number|{init: number}
---@return any
function stdgpu.reduceGPU(op, x, init) end

---Maps v to v + k.
---@param k number
---@return seengpu.Op
function stdgpu.Add(k) end

---Maps v to v * k.
---@param k number
---@return seengpu.Op
function stdgpu.Mul(k) end

---Maps v to v * k.
---@param k number
---@return seengpu.Op
function stdgpu.Scale(k) end

---Keeps the v with v > k.
---@param k number
---@return seengpu.Op
function stdgpu.GreaterThan(k) end

---Keeps the v with v < k.
---@param k number
---@return seengpu.Op
function stdgpu.LessThan(k) end

---The CPU back end: "cpu-simd" or "cpu-scalar".
---@return string
function stdgpu.backendName() end

---Whether there is a Vulkan device that is not a software one.
---@return boolean
function stdgpu.hasGpu() end

---Whether the CPU back end uses vector instructions.
---@return boolean
function stdgpu.hasSimd() end

---One of "vulkan-unavailable", "vulkan-loader" and "vulkan-device".
---@return string
function stdgpu.vulkanStatus() end

---Whether there is a Vulkan loader.
---@return boolean
function stdgpu.vulkanAvailable() end

---The last issue's note, or else why there is no GPU, or else "".
---@return string
function stdgpu.vulkanLastNote() end

---0 for no issue, 1 for out of memory, 2 for a lost device, 3 for any other.
---@return integer
function stdgpu.vulkanLastIssueKind() end

---Whether fences are a timeline semaphore. It opens the device.
---@return boolean
function stdgpu.vulkanTimelineSemaphore() end

---Whether there is a Vulkan device that can be used, be it a software one.
---@return boolean
function stdgpu.available() end

---The Vulkan version of the device that would be used, such as "1.3.230".
---@return string?
function stdgpu.apiVersion() end

---The number of Vulkan devices.
---@return integer
function stdgpu.physicalDeviceCount() end

---The number of elements.
---@param x seengpu.Array
---@return integer
function stdgpu.length(x) end

---Adds `k` to each element.
---@param k number
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.mapAdd(k, x) end

---Multiplies each element by `k`.
---@param k number
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.mapMul(k, x) end

---Squares each element.
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.mapSquare(x) end

---The elements above `k`, in order.
---@param k number
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.filterGreaterThan(k, x) end

---The elements below `k`, in order.
---@param k number
---@param x seengpu.Array
---@return seengpu.Array
function stdgpu.filterLessThan(k, x) end

---The sum.
---@param x seengpu.Array
---@return any
function stdgpu.reduceSum(x) end

---Like `mapGPU`, for any array or list, taken as floats.
---@param op seengpu.Step
---@param x seengpu.Data
---@return seengpu.Array
function stdgpu.mapFloatGPU(op, x) end

---Like `reduceGPU`, for any array or list, taken as floats.
---@param op seengpu.Step
---@param x seengpu.Data
---@return any
function stdgpu.reduceFloatGPU(op, x) end

---The maps and then a sum, in one submission.
---@param stages seengpu.Step[]
---@param x seengpu.Array
---@return any
function stdgpu.mapReduceGraphGPU(stages, x) end

---Starts scaling `x` in place.
---@param k number
---@param x seengpu.Array
---@return seengpu.Fence
function stdgpu.floatArrayScaleAsync(k, x) end

---Starts doubling `x` in place.
---@param x seengpu.Array
---@return seengpu.Fence
function stdgpu.floatArrayMul2Async(x) end

---A pinned array of `n` float64 zeros.
---@param n integer
---@return seengpu.Array
function stdgpu.allocPinnedFloats(n) end

---Writes element `i`, counted from 0, with no launch.
---@param p seengpu.Array
---@param i integer
---@param v number
function stdgpu.pinnedSet(p, i, v) end

---Reads element `i`, counted from 0, with no launch.
---@param p seengpu.Array
---@param i integer
---@return number
function stdgpu.pinnedGet(p, i) end

---The number of elements of a pinned array.
---@param p seengpu.Array
---@return integer
function stdgpu.pinnedLength(p) end

---Either "vulkan-mapped" or "host-malloc".
---@param p seengpu.Array
---@return string
function stdgpu.pinnedBackend(p) end

---Maps in place.
---@param op seengpu.Step
---@param p seengpu.Array
function stdgpu.mapFloatPinnedGPU(op, p) end

---A copy that is not pinned.
---@param p seengpu.Array
---@return seengpu.Array
function stdgpu.pinnedToFloatArray(p) end

---Copies an array or a list into a pinned array of the same length.
---@param x seengpu.Data
---@param p seengpu.Array
function stdgpu.copyFloatArrayToPinned(x, p) end

---Drops the handle.
---@param p seengpu.Array
function stdgpu.closePinnedFloats(p) end

---The two ends of a channel between coroutines that holds `n` chunks.
---@param n integer
---@return seengpu.Sender
---@return seengpu.Receiver
function stdgpu.gpuFloatChannel(n) end

---Sends each chunk of `rx`, mapped, to `tx`, then closes both. Returns the number of chunks.
---@param op seengpu.Step
---@param rx seengpu.Receiver
---@param tx seengpu.Sender
---@return integer
function stdgpu.drainMapFloatGPU(op, rx, tx) end

---The GPU's last failure that was survived.
---@return seengpu.Issue
function stdgpu.gpuLastIssue() end

---Whether there has been no issue, and the last one.
---@return boolean ok
---@return seengpu.Issue
function stdgpu.checkGpu() end

---Gives `on_ok()` if there has been no issue, and else `on_issue(issue)`.
---@param on_ok function
---@param on_issue fun(issue: seengpu.Issue): any
---@return any
function stdgpu.withGpuIssue(on_ok, on_issue) end

---Raises the issue as an error of its kind, unless that is "ok".
---@param issue seengpu.Issue
function stdgpu.raiseGpu(issue) end

---Returns what `action` does, or raises the last issue that was survived while it ran.
---@param action function
---@return any
function stdgpu.withGpuFallback(action) end

return stdgpu
