-- Lua functions as kernels. The oracle is Lua, calling the same function.

local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local INTEGERS = {0, 1, -1, 2, -2, 3, 4, 5, 6, 7, -7, 8, -9, 12, 97, -100, 255, -65536, 1000003}
local FLOATS = {0.0, -0.0, 0.125, 0.5, -0.5, 1.0, -1.0, 2.5, -3.75, 7.0, -5.0, 99.99, -1e3, 1e-5}
local EDGES = {0.0, -0.0, 2.5, math.huge, -math.huge, 0 / 0, 1e300, 2.0 ^ 53, 2.0 ^ 63, -2.0 ^ 63}
local WIDE = {0, 5, -5, math.maxinteger, math.mininteger, (1 << 53) + 1, 1 << 53, -(1 << 53) - 1}

local scale, rate, verbose, unset = 3, 0.25, false, nil
local floor, sqrt = math.floor, math.sqrt
local options = setmetatable({gain = 2.5}, {__index = {limits = {high = 6}}})

local function square(v) return v * v end
local function twice(f, v) return f(f(v)) end
local function adder(k) return function(v) return v + k end end
local function divider(k) return function(v) return v // k * 1000 + v % k end end
local add_five = adder(5)

local function clamp(v, low, high)
    low, high = low or 0, high or 10
    if v < low then
        return low
    elseif v > high then
        return high
    end
    return v
end

local function positive_or_nil(v)
    if v > 0 then return v end
end

local ON_ANY_NUMBER = {
    function(v) return v end,
    function() return 7 end,
    function(v) return v * v + 2 * v - 1 end,
    function(v) return -v * 100000 - 0.5 end,
    function(v) return 1 - v / 3 end,
    function(v) return v // 3 + v // -4 + v // 8 end,
    function(v) return v % 3 end,
    function(v) return v % -5 end,
    function(v) return v % 16 + v % 2.5 + v // 0.1 end,
    function(v) return v ^ 2 end,
    function(v) return v % 2 == 0 end,
    function(v) return v ~= 1 and v ~= 2.5 and v ~= 1000003 end,
    function(v) return v ~= 0 and 100 // v or -1 end,
    function(v) return v and 1 or 2 end,
    function(v) return not v end,
    function(v) return not (v > 2) end, -- luacheck: ignore 581
    function(v) return -3 < v and v <= 5 end,
    function(v) return v >= 200 or v < -1.5 or v == scale end,
    function(v) return (v > 0) == (v > 5) end,
    function(v) return (v > 0) == v or v == nil or v == true end,
    function(v) return v > 0 and v or 0 end,
    function(v) return (v > 0 and v or 0) * -1 end,
    function(v) return v % 2 == 0 and v / 2 or 3 * v + 1 end,
    function(v) return v > 5 and 1 or v < -5 and -1 or 0 end,
    function(v) return math.abs(v - 3) end,
    function(v) return math.min(v + 100, 255) end,
    function(v) return math.max(-2, math.min(v, 2.5), v - 50) end,
    function(v) return floor(v / 2) * 100 + math.ceil(v / 3) + floor(v) end,
    function(v) return sqrt(math.abs(v)) * math.pi end,
    function(v) return math.fmod(v, 4) end,
    function(v) return math.deg(v) + math.rad(v) end,
    function(v) return v < math.huge and v > math.mininteger end,
    function(v) return v * scale + rate end,
    function(v) return v * (unset or 4) end,
    function(v) return v * options.gain - options.limits.high end,
    function(v, k) return v * (k or 4) end,
    function(v) return square(v) + square(v + 1, 9) end,
    function(v) return clamp(square(v)) end,
    function(v) return clamp(v, -5) + clamp(v, nil, 3) end,
    function(v) return twice(square, v % 10) + twice(add_five, v) end,
    function(v) return (positive_or_nil(v) or 100) + 1 end,
    function(v) return positive_or_nil(v) == nil end,
    function(v)
        local big = v > 3 and v
        if big then return big * 2 end
        return -1
    end,
    function(v)
        local points
        if v >= 90 then points = 4 elseif v >= 7 then points = 3 else points = 0 end
        return points * 10
    end,
    function(v)
        local a, b = v, 2
        if a > b then a, b = b, a end
        return a - 2 * b
    end,
    function(v)
        local t <const> = clamp(v / 8, 0, 1)
        return t * t * (3 - 2 * t)
    end,
    function(v)
        if v < 0 then goto done end
        v = v * 2
        ::done::
        return v
    end,
    function(v)
        local first, second = square(v)
        return second or first
    end,
    function(v)
        if verbose then print(v) end
        return v + 1
    end,
    math.abs, math.floor, adder(0.5),
}

