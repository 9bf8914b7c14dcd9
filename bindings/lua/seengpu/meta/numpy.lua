---@meta seengpu.numpy

-- The functions and methods are in generated.lua.

---An array with NumPy's conventions, whose positions count from 1.
---@class seengpu.ndarray: seengpu.Array
---@field T seengpu.ndarray A view with its axes reversed.
---@field mT seengpu.ndarray A view with the last two axes exchanged.
---@field real seengpu.ndarray A view of the real parts.
---@field imag seengpu.ndarray A view of the imaginary parts, or zeros.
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
---@field float16 "float16"
---@field bfloat16 "bfloat16"
---@field complex64 "complex64"
---@field complex128 "complex128"
---@field complex fun(real: number, imag?: number): {real: number, imag: number}
---@field fft seengpu.fft
---@field linalg seengpu.linalg
---@field random {default_rng: fun(seed?: integer|integer[]): seengpu.Generator}
local np = {}

return np
