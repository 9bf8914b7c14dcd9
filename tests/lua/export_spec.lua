local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local lib = sg.compile [=[
@compute(workgroup_size = 32)
fun scale(x: Buffer<Vec2>, k: Float) { x[global_invocation_id.x] *= k }

@compute fun count(x: Buffer<UInt8>) { x[0] += 1 }

@vertex fun place(corner: Vec2) -> Vec4 { Vec4(corner, 0, 1) }
]=]

describe("an export", function()
    it("is text, or the bytes of SPIR-V", function()
        assert.matches("^#version 460\n.*local_size_x = 32,", lib.scale:glsl())
        assert.matches("@compute @workgroup_size(32, 1, 1)", lib.scale:wgsl(), 1, true)
        assert.matches("int seengpu_run_scale(", lib.scale:c(), 1, true)
        local spirv = lib.scale:spirv()
        same({0x07230203, 0}, {string.unpack("<I4", spirv), #spirv % 4})
    end)

    it("has an interface for each width", function()
        local interface = lib.scale:interface()
        same({name = "x", binding = 0, type = "Buffer<Vec2>", access = "read_write", itemsize = 8},
             interface.buffers[1])
        same({name = "k", offset = 16, dtype = "float32", count = 1}, interface.arguments.fields[2])
        same(16, lib.scale:interface{float = 64}.buffers[1].itemsize)
        assert.matches("double", lib.scale:glsl{float = 64, int = 64})
        assert.does_not.match("double", lib.scale:glsl())
    end)

    it("says what it cannot do", function()
        raises("value", "int must be 32 or 64, not 8", lib.scale.glsl, lib.scale, {int = 8})
        raises("type", "has no option 'width'", lib.scale.wgsl, lib.scale, {width = 32})
        raises("compile", "WebGPU has no UInt8", lib.count.wgsl, lib.count)
    end)
end)

describe("a vertex function", function()
    it("is exported and not launched", function()
        same("vertex", lib.place.stage)
        same({{name = "corner", location = 0, dtype = "float32", count = 2}},
             lib.place:interface().inputs)
        assert.matches("@vertex\nfn main", lib.place:wgsl())
        raises("type", "cannot be launched", lib.place.launch, lib.place, 3, {0, 0})
    end)
end)
