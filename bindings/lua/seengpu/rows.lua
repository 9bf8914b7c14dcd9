-- The functions of the core's table of signatures (core/api/signatures.def).

local core = require "seengpu.core"
local is_value = require("seengpu.values").is_value
local trace = require "seengpu.trace"

local ROWS = core.signatures()

local SPELLINGS = {needed = "%s", optional = "%s=", keyword = "%s=", list = "%s, ..."}

-- As seengpu.signature takes it. A method's leaves out its first parameter.
local function signature_of(row, is_method)
    local spelled = {}
    for i = is_method and 2 or 1, #row.parameters do
        local parameter = row.parameters[i]
        spelled[#spelled + 1] = (SPELLINGS[parameter.passing] or "..."):format(parameter.name)
    end
    return ("%s(%s)"):format(row.name, table.concat(spelled, ", "))
end

-- The row's second parameter takes numbers one by one, or a table of them.
local function with_list(call)
    return function(array, ...)
        return call(array, select("#", ...) > 1 and {...} or ...)
    end
end

local function with_several_results(call)
    return function(...)
        return table.unpack(call(...))
    end
end

-- In a kernel the core could say only that an operand is a table.
local function outside_kernels(call, name)
    return function(x, y, z, ...)
        if trace.is_running() and (is_value(x) or is_value(y) or is_value(z)) then
            trace.refuse("%s is for arrays; a kernel's functions are in sg.lang", name)
        end
        return call(x, y, z, ...)
    end
end

local function body_of(row)
    local call = core.rows[row.home .. "_" .. row.name]
    local first, last = row.parameters[1], row.parameters[#row.parameters]
    if last.passing:find "list$" then
        return with_list(call)
    elseif row.result == "arrays" or row.result == "pair" then
        return with_several_results(call)
    elseif first.kind == "operand" and first.name ~= "self" then
        return outside_kernels(call, (row.home == "sg" and "sg." or "np.") .. row.name)
    end
    return call
end

local TAKES_ARRAY = {array = true, own_array = true, chain = true, own_chain = true, operand = true}

-- `homes` is a set of the table's homes. Gives each of their bodies by its signature.
local function bodies_of(homes, are_methods)
    local bodies = {}
    for _, row in ipairs(ROWS) do
        if homes[row.home] and (not are_methods or TAKES_ARRAY[row.parameters[1].kind]) then
            bodies[signature_of(row, are_methods)] = body_of(row)
        end
    end
    return bodies
end

return {
    functions = function(homes)
        return bodies_of(homes, false)
    end,
    methods = function(homes)
        return bodies_of(homes, true)
    end,
}
