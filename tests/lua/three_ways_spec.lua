-- Tree reductions, stencils and a tiled product, as source and as Lua functions, against plain Lua.
-- tests/python/test_three_ways.py does the same with Python functions, on the same numbers.

local sg = require "seengpu"
local support = require "support"

local lang = sg.lang
local BLOCK, TILE = 64, 8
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

local smooth = sg.compute({Floats, Floats}, function(grid, out)
    local x, y = lang.global_invocation_id.x, lang.global_invocation_id.y
    if x > 0 and y > 0 and x < grid.shape[1] - 1 and y < grid.shape[0] - 1 then
        local around = grid[{y, x - 1}] + grid[{y, x + 1}] + grid[{y - 1, x}] + grid[{y + 1, x}]
        out[{y, x}] = 0.3 * grid[{y, x}] + around / 7
    end
end, {workgroup_size = {8, 8}})

local Tile = sg.Shared[sg.Float[TILE][TILE]]

local product = sg.compute({Floats, Floats, Floats}, function(a, b, out)
    local left, right = Tile(), Tile()
    local x, y = lang.local_invocation_id.x, lang.local_invocation_id.y
    local column, row = lang.global_invocation_id.x, lang.global_invocation_id.y
    local total = 0
    for start = 0, a.shape[1] - 1, TILE do
        left[y][x], right[y][x] = a[{row, start + x}], b[{start + y, column}]
        lang.barrier()
        for k = 0, TILE - 1 do
            total = total + left[y][k] * right[k][x]
        end
        lang.barrier()
    end
    out[{row, column}] = total
end, {workgroup_size = {TILE, TILE}})

local row_sums = sg.compute({Floats, Floats}, function(rows, sums)
    local partial = sg.Shared[sg.Float[BLOCK]]()
    local lane, row = lang.local_invocation_id.x, lang.workgroup_id.x
    partial[lane] = rows[{row, lane}]
    lang.barrier()
    local half = BLOCK // 2
    while half > 0 do
        if lane < half then
            partial[lane] = partial[lane] + partial[lane + half]
        end
        lang.barrier()
        half = half // 2
    end
    if lane == 0 then
        sums[row] = partial[0]
    end
end, {workgroup_size = BLOCK})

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

local function check_tree_sum(kernel, dtype, round, by_axes)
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
    local padded = sg.pad(sg.upload(values, dtype), {0, 24}):reshape(16, BLOCK)
    kernel:launch(#values, by_axes and padded or sg.upload(values, dtype), sums)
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

local function numbers(height, width, round)
    return support.grid(height, width, function(y, x)
        return round(number((y - 1) * width + x - 1))
    end)
end

local function check_smooth(kernel, dtype, round)
    local grid, out = numbers(19, 37, round), sg.zeros({19, 37}, dtype)
    kernel(sg.upload(grid, dtype), out)
    return out, support.grid(19, 37, function(y, x)
        if x == 1 or y == 1 or x == 37 or y == 19 then
            return 0.0
        end
        local beside = round(grid[y][x - 1] + grid[y][x + 1])
        local around = round(round(beside + grid[y - 1][x]) + grid[y + 1][x])
        return round(round(round(0.3) * grid[y][x]) + round(around / 7))
    end)
end

local function check_product(kernel, dtype, round)
    local a, b, out = numbers(16, 24, round), numbers(24, 8, round), sg.zeros({16, 8}, dtype)
    kernel:launch({8, 16}, sg.upload(a, dtype), sg.upload(b, dtype), out)
    return out, support.grid(16, 8, function(row, column)
        local total = 0.0
        for k = 1, 24 do
            total = round(total + round(a[row][k] * b[k][column]))
        end
        return total
    end)
end

for place, settings in pairs(PLACES) do
    for dtype, round in pairs {float32 = support.float32, float64 = tonumber} do
        for name, case in pairs {
            ["the built tree sum"] = {check_tree_sum, tree_sum},
            ["the written tree sum"] = {check_tree_sum, written.tree_sum},
            ["the built stencil"] = {check_stencil, stencil},
            ["the written stencil"] = {check_stencil, written.stencil},
            ["the tree sum by axes"] = {check_tree_sum, row_sums, true},
            ["the written tree sum by axes"] = {check_tree_sum, written.row_sums, true},
            ["the stencil by axes"] = {check_smooth, smooth},
            ["the written stencil by axes"] = {check_smooth, written.smooth},
            ["the product"] = {check_product, product},
            ["the written product"] = {check_product, written.product},
        } do
            it(("%s of %s has the right bits on %s"):format(name, dtype, place), function()
                local _ <close> = sg.using(settings)
                local actual, expected = case[1](case[2], dtype, round, case[3])
                local report = sg.report()
                assert.equal(place, report[#report].backend)
                support.same(expected, actual)
            end)
        end
    end
end
