-- In new processes, as a lost device takes other tests' arrays with it.
local support = require "support"
local same, run_lua = support.same, support.run_lua

local START = [=[
    sg.configure {backend = "prefer_gpu", min_len = 0}
    local lib = sg.compile [[
        @compute fun stir(x: Buffer<Int32>, y: Buffer<Int32>) {
            let i = global_invocation_id.x
            x[i] = (x[i] * 3 + y[i]) % 1000
        }
        @compute fun last(x: Buffer<Float>, sum: Buffer<Float>) {
            atomic_exchange(sum[0], x[global_invocation_id.x])
        }]]
]=]

local EACH_TURN = [=[
    local function script()
        local x, y, sums = sg.upload({1, 2, 3}, {dtype = "int32"}), sg.ones(3, "int32"), 0
        for step = 1, 12 do
            lib.stir(x, y)
            x, y = (y + step):eval(), x
            sums = sums + (step % 3 == 0 and y:sum() or 0)
        end
        return table.concat(y:totable(), " ") .. " " .. sums
    end
    local x, y, sums = {1, 2, 3}, {1, 1, 1}, 0
    for step = 1, 12 do
        for i = 1, 3 do
            x[i], y[i] = y[i] + step, (x[i] * 3 + y[i]) % 1000
            sums = sums + (step % 3 == 0 and y[i] or 0)
        end
    end
    local expected, heard = table.concat(y, " ") .. " " .. sums, nil
    sg.on_issue(function(issue) heard = issue.kind end)
    for nth = 1, math.huge do
        do
            local _ <close> = sg.using {backend = "gpu"} -- which tries a lost device at once
            sg.ones(1, "int32"):max()
        end
        sg.configure {fault = ("%s:%d"):format(fault, nth)}
        assert(script() == expected)
        if sg.configure().fault then
            assert(nth > 4)
            break
        end
        assert(sg.last_issue {clear = true}.kind == heard)
    end
    print(heard)]=]

describe("a failing device", function()
    for fault, kind in pairs {oom = "oom", lost = "device_lost", submit = "other"} do
        it("changes no result, whichever turn has the fault " .. fault, function()
            local script = ("%s local fault = %q %s"):format(START, fault, EACH_TURN)
            same({kind .. "\n", 0}, {run_lua(script)})
        end)
    end

    it("raises for what depended on the order of atomics", function()
        local script = [[
            local sum = sg.zeros(1, "float32")
            lib.last:launch(100, sg.ones(100, "float32"), sum)
            sg.configure {fault = "lost:1"}
            print(select(2, pcall(sum.totable, sum)).kind)]]
        same({"device_lost\n", 0}, {run_lua(START .. script)})
    end)

    it("has garbage collected when it is full", function()
        local script = [[
            (sg.ones(1000) + 1):eval()
            sg.configure {fault = "oom:1"}
            sg.ones(2):sum()
            print(sg.memory().host + sg.memory().device < 1000)]]
        same({"true\n", 0}, {run_lua(START .. ";" .. script)})
    end)
end)
