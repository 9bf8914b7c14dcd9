local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

local function matrix()
    return sg.arange(6):reshape(2, 3)
end

describe("views", function()
    it("reshape and transpose", function()
        same({{0, 1}, {2, 3}, {4, 5}}, matrix():reshape {-1, 2})
        same({0, 3, 1, 4, 2, 5}, matrix():transpose():reshape(6))
        same({{0, 3}, {1, 4}, {2, 5}}, matrix().T)
        same({4, 2, 3}, sg.zeros {2, 3, 4}:transpose(3, 1, 2).shape)
    end)

    it("slice as string.sub does", function()
        local text = "abcde"
        local x = sg.frombytes(text, "uint8")
        for first = -7, 7 do
            for last = -7, 7 do
                assert.equal(text:sub(first, last), x:slice(first, last):tobytes())
            end
        end
        assert.equal("cde", x:slice(3):tobytes())
    end)

    it("slice by a step and along an axis", function()
        same({5, 3, 1}, sg.arange(6):slice(-1, 1, {step = -2}))
        same({5, 4, 3, 2, 1, 0}, sg.arange(6):slice {step = -1})
        same({{0, 2}, {3, 5}}, matrix():slice(1, 3, {axis = 2, step = 2}))
    end)

    it("are written through, after expressions have read the old values", function()
        local x = matrix()
        local doubled = x * 2
        x:slice(2, 3, {axis = 2}):assign {10, 20}
        x[2][1] = 7
        x.T[3] = -1
        same({{0, 10, -1}, {7, 10, -1}}, x)
        same({{0, 2, 4}, {6, 8, 10}}, doubled)
    end)

    it("read the old values in an overlapping assignment", function()
        local x = sg.arange(5)
        x:slice(2, 5):assign(x:slice(1, 4))
        same({0, 0, 1, 2, 3}, x)
    end)

    it("reach a struct's fields", function()
        local x = sg.zeros(2, sg.compile("struct P { id: Int8, at: Vec2 }").P)
        x:field("at"):assign {{1, 2}, {3, 4}}
        x[1] = {id = 5, at = {8, 9}}
        same({{id = 5, at = {8.0, 9.0}}, {id = 0, at = {3.0, 4.0}}}, x)
    end)

    it("name the values in a mistake", function()
        local x = matrix()
        raises("value", "do not make shape (4,)", x.reshape, x, 4)
        raises("index", "axis 0 is out of range", x.slice, x, 1, 2, {axis = 0})
        raises("value", "(2,) do not fit shape (2, 3)", x.assign, x, {1, 2})
        raises("index", "index 3 is out of range: there are 2", function()
            x[3] = 0
        end)
        same({{0, 1, 2}, {3, 4, 5}}, x)
    end)
end)

describe("indices in arrays", function()
    it("count from 0, and a number from 1", function()
        local x = sg.upload {10, 20, 30}
        same({30, 10, 30}, x[sg.upload {2, 0, -1}])
        same({{2, 0}, {5, 3}}, sg.take(matrix(), {2, 0}, {axis = 2}))
        same(20, sg.take(x, 2))
        raises("index", "index 3 is out of range: there are 3", sg.take, x, {3})
    end)

    it("put the last of repeats", function()
        local x = sg.zeros(3, "int32")
        sg.put(x, {1, 2, 1}, {7, 8, 9})
        x[sg.upload {0, 0}] = {4, 5}
        same({5, 9, 8}, x)
    end)

    it("come from masks and nonzero", function()
        local x = matrix()
        same({3, 4, 5}, x[x:gt(2)])
        local rows, columns = sg.nonzero(x % 2)
        same({0, 1, 1}, rows)
        same({1, 0, 2}, columns)
        x[x:lt(2)] = 9
        same({{9, 9, 2}, {3, 4, 5}}, x)
    end)
end)

describe("joining", function()
    it("concatenates, stacks, rolls and pads", function()
        local x = sg.upload {1, 2, 3}
        same({1.0, 2.0, 3.0, 0.5}, sg.concatenate {x, sg.upload {0.5}})
        same({1, 2, 3, 4, 5}, sg.concatenate({{{1, 2}, {3, 4}}, {5}}, {axis = false}))
        same({{1, 2}, {2, 4}, {3, 6}}, sg.stack({x, x * 2}, {axis = 2}))
        same({{2, 0, 1}, {5, 3, 4}}, sg.roll(matrix(), 1, {axis = 2}))
        same({7, 1, 2, 3, 7, 7}, sg.pad(x, {1, 2}, {constant_values = 7}))
        same({3, 2, 1, 2, 3, 2, 1}, sg.pad(x, 2, {mode = "reflect"}))
        raises("value", "(3,) and (2, 3) do not match", sg.concatenate, {x, matrix()})
    end)
end)

describe("reductions", function()
    local x = sg.upload {{1, 7, 4}, {5, 1, 0}}

    it("give numbers, and positions from 1", function()
        same({18, 0, 3.0, true, false}, {x:sum(), x:prod(), x:mean(), x:any(), x:all()})
        same({38 / 6, math.sqrt(38 / 5)}, {x:var(), x:std {ddof = 1}})
        same({2, 6}, {x:argmax(), x:argmin()})
        same(2, sg.upload {3, 0 / 0, 1, 5}:argmax())
    end)

    it("give arrays along axes, with indices from 0", function()
        same({6, 8, 4}, x:sum {axis = 1})
        same({{7}, {5}}, x:max {axis = 2, keepdims = true})
        same({{18}}, x:sum {axis = {1, 2}, keepdims = true})
        same({1, 0}, x:argmax {axis = -1})
        raises("index", "axis 3 is out of range: there are 2", x.sum, x, {axis = 3})
    end)
end)

describe("sequences", function()
    it("are evenly spaced", function()
        same({0.0, 0.25, 0.5, 0.75, 1.0}, sg.linspace(0, 1, 5))
        same({0.0, 0.5}, sg.linspace(0, 1, 2, {endpoint = false}))
    end)

    it("are Philox's for a seed, and new without one", function()
        -- The first word of Random123's answer for a counter and key of zeros.
        same({(0x6627e8d5 >> 8) / 2 ^ 24}, sg.random(1, {seed = 0, dtype = "float32"}))
        assert.is_true(sg.random(50):ne(sg.random(50)):all())
        local x = sg.normal(100000, {seed = 1})
        assert.near(0, x:mean(), 0.02)
        assert.near(1, x:std(), 0.02)
    end)
end)
