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

local function key_of(position)
    return position == nil and raise("type", "an index cannot be nil") or {position}
end

-- `ipairs` reads until it gets nil. For anyone else, a position past the end is a mistake.
local ipairs_step, getinfo = ipairs {}, debug and debug.getinfo

local function item(array, position)
    local caller = getinfo and getinfo(2, "f")
    if caller and caller.func == ipairs_step and position > length(array) then
        return nil
    end
    return core.get_item(array, key_of(position))
end

local function set_item(array, position, values)
    core.set_item(array, key_of(position), values)
end

local function reduction(name)
    return function(array, axis, keepdims, ddof)
        return core.reduction(array, name, axis, keepdims, ddof)
    end
end

-- Takes numbers one by one, or a table of them.
local function with_list(call)
    return function(array, ...)
        return call(array, select("#", ...) > 1 and {...} or ...)
    end
end

local Array = class(core.metatables.array, {
    item = item,
    set_item = set_item,
    properties = {
        shape = core.shape,
        dtype = core.dtype,
        memory = core.memory_of,
        size = size,
        T = core.transpose,
        ndim = function(array)
            return #core.shape(array)
        end,
    },
    methods = {
        ["totable()"] = core.values,
        ["tobytes()"] = core.tobytes,
        ["item()"] = core.only_value,

        ["reshape(shape, ...)"] = with_list(core.reshape),
        ["transpose(...)"] = with_list(core.transpose),
        ["slice(first=, last=, axis=, step=)"] = core.slice,
        ["field(name)"] = core.field,
        ["assign(y)"] = function(array, values)
            core.set_item(array, {"..."}, values)
            return array
        end,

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

        ["sum(axis=, keepdims=)"] = reduction "sum",
        ["prod(axis=, keepdims=)"] = reduction "prod",
        ["min(axis=, keepdims=)"] = reduction "min",
        ["max(axis=, keepdims=)"] = reduction "max",
        ["mean(axis=, keepdims=)"] = reduction "mean",
        ["var(axis=, keepdims=, ddof=)"] = reduction "var",
        ["std(axis=, keepdims=, ddof=)"] = reduction "std",
        ["any(axis=, keepdims=)"] = reduction "any",
        ["all(axis=, keepdims=)"] = reduction "all",
        ["argmin(axis=, keepdims=)"] = reduction "argmin",
        ["argmax(axis=, keepdims=)"] = reduction "argmax",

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
