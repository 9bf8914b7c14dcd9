local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

describe("ops", function()
    local x = sg.upload {3, -1, 4}

    it("map", function()
        same({4, 0, 5}, x:map(sg.Add(1)))
        same({9, -3, 12}, x:map(sg.Mul(3)))
        same({1.5, -0.5, 2.0}, x:map(sg.Scale(0.5)))
        same({9, 1, 16}, x:map(sg.Square))
        same({6, -2, 8}, sg.mapGPU(sg.Mul2, x))
    end)

    it("filter in order", function()
        same({3, 4}, x:filter(sg.GreaterThan(0)))
        same({3, -1}, x:filter(sg.LessThan(4)))
        same(sg.arange(10000, 30000):totable(), sg.arange(30000):filter(sg.GreaterThan(9999)))
    end)

    it("reduce", function()
        same({6, 6.0, -1, 4}, {x:reduce(sg.Sum), x:reduce(sg.FSum), x:min(), x:max()})
        same({-1, 9}, {x:reduce(sg.Min), x:reduce(sg.Max, {init = 9})})
        same(16, sg.reduceGPU(sg.Sum, x, {init = 10}))
    end)

    it("print and compare", function()
        same({"Add(10)", "Sum"}, {tostring(sg.Add(10)), tostring(sg.Sum)})
        same({true, false}, {sg.Add(1) == sg.Add(1), sg.Add(1) == sg.Mul(1)})
    end)
end)

describe("Lua functions", function()
    it("run on the host once an element, in order", function()
        local count = 0
        local function add_count(v)
            count = count + 1
            return v + count
        end
        same({{11, 22}, {33, 44}}, sg.upload {{10, 20}, {30, 40}}:map(add_count))
    end)

    it("see their captures as they are at the call", function()
        local x, k = sg.upload {1}, 1
        local function add(v) return v + k end
        local first = x:map(add)
        k = 2
        same({{2}, {3}}, {first:totable(), x:map(add):totable()})
    end)

    it("see 64-bit values, and keep float32", function()
        same({255}, sg.upload({200}, "uint8"):map(function(v) return math.min(v + 100, 255) end))
        same("float32", sg.ones(1, "float32"):map(math.sqrt).dtype)
        same({false, true}, sg.upload {1, 2}:map(function(v) return v == 2 end))
    end)

    it("filter by Lua's truth", function()
        local x = sg.arange(1, 7)
        same({2, 4, 6}, x:filter(function(v) return v % 2 == 0 end))
        same({1, 2}, x:filter(function(v) return ({0, "yes", false})[v] end))
        same({}, sg.zeros(0):filter(error))
    end)

    it("fold from the left", function()
        local function append(digits, v) return digits * 10 + v end
        local x = sg.upload {1, 2, 3}
        same({123, 9123}, {x:reduce(append), x:reduce(append, {init = 9})})
        same(false, x:reduce(function(a, v) return a and v end, {init = false}))
        same(5, sg.zeros(0):reduce(append, 5))
        raises("value", "no init", sg.reduceGPU, append, sg.zeros(0))
    end)

    it("may be callable tables, call seengpu, and yield", function()
        local total = setmetatable({}, {__call = function(_, v) return sg.arange(v):sum() end})
        same({3, 6}, sg.upload {3, 4}:map(total))
        local resume = coroutine.wrap(function() return sg.upload {1, 2}:map(coroutine.yield) end)
        same({1, 2}, {resume(), resume(10)})
        same({10, 20}, resume(20))
    end)

    it("leave the array as it was if they fail", function()
        local x, mine = sg.upload {1, 2}, {}
        local function fail_late(v) return v == 1 and 5 or error(mine) end
        assert.equal(mine, select(2, pcall(x.map_inplace, x, fail_late)))
        raises("type", "not nothing", x.map_inplace, x, function(v) return ({5})[v] end)
        raises("type", "not the string '1'", x.map_inplace, x, tostring)
        raises("type", "cannot be put in place", x.map_inplace, x, math.sqrt)
        same({1, 2}, x)
    end)
end)
