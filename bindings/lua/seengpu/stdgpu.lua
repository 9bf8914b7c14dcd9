-- The vocabulary of Yona's Std\GPU. The op comes first and the data last.

local sg = require "seengpu"
local core = require "seengpu.core"
local is_array = require("seengpu.array").is_array
local channel = require "seengpu.channel"
local issues = require "seengpu.issues"
local raise = require("seengpu.errors").raise
local define = require("seengpu.signature").define

local ISSUE_NUMBERS = {ok = 0, oom = 1, device_lost = 2, other = 3}

local stdgpu = {Sender = channel.Sender, Receiver = channel.Receiver}

for name in ([[upload materialize mapGPU reduceGPU
    Add Mul Scale Square Mul2 GreaterThan LessThan Sum FSum Min Max]]):gmatch "%S+" do
    stdgpu[name] = sg[name]
end

local function array(x, caller)
    if not is_array(x) then
        raise("type", "%s takes a seengpu array, not a value of type %s", caller, type(x))
    end
    return x
end

local function floats(x)
    x = is_array(x) and x or sg.upload(x)
    return x.dtype:find "^float" and x or x:astype "float64"
end

local function pinned(p, caller)
    if not array(p, caller).memory then
        raise("type", "%s takes a pinned array, not an ordinary one", caller)
    end
    return p
end

-- Discovery
define(stdgpu, {
    ["backendName()"] = function()
        return sg.info().cpu
    end,
    ["hasGpu()"] = function()
        return sg.info().has_gpu
    end,
    ["hasSimd()"] = function()
        return sg.info().cpu == "cpu-simd"
    end,
    ["vulkanStatus()"] = function()
        return sg.info().vulkan
    end,
    ["vulkanAvailable()"] = function()
        return sg.info().vulkan ~= "vulkan-unavailable"
    end,
    ["vulkanLastNote()"] = function()
        local issue = sg.last_issue()
        return issue.kind ~= "ok" and issue.note or sg.info().note or ""
    end,
    ["vulkanLastIssueKind()"] = function()
        return ISSUE_NUMBERS[sg.last_issue().kind]
    end,
    ["vulkanTimelineSemaphore()"] = core.has_timeline,
    ["available()"] = function()
        return sg.info().vulkan == "vulkan-device"
    end,
    ["apiVersion()"] = function()
        for _, device in ipairs(sg.devices()) do
            if device.name == sg.info().device then
                return device.api_version
            end
        end
        return nil
    end,
    ["physicalDeviceCount()"] = function()
        return #sg.devices()
    end,
})

-- Arrays
define(stdgpu, {
    ["length(x)"] = function(x)
        return array(x, "length").size
    end,
    ["mapAdd(k, x)"] = function(k, x)
        return array(x, "mapAdd"):map(sg.Add(k))
    end,
    ["mapMul(k, x)"] = function(k, x)
        return array(x, "mapMul"):map(sg.Mul(k))
    end,
    ["mapSquare(x)"] = function(x)
        return array(x, "mapSquare"):map(sg.Square)
    end,
    ["filterGreaterThan(k, x)"] = function(k, x)
        return array(x, "filterGreaterThan"):filter(sg.GreaterThan(k))
    end,
    ["filterLessThan(k, x)"] = function(k, x)
        return array(x, "filterLessThan"):filter(sg.LessThan(k))
    end,
    ["reduceSum(x)"] = function(x)
        return array(x, "reduceSum"):reduce(sg.Sum)
    end,
    ["mapFloatGPU(op, x)"] = function(op, x)
        return floats(x):map(op)
    end,
    ["reduceFloatGPU(op, x)"] = function(op, x)
        return floats(x):reduce(op)
    end,
    ["mapReduceGraphGPU(stages, x)"] = function(stages, x)
        if type(stages) ~= "table" or getmetatable(stages) == sg.Op then
            raise("type", "mapReduceGraphGPU takes a list of ops, not %s", stages)
        end
        array(x, "mapReduceGraphGPU")
        for _, op in ipairs(stages) do
            x = x:map(op)
        end
        return x:reduce(sg.Sum)
    end,
    ["floatArrayScaleAsync(k, x)"] = function(k, x)
        array(x, "floatArrayScaleAsync"):map_inplace(sg.Scale(k))
        return sg.fence()
    end,
    ["floatArrayMul2Async(x)"] = function(x)
        return stdgpu.floatArrayScaleAsync(2, x)
    end,
})

-- Pinned floats
define(stdgpu, {
    ["allocPinnedFloats(n)"] = function(n)
        return sg.pinned(n, "float64")
    end,
    ["pinnedSet(p, i, v)"] = function(p, i, v)
        core.pinned_item(p, i, v, true)
    end,
    ["pinnedGet(p, i)"] = core.pinned_item,
    ["pinnedLength(p)"] = function(p)
        return pinned(p, "pinnedLength").size
    end,
    ["pinnedBackend(p)"] = function(p)
        return pinned(p, "pinnedBackend").memory
    end,
    ["mapFloatPinnedGPU(op, p)"] = function(op, p)
        pinned(p, "mapFloatPinnedGPU"):map_inplace(op)
    end,
    ["pinnedToFloatArray(p)"] = function(p)
        return pinned(p, "pinnedToFloatArray"):copy()
    end,
    ["copyFloatArrayToPinned(x, p)"] = function(x, p)
        core.pinned_fill(p, x)
    end,
    ["closePinnedFloats(p)"] = function(p)
        array(p, "closePinnedFloats"):close()
    end,
})

-- Channels

local function drain(op, rx, tx)
    if getmetatable(rx) ~= channel.Receiver or getmetatable(tx) ~= channel.Sender then
        raise("type", "drainMapFloatGPU takes an op, a receiver and then a sender")
    end
    local count = 0
    -- Both are closed after a failure too, so that it leaves no coroutine waiting.
    local succeeded, err = pcall(function()
        for chunk in rx.recv, rx do
            local result = floats(chunk):map(op)
            core.prefetch(result)
            tx:send(result)
            count = count + 1
        end
    end)
    rx:close()
    tx:close()
    return succeeded and count or error(err, 0)
end

define(stdgpu, {["gpuFloatChannel(n)"] = channel.open, ["drainMapFloatGPU(op, rx, tx)"] = drain})

-- Issues

local function raise_issue(issue)
    if type(issue) ~= "table" or not ISSUE_NUMBERS[issue.kind] then
        raise("type", "raiseGpu takes an issue, as gpuLastIssue gives, not %s", issue)
    elseif issue.kind ~= "ok" then
        raise(issue.kind, "%s", issue.note or issue.kind)
    end
end

local function unless_issue_since(count, ...)
    if issues.count > count then
        raise_issue(issues.latest)
    end
    return ...
end

return define(stdgpu, {
    ["gpuLastIssue()"] = sg.last_issue,
    ["checkGpu()"] = function()
        local issue = sg.last_issue()
        return issue.kind == "ok", issue
    end,
    ["withGpuIssue(on_ok, on_issue)"] = function(on_ok, on_issue)
        local issue = sg.last_issue()
        if issue.kind == "ok" then
            return on_ok()
        end
        return on_issue(issue)
    end,
    ["raiseGpu(issue)"] = raise_issue,
    ["withGpuFallback(action)"] = function(action)
        return unless_issue_since(issues.count, action())
    end,
})
