local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local function min_len()
    return sg.configure().min_len
end

describe("configure", function()
    it("sets a setting for all coroutines, until sg.default restores it", function()
        same(7, sg.configure {min_len = 7}.min_len)
        same(7, coroutine.wrap(min_len)())
        same(4096, sg.configure {min_len = sg.default}.min_len)
    end)

    it("changes nothing if a name or a value is wrong", function()
        raises("value", "the settings are backend", sg.configure, {min_len = 7, backned = "cpu"})
        raises("value", "auto, prefer_gpu, gpu, cpu", sg.configure, {min_len = 7, backend = "tpu"})
        same(4096, min_len())
    end)
end)

describe("using", function()
    it("lasts for a block, and nests", function()
        do
            local _ <close> = sg.using {min_len = 1, check = true}
            do
                local _ <close> = sg.using {min_len = 2}
                collectgarbage()
                same({2, true}, {min_len(), sg.configure().check})
            end
            same(1, min_len())
        end
        same({4096, false}, {min_len(), sg.configure().check})
    end)

    it("ends with an error too", function()
        raises("value", "negative", function()
            local _ <close> = sg.using {min_len = 1}
            sg.zeros(-1)
        end)
        same(4096, min_len())
    end)

    it("belongs to one coroutine", function()
        local thread = coroutine.create(function()
            local before = min_len()
            local _ <close> = sg.using {min_len = 2}
            coroutine.yield(before)
            coroutine.yield(min_len())
        end)
        local _ <close> = sg.using {min_len = 1}
        same({true, 4096}, {coroutine.resume(thread)})
        same(1, min_len())
        same({true, 2}, {coroutine.resume(thread)})
        coroutine.close(thread)
        same(1, min_len())
    end)

    it("does not keep an abandoned coroutine alive", function()
        local threads = setmetatable({}, {__mode = "k"})
        coroutine.wrap(function()
            local _ <close> = sg.using {min_len = 2}
            threads[coroutine.running()] = true
            coroutine.yield()
        end)()
        collectgarbage()
        assert.is_nil(next(threads))
    end)

    it("places launches", function()
        local _ <close> = sg.using {backend = "cpu"}
        for _, tier in ipairs {"interpreter", "native"} do
            local _ <close> = sg.using {cpu_tier = tier}
            sg.report {clear = true}
            same(45, sg.arange(10):sum())
            same(tier, sg.report()[1].backend)
        end
    end)

    it("refuses a setting of the whole process", function()
        raises("value", "set it with configure", sg.using, {min_len = 1, device = 0})
        same(4096, min_len())
    end)
end)

describe("the system", function()
    it("has info on the CPU and on a device that it lists", function()
        local info, names = sg.info(), {}
        for _, device in ipairs(sg.devices()) do
            names[device.name] = device.memory > 0
        end
        same({"vulkan-device", true}, {info.vulkan, names[info.device]})
        assert.matches("^cpu%-", info.cpu)
        assert.is_true(info.threads >= 1)
        assert.is_boolean(info.has_gpu)
    end)

    it("has the rockspec's version", function()
        local rockspec = {}
        assert(loadfile("seengpu-" .. sg._VERSION .. "-1.rockspec", "t", rockspec))()
        same(sg._VERSION .. "-1", rockspec.version)
    end)
end)
