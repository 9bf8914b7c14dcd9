local sg = require "seengpu"
local support = require "support"
local same, raises, counting, list = support.same, support.raises, support.counting, support.list

local ON_GPU = sg.configure{}.backend == "gpu" and 1 or 0

local lib = sg.compile [=[
@compute fun step(x: Buffer<Int>, k: Int) {
    let i = global_invocation_id.x
    x[i] = x[i] * 3 + k
}
@compute(workgroup_size = 1) fun tally(out: Buffer<Int>) {
    let id = global_invocation_id
    out[id.x + id.y + id.z] += 1
}]=]

local function bytes_in_use()
    return sg.memory().host + sg.memory().device
end

describe("a pinned array", function()
    it("says where it is", function()
        same(ON_GPU == 1 and "vulkan-mapped" or "host-malloc", sg.pinned(2).memory)
        assert.is_nil(sg.zeros(2).memory)
        local _ <close> = sg.using {pinned_malloc = true}
        local p = sg.pinned({1, 2}, {dtype = "int8"})
        same({"host-malloc", {{0, 0}}}, {p.memory, p:totable()})
    end)

    it("is changed by a kernel with no staging copy", function()
        local p = sg.pinned(1000, "int64")
        local moved = counting(function()
            lib.step(p, 2)
            p:map_inplace(sg.Add(1))
            same(3, p[1000])
        end)
        same({0, ON_GPU == 1}, {moved.staged_bytes, moved.submissions > 0})
    end)

    it("has been read when an operator returns, and can have a second handle", function()
        local p = sg.pinned(2)
        local second, sum = sg.from_dlpack(p), p + 1
        require("seengpu.stdgpu").pinnedSet(p, 0, 5)
        p:close()
        same({{1.0, 1.0}, {5.0, 0.0}}, {sum:totable(), second:totable()})
        raises("type", "in the host's memory", sg.from_dlpack, {1, 2})
    end)
end)

describe("a fence", function()
    it("starts the work before it, and waits for it", function()
        local x, fence = sg.upload {1, 2}, nil
        local moved = counting(function()
            lib.step(x, 0)
            fence = sg.fence()
        end)
        same(ON_GPU, moved.submissions)
        same({true, true, true}, {fence:wait(), fence:done(), fence:wait {timeout = 0}})
        same({3, 6}, x)
        raises("value", "0 or more, not -1", fence.wait, fence, -1)
        raises("type", "number of seconds", fence.wait, fence, "1")
    end)
end)

describe("a stream", function()
    for _, depth in ipairs {1, 3} do
        it("of 100 chunks holds no more than " .. depth, function()
            collectgarbage()
            local before, taken, given, most_ahead, most_held = bytes_in_use(), 0, 0, 0, 0
            local function chunks()
                if taken < 100 then
                    taken = taken + 1
                    return {taken, -taken}
                end
            end
            for result in sg.stream(sg.Mul(2), chunks, {depth = depth}) do
                most_ahead = math.max(most_ahead, taken - given)
                most_held = math.max(most_held, bytes_in_use() - before)
                given = given + 1
                same({2 * given, -2 * given}, result)
                result:close()
            end
            same({100, depth, depth * 16}, {given, most_ahead, most_held})
        end)
    end

    it("gives the results before a bad chunk", function()
        local results = sg.stream(math.abs, {{-1}, sg.upload {-2}, "three", {4}}, 4)
        same({{1}, {2}}, {results():totable(), results():totable()})
        raises("type", "three", results)
        assert.is_nil(results())
    end)

    it("checks its arguments at the call", function()
        raises("type", "an op or a function", sg.stream, 3, {})
        raises("type", "a list of chunks", sg.stream, sg.Square, 3)
        raises("value", "1 or more, not 0", sg.stream, sg.Square, {}, 0)
        raises("type", "an integer, not 1.5", sg.stream, sg.Square, {}, 1.5)
    end)
end)

