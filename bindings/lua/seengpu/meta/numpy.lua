---@meta seengpu.numpy

-- The functions and methods are in generated.lua.

---An array with NumPy's conventions, whose positions count from 1.
---@class seengpu.ndarray: seengpu.Array
---@field T seengpu.ndarray A view with its axes reversed.
---@operator add(seengpu.Data): seengpu.ndarray
---@operator sub(seengpu.Data): seengpu.ndarray
---@operator mul(seengpu.Data): seengpu.ndarray
---@operator div(seengpu.Data): seengpu.ndarray
---@operator idiv(seengpu.Data): seengpu.ndarray
---@operator mod(seengpu.Data): seengpu.ndarray
---@operator pow(seengpu.Data): seengpu.ndarray
---@operator band(seengpu.Data): seengpu.ndarray
---@operator bor(seengpu.Data): seengpu.ndarray
---@operator bxor(seengpu.Data): seengpu.ndarray
---@operator shl(seengpu.Data): seengpu.ndarray
---@operator shr(seengpu.Data): seengpu.ndarray
---@operator unm: seengpu.ndarray
---@operator bnot: seengpu.ndarray

---@class seengpu.numpy
---@field ndarray table The metatable of each `seengpu.ndarray`.
---@field e number
---@field inf number
---@field nan number
---@field pi number
---@field bool "bool"
---@field int8 "int8"
---@field int16 "int16"
---@field int32 "int32"
---@field int64 "int64"
---@field uint8 "uint8"
---@field uint16 "uint16"
---@field uint32 "uint32"
---@field uint64 "uint64"
---@field float32 "float32"
---@field float64 "float64"
local np = {}

return np
