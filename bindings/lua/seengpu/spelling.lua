-- How kernel source spells names and Lua's own values.

local core = require "seengpu.core"

local kinds = core.language()

local function is_name(text)
    return type(text) == "string" and text:find("^[A-Za-z_\128-\255][A-Za-z0-9_\128-\255]*$") ~= nil
end

local function quoted(name)
    return kinds[name] == "keyword" and "`" .. name .. "`" or name
end

local function float(number)
    if number ~= number or math.abs(number) == math.huge then
        return ("(%d.0 / 0.0)"):format(number ~= number and 0 or number > 0 and 1 or -1)
    end
    local text = ("%.15g"):format(number)
    text = tonumber(text) == number and text or ("%.17g"):format(number)
    text = text:gsub("[^0-9e+-]+", ".") -- the locale may have another decimal point
    return text:find("[.e]") and text or text .. ".0"
end

local ESCAPES = {["\\"] = "\\\\", ['"'] = '\\"', ["\n"] = "\\n", ["\r"] = "\\r", ["\0"] = "\\\\0"}

-- Of a number or a string.
local function literal(value)
    if type(value) == "string" then
        return '"' .. value:gsub(".", ESCAPES) .. '"'
    end
    local text = math.type(value) == "integer" and ("%d"):format(value) or float(value)
    return text:find("^-") and "(" .. text .. ")" or text
end

return {kinds = kinds, is_name = is_name, quoted = quoted, literal = literal}
