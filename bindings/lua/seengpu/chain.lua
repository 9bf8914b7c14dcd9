-- map, filter and reduce, with an op or a Lua function.

local core = require "seengpu.core"
local is_callable = require("seengpu.calls").is_callable
local describe = require "seengpu.describe"
local raise = require("seengpu.errors").raise
local Op = require("seengpu.ops").Op

local function described(stage, fn)
    if not is_callable(fn) then
        raise("type", "%s takes an op or a function, not a value of type %s", stage, type(fn))
    end
    return describe(fn)
end

local function row_of(columns, i, first)
    if first <= #columns then
        return columns[first][i], row_of(columns, i, first + 1)
    end
end

local function map_on_host(fn, arrays)
    local columns = core.zipped_values(arrays)
    local results, is_zip = columns[1], #columns > 1
    for i = 1, #results do
        local result
        if is_zip then
            result = fn(row_of(columns, i, 1))
        else
            result = fn(results[i])
        end
        results[i] = result == nil and core.none or result
    end
    return core.gather_results(arrays, results)
end

local chain = {}

function chain.map_zipped(op, ...)
    local arrays, count = {...}, select("#", ...)
    if getmetatable(op) == Op then
        if count ~= 1 then
            raise("type", "map: %s takes one array, not %d", op, count)
        end
        return core.map_op(arrays[1], op._name, op._operand)
    end
    for i = 1, count do
        arrays[i] = arrays[i] == nil and core.none or arrays[i]
    end
    return core.map_lowered(arrays, described("map", op)) or map_on_host(op, arrays)
end

function chain.map(array, op)
    return chain.map_zipped(op, array)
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
    local lowered = core.filter_lowered(array, described("filter", op))
    if lowered then
        return lowered
    end
    local values = core.flat_values(array)
    for i = 1, #values do
        values[i] = not not op(values[i])
    end
    local keep <close> = core.gather_results({array}, values)
    return core.filter(array, keep)
end

function chain.reduce(array, op, init)
    if getmetatable(op) == Op then
        return core.reduce_op(array, op._name, init)
    end
    local lowered = core.reduce_lowered(array, described("reduce", op), describe(init))
    if lowered ~= nil then
        return lowered
    end
    local values, total, first = core.flat_values(array), init, 1
    if init == nil then
        total, first = values[1], 2
    end
    for i = first, #values do
        total = op(total, values[i])
    end
    return total
end

return chain
