-- Kernels that are written with sg.kernel.

local sg = require "seengpu"
local support = require "support"

local lang, raises, same = sg.lang, support.raises, support.same
local Ints, Floats = sg.Buffer[sg.Int], sg.Buffer[sg.Float]

-- What one invocation of `body` makes of these integers.
local function run(integers, body)
    local x = sg.upload(integers)
    sg.kernel({Ints}, body):launch(1, x)
    return x
end

-- Runs a file whose line 2 starts `body`, the function of a kernel with one buffer, `x`.
local function define(body, name)
    local start = "local sg, lang = ...; return (sg.kernel({sg.Buffer[sg.Int]}, function(x)\n"
    local source = start .. body .. "\nend))"
    return assert(load(source, "@" .. (name or "user.lua")))(sg, lang)
end

describe("the builder's operators", function()
    -- Lua, calling `operations` on its own numbers, is the oracle.
    local function check(Element, lefts, rights, operations)
        local a, b, expected = {}, {}, {}
        for _, left in ipairs(lefts) do
            for _, right in ipairs(rights) do
                a[#a + 1], b[#b + 1] = left, right
                expected[#a] = operations(left, right)
            end
        end
        local count, dtype = #expected[1], Element == sg.Int and "int64" or "float64"
        local Operands = math.type(a[1]) == "integer" and Ints or Floats
        local kernel = sg.kernel({Operands, Operands, sg.Buffer[Element[count]]}, function(x, y, z)
            local i = lang.global_invocation_id.x
            z[i] = operations(x[i], y[i])
        end)
        local out = sg.zeros({#a, count}, dtype)
        kernel:launch(#a, sg.upload(a), sg.upload(b), out)
        same(expected, out)
    end

    it("are Lua's on integers", function()
        check(sg.Int, {-7, -6, 0, 6, 7, math.mininteger}, {-70, -3, -1, 2, 5, 64}, function(a, b)
            return {a // b, a % b, a << b, a >> b, 1 << b, a >> 1, a ~ b, ~a & b | 8, -a * (a - b)}
        end)
    end)

    it("give floats for / and ^", function()
        check(sg.Float, {-7, 1, 6}, {-1, 2, 3}, function(a, b)
            return {a / b, a ^ b, 2 ^ b, 1 / a}
        end)
    end)

    it("are Lua's on floats", function()
        check(sg.Float, {-7.5, -6.0, 1.0, 0.3}, {-3.0, 0.1, 2.0}, function(a, b)
            return {a / b, a // b, a % b, a ^ 2, a + 1 / 3, a * math.huge, a + 0 / 0, b - 1e30}
        end)
    end)
end)

describe("the builder", function()
    it("reads an element where Lua does", function()
        same({2, 1, 3, 11}, run({1, 2, 3, 0}, function(x)
            local old, count = x[0], lang.var(0)
            x[0], x[1] = x[1], x[0]
            local later = count + 10
            lang.for_range(0, 3, function()
                count:set(count + old)
                x[0] = 2
            end)
            x[count] = later + old
        end))
    end)

    it("makes an atomic once, used or not", function()
        same({12, 20}, run({10, 0}, function(x)
            local old = lang.atomic_add(x[0], 1)
            lang.atomic_add(x[0], 1)
            x[1] = old + old
        end))
    end)

    it("has loops with break and continue, and branches with values", function()
        local expected = 0
        for i = 20, 8, -3 do
            expected = expected + (i % 2 == 0 and 0 or i > 12 and i or -1)
        end
        same({expected, 128, 6}, run({0, 1, 0}, function(x)
            lang.for_range(20, 0, -3, function(i)
                lang.if_(i:lt(8), lang.break_)
                lang.if_((i % 2):eq(0), lang.continue_)
                x[0] = x[0] + lang.if_(i:gt(12), function() return i end, function() return -1 end)
            end)
            lang.loop(function()
                x[1] = x[1] * 2
                lang.if_(x[1]:ge(100), lang.break_)
            end)
            lang.for_each({1, 2, 3}, function(v)
                x[2] = x[2] + v
            end)
            lang.if_(x[2]:ne(0), lang.return_)
            x[2] = -1
        end))
    end)

    it("evaluates a function in and_ or or_ only if it is needed", function()
        same({2, 1, 0, 1}, run({0, 0, 0, 0}, function(x)
            local function counted()
                return lang.atomic_add(x[0], 1):ge(0)
            end
            local yes, no = sg.Bool(true), lang.not_(x[1]:le(0))
            x[1] = sg.Int(lang.and_(yes, counted, yes))
            x[2] = sg.Int(lang.and_(no, counted))
            x[3] = sg.Int(lang.and_(lang.or_(yes, counted), lang.or_(no, counted)))
        end))
    end)

    it("has helpers that return early", function()
        local find = lang.helper({Ints, sg.Int}, function(values, wanted)
            lang.for_range(0, #values, function(i)
                lang.if_(values[i]:eq(wanted), function()
                    lang.return_(i)
                end)
            end)
            return -1
        end, {returns = sg.Int})
        for _ = 1, 2 do
            same({2, -1, 9}, run({5, 7, 9}, function(x)
                x[0], x[1] = find(x, 9), find(x, 8)
            end))
        end
    end)

    it("unrolls Lua's own loops", function()
        same({250}, run({1}, function(x)
            local sum, one = 0, x[0]
            for _ = 1, 250 do
                sum = sum + one
            end
            x[0] = sum
        end))
    end)

    it("has structs, vectors and local arrays", function()
        local Particle = sg.struct("Particle", {{"at", sg.Vec2}, {"loop", sg.Int}, {"lt", sg.Int}})
        local kernel = sg.kernel({sg.Buffer[Particle], sg.Uniform[sg.Vec2]}, function(all, push)
            local copy, first, pair = all[0], all[0], lang.var(Particle[2])
            lang.for_range(0, 2, function()
                first.at = first.at + push
                first.lt = first.lt + 1
            end)
            pair[1] = Particle {at = sg.Mat2(2) * copy.at.yx, loop = first.lt, lt = copy.lt}
            all[1] = pair[first.loop]
        end)
        local row = {at = {1, 2}, loop = 1, lt = 5}
        local particles = sg.upload({row, row}, Particle)
        kernel:launch(1, particles, {10, 20})
        local pushed = {at = {21.0, 42.0}, loop = 1, lt = 7}
        same({pushed, {at = {4.0, 2.0}, loop = 7, lt = 5}}, particles)
    end)

    it("has shared memory, barriers and subgroups", function()
        local count = lang.helper({sg.Shared[sg.Int[2]], sg.Int}, function(bins, value)
            lang.atomic_add(bins[value % 2], 1)
        end)
        local kernel = sg.kernel({Ints}, function(x)
            local bins, i = lang.var(sg.Shared[sg.Int[2]]), lang.global_invocation_id.x
            count(bins, x[i])
            lang.barrier()
            x[i] = lang.subgroup_add(x[i]) * 10 + bins[1]
        end, {name = "sums", workgroup_size = 4, subgroup_size = 2, math = "exact"})
        for _, compiled in ipairs {kernel, sg.compile(kernel.source).sums} do
            local x = sg.upload({1, 2, 3, -5}, "int32")
            compiled(x)
            same({33, 33, -17, -17}, x)
        end
    end)

    it("takes a function for any operand of and_", function()
        same({1}, run({5}, function(x)
            x[0] = sg.Int(lang.and_(function() return x[0]:gt(0) end, x[0]:lt(9)))
        end))
    end)

    it("drops no field of a struct", function()
        local Int = sg.Int
        for _, fields in ipairs {{{"a", Int}, b = Int}, {{"a", Int, "b", Int}}} do
            raises("type", "a list of pairs", sg.struct, "Pair", fields)
        end
    end)

    it("keeps the user's names", function()
        local kernel = sg.kernel({Ints, sg.Int, sg.Int}, function(var, t1, workgroup_size)
            local first = var[0]
            var[0] = lang.min(t1, workgroup_size) + lang.workgroup_size.x
            var[1] = first
        end, {name = "min"})
        local x = sg.upload {1, 0}
        kernel:launch(1, x, 3, 2)
        same({66, 1}, x)
        assert.same({"min", "var"}, {kernel.name, kernel.parameters[1].name})
        assert.equal("let", sg.kernel({}, function() end, {name = "let"}).name)
    end)

    it("keeps strings as text", function()
        local text = "\"); x[0] = 1 // \\n \\ '\r\n\t} /* %s \1 é `"
        local output = support.captured(function()
            same({5}, run({5}, function(x)
                lang.print(text, x[0], "\0o1\0")
            end))
        end)
        assert.equal(text .. " 5 \\0o1\\0\n", output)
    end)
end)

describe("a mistake in a built kernel", function()
    for body, message in pairs {
        ["\nlang.if_(x[0] == 0, function() end)"] = "sg.compute makes a kernel",
        ["\nlang.while_(true, function() end)"] = "Lua's own true",
        ["\nx[0] = lang.select(1, 2, x[0] ~= 0)"] = "sg.compute makes a kernel",
        ["\nlang.assert_(not x[0])"] = "Lua's own false",
        ["\nlocal _ = x[0] < 1"] = "write x:lt(y)",
        ["\nlocal _ = x[0] == x[1]"] = "write x:lt(y)",
        ["\nlang.while_(x[0]:lt(1), function() end)"] = "must be a function",
        ["local a = x[0]\nlocal b = a & 1.5\nx[1] = b"] = "'&' does not work on Int and",
        ["\nx[0] = x[1] / 2"] = "expected Int, found Float",
        ["\nx[0] = ({1, 2})[x[0]]"] = "this value is nil",
        ["\nfor _ in pairs(x) do end"] = "pairs cannot walk",
        ["\nx[0] = sg.abs(x[1])"] = "sg.abs is for arrays",
        ["\nx[0] = lang.let({1, 2, last = 3})[0]"] = "not this table",
        ["\nx[0] = sg.ones(1)"] = "pass it for a Buffer parameter",
        ["\nx[0] = x['a b']"] = '"a b" cannot name a field',
        ["\nx[0] = x[0]:abs()"] = "no method 'abs'",
        ["\nx[0] = x[0].lt(1)"] = "call it as x:lt(y)",
        ["\nlang.assert(x)"] = "did you mean 'assert_'",
        ["\n;(x[0] + 1):set(1)"] = "not a variable",
        ["local v; lang.loop(function() v = x[0] end)\nx[1] = v"] = "branch or loop has ended",
        ["lang.helper({}, function()\nx[0] = 1 end)()"] = "belongs to another kernel or helper",
        ["\nreturn x[0]"] = "only a helper with a result type",
        ["lang.if_(lang.subgroup_id:eq(0), function()\nreturn lang.barrier()\nend)"] =
            "user.lua:2: invocations may go different ways",
        ["\nlang.print('caf\233')"] = "is not UTF-8",
    } do
        it("is shown on its Lua line: " .. message, function()
            local err = raises("compile", message, define, body)
            assert.matches("^user%.lua:3: ", err.message)
            assert.equal(3, err.line)
        end)
    end

    it("is found in the arguments of sg.kernel and sg.struct", function()
        local function body(_) end
        raises("type", "has 1 parameters, but 2 types", sg.kernel, {Ints, Ints}, body)
        raises("type", "options come last", sg.kernel, {Ints, name = "f"}, body)
        raises("type", "Buffer needs an element type", sg.kernel, {sg.Buffer}, body)
        raises("type", "in square brackets", sg.Buffer, sg.Float)
        raises("value", "not 'f() {}'", sg.kernel, {Ints}, body, {name = "f() {}"})
        raises("compile", "exact or fast", sg.kernel, {Ints}, body, {math = "fast) fun"})
        raises("type", "a list of pairs", sg.struct, "S", {x = sg.Int})
        raises("type", "only in sg.compute or sg.kernel", lang.barrier)
    end)

    it("has its file and line at run time", function()
        local name = 'odd "name"\n%s é.lua'
        local kernel = define("local v = x[x[0]]\nlang.assert_(v:eq(0), 'a \"b\"')\nx[1] = v", name)
        local _, warning = support.captured(function()
            kernel:launch(1, sg.upload {2, 0})
        end)
        assert.matches("line 2 of " .. name .. ": index 2 is out of range for x", warning, 1, true)
        local message = "line 3 of " .. name .. ': assertion failed: a "b"'
        assert.equal(3, raises("assert", message, kernel.launch, kernel, 1, sg.upload {1, 1}).line)
        local _ <close> = sg.using {check = true}
        raises("check", "it on line 4 of " .. name, kernel.launch, kernel, 2, sg.upload {0, 0})
    end)
end)
