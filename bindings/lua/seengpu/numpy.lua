-- NumPy's functions, on arrays that are lazy and that stay on the device. Every position counts
-- from 1.

require "seengpu"
local define = require("seengpu.signature").define
local rows = require "seengpu.rows"

local np = {
    ndarray = require("seengpu.array").ndarray,
    e = 2.718281828459045,
    inf = math.huge,
    nan = math.abs(0 / 0),
    pi = math.pi,
}

local TYPES = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64"

for name in TYPES:gmatch "%S+" do
    np[name] = name
end

return define(np, rows.functions {np = true, np_method = true})
