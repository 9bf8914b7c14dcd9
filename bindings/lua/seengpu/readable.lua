-- Tables that print as their contents.

local Readable = {}

local function text_of(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local parts, names = {}, {}
    for i, item in ipairs(value) do
        parts[i] = text_of(item)
    end
    for name in pairs(value) do
        names[#names + 1] = type(name) == "string" and name or nil
    end
    table.sort(names)
    for _, name in ipairs(names) do
        parts[#parts + 1] = name .. " = " .. text_of(value[name])
    end
    return "{" .. table.concat(parts, type(value[1]) == "table" and ",\n " or ", ") .. "}"
end

Readable.__tostring = text_of

local readable = {metatable = Readable}

-- Gives a function like `source`, whose table and the tables in that are readable.
function readable.results_of(source)
    return function(...)
        local result = source(...)
        for _, item in pairs(result) do
            if type(item) == "table" then
                setmetatable(item, Readable)
            end
        end
        return setmetatable(result, Readable)
    end
end

-- Whether it is a table with no behaviour of its own.
function readable.is_plain(value)
    return type(value) == "table" and (getmetatable(value) or Readable) == Readable
end

return readable
