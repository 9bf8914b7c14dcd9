local sg = require "seengpu"
local support = require "support"
local same = support.same

local BLEND = [=[
@compute(workgroup_size = 64)
fun blend(a: Buffer<Float>, b: Buffer<Float>, out: Buffer<Float>, t: Float) {
    let i = global_invocation_id.x
    out[i] = a[i] + t * (b[i] - a[i])
}]=]

describe("the main job", function()
    it("chains ops and functions", function()
        local x = sg.upload {1, 2, 3}
        same(36, x:mapGPU(sg.Add(10)):reduceGPU(sg.Sum))
        same(4, x:filter(function(v) return v % 2 == 1 end):sum())
        same(13, x:map(function(v) return v * v end):filter(function(v) return v > 1 end):sum())
    end)

    it("fuses an expression and its sum into one launch", function()
        local x = sg.upload {1, 2, 3}
        sg.report {clear = true}
        same(18, ((x + 1) * 2):sum())
        same(1, #sg.report())
    end)

    it("runs a kernel", function()
        local out = sg.zeros(2)
        sg.compile(BLEND).blend(sg.upload {0.0, 2.0}, sg.upload {4.0, 6.0}, out, 0.5)
        same({2.0, 4.0}, out)
    end)

    it("runs on the back end that SEENGPU_BACKEND names", function()
        local expected = ({cpu = "interpreter", gpu = "vulkan"})[os.getenv "SEENGPU_BACKEND"]
        assert(expected, "set SEENGPU_BACKEND to cpu or gpu, as `make test-lua` does")
        local _ <close> = sg.using {cpu_tier = "interpreter"}
        local x = sg.upload {1.0, 2.0}
        sg.report {clear = true}
        sg.compile(BLEND).blend(x, x, x, 0.5)
        same(5.0, (x + 1):sum())
        local report = sg.report()
        same({"blend", 2}, {report[1].op, report[1].length})
        same({expected, expected}, {report[1].backend, report[2].backend})
        assert.matches("%a", report[1].reason)
    end)

    it("gives the bits that three CPU threads do", function()
        local function job()
            local x = sg.arange(500000, {dtype = "float32"}) / 7
            return {sg.sqrt(x):sum(), (((x + 1) * 2) ^ 2):sum()}
        end
        local here = job()
        local _ <close> = sg.using {backend = "cpu", threads = 3}
        same(job(), here)
    end)
end)
