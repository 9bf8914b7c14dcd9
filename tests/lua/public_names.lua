-- Prints each name that a Lua user can reach, with its parameters where the module checks them.
-- tests/python/test_public_names.py compares them with Python's, the annotations and the manual.

local sg = require "seengpu"
local stdgpu = require "seengpu.stdgpu"

local function upvalue(fn, wanted)
    for i = 1, debug.getinfo(fn, "u").nups do
        local name, value = debug.getupvalue(fn, i)
        if name == wanted then
            return value
        end
    end
end

local function list(owner, members)
    for name, member in pairs(members) do
        if type(name) == "string" and not name:find "^_" then
            local signature = type(member) == "function" and upvalue(member, "signature")
            print(owner .. "." .. name .. (signature and signature.text:match "%(.*" or ""))
        end
    end
end

-- A class is a metatable. Its methods are its __index, or are kept by that function.
local function list_class(name, class)
    list(name, class)
    local index = class.__index
    if type(index) == "table" then
        list(name, index)
    elseif index then
        list(name, upvalue(index, "methods"))
        for property in pairs(upvalue(index, "properties")) do
            print(name .. "." .. property)
        end
    end
end

for owner, module in pairs {sg = sg, stdgpu = stdgpu, lang = sg.lang} do
    list(owner, module)
    for name, member in pairs(module) do
        if type(member) == "table" and rawget(member, "__name") then
            list_class(name, member)
        end
    end
end

list("Op", sg.Add(1))
list("Fence", sg.fence())
list("Sender", stdgpu.gpuFloatChannel(1))
list("Float", sg.Float)
list("Buffer", sg.Buffer)
list("Appendable", sg.appendable(1))
