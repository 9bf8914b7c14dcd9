-- map, filter and reduce, with an op or a Lua function.

local core = require "seengpu.core"
local raise = require("seengpu.errors").raise
local Op = require("seengpu.ops").Op

local function is_callable(value)
    local metatable = getmetatable(value)
    return type(value) == "function" or type(metatable) == "table" and metatable.__call ~= nil
end

local function values_for_host(array, stage, fn)
    if not is_callable(fn) then
        raise("type", "%s takes an op or a function, not a value of type %s", stage, type(fn))
    end
    local values = core.flat_values(array)
    core.report_host(stage, #values, "it is a Lua function")
    return values
end

local chain = {}

function chain.map(array, op)
    if getmetatable(op) == Op then
        return core.map_op(array, op._name, op._operand)
    end
    local values = values_for_host(array, "map", op)
    for i = 1, #values do
        local result = op(values[i])
        values[i] = result == nil and core.none or result
    end
    return core.gather_results(array, values)
end

function chain.map_inplace(array, op)
    local result <close> = chain.map(array, op)
    core.update(array, result)
    return array
end

function chain.filter(array, op)
    if getmetatable(op) == Op then
        return core.filter_op(array, op._name, op._operand)
    end
    local values = values_for_host(array, "filter", op)
    for i = 1, #values do
        values[i] = not not op(values[i])
    end
    local keep <close> = core.gather_results(array, values)
    return core.filter(array, keep)
end

function chain.reduce(array, op, init)
    if getmetatable(op) == Op then
        return core.reduce_op(array, op._name, init)
    end
    local values, total, first = values_for_host(array, "reduce", op), init, 1
    if init == nil then
        if #values == 0 then
            raise("value", "reduce: the array is empty, and there is no init")
        end
        total, first = values[1], 2
    end
    for i = first, #values do
        total = op(total, values[i])
    end
    return total
end

return chain
