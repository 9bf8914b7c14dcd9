-- Putting work off never freezes a value, blocks a write, holds memory or makes a launch fail.
local sg = require "seengpu"
local support = require "support"
local same, raises, list = support.same, support.raises, support.list

local MIB = 1 << 20
local DEVICE_GARBAGE = 128 * MIB -- that may build up before the module runs the collector

-- Gives the numbers that a script prints. It has a process of its own, so that busted's heap does
-- not set the collector's pace.
local function numbers_from(script, environment)
    local start = [[
        local function held() return sg.memory().host + sg.memory().device end
        local peak = {host = 0, device = 0}
        local function note_peak()
            for side, most in pairs(peak) do peak[side] = math.max(most, sg.memory()[side]) end
        end
        local function programs() return require("seengpu.core").counters().programs end
    ]]
    local output, status = support.run_lua(start .. script, environment)
    assert.equal(0, status, output)
    local numbers = {}
    for word in output:gmatch "%S+" do
        numbers[#numbers + 1] = assert(tonumber(word), output)
    end
    return table.unpack(numbers)
end

local function at_most(bound, value)
    assert.is_true(value <= bound, ("%s is over %s"):format(value, bound))
end

describe("a graph", function()
    it("draws other unseeded random numbers in each run", function()
        local walks = sg.zeros(10000, "float32")
        local graph <close> = sg.graph(function()
            walks:assign(walks + sg.normal(10000, {dtype = "float32"}))
        end)
        graph:run {times = 100}
        at_most(1, math.abs(walks:std() - 10)) -- 14 standard errors
    end)

    it("that was refused leaves its inputs writable", function()
        local x, kept = sg.upload {1.0, 2.0, 3.0}, {}
        local function step()
            kept[#kept + 1] = x - x:mean {keepdims = true}
            if kept[#kept]:max() > 0 then
                x:assign(x + 1)
            end
        end
        raises("value", "graph", sg.graph, step)
        step()
        same({2.0, 3.0, 4.0}, x)
    end)
end)

describe("a write", function()
    it("succeeds though a reader of the array is lost", function()
        local script = [[
            sg.configure {backend = "prefer_gpu", min_len = 0}
            local x, fragile = sg.upload {1, 2, 3}, nil
            do
                local _ <close> = sg.using {recover = false}
                fragile = (x * 2):eval()
            end
            local reader = x + fragile
            sg.configure {fault = "lost:1"}
            assert((x * 3):sum() == 18 and sg.last_issue().kind == "device_lost")
            x[1] = 5
            assert(select(2, pcall(reader.totable, reader)).kind == "device_lost")
            print(table.unpack(x:totable()))]]
        same({5, 2, 3}, {numbers_from(script)})
    end)

    it("does not compute a huge reader that is garbage", function()
        local script = [[
            collectgarbage "stop"
            local x = sg.arange(4000):astype("float32"):eval()
            x:assign(x + (x:reshape(4000, 1) - x):max {axis = 2})
            print(x[4000], held())]]
        local last, held = numbers_from(script)
        same(2.0 * 3999, last)
        at_most(MIB, held)
    end)

    it("takes one launch in a loop, whatever garbage the loop leaves", function()
        local script = [[
            local position, velocity = sg.ones(45000):eval(), sg.zeros(45000):eval()
            local x, v, launches = 1.0, 0.0, 0
            sg.report {clear = true}
            for _ = 1, 200 do
                velocity:assign(velocity * 0.99 - position * 0.01)
                position:assign(position + velocity / 60)
                v = v * 0.99 - x * 0.01
                x = x + v / 60
                launches = launches + #sg.report {clear = true}
                note_peak()
            end
            assert(position:min() == x and position:max() == x)
            print(launches, peak.host, peak.device)]]
        local launches, host, device = numbers_from(script)
        at_most(2 * 200, launches)
        at_most(33 * MIB, host)
        at_most(DEVICE_GARBAGE + 8 * MIB, device)
    end)

    it("in place needs no second copy", function()
        local script = [[
            sg.configure {backend = "cpu", cpu_tier = "interpreter", threads = 1}
            local x = sg.zeros(16 << 20):eval()
            x:map_inplace(sg.Add(1))
            x:assign(x + 1)
            print(x:min(), x:max())]]
        same({2.0, 2.0}, {numbers_from(script, "ulimit -d 200000;")})
    end)
end)

describe("fusion", function()
    it("does not join pieces past the memory limit", function()
        local script = [[
            sg.configure {backend = "gpu", memory_limit = 2 << 20}
            local total = sg.zeros(1 << 16, "float32")
            for k = 0, 19 do
                total = total + sg.full(1 << 16, k, "float32"):eval()
            end
            print(total:min(), total:max())]]
        same({190.0, 190.0}, {numbers_from(script)})
    end)

    it("does not join costly steps past the native tier's limit", function()
        local function loop(tier, keep)
            local _ <close> = sg.using {backend = "cpu", cpu_tier = tier}
            local x = sg.random(100, {seed = 1}):eval()
            for _ = 1, 16 do
                x = keep(sg.tan(sg.atan(sg.sin(x))) ^ 1.0001)
            end
            return x:totable()
        end
        local expected = loop("interpreter", function(x) return x:eval() end)
        same(expected, loop("native", function(x) return x end))
    end)

    it("keeps the math setting under which an expression was written", function()
        local _ <close> = sg.using {cpu_tier = "native"} -- The interpreter never contracts.
        local p, q, s = table.unpack(list(3, function(seed)
            return sg.random(100, {seed = seed, dtype = "float32"}):eval()
        end))
        local y
        do
            local _ <close> = sg.using {math = "fast"}
            y = p * q + s
        end
        same((y * 1):totable(), y)
    end)
end)

describe("memory", function()
    it("is not held by an accumulator's chunks", function()
        local script = [[
            local total, most = sg.zeros(1000000), 0
            for _ = 1, 30 do
                local chunk <close> = sg.ones(1000000):eval()
                total = total + chunk
                collectgarbage()
                sg.sync()
                most = math.max(most, held())
            end
            print(total:min(), most)]]
        local total, most = numbers_from(script)
        same(30.0, total)
        at_most(12 * 8e6, most)
    end)

    it("is not held by the sources of small results", function()
        local script = [[
            local results = {}
            for i = 1, 30 do
                local x <close> = sg.arange(2000000, {dtype = "int32"}):eval()
                results[i] = i % 2 == 0 and x[x:lt(3)] or x:slice(1, 3) * 1
            end
            collectgarbage()
            sg.sync()
            print(held(), results[1]:sum(), results[30]:sum())]]
        local held, first, last = numbers_from(script)
        same({3, 3}, {first, last})
        at_most(150 * MIB, held)
    end)
end)

describe("a loop of 10,000 steps", function()
    -- Every element has the same value, so plain numbers can follow the arrays.
    local steps = {
        coupled = [[
            v = v * 0.5 - sg.roll(x, 1) * 0.001; x = x + v + 0.001
            b = b * 0.5 - a * 0.001; a = a + b + 0.001]],
        written = [[
            x:assign(sg.roll(x, 1) * 0.999 + v)
            a = a * 0.999 + b]],
    }
    for name, step in pairs(steps) do
        it("compiles few programs and holds flat memory, with " .. name .. " arrays", function()
            local script = [[
                local a, b = 2.0, 1.0
                local x, v = sg.full(5000, a):eval(), sg.full(5000, b):eval()
                local before = programs()
                for _ = 1, 10000 do
                    %s
                    note_peak()
                end
                assert(x:totable()[500] == a)
                print(programs() - before, peak.host, peak.device)]]
            local programs, host, device = numbers_from(script:format(step))
            at_most(16, programs)
            at_most(24 * MIB, host) -- An array for each step would be 400 MB.
            at_most(DEVICE_GARBAGE + 16 * MIB, device)
        end)
    end
end)
