local sg = require "seengpu"
local support = require "support"

describe("a shader compiled by glslc", function()
    it("runs", function()
        local glslc = io.popen("glslc examples/c/axpy.comp -o -")
        local code = glslc:read("a")
        assert.is_true(glslc:close())
        local _ <close> = sg.using {backend = "auto"}
        local y = sg.ones(100, "float32")
        sg.from_spirv(code)(sg.arange(100, {dtype = "float32"}), y, 0.5)
        support.same(support.list(100, function(i)
            return 1 + (i - 1) / 2
        end), y)
    end)
end)
