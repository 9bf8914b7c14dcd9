-- The kernel language's types: sg.Float, sg.Float[16], sg.Buffer[sg.Float].

local core = require "seengpu.core"
local raise = require("seengpu.errors").raise
local spelling = require "seengpu.spelling"

local Type, Container = {__name = "seengpu.type"}, {__name = "seengpu.container"}

-- `structs` are the declarations that it needs.
local function new_type(element, structs, lengths, container)
    return setmetatable({
        _element = element,
        _structs = structs,
        _lengths = lengths,
        _container = container or false,
    }, Type)
end

function Type:__tostring()
    local text = self._element
    for i = #self._lengths, 1, -1 do
        text = ("[%s; %d]"):format(text, self._lengths[i])
    end
    return self._container and ("%s<%s>"):format(self._container, text) or text
end

-- T[n] is an array of n, and T[n][m] n arrays of m.
function Type:__index(length)
    if type(length) == "string" then
        return nil
    elseif self._container then
        raise("type", "there are no arrays of %s; put the length inside the brackets", self)
    end
    local lengths = {table.unpack(self._lengths)}
    lengths[#lengths + 1] = math.tointeger(length)
        or raise("type", "an array's length must be an integer, not %s", length)
    return new_type(self._element, self._structs, lengths)
end

local function is_type(value)
    return getmetatable(value) == Type or getmetatable(value) == core.metatables.struct
end

-- Gives the Type that a type or a struct stands for.
local function expect(value)
    if getmetatable(value) == Container then
        raise("type", "%s needs an element type, as in sg.%s[sg.Float]", value, value)
    elseif not is_type(value) then
        raise("type", "expected a type such as sg.Float or sg.Buffer[sg.Int], not %s", value)
    end
    return getmetatable(value) == Type and value
        or new_type(spelling.quoted(value.name), core.struct_declarations(value), {})
end

function Container:__index(element)
    if type(element) == "string" then
        return nil
    end
    local inner = expect(element)
    if inner._container then
        raise("type", "a %s cannot hold a %s", self, inner)
    end
    return new_type(inner._element, inner._structs, inner._lengths, self._name)
end

function Container:__call()
    raise("type", "%s takes its element type in square brackets: sg.%s[sg.Float]", self, self)
end

function Container:__tostring()
    return self._name
end

-- The type without `Shared`, and whether it had it.
local function unshared(given)
    local whole = expect(given)
    if whole._container ~= "Shared" then
        return whole, false
    end
    return new_type(whole._element, whole._structs, whole._lengths), true
end

-- A struct that has buffers. A kernel's argument for it is a table of its fields.
local function group(name, marked_declarations)
    local structs = {}
    for i, text in ipairs(marked_declarations) do
        structs[i] = text:gsub("\0%d+\0", "")
    end
    return new_type(name, structs, {})
end

local by_name = {Shared = setmetatable({_name = "Shared"}, Container)}

for name, kind in pairs(spelling.kinds) do
    if kind == "type" then
        by_name[name] = new_type(name, {}, {})
    elseif kind == "container" then
        by_name[name] = setmetatable({_name = name}, Container)
    end
end

return {
    Type = Type, by_name = by_name, is_type = is_type, expect = expect, unshared = unshared,
    group = group,
}
