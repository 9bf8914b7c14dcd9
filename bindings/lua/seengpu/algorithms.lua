-- Running sums, sorting, counting and matrix products.

local core = require "seengpu.core"
local define = require("seengpu.signature").define

-- The last axis by default. Python's axis=None, for all elements, is axis=false.
local function along_axis(sort)
    return function(x, axis)
        return sort(x, axis == nil and -1 or axis or nil)
    end
end

return define({}, {
    ["cumsum(x, axis=)"] = core.cumsum,
    ["sort(x, axis=)"] = along_axis(core.sort),
    ["argsort(x, axis=)"] = along_axis(core.argsort),
    ["histogram(x, bins=, range=)"] = function(x, bins, range)
        return table.unpack(core.histogram(x, bins, range))
    end,
    ["bincount(x, weights=, minlength=)"] = core.bincount,
    ["matmul(a, b)"] = core.matmul,
    ["dot(a, b)"] = core.dot,
})
