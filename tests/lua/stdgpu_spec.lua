local sg = require "seengpu"
local gpu = require "seengpu.stdgpu"
local support = require "support"
local same, raises = support.same, support.raises

local ON_GPU = sg.configure{}.backend == "gpu"
local OK = {kind = "ok", code = 0, note = ""}

describe("stdgpu", function()
    before_each(function()
        sg.last_issue {clear = true}
    end)

    after_each(function()
        sg.configure {fault = sg.default}
        sg.on_issue(nil)
    end)

    it("says what there is", function()
        local info = sg.info()
        same({info.cpu, info.simd ~= "none"}, {gpu.backendName(), gpu.hasSimd()})
        same("vulkan-device", gpu.vulkanStatus())
        same({true, true, info.has_gpu}, {gpu.vulkanAvailable(), gpu.available(), gpu.hasGpu()})
        same({true, #sg.devices()}, {gpu.vulkanTimelineSemaphore(), gpu.physicalDeviceCount()})
        same(info.note or "", gpu.vulkanLastNote())
        assert.matches("^1%.[2-9]%.%d+$", gpu.apiVersion())
        local script = [[local gpu = require "seengpu.stdgpu"
            print(gpu.vulkanAvailable(), gpu.available(),
                gpu.vulkanTimelineSemaphore(), gpu.apiVersion())]]
        local output = support.run_lua(script, "SEENGPU_DISABLE_VULKAN=1")
        same("false\tfalse\tfalse\tnil\n", output)
    end)

    it("maps, filters and reduces", function()
        local x = gpu.upload {1, 2, 3, 4}
        same({11, 12, 13, 14}, gpu.materialize(gpu.mapAdd(10, x)))
        same({3, 6, 9, 12}, gpu.mapMul(3, x))
        same({1, 4, 9, 16}, gpu.mapSquare(x))
        same({3, 4}, gpu.filterGreaterThan(2, x))
        same({1}, gpu.filterLessThan(2, x))
        same({2, 3}, x:filter(gpu.GreaterThan(1)):filter(gpu.LessThan(4)))
        same({-1, -2, -3, -4}, gpu.mapGPU(gpu.Mul(-1), x))
        same({2.0, 4.0}, gpu.mapFloatGPU(gpu.Mul2, {1, 2}))
        same({4, 10, 10.0}, {gpu.length(x), gpu.reduceSum(x), gpu.reduceFloatGPU(gpu.FSum, x)})
        same(10, gpu.reduceGPU(gpu.Sum, x))
        same({1, 4}, {gpu.reduceGPU(gpu.Min, x), gpu.reduceGPU(gpu.Max, x)})
        local moved = support.counting(function()
            same(216, gpu.mapReduceGraphGPU({gpu.Add(1), gpu.Mul(2), gpu.Square}, x))
        end)
        same(ON_GPU and 1 or 0, moved.submissions)
        raises("type", "mapAdd takes a seengpu array", gpu.mapAdd, x, 10)
        raises("type", "a list of ops", gpu.mapReduceGraphGPU, gpu.Square, x)
    end)

    it("scales in place", function()
        local x = gpu.upload {1.0, 2.0}
        same(true, gpu.floatArrayScaleAsync(1.5, x):wait())
        same(true, gpu.floatArrayMul2Async(x):wait())
        same({3.0, 6.0}, x)
    end)

    it("has pinned floats, counted from 0", function()
        local p = gpu.allocPinnedFloats(3)
        same(3, gpu.pinnedLength(p))
        same(ON_GPU and "vulkan-mapped" or "host-malloc", gpu.pinnedBackend(p))
        gpu.copyFloatArrayToPinned({1, 2, 3}, p)
        gpu.pinnedSet(p, 0, 0.5)
        gpu.mapFloatPinnedGPU(gpu.Scale(4), p)
        local copy = gpu.pinnedToFloatArray(p)
        gpu.pinnedSet(p, 2, -1)
        same({2.0, -1.0}, {gpu.pinnedGet(p, 0), gpu.pinnedGet(p, 2)})
        same({2.0, 8.0, 12.0}, copy)
        raises("index", "index 3 is out of range for 3", gpu.pinnedGet, p, 3)
        raises("value", "do not fit", gpu.copyFloatArrayToPinned, {1}, p)
        raises("type", "takes a pinned array", gpu.pinnedBackend, copy)
        gpu.closePinnedFloats(p)
        raises("value", "closed", gpu.pinnedGet, p, 0)
    end)

    -- Gives the coroutines of a producer and a drain, the results' receiver, and their progress.
    local function pipeline()
        local tx, rx = gpu.gpuFloatChannel(2)
        local results_tx, results_rx = gpu.gpuFloatChannel(1)
        local progress = {sent = 0}
        local producer = coroutine.create(function()
            for i = 1, 20 do
                tx:send {i}
                progress.sent = i
            end
            tx:close()
        end)
        local drain = coroutine.create(function()
            progress.drained = gpu.drainMapFloatGPU(gpu.Scale(2), rx, results_tx)
        end)
        return producer, drain, results_rx, progress
    end

    it("runs a pipeline under the script's own scheduler", function()
        local producer, drain, results, progress = pipeline()
        local total = 0
        local consumer = coroutine.create(function()
            for chunk in results.recv, results do
                total = total + chunk[1]
            end
        end)
        while coroutine.status(consumer) ~= "dead" do
            for _, task in ipairs {consumer, drain, producer} do
                assert(coroutine.status(task) == "dead" or coroutine.resume(task))
            end
        end
        same({420.0, 20}, {total, progress.drained})
    end)

    it("resumes waiting coroutines for the main one", function()
        local producer, drain, results, progress = pipeline()
        assert(coroutine.resume(producer) and coroutine.resume(drain))
        for i = 1, 20 do
            same({2.0 * i}, results:recv())
            assert.is_true(progress.sent <= i + 4)
        end
        assert.is_nil(results:recv())
        same(20, progress.drained)
    end)

    it("refuses to wait for ever, and closes the channels of a failed drain", function()
        local tx, rx = gpu.gpuFloatChannel(2)
        local results_tx, results_rx = gpu.gpuFloatChannel(2)
        raises("value", "recv would wait for ever", rx.recv, rx)
        tx:send {1}
        tx:send "two"
        raises("value", "send would wait for ever", tx.send, tx, {3})
        raises("type", "two", gpu.drainMapFloatGPU, gpu.Mul2, rx, results_tx)
        same({2.0}, results_rx:recv())
        assert.is_nil(results_rx:recv())
        raises("value", "the channel is closed", tx.send, tx, {3})
        raises("value", "1 or more, not 0", gpu.gpuFloatChannel, 0)
        raises("type", "a receiver and then a sender", gpu.drainMapFloatGPU, gpu.Mul2, tx, rx)
    end)

    local function survive_running_out_of_memory()
        sg.configure {fault = "oom:1"}
        local _ <close> = sg.using {backend = "prefer_gpu", min_len = 0}
        return gpu.reduceSum(gpu.upload {1, 2, 3})
    end

    it("has no issue at first", function()
        same({OK, 0, true, OK}, {gpu.gpuLastIssue(), gpu.vulkanLastIssueKind(), gpu.checkGpu()})
        same("fine", gpu.withGpuIssue(function() return "fine" end, error))
        gpu.raiseGpu(OK)
        raises("type", "takes an issue", gpu.raiseGpu, "oom")
        raises("type", "takes a function", sg.on_issue, 3)
    end)

    it("reports running out of memory, which it survives", function()
        local heard = {}
        sg.on_issue(function(issue)
            heard[#heard + 1] = issue
        end)
        same(6, survive_running_out_of_memory())
        local issue = gpu.gpuLastIssue()
        same({{issue}, "oom", -2}, {heard, issue.kind, issue.code})
        same({1, false, issue}, {gpu.vulkanLastIssueKind(), gpu.checkGpu()})
        assert.matches("ran out of memory", gpu.vulkanLastNote())
        same(issue, gpu.withGpuIssue(error, function(met) return met end))
        raises("oom", "out of memory", gpu.raiseGpu, issue)
        same({1, 2}, {gpu.withGpuFallback(function() return 1, 2 end)})
        raises("oom", "out of memory", gpu.withGpuFallback, survive_running_out_of_memory)
    end)
end)
