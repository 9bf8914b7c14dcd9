local sg = require "seengpu"
local support = require "support"
local same, list = support.same, support.list

local function lua_function(expression)
    return assert(load("local a, b = ...; return " .. expression))
end

-- Applies `on_arrays` to all pairs, and expects what `on_numbers` gives for each.
local function check_pairs(lefts, rights, on_arrays, on_numbers)
    local column = sg.upload(list(#lefts, function(i) return {lefts[i]} end))
    local expected = support.grid(#lefts, #rights, function(i, j)
        return on_numbers(lefts[i], rights[j])
    end)
    same(expected, on_arrays(column, sg.upload(rights)))
end

local INTEGERS = {math.mininteger, -769, -7, -1, 1, 3, 768, math.maxinteger}
local FLOATS = {-1e10, -7.5, -1.0, 0.1, 3.0, 1e10}

describe("operators mean what they do on Lua's numbers:", function()
    for operator in ("+ - * / // % & | ~"):gmatch("%S+") do
        it(operator .. " on integers", function()
            local f = lua_function("a " .. operator .. " b")
            check_pairs(INTEGERS, INTEGERS, f, f)
            same({f(-7, 3)}, f(sg.upload {-7}, 3))
            same({f(-7, 3)}, f(-7, sg.upload {3}))
        end)
    end

    for operator in ("+ - * / %"):gmatch("%S+") do
        it(operator .. " on floats", function()
            local f = lua_function("a " .. operator .. " b")
            check_pairs(FLOATS, {-2.25, 0.7, 7.0}, f, f)
        end)
    end

    it("// on floats", function()
        local f = lua_function "a // b"
        check_pairs(FLOATS, {-2.25, 0.5, 7.0}, f, f)
    end)

    it("unary - and ~", function()
        same(list(#INTEGERS, function(i) return -INTEGERS[i] end), -sg.upload(INTEGERS))
        same(list(#INTEGERS, function(i) return ~INTEGERS[i] end), ~sg.upload(INTEGERS))
    end)

    it(">> brings in zeros, and shifts left by a negative count", function()
        local f = lua_function "a >> b"
        check_pairs(INTEGERS, {math.mininteger, -64, -63, -1, 0, 1, 63, 64, 1000}, f, f)
        same({-8 >> 1}, sg.upload({-8}, "int32") >> 1)
        same({100}, sg.upload({200}, "uint8") >> 1)
    end)

    it("<<", function()
        local f = lua_function "a << b"
        check_pairs(INTEGERS, {0, 1, 63, 64}, f, f)
    end)

    it("^ gives floats", function()
        same({4.0, 2.0 ^ 80}, sg.upload {2, 1 << 40} ^ 2)
        same({0.5, -0.25}, sg.upload {2, -4} ^ -1)
        same("float32", (sg.ones(1, "float32") ^ 2).dtype)
        local powers = (3 ^ sg.upload {-2, 0, 50}):totable()
        for i, exponent in ipairs {-2, 0, 50} do
            assert.near(1, powers[i] / 3 ^ exponent, 1e-15)
        end
    end)

    local COMPARISONS = {lt = "<", le = "<=", gt = ">", ge = ">=", eq = "==", ne = "~="}
    for method, operator in pairs(COMPARISONS) do
        it(method .. " is " .. operator, function()
            local on_arrays = lua_function("a:" .. method .. "(b)")
            local on_numbers = lua_function("a " .. operator .. " b")
            check_pairs({-1.0, 0.0, 2.0, 0 / 0}, {-0.0, 2.0, 0 / 0}, on_arrays, on_numbers)
        end)
    end
end)

describe("operands", function()
    it("keep the array's type if they are numbers, and may be tables", function()
        local bytes = sg.upload({250, 1}, "uint8")
        same({4, 11}, bytes + 10)
        same({251, 3}, bytes + {1, 2})
        same("float64", (bytes * 2.0).dtype)
    end)

    it("may be masks", function()
        local x = sg.arange(5)
        same({false, true, true, false, false}, x:gt(0) & ~x:ge(3))
        same({-1, -1, 2, 3, 4}, sg.where(x:gt(1), x, -1))
    end)
end)

describe("element-wise functions", function()
    local exp, log, sqrt = math.exp, math.log, math.sqrt
    local ORACLES = {
        abs = math.abs, sqrt = sqrt, exp = exp, log = log, sin = math.sin, cos = math.cos,
        tan = math.tan, asin = math.asin, acos = math.acos, atan = math.atan,
        exp2 = function(v) return 2 ^ v end,
        expm1 = function(v) return exp(v) - 1 end,
        log2 = function(v) return log(v, 2) end,
        log10 = function(v) return log(v, 10) end,
        log1p = function(v) return log(1 + v) end,
        sinh = function(v) return (exp(v) - exp(-v)) / 2 end,
        cosh = function(v) return (exp(v) + exp(-v)) / 2 end,
        tanh = function(v) return (exp(2 * v) - 1) / (exp(2 * v) + 1) end,
        asinh = function(v) return log(v + sqrt(v * v + 1)) end,
        atanh = function(v) return log((1 + v) / (1 - v)) / 2 end,
    }
    for name, oracle in pairs(ORACLES) do
        it(name, function()
            assert.near(oracle(0.625), sg[name](sg.upload {0.625})[1], 1e-14)
        end)
    end

    it("acosh, erf and atan2", function()
        assert.near(log(2 + sqrt(3)), sg.acosh(2.0):item(), 1e-14)
        assert.near(0.8427007929497149, sg.erf(1.0):item(), 1e-14)
        assert.near(math.atan(1, -2), sg.atan2(1.0, -2.0):item(), 1e-14)
    end)

    it("round and classify", function()
        local x, odd = sg.upload {-1.5, 2.5, 2.75}, sg.upload {1, math.huge, 0 / 0}
        same({-2.0, 2.0, 2.0}, sg.floor(x))
        same({-1.0, 3.0, 3.0}, sg.ceil(x))
        same({-1.0, 2.0, 2.0}, sg.trunc(x))
        same({-2.0, 2.0, 3.0}, sg.round(x))
        same({-1.0, 1.0, 1.0}, sg.sign(x))
        same({false, false, true}, sg.isnan(odd))
        same({false, true, false}, sg.isinf(odd))
        same({true, false, false}, sg.isfinite(odd))
    end)

    it("of several operands", function()
        local x = sg.upload {-7, 2, 9}
        same({-7, 2, 3}, sg.minimum(x, 3))
        same({3, 3, 9}, sg.maximum(x, 3))
        same({math.fmod(-7, 4), 2, 1}, sg.fmod(x, 4))
        same({-13.0, 5.0, 19.0}, sg.fma(x, 2, 1))
        same({0, 2, 5}, sg.clip(x, 0, 5))
        same({0, 2, 9}, sg.clip(x, 0))
        same({-7, 2, 5}, sg.clip(x, nil, 5))
        same({-7, 2, 5}, sg.clip(x, {high = 5}))
        same({-7, 3, 5}, sg.clip(x, {-9, 3, 0}, {5, 5, 5}))
    end)
end)
