-- The named ops for map, filter and reduce.

local define = require("seengpu.signature").define

local Op = {__name = "seengpu.op"}

function Op:__tostring()
    return self._operand == nil and self._name or ("%s(%s)"):format(self._name, self._operand)
end

function Op.__eq(a, b)
    return getmetatable(a) == getmetatable(b) and a._name == b._name and a._operand == b._operand
end

local ops = {Op = Op}

for _, name in ipairs {"Add", "Mul", "Scale", "GreaterThan", "LessThan"} do
    define(ops, {
        [name .. "(k)"] = function(k)
            return setmetatable({_name = name, _operand = k}, Op)
        end,
    })
end

for _, name in ipairs {"Square", "Mul2", "Sum", "FSum", "Min", "Max"} do
    ops[name] = setmetatable({_name = name}, Op)
end

return ops
