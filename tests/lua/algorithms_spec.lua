-- The kernels in examples/kernels, against plain Lua. The inputs are small integers, so float
-- results are exact in any order.

local sg = require "seengpu"
local support = require "support"
local same, list, grid, integers = support.same, support.list, support.grid, support.integers

local function sum(first, last, term)
    local total = 0
    for i = first, last do
        total = total + term(i)
    end
    return total
end

local function advance(p, world, dt)
    for axis = 1, 3 do
        p.velocity[axis] = p.velocity[axis] + world.gravity[axis] * dt
        p.position[axis] = p.position[axis] + p.velocity[axis] * dt
    end
    if p.position[2] < 0 then
        p.position[2] = p.position[2] * -world.bounciness
        p.velocity[2] = p.velocity[2] * -world.bounciness
        p.bounces = p.bounces + 1
    end
end

local checks = {} -- by the name of the file

function checks.tree_reduction(lib)
    local values, sums = list(1000, integers(1, -99, 99)), sg.zeros(4, "float32")
    lib.block_sums:launch(#values, sg.upload(values, "float32"), sums)
    same(list(4, function(block)
        return sum(block * 256 - 255, block * 256, function(i) return values[i] or 0 end) + 0.0
    end), sums)
end

function checks.prefix_sum(lib)
    local values, sums = grid(3, 300, integers(2, -99, 99)), sg.zeros({3, 300}, "int32")
    lib.row_prefix_sums:dispatch(3, sg.upload(values, "int32"), sums, 300)
    same(grid(3, 300, function(row, last)
        return sum(1, last, function(i) return values[row][i] end)
    end), sums)
end

function checks.matmul(lib)
    local a, b = grid(19, 37, integers(3, -9, 9)), grid(37, 21, integers(4, -9, 9))
    local product = sg.zeros {19, 21}
    lib.matmul:launch(product, sg.upload(a) * 1.0, sg.upload(b) * 1.0, product, 19, 37, 21)
    same(grid(19, 21, function(row, column)
        return sum(1, 37, function(k) return a[row][k] * b[k][column] end) + 0.0
    end), product)
end

function checks.histogram(lib)
    local values, counts = list(3000, integers(5, 0, 255)), sg.zeros(256, "uint32")
    lib.histogram:launch(#values, sg.upload(values, "uint8"), counts)
    local expected = list(256, function() return 0 end)
    for _, value in ipairs(values) do
        expected[value + 1] = expected[value + 1] + 1
    end
    same(expected, counts)
end

function checks.blur(lib)
    local random, weights = integers(6, 0, 255), {[0] = 6 / 16, 4 / 16, 1 / 16}
    local picture = grid(11, 18, function() return list(3, random) end)
    local function blurred_at(y, x, channel)
        return sum(-2, 2, function(dy)
            local row = picture[math.max(1, math.min(y + dy, 11))]
            return weights[math.abs(dy)] * sum(-2, 2, function(dx)
                return weights[math.abs(dx)] * row[math.max(1, math.min(x + dx, 18))][channel]
            end)
        end)
    end
    local blurred = sg.zeros({11, 18, 3}, "float32")
    lib.blur(sg.upload(picture, "float32"), blurred)
    same(grid(11, 18, function(y, x)
        return list(3, function(channel) return blurred_at(y, x, channel) end)
    end), blurred)
end

function checks.particles(lib)
    local random, world = integers(7, 1, 20), {gravity = {0.5, -10, 0}, bounciness = 0.5}
    local expected = list(100, function()
        return {position = list(3, random), velocity = {random(), -random(), 1}, bounces = 0}
    end)
    local particles = sg.upload(expected, {dtype = lib.Particle})
    for _ = 1, 6 do
        lib.advance(particles, world, 0.25)
        for _, particle in ipairs(expected) do
            advance(particle, world, 0.25)
        end
    end
    same(expected, particles)
end

for name, check in pairs(checks) do
    describe(name, function()
        local function run()
            check(sg.compile_file("examples/kernels/" .. name .. ".seen"))
        end

        it("gives Lua's answer", run)

        it("passes the checker", function()
            local _ <close> = sg.using {check = true}
            same({"", ""}, {support.captured(run)})
        end)
    end)
end
