-- GPU computing for scripts, with the same bits on any GPU and with no GPU.

local core = require "seengpu.core"
local errors = require "seengpu.errors"
require "seengpu.collector"

local Array = require "seengpu.array"
local build = require "seengpu.build"
local chain = require "seengpu.chain"
local elementwise = require "seengpu.elementwise"
local flow = require "seengpu.flow"
local kernel = require "seengpu.kernel"
local ops = require "seengpu.ops"
local picture = require "seengpu.picture"
local profile = require "seengpu.profile"
local settings = require "seengpu.settings"
local types = require "seengpu.types"
local define = require("seengpu.signature").define

local sg = {
    _VERSION = core.version(),
    Array = Array,
    Error = errors.Error,
    Picture = picture.Picture,
    Profile = profile.Profile,
    default = core.none,
    lang = require "seengpu.lang",
}

for _, members in ipairs {elementwise.functions, flow, kernel, ops, types.by_name} do
    for name, member in pairs(members) do
        sg[name] = member
    end
end

for name, algorithm in pairs(require "seengpu.algorithms") do
    sg[name] = algorithm
end

local function expect_array(x, caller)
    if getmetatable(x) ~= Array then
        errors.raise("type", "%s: x must be an array, not a value of type %s", caller, type(x))
    end
    return x
end

-- Python's axis=None, for all elements, is axis=false.
local function concatenate(arrays, axis)
    if axis ~= false or type(arrays) ~= "table" then
        return core.concatenate(arrays, axis)
    end
    local flat = {}
    for key, each in pairs(arrays) do
        flat[key] = core.reshape(core.upload(each), -1)
    end
    return core.concatenate(flat)
end

local function compiler(compile)
    return function(...)
        return setmetatable(compile(...), kernel.Module)
    end
end

return define(sg, {
    ["upload(data, dtype=)"] = core.upload,
    ["frombytes(data, dtype=)"] = core.frombytes,
    ["zeros(shape, dtype=)"] = core.zeros,
    ["full(shape, value, dtype=)"] = core.full,
    ["arange(start, stop=, step=, dtype=)"] = core.arange,
    ["ones(shape, dtype=)"] = function(shape, dtype)
        return core.full(shape, 1.0, dtype)
    end,
    ["linspace(start, stop, num=, endpoint=, dtype=)"] = core.linspace,
    ["random(shape, seed=, dtype=)"] = core.random,
    ["normal(shape, seed=, dtype=)"] = core.normal,

    ["take(x, indices, axis=)"] = core.take,
    ["put(x, indices, values)"] = core.put,
    ["concatenate(arrays, axis=)"] = concatenate,
    ["stack(arrays, axis=)"] = core.stack,
    ["roll(x, shift, axis=)"] = core.roll,
    ["pad(x, pad_width, mode=, constant_values=)"] = core.pad,
    ["nonzero(x)"] = function(x)
        return table.unpack(core.nonzero(x))
    end,

    ["materialize(x)"] = function(x)
        return core.values(expect_array(x, "materialize(x)"))
    end,
    ["image(x, range=)"] = picture.image,
    ["map(f, x, ...)"] = chain.map_zipped,
    ["mapGPU(op, x)"] = function(op, x)
        return chain.map(expect_array(x, "mapGPU(op, x)"), op)
    end,
    ["reduceGPU(op, x, init=)"] = function(op, x, init)
        return chain.reduce(expect_array(x, "reduceGPU(op, x)"), op, init)
    end,

    ["compile(source, name=, constants=, math=)"] = compiler(core.compile),
    ["compile_file(path, name=, constants=, math=)"] = compiler(core.compile_file),
    ["kernel(types, body, name=, workgroup_size=, subgroup_size=, math=)"] = build.kernel,
    ["struct(name, fields)"] = build.struct,
    ["from_glsl(source, name=)"] = core.from_glsl,
    ["from_spirv(code, name=)"] = core.from_spirv,

    ["configure(...)"] = settings.configure,
    ["using(settings)"] = settings.using,

    ["info()"] = core.info,
    ["devices()"] = core.devices,
    ["memory()"] = core.memory,
    ["report(clear=)"] = core.report,
    ["profile()"] = profile.begin,
    ["tune()"] = core.tune,
    ["sync()"] = core.sync,
})
