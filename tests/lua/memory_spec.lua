local sg = require "seengpu"
local support = require "support"
local same = support.same

local MIB = 1 << 20

local function in_use()
    local memory = sg.memory()
    return memory.host + memory.device
end

local function collected()
    collectgarbage()
    return in_use()
end

describe("memory", function()
    it("is given back at once by close, and else by the collector", function()
        local before = collected()
        do
            local _ <close> = sg.zeros(MIB, "uint8"):eval()
            same(before + MIB, in_use())
        end
        same(before, in_use())
        sg.zeros(MIB, "uint8"):eval()
        same(before, collected())
    end)

    it("is not held by a call that failed", function()
        local before = collected()
        do
            local x <close> = sg.zeros(MIB, "uint8"):eval()
            support.raises("value", "hole", sg.where, x, x, {1, nil, 3})
            support.raises("value", "do not match", sg.where, x, x, {1, 2})
        end
        same(before, in_use())
    end)

    it("is not held, nor is the core's lock, if the script's print fails", function()
        local say = sg.compile("@compute fun say(x: Buffer<Int>) { print(x[0]) }").say
        local before = collected()
        support.captured(function()
            local x <close> = sg.upload {1}
            rawset(_G, "print", function() error(x:sum(), 0) end)
            same({false, 1}, {pcall(say, x)})
        end)
        same(before, in_use())
    end)

    local function check_churn(count, mode, environment)
        local script = ([=[
            collectgarbage(%q)
            local recent, most = {}, 0
            for i = 1, %d do
                recent[i %% 3] = sg.zeros(8 << 20):eval() -- kept long enough to become old
                most = math.max(most, sg.memory().host + sg.memory().device)
            end
            io.write(most)]=]):format(mode, count)
        local most, status = support.run_lua(script, environment)
        same(0, status)
        assert.is_true(3 * 64 * MIB <= tonumber(most) and tonumber(most) <= 8 * 64 * MIB, most)
    end

    it("stays bounded as 1,000 arrays of 64 MiB are dropped", function()
        check_churn(1000, "generational", "SEENGPU_BACKEND=cpu")
    end)

    for _, mode in ipairs {"incremental", "generational"} do
        it("stays bounded on this back end, in " .. mode .. " mode", function()
            check_churn(16, mode)
        end)
    end

    it("is not collected while the script has stopped the collector", function()
        local _ <close> = sg.using {backend = "cpu"}
        local before = collected()
        collectgarbage "stop"
        finally(function() collectgarbage "restart" end)
        for _ = 1, 4 do
            sg.zeros(8 * MIB):eval()
        end
        same(before + 256 * MIB, in_use())
    end)

    it("is collected before an allocation is given up", function()
        local script = [[
            sg.configure {backend = "cpu", threads = 1}
            collectgarbage "stop"
            for _ = 1, 8 do sg.zeros(16 << 20):eval() end
            local _, err = pcall(function() sg.zeros(1 << 30):eval() end)
            io.write(err.kind)]]
        same({"memory", 0}, {support.run_lua(script, "ulimit -v 500000;")})
    end)
end)
