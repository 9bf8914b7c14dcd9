-- Checked argument lists, with keyword arguments as a trailing table.

local getmetatable, select, type = getmetatable, select, type
local raise = require("seengpu.errors").raise

-- In "full(shape, value, dtype=)", `dtype` is optional, and may be given by position or by name.
-- A list that ends with "..." takes any further values, and no keywords.
local function parse(text)
    local name, list = text:match("^([%w_]+)%((.*)%)$")
    local signature = {name = name, text = text, required = 0, count = 0, positions = {}}
    signature.is_open = list:sub(-3) == "..."
    for parameter, mark in list:gmatch("([%w_]+)(=?)") do
        signature.count = signature.count + 1
        if mark == "=" then
            signature.positions[parameter] = signature.count
        else
            signature.required = signature.count
        end
    end
    return signature
end

local function is_keywords(value)
    return type(value) == "table" and getmetatable(value) == nil and value[1] == nil
end

local function place_keywords(signature, arguments, keywords)
    for name, value in pairs(keywords) do
        local position = signature.positions[name]
        if not position then
            raise("type", "%s has no option '%s'", signature.text, name)
        elseif arguments[position] ~= nil then
            raise("type", "%s was given '%s' twice", signature.text, name)
        end
        arguments[position] = value
    end
end

local function by_position(signature, ...)
    local count = select("#", ...)
    if signature.is_open and count > signature.required then
        return ...
    end
    if count > signature.required and count <= signature.count
        and type((select(count, ...))) ~= "table" then
        return ...
    end
    local arguments = {...}
    if count > signature.required and is_keywords(arguments[count]) then
        local keywords = arguments[count]
        arguments[count], count = nil, count - 1
        place_keywords(signature, arguments, keywords)
    end
    if count < signature.required or count > signature.count then
        local plural = count == 1 and "" or "s"
        raise("type", "%s cannot take %d argument%s", signature.text, count, plural)
    end
    return table.unpack(arguments, 1, signature.count)
end

-- Gives a function that checks its arguments against `text` and passes them to `body` by position,
-- and its name. With a `class`, it is a method, and `text` leaves out the object.
local function checked(text, body, class, module)
    local signature = parse(text)
    local required = signature.required -- With just so many arguments there is nothing to place.
    if not class then
        return function(...)
            if select("#", ...) == required then
                return body(...)
            elseif rawequal(... or false, module) then
                raise("type", "%s is a function: call it with '.', not ':'", signature.name)
            end
            return body(by_position(signature, ...))
        end, signature.name
    end
    return function(self, ...)
        if getmetatable(self) ~= class then
            raise("type", "%s is a method: call it with ':', not '.'", signature.name)
        elseif select("#", ...) == required then
            return body(self, ...)
        end
        return body(self, by_position(signature, ...))
    end, signature.name
end

-- Adds each of `bodies`, whose keys are signatures, to `functions` under its name.
local function define(functions, bodies, class)
    for text, body in pairs(bodies) do
        local fn, name = checked(text, body, class, functions)
        functions[name] = fn
    end
    return functions
end

return {define = define, is_keywords = is_keywords}
