-- A tree reduction and a stencil, as source and with the builder, against plain Lua.
-- tests/python/test_three_ways.py does the same with Python functions, on the same numbers.

local sg = require "seengpu"
local support = require "support"

local lang = sg.lang
local BLOCK = 64
local Floats, Grid = sg.Buffer[sg.Float], sg.Image[sg.Float]

local tree_sum = sg.kernel({Floats, Floats}, function(values, sums)
    local partial = lang.var(sg.Shared[sg.Float[BLOCK]])
    local lane, i = lang.local_invocation_id.x, lang.global_invocation_id.x
    lang.if_(i:lt(#values), function()
        partial[lane] = values[i]
    end)
    lang.barrier()
    local half = lang.var(BLOCK // 2)
    lang.while_(function() return half:gt(0) end, function()
        lang.if_(lane:lt(half), function()
            partial[lane] = partial[lane] + partial[lane + half]
        end)
        lang.barrier()
        half:set(half // 2)
    end)
    lang.if_(lane:eq(0), function()
        sums[lang.workgroup_id.x] = partial[0]
    end)
end, {workgroup_size = BLOCK})

local stencil = sg.kernel({Grid, Grid}, function(grid, out)
    local function at(x, y)
        return grid[{x % grid.width, lang.clamp(y, 0, grid.height - 1)}]
    end
    local x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    local around = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)
    out[{x, y}] = 0.3 * grid[{x, y}] + around / 7
end, {workgroup_size = {8, 8}})

local written = sg.compile_file "tests/three_ways.seen"

-- Of mixed sizes, so that another order of additions gives other bits.
local function number(i)
    return (i * 7919 % 1009 - 500) / (i % 13 * 10 + 3)
end

local PLACES = {
    interpreter = {backend = "cpu", cpu_tier = "interpreter"},
    native = {backend = "cpu", cpu_tier = "native"},
    vulkan = {backend = "gpu"},
}

local function check_tree_sum(kernel, dtype, round)
    local values = support.list(1000, function(i)
        return round(number(i - 1))
    end)
    local function sum(first, stride)
        if stride == BLOCK then
            return values[first] or 0.0
        end
        return round(sum(first, 2 * stride) + sum(first + stride, 2 * stride))
    end
    local sums = sg.zeros(16, dtype)
    kernel:launch(#values, sg.upload(values, dtype), sums)
    return sums, support.list(16, function(group)
        return sum((group - 1) * BLOCK + 1, 1)
    end)
end

local function check_stencil(kernel, dtype, round)
    local height, width = 19, 37
    local function at(y, x)
        return round(number((math.min(math.max(y, 1), height) - 1) * width + (x - 1) % width))
    end
    local out = sg.zeros({height, width}, dtype)
    kernel(sg.upload(support.grid(height, width, at), dtype), out)
    return out, support.grid(height, width, function(y, x)
        local beside = round(at(y, x - 1) + at(y, x + 1))
        local around = round(round(beside + at(y - 1, x)) + at(y + 1, x))
        return round(round(round(0.3) * at(y, x)) + round(around / 7))
    end)
end

for place, settings in pairs(PLACES) do
    for dtype, round in pairs {float32 = support.float32, float64 = tonumber} do
        for name, case in pairs {
            ["the built tree sum"] = {check_tree_sum, tree_sum},
            ["the written tree sum"] = {check_tree_sum, written.tree_sum},
            ["the built stencil"] = {check_stencil, stencil},
            ["the written stencil"] = {check_stencil, written.stencil},
        } do
            it(("%s of %s has the right bits on %s"):format(name, dtype, place), function()
                local _ <close> = sg.using(settings)
                local actual, expected = case[1](case[2], dtype, round)
                local report = sg.report()
                assert.equal(place, report[#report].backend)
                support.same(expected, actual)
            end)
        end
    end
end
