local sg = require "seengpu"
local support = require "support"
local same, raises, list, grid = support.same, support.raises, support.list, support.grid

local function random_list(count, low, high)
    return list(count, support.integers(count, low, high))
end

describe("cumsum", function()
    it("sums in turn, around each block size", function()
        for _, count in ipairs {0, 1, 32, 33, 1023, 1024, 1025, 40000} do
            local values, total = random_list(count, -1000, 1000), 0
            local sums = list(count, function(i)
                total = total + values[i]
                return total
            end)
            same(sums, sg.upload(values, {dtype = "int16"}):cumsum())
        end
    end)

    it("counts axes from 1", function()
        local x = sg.upload {{1.0, 2.0, 3.0}, {4.0, 5.0, 6.0}}
        same({1.0, 3.0, 6.0, 10.0, 15.0, 21.0}, sg.cumsum(x))
        same({{1.0, 2.0, 3.0}, {5.0, 7.0, 9.0}}, x:cumsum {axis = 1})
        same({{2.0, 6.0, 12.0}, {8.0, 18.0, 30.0}}, (x * 2):cumsum(-1))
        raises("index", "cumsum: axis", x.cumsum, x, 0)
        raises("index", "3", x.cumsum, x, 3)
    end)
end)

describe("sort and argsort", function()
    it("are stable, with indices from 0", function()
        for _, count in ipairs {0, 1, 256, 257, 4097} do
            local values, order = random_list(count, -300, 300), sg.arange(count):totable()
            table.sort(order, function(a, b)
                return values[a + 1] < values[b + 1] or values[a + 1] == values[b + 1] and a < b
            end)
            local x = sg.upload(values, {dtype = "int32"})
            table.sort(values)
            same(order, sg.argsort(x))
            same(values, sg.sort(x))
        end
    end)

    it("put NaN last", function()
        local values = {0 / 0, 0.0, -math.huge, -0.0, 2.5}
        same({-math.huge, 0.0, -0.0, 2.5, 0 / 0}, sg.sort(values))
        same({2, 1, 3, 4, 0}, sg.argsort(values))
    end)

    it("take the last axis, another, or all elements", function()
        local x = sg.upload {{5, 1, 3}, {2, 6, 0}}
        same({{1, 3, 5}, {0, 2, 6}}, sg.sort(x))
        same({{1, 0, 1}, {0, 1, 0}}, sg.argsort(x, {axis = 1}))
        same({{2, 5}, {1, 6}, {0, 3}}, sg.sort(x:transpose()))
        same({0, 1, 2, 3, 5, 6}, sg.sort(x, {axis = false}))
        raises("index", "sort: axis", sg.sort, x, 3)
    end)
end)

describe("histogram and bincount", function()
    it("count as a loop does", function()
        local values, counts, totals = random_list(40000, 0, 7), {}, {}
        for i, v in ipairs(values) do
            counts[v + 1], totals[v + 1] = (counts[v + 1] or 0) + 1, (totals[v + 1] or 0.0) + i
        end
        same(counts, sg.bincount(values))
        same(counts, (sg.histogram(values, 8, {range = {0, 8}})))
        same(totals, sg.bincount(values, {weights = sg.arange(#values) + 1}))
    end)

    it("give the edges, and close the last bin", function()
        local counts, edges = sg.histogram({1, 2, 2, 5}, 2)
        same({{3, 1}, {1.0, 3.0, 5.0}}, {counts:totable(), edges:totable()})
        same({1, 2}, (sg.histogram({1, 2, 4, 5}, {bins = {0, 2, 4}})))
        same(10, #sg.histogram {1, 2})
        same({0, 2, 0, 0}, sg.bincount({1, 1}, {minlength = 4}))
    end)

    it("say what is wrong", function()
        raises("value", "at least 1, not 0", sg.histogram, {1}, 0)
        raises("value", "3.0 to 1.0, goes down", sg.histogram, {1}, 2, {3, 1})
        raises("value", "one is -4", sg.bincount, {1, -4})
        raises("type", "not float64", sg.bincount, {1.5})
        raises("value", "(1,), but the weights (2,)", sg.bincount, {1}, {1, 2})
    end)
end)

describe("matmul and dot", function()
    it("multiply as three loops do", function()
        for _, sizes in ipairs {{1, 1, 1}, {2, 3, 4}, {3, 100, 1}, {49, 20, 130}} do
            local m, k, n = table.unpack(sizes)
            local a = grid(m, k, support.integers(1, -9, 9))
            local b = grid(k, n, support.integers(2, 1, 9))
            local expected = grid(m, n, function(i, j)
                local sum = 0.0
                for at = 1, k do
                    sum = sum + a[i][at] * b[at][j]
                end
                return sum
            end)
            a, b = sg.upload(a, {dtype = "float32"}), sg.upload(b, {dtype = "float32"})
            same(expected, sg.matmul(a, b))
            same(expected, sg.dot(a, b))
        end
    end)

    it("give a number for two vectors", function()
        same({32, 16.0}, {sg.dot({1, 2, 3}, {4, 5, 6}), sg.matmul({0.5, 1, 1.5}, {4, 5, 6})})
    end)

    it("say which shapes do not match", function()
        raises("value", "(2, 3) and (2, 3)", sg.matmul, sg.ones {2, 3}, sg.ones {2, 3})
        raises("value", "(2,) and (3,)", sg.dot, {1, 2}, {1, 2, 3})
    end)
end)
