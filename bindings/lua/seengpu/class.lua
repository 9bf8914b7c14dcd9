-- Gives the handles of one of the core's classes their methods and read-only properties.

local raise = require("seengpu.errors").raise
local define = require("seengpu.signature").define

-- `members` has `methods` by signature, `properties` by name, and `item` and `set_item` for all
-- other keys.
return function(class, members)
    local methods = define({}, members.methods or {}, class)
    local properties, item = members.properties, members.item

    function class:__index(key)
        local method = methods[key]
        if method then
            return method
        end
        local property = properties[key]
        if property then
            return property(self)
        elseif item and type(key) ~= "string" then
            return item(self, key)
        end
        return nil
    end

    function class.__newindex(self, key, value)
        if members.set_item and type(key) ~= "string" then
            return members.set_item(self, key, value)
        end
        raise("type", "cannot assign to [%s] of a %s", key, class.__name)
    end

    return class
end