local ON_INTEGERS = {
    function(v) return (v & 12) | (v ~ 5) & ~v end,
    function(v) return (v << 3) + (v >> 2) + (1 << v) + (scale >> v) + (v << v) end,
    function(v) return v * 6364136223846793005 + 1442695040888963407 >> 33 end,
    function(v) return v % 2 == 0 and v // 2 or 3 * v + 1 end,
    function(v) return 10 ^ (v % 16) + (v % 100) ^ 3 end,
    function(v) return 2 ^ (v % 20) | 1 end,
    function(v) return math.ult(v, 5) end,
    function(v) return v == 2 ^ 53 or v >= 2 ^ 63 end,
    divider(7), divider(-3),
}

local ON_EDGES = {
    function(v) return math.min(v, 1.0) end,
    function(v) return math.max(1.0, v) end,
    function(v) return v ~= v or v == math.huge end,
    function(v) return v == (1 << 53) + 1 or v > math.maxinteger end,
    function(v) return v % 3 + 5 % v end,
    function(v) return v // 0 end,
}

local WITH_MATHS = {
    function(v) return 1 / (1 + math.exp(-v / 10)) end,
    function(v) return math.sin(v) * 2 + 5 end,
    function(v) return v > 0 and math.cos(v) or math.tan(v) end,
    function(v) return math.log(math.abs(v) + 2) + math.log(math.abs(v) + 1, 3) end,
    function(v) return math.log(math.abs(v) + 1, 2) + math.log(math.abs(v) + 1, 10) end,
    function(v) return math.asin(v % 1) + math.acos(v % 1) + math.atan(v) + math.atan(v, 2) end,
    function(v) return math.abs(v) ^ 0.5 + math.abs(v) ^ 1.7 end,
}

