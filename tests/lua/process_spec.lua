local support = require "support"
local same, run_lua = support.same, support.run_lua

local IN_FLIGHT = [=[
    lib = sg.compile "@compute fun f(x: Buffer<Float>) { x[global_invocation_id.x] += 1 }"
    x = sg.zeros(1 << 18, "float32")
    for _ = 1, 20 do lib.f(x) end
    y = (x * 2):eval()
]=]

describe("a process", function()
    local ENDINGS = {
        ["the end of the script"] = "",
        ["os.exit"] = "os.exit(0)",
        ["os.exit that closes the state"] = "os.exit(0, true)",
        ["a finaliser that computes"] = [[
            last = setmetatable({}, {__gc = function() assert((x + 1):max() == 21) end})
            warn "@on"]],
    }
    for name, ending in pairs(ENDINGS) do
        it("leaves in silence with work in flight, at " .. name, function()
            same({"", 0}, {run_lua(IN_FLIGHT .. ending, "SEENGPU_THREADS=2")})
        end)
    end

    for _, tier in ipairs {"interpreter", "native"} do
        it("stops an endless kernel at Ctrl-C, on the tier " .. tier, function()
            local script = [=[
                local spin = sg.compile "@compute fun f(x: Buffer<Int>) { while x[0] == 0 {} }".f
                local go, stop = sg.upload {0}, sg.upload {1}
                spin(stop)
                local presser = io.popen "sleep 0.5; kill -INT $PPID"
                print(tostring(select(2, pcall(spin, go))):match "interrupted", stop:sum())
                presser:close()]=]
            local before = ("SEENGPU_BACKEND=cpu SEENGPU_CPU_TIER=%s"):format(tier)
            same({"interrupted\t1\n", 0}, {run_lua(script, before)})
        end)
    end

    it("shows the message of an error that nothing catches", function()
        local output, status = run_lua "sg.zeros(-1)"
        assert.matches(": the length of an axis cannot be negative: %-1\n$", output)
        same(1, status)
    end)

    it("runs with no Vulkan driver, unless the GPU is demanded", function()
        local script = [[
            print(sg.arange(10000):sum(), sg.info().has_gpu, #sg.devices())
            local _ <close> = sg.using {backend = "gpu"}
            print(select(2, pcall(sg.reduceGPU, sg.Sum, sg.arange(3))).kind)]]
        local environment = "SEENGPU_BACKEND=prefer_gpu VK_DRIVER_FILES=none.json"
        same({"49995000\tfalse\t0\nother\n", 0}, {run_lua(script, environment)})
    end)

    it("may load the module again, and makes no global", function()
        local script = [[
            for name in pairs(package.loaded) do
                if name:find "^seengpu" then package.loaded[name] = nil end
            end
            setmetatable(_G, {__newindex = function(_, name) error(name) end})
            io.write((require "seengpu".arange(3) + sg.arange(3)):sum())]]
        same({"6", 0}, {run_lua(script)})
    end)
end)
