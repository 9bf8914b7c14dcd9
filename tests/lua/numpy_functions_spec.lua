-- The forms that the rest of seengpu.numpy takes in Lua. Python's tests hold the values to NumPy's.

local np = require "seengpu.numpy"
local support = require "support"
local same, raises = support.same, support.raises

local function tables(...)
    local results = {...}
    for i, array in ipairs(results) do
        results[i] = array:totable()
    end
    return results
end

describe("seengpu.numpy's functions", function()
    local x = np.array {30, 10, 20, 10}
    local m = np.arange(6):reshape(2, 3)

    it("give several results, lists and records", function()
        same({{10, 20, 30}, {2, 3, 1}, {3, 1, 2, 1}, {2, 1, 1}},
             tables(np.unique(x, true, true, true)))
        same({{10, 20, 30}}, tables(x:unique()))
        same({2, 1, 1}, np.unique_counts(x).counts:totable())
        assert.equal(np.ndarray, getmetatable(np.unique_counts(x).values))
        same({{30}, {10, 20, 10}}, tables(table.unpack(np.split(x, {1}))))
        same({2 ^ -10, 127}, {np.finfo(np.float16).eps, np.iinfo(np.int8).max})
        same("float32", np.result_type(np.int8, np.float32, 1.5))
    end)

    it("take any number of arrays, and then options", function()
        same({{{1, 1}, {2, 2}}, {{3, 4}, {3, 4}}},
             tables(np.meshgrid({1, 2}, {3, 4}, {indexing = "ij"})))
        same({{5, 14}, {14, 50}}, np.einsum("ij,kj->ik", m, m):totable())
        same({-10.0, -2.5, 0.0, -5.0}, x:gradient(2):totable())
        same({1, 1, 2, 2}, np.repeat_({1, 2}, 2):totable())
        same({2, 3}, np.broadcast_shapes({2, 1}, {3}))
        raises("type", "has no option 'step'", np.gradient, x, {step = 2})
    end)

    it("count positions from 1", function()
        same({1, 3, 4}, np.searchsorted({10, 20, 30}, {5, 25, 35}):totable())
        same({0, 2, 3}, np.digitize({5, 25, 35}, {10, 20, 30}):totable())
        same({{2, 4}}, tables(np.where(x:eq(10))))
        same({{2, 3}}, np.argwhere(m:eq(5)):totable())
        same({{2}, {1}}, tables(np.unravel_index({4}, {2, 3})))
        same({4}, np.ravel_multi_index({{2}, {1}}, {2, 3}):totable())
        same({{2}, {3}}, np.take_along_axis(m, {{3}, {1}}, 2):totable())
        same({10, 20, 10}, np.delete(x, 1):totable())
        same({7, 30, 10, 20, 10}, np.insert(x, 1, 7):totable())
        same({4, 2, 3, 1}, np.lexsort({{2, 2, 2, 1}, x}):totable())
        same(30, np.partition(x, 4)[4])
        same({3, 2}, np.moveaxis(m, 1, -1).shape)
        same({1, 5}, np.diagonal(m, 1):totable())
        same({5, 50}, np.vecdot(m, m, {axis = 2}):totable())
    end)

    it("have the methods of ufuncs", function()
        same({3, 5, 7}, np.add.reduce(m):totable())
        same(15, np.add.reduce(m, {axis = false}):item())
        same({30, 10, 10, 10}, np.minimum.accumulate(x):totable())
        same({40, 30}, np.add.reduceat(x, {1, 3}):totable())
        local y, z = np.zeros(3, np.int64), np.zeros({2, 2}, np.int64)
        np.add.at(y, {1, 3, 1}, 2)
        np.add.at(z, {{1, 1}, {2, 2}}, 1)
        same({{4, 0, 2}, {{0, 2}, {0, 0}}}, tables(y, z))
        same({31, 0, 21, 0}, np.add(x, 1, {where = x:gt(10)}):totable())
    end)

    it("work on complex numbers and halves", function()
        local i = np.complex(0, 1)
        local z = np.array {1, 2} * i + 3
        same({"complex128", {3.0, 3.0}, {1.0, 2.0}}, {z.dtype, z.real:totable(), z.imag:totable()})
        assert.equal(np.complex(5, 12), (z * z)[2])
        assert.equal(np.complex(-1), i * i)
        same("(3.0-1.0j)", tostring(z:conj()[1]))
        same({0.333251953125}, (np.ones(1, np.float16) / 3):totable())
        same({0.333984375}, (np.ones(1, np.bfloat16) / 3):totable())
    end)

    it("draw random numbers", function()
        local rng = np.random.default_rng(1)
        local first = rng:normal {size = 3}:totable()
        assert.are_not.same(first, rng:normal {size = 3}:totable())
        np.random.seed(1)
        same(first, np.random.normal {size = 3}:totable())
        same({1, 2, 3, 4}, np.sort(rng:permutation(4)):totable())
        same({1, 2}, np.unique(rng:choice(2, 50)):totable())
        same({0, 1}, np.unique(rng:integers(2, {size = 50})):totable())
        raises("value", "scale must be 0 or more", rng.normal, rng, 0, -1)
    end)

    it("say what is wrong", function()
        raises("axis", "axis 3 is out of range", np.median, m, 3)
        raises("unsupported", "method must be", np.quantile, x, 0.5, {method = "hazen"})
        raises("value", "lengths 3 and 2", np.einsum, "ij,jk", m, m)
    end)
end)
