-- Kernels, structs and the modules that hold them.

local core = require "seengpu.core"
local class = require "seengpu.class"
local types = require "seengpu.types"
local values = require "seengpu.values"

-- A nil keeps its place, so that the core can say which argument it is.
local function argument_list(...)
    local arguments = {...}
    for i = 1, select("#", ...) do
        if arguments[i] == nil then
            arguments[i] = core.none
        end
    end
    return arguments
end

local function launcher(launch)
    return function(kernel, grid, ...)
        launch(kernel, argument_list(...), grid)
    end
end

local function field_of(describe, name)
    return function(handle)
        return describe(handle)[name]
    end
end

local Kernel = class(core.metatables.kernel, {
    properties = {
        name = field_of(core.kernel_info, "name"),
        stage = field_of(core.kernel_info, "stage"),
        workgroup_size = field_of(core.kernel_info, "workgroup_size"),
        parameters = field_of(core.kernel_info, "parameters"),
        source = core.kernel_source,
    },
    methods = {
        ["launch(threads, ...)"] = launcher(core.launch),
        ["dispatch(groups, ...)"] = launcher(core.dispatch),
        ["glsl(float=, int=)"] = core.glsl,
        ["spirv(float=, int=)"] = core.spirv,
        ["wgsl(float=, int=)"] = core.wgsl,
        ["c(float=, int=)"] = core.c_source,
        ["interface(float=, int=)"] = core.interface,
    },
})

function Kernel:__call(...)
    core.call_kernel(self, argument_list(...))
end

function Kernel:__tostring()
    local parameters = {}
    for i, parameter in ipairs(self.parameters) do
        parameters[i] = parameter.name .. ": " .. parameter.type
    end
    return ("<kernel %s(%s)>"):format(self.name, table.concat(parameters, ", "))
end

local Struct = class(core.metatables.struct, {
    properties = {
        name = field_of(core.struct_info, "name"),
        itemsize = field_of(core.struct_info, "itemsize"),
        offsets = function(struct)
            local offsets = {}
            for _, field in ipairs(core.struct_info(struct).fields) do
                offsets[field.name] = field.offset
            end
            return offsets
        end,
    },
    item = function(struct, length)
        return types.expect(struct)[length]
    end,
})

Struct.__call = values.construct_struct

function Struct:__tostring()
    local names = {}
    for i, field in ipairs(core.struct_info(self).fields) do
        names[i] = field.name
    end
    return ("<struct %s { %s }>"):format(self.name, table.concat(names, ", "))
end

local Module = {__name = "seengpu.module"}

function Module:__tostring()
    local names = {}
    for name in pairs(self) do
        names[#names + 1] = name
    end
    table.sort(names)
    return ("<module with %s>"):format(table.concat(names, ", "))
end

return {Kernel = Kernel, Struct = Struct, Module = Module}
