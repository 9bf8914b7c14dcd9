-- Indexing, fields and tables in a translated function.

local Frame = require "seengpu.compute.frame"
local spelling = require "seengpu.spelling"
local types = require "seengpu.types"
local values = require "seengpu.values"

local places = {}

local function value_of(term)
    return term.is_variable and not term.changes and term.assignment and term.assignment[1] or {}
end

-- Lua reads an element into a register before it reaches into it. So where that is what follows,
-- the read is taken back, and the variable stands for its expression.
function places.keep_in_place(term)
    if value_of(term).is_part then
        term.stands_for = value_of(term)
    end
end

local function note_change(term)
    places.keep_in_place(term)
    term.is_changed_in_part = true
    if term.stands_for then
        note_change(term.stands_for[1])
    end
end

local function constant_part(frame, whole, key)
    local value = whole.value
    if type(value) ~= "table" and not types.is_type(value) then
        frame:operand(whole) -- which refuses an array, or nil
        frame:refuse("a %s cannot be indexed", type(value))
    end
    local is_found, part = pcall(function() return value[key] end)
    if not is_found then
        frame:refuse("%s", type(part) == "table" and part.message or tostring(part))
    end
    local name = whole.name ~= "_ENV" and whole.name and whole.name .. "." or ""
    return places.outer(frame, part, name .. tostring(key))
end

local function index_terms(frame, whole, key)
    if value_of(key).is_list and Frame.list_depth(whole) == 0 then -- as in a[{i, j}]
        key.stands_for = value_of(key)
        return {table.unpack(key.stands_for)}
    elseif Frame.list_depth(whole) == 0 then
        return {frame:fixed(key)}
    elseif key.is_constant and math.type(key.value) == "integer" then
        return {Frame.constant(key.value - 1)}
    end
    return {frame:fixed(frame:expression {format = "%s - %s", key, Frame.constant(1)})}
end

local function part_of(frame, whole, key)
    local part = {is_part = true, is_bare = true, whole}
    if key.is_constant and type(key.value) == "string" then
        if not spelling.is_name(key.value) then
            frame:refuse("%q cannot name a field", key.value)
        end
        part.format = "%s." .. spelling.quoted(key.value)
    else
        local indices = index_terms(frame, whole, key)
        table.move(indices, 1, #indices, 2, part)
        part.format = "%s[" .. ("%s"):rep(#indices, ", ") .. "]"
        part.list_depth = math.max(Frame.list_depth(whole) - 1, 0)
    end
    return frame:expression(part)
end

-- A value from outside the kernel. The ids are among those.
function places.outer(frame, value, name)
    local id = values.builtin_name(value)
    if id then
        return {id = id, is_bare = true, mark = frame:mark()}
    elseif values.is_value(value) then
        frame:refuse("'%s' is a value of sg.kernel's, which sg.compute cannot use", name)
    end
    return Frame.constant(value, name)
end

function places.get(frame, whole, key)
    if whole.is_constant and key.is_constant then
        return constant_part(frame, whole, key.value)
    elseif not whole.wish then
        places.keep_in_place(whole)
    end
    return part_of(frame, whole, key)
end

function places.set(frame, whole, key, value)
    if whole.is_constant and getmetatable(whole.value) == places.Fields then
        table.insert(whole.value, {key.is_constant and key.value, frame:fixed(value)})
        return
    elseif whole.is_constant then
        frame:refuse("a kernel cannot change what it captures, or an empty table; pass a Buffer")
    end
    note_change(whole)
    frame:add {kind = "store", part_of(frame, whole, key), frame:operand(value)}
end

-- The metatable of a table that is being made, which lists the names and terms of its fields.
places.Fields = {}

function places.list(frame, items)
    local list = {is_list = true, is_bare = true, format = "[" .. ("%s"):rep(#items, ", ") .. "]"}
    for i, item in ipairs(items) do
        list[i] = frame:fixed(item)
    end
    list.list_depth = 1 + Frame.list_depth(items[1])
    return frame:expression(list)
end

return places