local function results_of(f, values)
    return support.list(#values, function(i) return (f(values[i])) end)
end

local function lowered_map(f, values)
    local _ <close> = sg.using {lowering = "strict"}
    return sg.upload(values):map(f)
end

local function agrees(f, values)
    same(sg.upload(results_of(f, values)):totable(), lowered_map(f, values))
end

local function each(functions, check)
    for i, f in ipairs(functions) do
        it(("%d, on line %d"):format(i, debug.getinfo(f, "S").linedefined), function() check(f) end)
    end
end

describe("a lowered function", function()
    describe("of any number", function()
        each(ON_ANY_NUMBER, function(f)
            agrees(f, INTEGERS)
            agrees(f, FLOATS)
        end)
    end)

    describe("of integers", function()
        each(ON_INTEGERS, function(f)
            agrees(f, INTEGERS)
            agrees(f, WIDE)
        end)
    end)

    describe("of infinities and NaN", function()
        each(ON_EDGES, function(f) agrees(f, EDGES) end)
    end)

    describe("with maths", function()
        each(WITH_MATHS, function(f)
            local actual = lowered_map(f, FLOATS):totable()
            for i, expected in ipairs(results_of(f, FLOATS)) do
                assert.near(expected, actual[i], math.abs(expected) * 4e-15)
            end
        end)
    end)

    it("that is made at random agrees", function()
        local forms = {
            number = {"N + N", "N - N", "N * N", "N // 3", "N % 4", "N / 2", "- N", "A and N or N",
                      "math.min(N, N)", "math.max(N, N)", "math.floor(N)", "clamp(N, A and N)"},
            any = {"N < N", "N >= N", "A == A", "A ~= N", "not A", "A and A", "A or A", "N"},
        }
        local function expand(text, depth)
            return (text:gsub("[NA]", function(kind)
                local choices = kind == "N" and forms.number or forms.any
                if depth == 0 then
                    choices = kind == "N" and {"a", "b", "a", "b", "0", "1", "(-2)", "0.5"}
                        or {"(a > 0)", "(b > 0)", "a", "nil", "false", "true"}
                end
                return "(" .. expand(choices[math.random(#choices)], depth - 1) .. ")"
            end))
        end
        local a = support.list(20, function(i) return ({-3, 0, 1, 2, 8})[i % 5 + 1] end)
        local b = support.list(20, function(i) return ({-1.5, 0.0, 1.0, 2.0})[i % 4 + 1] end)
        local _ <close> = sg.using {lowering = "strict"}
        math.randomseed(1)
        for _ = 1, sg.configure().backend == "gpu" and 15 or 300 do
            local source = expand([[return function(a, b)
                local c = A
                if A then a = N; if c then return N end elseif A then b = N end
                return c and N or N end]], math.random(2))
            local f = assert(load(source, "random", "t", {math = math, clamp = clamp}))()
            local expected = support.list(#a, function(i) return f(a[i], b[i]) end)
            assert.same(expected, sg.map(f, sg.upload(a), sg.upload(b)):totable(), source)
        end
    end)

    it("needs no source and no debug information", function()
        local chunk = load "local k = 4; return function(v) return math.abs(v) * k end"
        agrees(load(string.dump(chunk, true))(), INTEGERS)
    end)

    it("keeps 200 + 100 of a uint8, and filters by equality", function()
        for _, mode in ipairs {"strict", "off"} do
            local _ <close> = sg.using {lowering = mode}
            same({255}, sg.upload({200}, "uint8"):map(function(v)
                return math.min(v + 100, 255)
            end))
            same({2, 4, 6}, sg.arange(1, 7):filter(function(v) return v % 2 == 0 end))
            same({0, 1}, sg.arange(2):filter(function(v) return v end))
            same({1}, sg.arange(2):filter(positive_or_nil))
            same({1, 4}, sg.upload {1, 2}:map_inplace(square))
        end
    end)

    it("zips, with broadcasting", function()
        for _, mode in ipairs {"strict", "off"} do
            local _ <close> = sg.using {lowering = mode}
            local x, y = sg.upload {{1}, {2}}, sg.upload {10, 20}
            same({{11, 21}, {12, 22}}, sg.map(function(a, b) return a + b end, x, y))
            raises("value", "(3,)", sg.map, math.max, y, sg.zeros(3))
            raises("type", "must be", sg.map, math.max, y, nil)
            raises("type", "takes one array, not 2", sg.map, sg.Square, x, y)
        end
    end)

    it("sees a changed capture, and compiles nothing for it", function()
        local counters = require("seengpu.core").counters
        local x, k = sg.upload {10}, 1
        local function add(v) return v + k end
        local first = x:map(add):eval()
        local before = counters().programs
        k = -2
        local second = x:map(add)
        k = 3
        same({11, 8, 13}, {first:item(), second:item(), x:map(add):item()})
        same(before, counters().programs)
    end)

    it("sees a replaced helper or maths function", function()
        local names = {math = {abs = math.abs}}
        local f = load("return function(v) return math.abs(v) end", "f", "t", names)()
        same({3}, lowered_map(f, {-3}))
        names.math.abs = square
        same({9}, lowered_map(f, {-3}))
    end)

    it("is named in the report of the one launch of its chain", function()
        local x = sg.arange(1000):eval()
        sg.report {clear = true}
        same(332833500, x:map(square):filter(positive_or_nil):reduce(function(a, b)
            return a + b
        end))
        local rows = sg.report()
        same({1, "sum"}, {#rows, rows[1].op})
        local line = debug.getinfo(square, "S").linedefined
        assert.matches(("lowered function (line %d)"):format(line), rows[1].reason, 1, true)
    end)

    it("folds from the left, unless the library has it", function()
        local _ <close> = sg.using {lowering = "strict"}
        for op, functions in pairs {
            sum = {function(a, b) return b + a end},
            prod = {function(a, b) return a * b end},
            min = {math.min, function(a, b) return a < b and a or b end},
            max = {function(a, b) if a >= b then return a end return b end},
            reduce = {function(a, b) return a - b end,
                      function(a, b) return (a * 31 + b) % 1009 end,
                      function(a, b) return a * rate + b end},
        } do
            for _, f in ipairs(functions) do
                same(f(f(3, -2), 5), sg.upload {3, -2, 5}:reduce(f))
                same(f(f(4, 0.5), 8.0), sg.upload {0.5, 8.0}:reduce(f, 4))
                same(op, table.remove(sg.report()).op)
            end
        end
        same(false, sg.upload {1, 0}:reduce(function(ok, v) return ok and v > 0 end, true))
    end)
end)

-- Fresh functions, each with what the report must name.
local function host_functions()
    local total, seen, state, lookup = 0, {}, {count = 0}, {"5", "6", "7", "8"}
    local function running(v)
        total = total + v
        return total
    end
    local function factorial(v) return v > 0 and v * factorial(v - 1) or 1 end
    local function both(v) return v, v end
    local sensor = setmetatable({}, {__index = function() return running(1) end,
                                     __call = function(_, v) return running(v) end})
    local counter = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i) end end)
    math.randomseed(5)
    return {
        {running, "an assignment to an upvalue on line"},
        {function(v) return running(v) * 2 end, "running (line"},
        {function(v) return v + counter() end, "the C function 'counter'"},
        {function(v) return v + math.random(100) end, "math.random"},
        {function(v) return v + sensor.level end, "'sensor.level'"},
        {sensor, "it is not a plain function"},
        {load("return function(v) n = n + v; return n end", "f", "t", {n = 0})(), "a global"},
        {function(v) state.count = state.count + v; return state.count end, "a field"},
        {function(v) table.insert(seen, v); return #seen end, "'table.insert'"},
        {function(v) if v == 4 then seen[#seen + 1] = v end return #seen end, "the table 'seen'"},
        {function(v) print(tostring(v)); return v end, "'print'"},
        {function(v) return lookup[v] + 0 end, "the table 'lookup'"},
        {function(v) return #(v .. "") end, "a string"},
        {function(v) return math.max(0, both(v)) end, "several results"},
        {function(...) return (...) end, "'...'"},
        {function(v) return (v < 9 and v) + 1 end, "+ on what may not be a number"},
        {positive_or_nil, "may return nil"},
        {factorial, "recursion"},
    }
end

describe("a function that is not lowered", function()
    for which, case in ipairs(host_functions()) do
        it("runs once an element, in order: " .. case[2], function()
            local values, expected, actual = {3, 1, 4, 3, 2}, nil, nil
            local x = sg.upload(values)
            local printed = support.captured(function()
                expected = results_of(host_functions()[which][1], values)
            end)
            local f = host_functions()[which][1]
            local err = raises("lowering", case[2], lowered_map, f, values)
            sg.report {clear = true}
            same(printed, (support.captured(function() actual = x:map(f) end)))
            local reason = err.message:gsub("^map: ", "")
            same({{op = "map", backend = "host", length = 5, reason = reason}}, sg.report())
            same(expected, actual)
        end)
    end

    it("is any function, if lowering is off", function()
        local x = sg.upload {0}
        local _ <close> = sg.using {lowering = "off"}
        assert.error_matches(function() x:map(function(v) return 1 // v end) end, "divide by zero")
        assert.matches("lowering is off", table.remove(sg.report()).reason)
    end)
end)
