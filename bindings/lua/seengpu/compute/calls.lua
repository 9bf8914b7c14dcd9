-- Calls of the functions that a kernel has under another name: sg.lang's, math's, and the types.

local Frame = require "seengpu.compute.frame"
local core = require "seengpu.core"
local lang = require "seengpu.lang"
local places = require "seengpu.compute.places"
local spelling = require "seengpu.spelling"
local trace = require "seengpu.trace"
local types = require "seengpu.types"

local BUILTINS = {
    [math.floor] = "host_floor", [math.ceil] = "host_ceil", [math.rad] = "radians",
    [math.deg] = "degrees", [print] = "print", [assert] = "assert", [lang.assert_] = "assert",
}
for name, kind in pairs(spelling.kinds) do
    for _, home in ipairs {math, lang, require "seengpu"} do
        local func = kind ~= "keyword" and rawget(home, name)
        if type(func) == "function" and func ~= math.random and func ~= math.modf then
            BUILTINS[func] = BUILTINS[func] or name
        end
    end
end

local function declare(frame, given, value)
    local spelled, is_shared = types.unshared(given)
    local variable = {is_variable = true, is_changed_in_part = true}
    local head = is_shared and "@shared var" or "var"
    frame:add {kind = "declare", variable = variable, head = head, type = trace.spell(spelled),
        value and frame:operand(value)}
    return variable
end

-- The core finds the fields that are missing or unknown.
local function struct(frame, given, fields)
    local labels, term = {}, {}
    local is_table = fields and fields.is_constant and getmetatable(fields.value) == places.Fields
    for i, field in ipairs(is_table and fields.value or {{}}) do
        if not spelling.is_name(field[1]) then
            frame:refuse("%s takes its fields by name, as in %s {x = 1}", given.name, given.name)
        end
        labels[i], term[i] = spelling.quoted(field[1]) .. ": %s", field[2]
    end
    term.format = trace.spell(types.expect(given)) .. " { " .. table.concat(labels, ", ") .. " }"
    term.needs_parentheses = true
    return frame:expression(term)
end

local function construct(frame, given, arguments)
    if #arguments == 0 then
        return declare(frame, given)
    elseif getmetatable(given) == core.metatables.struct then
        return struct(frame, given, arguments[1])
    elseif given._container or #given._lengths > 0 then
        frame:refuse("%s takes no values: it starts as zero", given)
    end
    return frame:call(given._element, table.unpack(arguments))
end

local function builtin(frame, name, arguments)
    if spelling.kinds[name] == "atomic" and arguments[1] then
        places.keep_in_place(arguments[1])
    end
    if name == "log" and #arguments == 2 then
        local base = arguments[2].is_constant
            and ({[2] = "log2", [10] = "log10"})[arguments[2].value]
        return base and frame:call(base, arguments[1]) or frame:expression {
            format = "%s / %s", frame:call("log", arguments[1]), frame:call("log", arguments[2])}
    end
    while (name == "min" or name == "max") and #arguments > 2 do
        arguments[1] = frame:call(name, arguments[1], table.remove(arguments, 2))
    end
    return frame:call(name, table.unpack(arguments))
end

local function are_constant_numbers(arguments)
    for _, argument in ipairs(arguments) do
        if not argument.is_constant or type(argument.value) ~= "number" then
            return false
        end
    end
    return #arguments > 0
end

-- Lua works out math's functions of constants itself, so that they can size an array.
local function folded(func, name, arguments)
    local own_name = name:gsub("^host_", "")
    if math[own_name] ~= func or not are_constant_numbers(arguments) then
        return nil
    end
    local numbers = {}
    for i, argument in ipairs(arguments) do
        numbers[i] = argument.value
    end
    local succeeded, result = pcall(func, table.unpack(numbers))
    return succeeded and Frame.constant(result) or nil
end

-- Gives the call's term, or nil if the callee is none of those.
return function(frame, callee, arguments)
    local first = arguments[1]
    if types.is_type(callee) then
        return construct(frame, callee, arguments)
    elseif callee == lang.var and first and first.is_constant and types.is_type(first.value) then
        return declare(frame, first.value, arguments[2])
    end
    local name = callee ~= nil and BUILTINS[callee]
    return name and (folded(callee, name, arguments) or builtin(frame, name, arguments)) or nil
end
