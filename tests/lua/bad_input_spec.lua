local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

describe("bad input", function()
    local x, closed = sg.upload {1, 2, 3}, sg.upload {1, 2, 3}
    closed:close()
    local lib = sg.compile [=[
        struct Step { size: Int, times: IVec2 }
        @compute fun add(x: Buffer<Int>, k: Int8) { x[global_invocation_id.x] += k }
        @compute fun walk(x: Buffer<Int>, step: Step) { x[0] += step.size * step.times.y }]=]
    local cycle = {}
    cycle[1] = cycle
    local names = setmetatable({sg = sg, x = x, closed = closed, lib = lib, cycle = cycle},
                               {__index = _G})

    local CASES = {
        {"sg.upload{{1, 2}, {3}}", "value", "data[2] is a sequence of 1"},
        {"sg.upload{1, {2}}", "value", "ragged"},
        {"sg.upload{1, nil, 3}", "value", "hole: position 2 is nil"},
        {"sg.upload{{1}, {[1 << 40] = 1}}", "value", "hole: position 1 is nil"},
        {"sg.upload{[0] = 1, 2}", "type", "positions from 1 or names, not 0"},
        {"sg.upload{[1.5] = 1}", "type", "not 1.5"},
        {"sg.upload{1, 2, dtype = 'int8'}", "type", "options go in a table of their own"},
        {"sg.upload{1, '2'}", "type", "data[2] must be a number, not the string '2'"},
        {"sg.upload{print}", "type", "a value of type function"},
        {"sg.upload(io.stdout)", "type", "a value of type userdata"},
        {"sg.upload(setmetatable({}, {__index = {1}}))", "type", "proxy table"},
        {"sg.upload(cycle)", "value", "holds itself"},
        {"sg.upload({256}, 'uint8')", "overflow", "256"},
        {"sg.upload({1}, 'int')", "type", "one of bool, int8"},
        {"sg.upload({1}, {type = 'int8'})", "type", "upload(data, dtype=) has no option 'type'"},
        {"sg.upload({1}, 'int8', {dtype = 'int8'})", "type", "'dtype' twice"},
        {"sg.upload()", "type", "cannot take 0 arguments"},
        {"sg.upload(1, 2, 3)", "type", "cannot take 3 arguments"},
        {"sg.zeros(-1)", "value", "negative"},
        {"sg.zeros{1 << 40, 1 << 40}", "memory", "too large"},
        {"sg.frombytes('abc', 'int16')", "value", "3 bytes"},
        {"sg.sqrt(x, x)", "type", "sqrt(x) cannot take 2 arguments"},
        {"sg.materialize{1}", "type", "x must be an array"},
        {"sg.mapGPU(x, sg.Square)", "type", "mapGPU(op, x): x must be an array"},
        {"sg.Add()", "type", "Add(k) cannot take 0 arguments"},
        {"x.sum()", "type", "call it with ':'"},
        {"x:sum{axes = 1}", "type", "no option 'axes'"},
        {"x:map(sg.Sum)", "type", "map takes Add"},
        {"x:filter(3)", "type", "an op or a function"},
        {"x:map_inplace(sg.Add(0.5))", "type", "cannot be put in place"},
        {"x:item()", "value", "one element"},
        {"x[1.5]", "type", "must be an integer"},
        {"(function() x.shape = 5 end)()", "type", "cannot assign"},
        {"x + {1, 2}", "value", "do not match"},
        {"x + nil", "type", "not nothing"},
        {"'1' + x", "type", "the string '1'"},
        {"x < 2", "type", "x:lt(y)"},
        {"x >= x", "type", "x:lt(y)"},
        {"x + closed", "value", "closed"},
        {"#closed", "value", "closed"},
        {"closed[1]", "value", "closed"},
        {"lib.add(closed, 1)", "value", "argument 'x' is a closed array"},
        {"lib.add(x)", "type", "takes 2 arguments (x, k), not 1"},
        {"lib.add(x, 1, nil)", "type", "not 3"},
        {"lib.add(nil, 1)", "type", "argument 'x'"},
        {"lib.add({1, 2}, 1)", "type", "upload makes one"},
        {"lib.add(x * 1.0, 1)", "type", "not one of float64"},
        {"lib.add(x, 1.5)", "type", "argument 'k' must be an integer"},
        {"lib.add(x, 128)", "overflow", "argument 'k'"},
        {"lib.add(x, 2 ^ 7)", "overflow", "argument 'k'"},
        {"lib.add.launch(3, x, 1)", "type", "call it with ':'"},
        {"lib.add:launch(-1, x, 1)", "value", "from 0"},
        {"lib.add:launch()", "type", "cannot take 0 arguments"},
        {"lib.walk(x, {size = 1})", "type", "lacks the field 'times'"},
        {"lib.walk(x, {size = 1, times = {1, 2}, z = 1})", "type", "no field 'z'"},
        {"lib.walk(x, {size = 1, times = {1}})", "type", "a sequence of 2"},
        {"sg.compile(3)", "type", "the source must be a string"},
        {"sg.compile_file('no such file.seen')", "no_file", "no such file.seen"},
        {"sg.configure('backend', 'cpu')", "type", "one table"},
    }
    for _, case in ipairs(CASES) do
        local code, kind, text = table.unpack(case)
        it(code, function()
            raises(kind, text, assert(load("return " .. code, code, "t", names)))
            same({1, 2, 3}, x)
        end)
    end
end)

describe("an error", function()
    it("prints and joins as its place and its message", function()
        local err = raises("value", "negative", sg.zeros, -1)
        same(err.where .. ": " .. err.message, tostring(err))
        same("<" .. tostring(err) .. ">", "<" .. err .. ">")
        assert.is_nil(err.line)
    end)

    it("in source has a line and a column", function()
        local source = "@compute fun f(x: Buffer<Int>) {\n    x[0] = mistake\n}"
        local err = raises("compile", "mistake", sg.compile, source, {name = "mine.seen"})
        same({2, 12}, {err.line, err.column})
        assert.matches("mine.seen:2:12", err.message, 1, true)
    end)
end)
