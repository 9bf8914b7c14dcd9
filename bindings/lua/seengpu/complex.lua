-- A complex number on the host: a table with the fields `real` and `imag`.

local core = require "seengpu.core"
local raise = require("seengpu.errors").raise

local Complex = core.metatables.complex

-- Arithmetic is the arrays', so it has their bits. With an array, it gives an array.
for _, metamethod in ipairs {"__add", "__sub", "__mul", "__div", "__pow", "__unm"} do
    Complex[metamethod] = function(a, b)
        local result = core.operators[metamethod](a, b)
        local has_array = type(a) == "userdata" or type(b) == "userdata"
        return has_array and result or core.only_value(result)
    end
end

function Complex.__eq(a, b)
    return a.real == b.real and a.imag == b.imag
end

function Complex.__tostring(z)
    return ("(%s%s%sj)"):format(z.real, tostring(z.imag):find "^%-" and "" or "+", z.imag)
end

return function(real, imag)
    if type(real) ~= "number" or type(imag or 0) ~= "number" then
        raise("type", "complex takes one or two numbers")
    end
    return setmetatable({real = real + 0.0, imag = (imag or 0) * 1.0}, Complex)
end
