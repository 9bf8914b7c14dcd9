-- Element-wise functions. Each takes arrays or numbers, broadcasts them, and is lazy.

local core = require "seengpu.core"
local define = require("seengpu.signature").define
local is_value = require("seengpu.values").is_value
local trace = require "seengpu.trace"

local apply, numbers = core.apply, core.operations()

-- The core's operation of this name, as a function.
local function operation(name)
    local number = assert(numbers[name], name)
    return function(x, y, z)
        return apply(number, x, y, z)
    end
end

local NAMES_BY_PARAMETERS = {
    ["(x)"] = [[abs sign sqrt floor ceil trunc round isnan isinf isfinite exp exp2 expm1 log
                log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf]],
    ["(x, y)"] = "minimum maximum fmod",
    ["(y, x)"] = "atan2",
    ["(x, y, z)"] = "fma",
    ["(condition, x, y)"] = "where",
}

local functions = {}

-- In a kernel the core could say only that an operand is a table.
local function public_operation(name)
    local compute = operation(name)
    return function(x, y, z)
        if trace.is_running() and (is_value(x) or is_value(y) or is_value(z)) then
            trace.refuse("sg.%s is for arrays; a kernel's functions are in sg.lang", name)
        end
        return compute(x, y, z)
    end
end

for parameters, names in pairs(NAMES_BY_PARAMETERS) do
    for name in names:gmatch("%S+") do
        define(functions, {[name .. parameters] = public_operation(name)})
    end
end

define(functions, {
    ["clip(x, low=, high=)"] = function(x, low, high)
        local above = low == nil and apply(numbers.astype, x) or functions.maximum(x, low)
        return high == nil and above or functions.minimum(above, high)
    end,
})

return {functions = functions, operation = operation}
