-- Runs the functions that functions.py wrote, in Lua and through seengpu. The file that it is given
-- calls `mapped` or `kernel` for each. It prints how many it could compare on the back end.

local sg = require "seengpu"

local names = {TABLE = {3, -7, 5000000000, 12}, WEIGHTS = {0.25, -1.5, 1e10}, math = math}
local A, B = {0, 1, -3, 12, 100000002, 1 << 40}, {0.5, -2.0, 0.0, 7.25, 5e9 + 0.5, -0.1}
local TYPES = {sg.Buffer[sg.Int64], sg.Buffer[sg.Float64], sg.Buffer[sg.Int32],
    sg.Buffer[sg.Float32]}
local DTYPES = {"int64", "float64", "int32", "float32"}
local compared = 0

function names.twice(v)
    return v + v
end

function names.bump(xs)
    xs[0] = xs[0] + 1
    return xs[0]
end

function names.swap(xs, v)
    local old = xs[1]
    xs[1] = v
    return old
end

function names.fits(v)
    return math.type(v) == "integer" and v or error "past int64"
end

function names.exact(v)
    return v >= -(1 << 53) and v <= 1 << 53 and v or error "past a float"
end

local function expect_same(seed, expected, found)
    for i, value in ipairs(expected) do
        value = math.type(found[i]) == "float" and value + 0.0 or value
        if value ~= found[i] and (value == value or found[i] == found[i]) then
            error(("seed %d, item %d: %q, not %q"):format(seed, i, found[i], value), 0)
        end
    end
end

function names.mapped(seed, f)
    local is_defined, expected = pcall(function()
        local results = {}
        for i = 1, #A do
            results[i] = f(A[i], B[i])
        end
        return results
    end)
    sg.report {clear = true}
    local has_run, found = pcall(sg.map, f, sg.upload(A), sg.upload(B))
    assert(has_run == is_defined, ("seed %d: %s, but in Lua %s"):format(seed, found, expected))
    if is_defined then
        expect_same(seed, expected, found:totable())
        local is_lowered = true
        for _, row in ipairs(sg.report()) do
            is_lowered = is_lowered and row.backend ~= "host"
        end
        compared = compared + (is_lowered and 1 or 0)
    end
end

function names.kernel(seed, f, on_host)
    local at = seed % #A + 1
    local lists = {{A[at], 7, -100, 0, 0}, {B[at], 1.5, -3.0, 0.0, 0.0},
        {5, -2, 2147483647}, {0.5, 3.25, 2.0 ^ 24}}
    local arrays, tables = {}, {}
    for i, list in ipairs(lists) do
        arrays[i], tables[i] = sg.upload(list, DTYPES[i]), table.move(list, 1, #list, 0, {})
    end
    local is_made, kernel = pcall(sg.compute, TYPES, f)
    assert(is_made, ("seed %d: %s"):format(seed, kernel))
    if pcall(on_host, table.unpack(tables)) then
        kernel:launch(1, table.unpack(arrays))
        for i = 1, 2 do
            expect_same(seed, table.move(tables[i], 0, 4, 1, {}), arrays[i]:totable())
        end
        compared = compared + 1
    end
end

assert(loadfile(arg[1], "t", names))()
print(compared)
