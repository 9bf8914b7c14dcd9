-- sg.lang: the kernel language's built-ins, and its statements as functions, for sg.kernel.

local build = require "seengpu.build"
local define = require("seengpu.signature").define
local spelling = require "seengpu.spelling"
local trace = require "seengpu.trace"
local types = require "seengpu.types"
local values = require "seengpu.values"

local refuse, text_of = trace.refuse, values.text_of

local lang = {}

-- Built-ins

local function builtin(name, kind)
    if kind == "id" then
        return values.wrap {builtin = name}
    end
    return function(...)
        if kind == "function" then
            return values.call(name, ...)
        end
        local texts = {}
        for i = 1, select("#", ...) do
            local spell = i == 1 and kind == "atomic" and values.place_of or text_of
            texts[i] = spell((select(i, ...)))
        end
        return values.effect(trace.builtin(name) .. "(" .. table.concat(texts, ", ") .. ")")
    end
end

for name, kind in pairs(spelling.kinds) do
    if kind ~= "keyword" and kind ~= "private" and not types.by_name[name] then
        lang[name == "assert" and "assert_" or name] = builtin(name, kind) -- as Python has to
    end
end

-- Variables

local function declare(text, name)
    trace.statement(text)
    local node = trace.named(name)
    node.is_variable = true
    return values.wrap(node)
end

-- var(value), var(type) or var(type, value)
function lang.var(first, value)
    local name = trace.numbered_name("v")
    if not types.is_type(first) then
        if value ~= nil then
            refuse("var takes a value, a type, or a type and then a value")
        end
        return declare("var " .. name .. " = " .. text_of(first), name)
    end
    local spelled, is_shared = types.unshared(first)
    local start = (is_shared and "@shared var " or "var ") .. name .. ": " .. trace.spell(spelled)
    return declare(value == nil and start or start .. " = " .. text_of(value), name)
end

-- A value as it is now. Of a Lua number or list, it makes a value of the kernel's.
function lang.let(value)
    local name = trace.numbered_name("t")
    trace.statement("let " .. name .. " = " .. text_of(value))
    return values.wrap(trace.named(name))
end

-- Branches

-- If both functions return a value, it gives the one that is chosen.
function lang.if_(condition, if_true, if_false)
    local node = trace.record {text = "if " .. text_of(condition) .. " {", has_effect = true}
    local results = 0
    local function give(result)
        if result ~= nil then
            results = results + 1
            trace.statement(text_of(result), node)
        end
    end
    trace.block(if_true, nil, give)
    if if_false ~= nil then
        trace.statement("} else {")
        trace.block(if_false, nil, give)
    end
    trace.statement("}")
    return results == 2 and values.wrap(node) or nil
end

lang.not_ = values.unary "not "

-- An operand that is a function is evaluated only if it is needed.
local function short_circuit(operator, decided)
    local join = values.binary(operator)
    local function unchanged()
        return types.by_name.Bool(decided)
    end
    return function(result, ...)
        if type(result) == "function" then
            result = result()
        end
        for i = 1, select("#", ...) do
            local operand = select(i, ...)
            if type(operand) ~= "function" then
                result = join(result, operand)
            elseif decided then
                result = lang.if_(result, unchanged, operand)
            else
                result = lang.if_(result, operand, unchanged)
            end
        end
        return result
    end
end

lang.and_, lang.or_ = short_circuit("and", false), short_circuit("or", true)

-- Loops

local function loop(head, body, start)
    trace.statement(head .. " {")
    trace.note_change() -- by an earlier round
    trace.block(body, start)
    trace.statement("}")
end

local function for_loop(sequence, body)
    local name = trace.numbered_name("i")
    loop("for " .. name .. " in " .. sequence, body, function()
        return {values.wrap(trace.named(name))}
    end)
end

-- for_range(start, stop, body) or for_range(start, stop, step, body), without `stop` itself
function lang.for_range(start, stop, step, body)
    if type(stop) == "function" then
        refuse("for_range takes a start, a stop, perhaps a step, and then a function")
    elseif body == nil then
        step, body = nil, step
    end
    local range = text_of(start, "o") .. ".." .. text_of(stop, "o")
    for_loop(step == nil and range or range .. " step " .. text_of(step, "o"), body)
end

function lang.for_each(sequence, body)
    for_loop(text_of(sequence, "o"), body)
end

function lang.loop(body)
    loop("loop", body)
end

function lang.while_(condition, body)
    if type(condition) ~= "function" then
        text_of(condition) -- which refuses a boolean
        refuse("the condition of while_ must be a function, so that each round evaluates it anew")
    end
    loop("loop", body, function()
        trace.statement("if not " .. text_of(condition(), "o") .. " { break }")
    end)
end

-- Jumps

function lang.break_()
    trace.statement("break")
end

function lang.continue_()
    trace.statement("continue")
end

function lang.return_(value)
    trace.statement(value == nil and "return" or "return " .. text_of(value))
end

define(lang, {["helper(types, body, returns=)"] = build.helper})

return setmetatable(lang, {
    __index = function(_, name)
        local near = rawget(lang, tostring(name) .. "_") and ("; did you mean '%s_'?"):format(name)
        return trace.is_running() and refuse("sg.lang has no '%s'%s", name, near or "") or nil
    end,
})