describe("a chain of maps and a sum", function()
    it("is one submission", function()
        local x = sg.arange(100000):eval()
        local moved = counting(function()
            local squares = x:map(sg.Add(1)):map(sg.Mul(2)):map(sg.Square)
            same(4 * 100000 * 100001 * 200001 // 6, squares:sum())
        end)
        same(ON_GPU, moved.submissions)
    end)
end)

describe("a graph", function()
    it("of 100 launches is one submission, and is written once", function()
        local x, expected = sg.upload {1}, 1
        local graph <close> = sg.graph(function()
            for k = 1, 100 do
                lib.step(x, k)
            end
        end)
        same({1}, x)
        for _, dispatches in ipairs {100, 0} do
            local moved = counting(function()
                graph:run {times = 2}
                sg.sync()
            end)
            same({ON_GPU, ON_GPU * dispatches}, {moved.submissions, moved.dispatches})
        end
        for i = 0, 399 do
            expected = expected * 3 + i % 100 + 1
        end
        same({expected}, x)
    end)

    it("records maps and library launches, and not expressions from outside", function()
        local x, sums, scaled = sg.upload {3, 1}, nil, nil
        local outside = x * 100
        local graph = sg.graph(function()
            x:map_inplace(sg.Add(1))
            sums = sg.sort(x):cumsum()
            scaled = (x + outside):eval()
        end)
        raises("value", "a graph that has not run", sums.totable, sums)
        graph:run(2)
        same({3, 8}, sums)
        same({305, 103}, scaled)
        same({300, 100}, outside)
    end)

    it("leaves out the expressions that were dropped", function()
        local x, out = sg.upload {1}, nil
        local graph = sg.graph(function()
            out = (x * 2 + 1):copy()
            lib.step(x, 0)
        end)
        same(2, select(2, graph:dot():gsub("label=", "")))
        assert.matches("step1 -> step2", graph:dot(), 1, true)
        graph:run(2)
        same({7}, out)
    end)

    it("refuses what it cannot record, and loses nothing", function()
        local x = sg.upload {1, 2}
        for _, case in ipairs {
            {"reads a value", function() return x:sum() end},
            {"depends on data", function() return #x:filter(sg.LessThan(2)) end},
            {"1 expression that it never uses", function() return x + 1 end},
            {"inside another", function() sg.graph(print) end},
        } do
            raises("value", case[1], sg.graph, function()
                lib.step(x, 0)
                case[2]()
            end)
        end
        raises("type", "takes a function", sg.graph, 3)
        assert.error_matches(coroutine.wrap(function()
            sg.graph(coroutine.yield)
        end), "attempt to yield")
        lib.step(x, 1)
        same({4, 7}, x)
    end)
end)

describe("indirect dispatch", function()
    local function tallied(counts, length)
        local out, groups = sg.zeros(length, "int64"):eval(), sg.upload(counts):copy()
        local moved = counting(function()
            lib.tally:dispatch(groups, out)
        end)
        same(0, moved.staged_bytes)
        return out
    end

    it("runs none for 0 or less, and all past the device's limit", function()
        same({1, 1, 0}, tallied({2, 1, 1}, 3))
        same({0, 0}, tallied({0, 1, 1}, 2))
        same({0, 0}, tallied({-1, -1, 1}, 2))
        local out = tallied({1, 70001, 1}, 70005)
        same({70001, 1}, {out:sum(), out:max()})
    end)

    it("warns of more invocations than there can be", function()
        local _, errors = support.captured(function()
            same({0}, tallied({1 << 32, 1, 1}, 1))
        end)
        assert.matches("'tally' was not run", errors)
    end)

    it("takes its counts anew in each run of a graph", function()
        local counts, out = sg.upload {-1}, sg.zeros(4, "int64")
        sg.graph(function()
            counts:map_inplace(sg.Add(1))
            lib.tally:dispatch(counts, out)
        end):run(4)
        same(list(4, function(i) return 4 - i end), out)
    end)
end)
