-- The array class.

local core = require "seengpu.core"
local chain = require "seengpu.chain"
local class = require "seengpu.class"
local operation = require("seengpu.elementwise").operation
local raise = require("seengpu.errors").raise

local function length(array)
    return core.shape(array)[1] or raise("type", "an array with no axes has no length")
end

local function size(array)
    local count = 1
    for _, axis in ipairs(core.shape(array)) do
        count = count * axis
    end
    return count
end

-- `ipairs` reads until it gets nil. For anyone else, a position past the end is a mistake.
local ipairs_step, getinfo = ipairs {}, debug and debug.getinfo

local function item(array, position)
    local caller = getinfo and getinfo(2, "f")
    if caller and caller.func == ipairs_step and position > length(array) then
        return nil
    end
    return core.item(array, position)
end

local function reduction(op)
    return function(array)
        return core.reduce_op(array, op)
    end
end

local Array = class(core.metatables.array, {
    item = item,
    properties = {
        shape = core.shape,
        dtype = core.dtype,
        size = size,
        ndim = function(array)
            return #core.shape(array)
        end,
    },
    methods = {
        ["totable()"] = core.values,
        ["tobytes()"] = core.tobytes,
        ["item()"] = core.only_value,

        ["astype(dtype)"] = core.astype,
        ["copy()"] = core.copy,
        ["lt(y)"] = operation "less",
        ["le(y)"] = operation "less_equal",
        ["gt(y)"] = operation "greater",
        ["ge(y)"] = operation "greater_equal",
        ["eq(y)"] = operation "equal",
        ["ne(y)"] = operation "not_equal",

        ["map(op)"] = chain.map,
        ["mapGPU(op)"] = chain.map,
        ["map_inplace(op)"] = chain.map_inplace,
        ["filter(op)"] = chain.filter,
        ["reduce(op, init=)"] = chain.reduce,
        ["reduceGPU(op, init=)"] = chain.reduce,
        ["sum()"] = reduction "Sum",
        ["min()"] = reduction "Min",
        ["max()"] = reduction "Max",

        ["cumsum(axis=)"] = core.cumsum,

        ["close()"] = core.close,
        ["eval()"] = function(array)
            core.evaluate(array)
            return array
        end,
    },
})

Array.__len = length
Array.__tostring = core.show
Array.__close = core.close

function Array:__pairs()
    return ipairs(#core.shape(self) == 1 and core.values(self) or self)
end

local OPERATORS = {
    __add = "add",
    __sub = "subtract",
    __mul = "multiply",
    __div = "divide",
    __idiv = "floor_divide",
    __mod = "remainder",
    __pow = "float_power",
    __unm = "negative",
    __band = "bitwise_and",
    __bor = "bitwise_or",
    __bxor = "bitwise_xor",
    __bnot = "invert",
    __shl = "left_shift",
    __shr = "logical_right_shift",
}

for metamethod, name in pairs(OPERATORS) do
    Array[metamethod] = operation(name)
end

local function refuse_comparison()
    raise("type", "Lua makes one boolean of < <= > >=; compare arrays with x:lt(y), le, gt or ge")
end

Array.__lt, Array.__le = refuse_comparison, refuse_comparison

return Array
