-- sg.compute, and what sg.kernel refuses in its favour. The oracle is Lua, calling the function.
-- tests/python/test_random_functions.py adds random ones.

local sg = require "seengpu"
local support = require "support"

local lang, Ints, Floats = sg.lang, sg.Buffer[sg.Int], sg.Buffer[sg.Float]
local WEIGHTS, ROWS, OPTIONS = {0.25, 0.5, 2}, {{1, 2}, {3, 4}}, {gain = 3, verbose = false}

local function bump(x)
    x[0] = x[0] + 1
    return x[0]
end

local function sign_and_size(v)
    if v < 0 then
        return -1, -v
    end
    return v > 0 and 1 or 0, v
end

local function twice(f, v)
    return f(f(v))
end

local function square(v)
    return v * v
end

local function power(v, n)
    if n == 0 then
        return 1
    end
    return v * power(v, n - 1)
end

describe("sg.compute gives Lua's answer", function()
    for name, body in pairs {
        ["with side effects"] = function(x)
            x[1] = x[0] + bump(x) * 10 + x[0] * 100
        end,
        ["with several results, and functions as arguments"] = function(x)
            local sign, size = sign_and_size(x[2])
            x[0], x[1] = sign * twice(square, size), power(x[1], 3)
        end,
        ["with a total that starts as an integer, and tables that count from 1"] = function(x)
            local total = 0
            for i = 1, #WEIGHTS do
                total = total + WEIGHTS[i] * x[i - 1] + ROWS[i % 2 + 1][2]
            end
            x[0] = total * OPTIONS.gain
        end,
        ["with jumps out of nested loops"] = function(x)
            for i = 5, 1, -1 do
                local j = 0
                repeat
                    j = j + 1
                    if i * j == x[1] + 1 then
                        goto found
                    end
                    x[0] = x[0] + 1
                until j == 3
            end
            ::found::
            x[2] = x[0] // 2 % -3
        end,
        ["with code that constants rule out"] = function(x)
            if OPTIONS.verbose then
                io.write("x is " .. x[0])
            end
            x[0] = math.max(x[0], x[1], x[2]) + math.floor(x[1] / 2) + 2 ^ x[0]
        end,
    } do
        it(name, function()
            local on_host, x = {[0] = 1.0, 7.0, -3.0}, sg.upload {1.0, 7.0, -3.0}
            body(on_host)
            sg.compute({Floats}, body):launch(1, x)
            assert.same(table.move(on_host, 0, 2, 1, {}), x:totable())
        end)
    end
end)

describe("a kernel of sg.compute", function()
    it("has structs, vectors and atomics", function()
        local Body = sg.struct("Body", {{"at", sg.Vec2}, {"mass", sg.Float}})
        local place = sg.compute({sg.Buffer[Body], Ints}, function(bodies, count)
            local i = lang.global_invocation_id.x
            bodies[i] = Body {at = sg.Vec2(i, 3), mass = 2}
            bodies[i].at.y = lang.dot(bodies[i].at, sg.Vec2(10, 1))
            lang.atomic_add(count[0], i)
        end)
        local bodies, count = sg.zeros(3, Body), sg.zeros(1, "int32")
        place:launch(3, bodies, count)
        assert.same({{at = {2, 23}, mass = 2}, 3}, {bodies:totable()[3], count[1]})
    end)

    it("takes a struct of buffers, names, and a table that it only reads", function()
        local Pair = sg.struct("Pair", {{"source", Floats}, {"target", Floats}})
        local scale = sg.compute({Pair, sg.Float}, function(pair, gain)
            local i = lang.global_invocation_id.x
            pair.target[i] = pair.source[i] * gain
        end)
        local pair = {source = {1, 0.1}, target = sg.zeros(2)}
        scale(pair, {gain = 3})
        support.same({3.0, 0.1 * 3}, pair.target)
    end)
end)

local function run(source)
    local chunk = assert(load("local sg, F = ...; local lang = sg.lang " .. source, "@user.lua"))
    return chunk(sg, Floats)
end

describe("a mistake is shown on its Lua line:", function()
    for body, message in pairs {
        ["x[0] = missing(1)"] = "cannot call 'missing', which is nil",
        ["total = x[0]"] = "cannot change a global",
        ["x[0] = 'a' .. x[1]"] = "cannot join strings",
        ["for _, v in ipairs(x) do x[0] = v end"] = "cannot call 'ipairs'",
        ["x[0] = x[1].y"] = "'y'",
        ["x[0] = lang.dot(x[1])"] = "dot",
    } do
        it(body, function()
            local _, err = pcall(run, "sg.compute({F}, function(x)\nx[2] = 1\n" .. body .. "\nend)")
            assert.matches("^user%.lua:3:", tostring(err))
            assert.matches(message, err.message, 1, true)
        end)
    end
end)

describe("sg.kernel refuses what it would miscompile:", function()
    for _, body in ipairs {
        "if lang.global_invocation_id.x == 0 then x[0] = 9.0 end",
        "if x[0]:lt(1) then x[0] = 9.0 end",
        "local v = 0.0; lang.if_(x[0]:lt(1), function() v = 1.0 end); x[0] = v",
    } do
        it(body, function()
            local _, err = pcall(run, "sg.kernel({F}, function(x)\n" .. body .. "\nend)")
            assert.matches("^user%.lua:2:.*sg%.compute", tostring(err))
        end)
    end
end)

describe("the module", function()
    it("names the script's line in an error", function()
        local source = "local function add(a, b)\nlocal sum = a + b\nreturn sum end\n"
            .. "add(sg.ones(2), sg.ones(3))"
        local _, err = pcall(run, source)
        assert.same({"user.lua:2", "user.lua:2: " .. err.message}, {err.where, tostring(err)})
    end)

    it("gives tables that print as their contents", function()
        local shape = sg.zeros {2, 3}.shape
        assert.same({"{2, 3}", {2, 3}}, {tostring(shape), sg.ones(shape).shape})
        assert.matches('cpu = "', tostring(sg.info()), 1, true)
        sg.ones(3):eval():sum()
        assert.matches('op = "sum"', tostring(sg.report()), 1, true)
    end)

    it("names a colon for a dot, and the base of indices", function()
        support.raises("type", "call it with '.', not ':'", sg.zeros, sg, 3)
        support.raises("index", "count from 0", function() return sg.ones(3)[{3}] end)
    end)
end)

describe("a lowered function", function()
    local function each_loop(v)
        local total = 0
        for i, weight in ipairs(WEIGHTS) do
            total = total * v + weight * i
        end
        for j = 3, 1, -0.5 do
            total = total + j
        end
        repeat
            v = v // 2
            total = total + ROWS[v % #ROWS + 1][2] + ({4, 5})[v % 2 + 1]
        until v == 0
        return total
    end

    it("has Lua's loops and tables, and our functions", function()
        local _ <close> = sg.using {lowering = "strict"}
        local x = sg.upload {1, 2, 77}
        support.same({each_loop(1), each_loop(2), each_loop(77)}, x:map(each_loop))
        support.same(sg.exp(x):totable(), x:map(function(v) return sg.exp(v) end))
    end)

    it("leaves to Lua what only Lua can say", function()
        support.same({0.5, -1.0}, sg.upload {2, 4}:map(function(v) return WEIGHTS[v] or -1 end))
        assert.has_error(function()
            sg.upload {1}:map(function(v) return ROWS[1][v] // (v - 1) end)
        end)
    end)
end)
