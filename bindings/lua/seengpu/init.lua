-- GPU computing for scripts, with the same bits on any GPU and with no GPU.

local core = require "seengpu.core"
local errors = require "seengpu.errors"
require "seengpu.collector"

local array = require "seengpu.array"
local build = require "seengpu.build"
local chain = require "seengpu.chain"
local flow = require "seengpu.flow"
local gradients = require "seengpu.gradients"
local kernel = require "seengpu.kernel"
local ops = require "seengpu.ops"
local picture = require "seengpu.picture"
local profile = require "seengpu.profile"
local readable = require("seengpu.readable").results_of
local rows = require "seengpu.rows"
local settings = require "seengpu.settings"
local types = require "seengpu.types"
local define = require("seengpu.signature").define

local sg = {
    _VERSION = core.version(),
    Array = array.Array,
    Error = errors.Error,
    Picture = picture.Picture,
    Profile = profile.Profile,
    default = core.none,
    lang = require "seengpu.lang",
}

for _, members in ipairs {flow, gradients, kernel, ops, types.by_name} do
    for name, member in pairs(members) do
        sg[name] = member
    end
end

define(sg, rows.functions {sg = true})

local function expect_array(x, caller)
    if not array.is_array(x) then
        errors.raise("type", "%s: x must be an array, not a value of type %s", caller, type(x))
    end
    return x
end

local function compiler(compile)
    return function(...)
        return setmetatable(compile(...), kernel.Module)
    end
end

return define(sg, {
    ["upload(data, dtype=)"] = core.upload,
    ["materialize(x)"] = function(x)
        return expect_array(x, "materialize(x)"):totable()
    end,
    ["image(x, range=)"] = picture.image,
    ["map(f, x, ...)"] = function(f, x, ...)
        return chain.map_zipped(f, array.as_plain(x), ...)
    end,
    ["mapGPU(op, x)"] = function(op, x)
        return chain.map(array.as_plain(expect_array(x, "mapGPU(op, x)")), op)
    end,
    ["reduceGPU(op, x, init=)"] = function(op, x, init)
        return chain.reduce(expect_array(x, "reduceGPU(op, x)"), op, init)
    end,

    ["compile(source, name=, constants=, math=)"] = compiler(core.compile),
    ["compile_file(path, name=, constants=, math=)"] = compiler(core.compile_file),
    ["kernel(types, body, name=, workgroup_size=, subgroup_size=, math=)"] = build.kernel,
    ["compute(types, body, name=, workgroup_size=, subgroup_size=, math=)"] = build.compute,
    ["struct(name, fields)"] = build.struct,
    ["from_glsl(source, name=)"] = core.from_glsl,
    ["from_spirv(code, name=)"] = core.from_spirv,

    ["configure(...)"] = settings.configure,
    ["using(settings)"] = settings.using,

    ["info()"] = readable(core.info),
    ["devices()"] = readable(core.devices),
    ["memory()"] = readable(core.memory),
    ["report(clear=)"] = readable(core.report),
    ["profile()"] = profile.begin,
    ["tune()"] = readable(core.tune),
    ["check()"] = readable(function() return core.check(true, true) end),
    ["sync()"] = core.sync,
})
