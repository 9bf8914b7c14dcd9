-- What is Lua's own in seengpu.numpy. tests/python/test_ndarray.py holds the values to NumPy's.

local sg = require "seengpu"
local np = require "seengpu.numpy"
local support = require "support"
local same, raises = support.same, support.raises

describe("seengpu.numpy", function()
    local x = np.array {30, 10, 20}
    local m = np.arange(6):reshape(2, 3)

    it("gives scalars that are arrays, and elements that are numbers", function()
        local k = np.array({1, 2}, np.int32)
        assert.equal(np.ndarray, getmetatable(k:sum()))
        same({0, 3, "int64"}, {k:sum().ndim, k:sum():item(), (k * k:sum()).dtype})
        same({30, 20, 5}, {x[1], x[-1], m[2][3]})
        same(1400, np.dot(x, x):item())
        same({math.pi, true}, {np.pi, np.nan ~= np.nan})
    end)

    it("counts the positions that it gives from 1", function()
        same({2, 3, 1}, np.argsort(x):totable())
        same({2, 1}, {np.argmin(x):item(), x:argmax():item()})
        same({3, 3}, m:argmax {axis = 2}:totable())
        local rows, columns = np.nonzero(m:gt(3))
        same({{2, 2}, {2, 3}}, {rows:totable(), columns:totable()})
        same({10, 30}, {x[np.argsort(x)[1]], x[x:argmax()]})
    end)

    it("counts the positions that it takes from 1", function()
        same({10, 20, 30}, x[np.argsort(x)]:totable())
        same({20, 30, 20}, x[{3, 1, -1}]:totable())
        same({{2, 0}, {5, 3}}, np.take(m, {3, 1}, {axis = 2}):totable())
        same({3, 5, 7}, np.sum(m, 1):totable())
        same({2, 1, 3}, np.expand_dims(m, 2).shape)
        local y = x:copy()
        y[{1, 2}] = {1, 2}
        np.put(y, {3}, 3)
        same({1, 2, 3}, y:totable())
        raises("index", "index 0 is out of range", np.take, x, {1, 0})
        raises("index", "index 4 is out of range", np.take, x, {4})
        raises("axis", "axis 0 is out of range", np.flip, x, 0)
    end)

    it("keeps NumPy's values and counts", function()
        same({0, 1, 2}, np.arange(3):totable())
        same({1, 0, 2}, np.bincount {0, 2, 2}:totable())
    end)

    it("has NumPy's defaults, and false for no axis", function()
        same({4, 3}, np.concatenate {m, m}.shape)
        same({12}, np.concatenate({m, m}, {axis = false}).shape)
        same({{0, 1, 2}, {3, 4, 5}}, np.sort(np.flip(m, 2)):totable())
        same({{1, 1}, {1, 1}}, m:diff():totable())
    end)

    it("has each function of an array as a method", function()
        same({10, 20, 30}, x:sort():totable())
        same({25, 10, 20}, x:clip {max = 25}:totable())
        same({60, "float32"}, {x:sum():item(), x:sum {dtype = "float32"}.dtype})
        same({3, 2}, m:transpose(2, 1).shape)
        local out = np.zeros_like(x)
        assert.equal(out, x:add(1, {out = out}))
        same({31, 11, 21}, out:totable())
    end)

    it("takes its base from the module or the receiver", function()
        local plain = sg.upload {30, 10, 20}
        same({1, 2, 0}, sg.argsort(x):totable())
        same({2, 3, 1}, np.argsort(plain):totable())
        for _, result in ipairs {sg.sqrt(x), sg.upload(x), sg.map(sg.Square, x), plain + x} do
            assert.equal(sg.Array, getmetatable(result))
        end
        for _, result in ipairs {np.sqrt(plain), 1 + x, x + plain, x:map(sg.Square), x.T} do
            assert.equal(np.ndarray, getmetatable(result))
        end
        raises("type", "np.asarray(indices) + 1", np.take, x, sg.argsort(x))
        raises("type", "sg.upload(indices - 1)", function() return plain[np.argsort(x)] end)
        same({30, 20}, x[plain:gt(10)]:totable())
    end)

    it("shares storage with an sg.Array, and goes into kernels", function()
        local plain = sg.upload {1, 2}
        local y = np.asarray(plain)
        y[1] = 5
        local lib = sg.compile "@compute fun add(x: Buffer<Int>, k: Int) { x[1] += k }"
        lib.add:launch(1, y, y:sum())
        same({5, 9}, plain:totable())
    end)

    it("checks its indices in each run of a graph", function()
        local indices, out = np.array {3}, np.zeros(1, "int64")
        local graph <close> = sg.graph(function() out:assign(x[indices]) end)
        graph:run()
        same(20, out[1])
        indices[1] = 0
        raises("index", "out of range", function()
            graph:run()
            return out[1]
        end)
    end)
end)
