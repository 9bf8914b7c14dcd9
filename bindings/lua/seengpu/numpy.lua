-- NumPy's functions, on arrays that are lazy and that stay on the device. Every position counts
-- from 1.

require "seengpu"
local define = require("seengpu.signature").define
local rows = require "seengpu.rows"

local np = {
    ndarray = require("seengpu.array").ndarray,
    complex = require "seengpu.complex",
    random = require "seengpu.random",
    fft = define({}, rows.functions {fft = true}),
    linalg = define({}, rows.functions {linalg = true}),
    e = 2.718281828459045,
    inf = math.huge,
    nan = math.abs(0 / 0),
    pi = math.pi,
}

local TYPES = [[bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 bfloat16 float32
                float64 complex64 complex128]]

for name in TYPES:gmatch "%S+" do
    np[name] = name
end

define(np, rows.functions {np = true, np_method = true})

local UFUNC_METHODS = rows.methods {ufunc = true}

-- A table that can be called, and that has `reduce` and the like.
local function ufunc(name, call)
    local bodies = {}
    for text, body in pairs(UFUNC_METHODS) do
        bodies[text] = function(...)
            return body(name, ...)
        end
    end
    local methods = define({}, bodies)
    local at = methods.at
    function methods.at(array, indices, values) -- The core takes an entry for each axis.
        local has_several = type(indices) == "table" and type(indices[1] or 0) ~= "number"
        return at(array, has_several and indices or {indices}, values)
    end
    return setmetatable(methods, {
        __call = function(_, ...)
            return call(...)
        end,
    })
end

for _, name in ipairs(rows.ufunc_names()) do
    np[name] = ufunc(name, np[name])
end

return np
