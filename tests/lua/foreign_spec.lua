local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local AFFINE = [[#version 450
layout(local_size_x = 4) in;
layout(binding = 1) buffer Data { int x[]; };
layout(binding = 0) uniform Line { int slope; ivec2 parts; };
layout(push_constant) uniform Push { int last; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < x.length()) x[i] = slope * x[i] + parts.x + parts.y + last;
}]]

describe("foreign shaders", function()
    local affine = sg.from_glsl(AFFINE, {name = "affine"})
    local double = {slope = 2, parts = {3, -4}}

    it("are reflected", function()
        assert.equal(
            "<kernel affine(Line: Uniform<Line>, x: Buffer<Int32>, last: Int32)>",
            tostring(affine)
        )
        same({4, 1, 1}, affine.workgroup_size)
    end)

    it("are called, launched, dispatched and recorded", function()
        local _ <close> = sg.using {backend = "auto"}
        local x = sg.ones(6, "int32")
        affine(double, x, 1)
        affine:launch(3, double, x, 1)
        sg.from_spirv(affine:spirv()):dispatch(1, double, x:slice(4, 6), 1)
        same({4, 4, 4, 8, 4, 4}, x)
        sg.graph(function()
            affine(double, x, 1)
        end):run(2)
        local report = sg.report()
        same({"affine", "vulkan"}, {report[#report].op, report[#report].backend})
        same({16, 16, 16, 32, 16, 16}, x)
    end)

    it("raise clear errors", function()
        local mistake = AFFINE:gsub("slope %*", "slop *")
        assert.equal(8, raises("compile", "'slop' : undeclared", sg.from_glsl, mistake).line)
        raises("compile", "damaged", sg.from_spirv, affine:spirv():sub(1, -9))
        raises("compile", "not SPIR-V", sg.from_spirv, ("\0"):rep(40))
        raises("type", "must be bytes", sg.from_spirv, 5)
        raises("type", "int32, not one of float64", affine, double, sg.zeros(4), 1)
        local _ <close> = sg.using {backend = "cpu"}
        raises("other", "backend is cpu", affine, double, sg.zeros(4, "int32"), 1)
    end)
end)
