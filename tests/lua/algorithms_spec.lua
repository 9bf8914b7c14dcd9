-- Kernels that use the whole language, against plain Lua. The inputs are small integers, so float
-- results are exact in any order.

local sg = require "seengpu"
local support = require "support"
local same, list, grid, integers = support.same, support.list, support.grid, support.integers

local lib = sg.compile [=[
const GROUP = 128
const TILE = 8

@compute(workgroup_size = GROUP)
fun block_sums(values: Buffer<Float>, sums: Buffer<Float>) {
    @shared var tile: [Float; GROUP]
    let lane = local_invocation_id.x
    let i = global_invocation_id.x
    tile[lane] = if i < values.length { values[i] } else { 0.0 }
    barrier()
    var half = GROUP / 2
    while half > 0 {
        if lane < half { tile[lane] += tile[lane + half] }
        barrier()
        half /= 2
    }
    if lane == 0 { sums[workgroup_id.x] = tile[0] }
}

@compute(workgroup_size = GROUP)
fun prefix_sums(values: Buffer<Int>) {
    @shared var totals: [Int; GROUP / 32]
    var sum = subgroup_inclusive_add(values[global_invocation_id.x])
    if subgroup_invocation_id == subgroup_size - 1 { totals[subgroup_id] = sum }
    barrier()
    for earlier in 0..subgroup_id { sum += totals[earlier] }
    values[global_invocation_id.x] = sum
}

@compute(workgroup_size = (TILE, TILE))
fun matmul(a: Image<Float>, b: Image<Float>, c: Image<Float>) {
    @shared var from_a: [[Float; TILE]; TILE]
    @shared var from_b: [[Float; TILE]; TILE]
    let column = global_invocation_id.x
    let row = global_invocation_id.y
    let x = local_invocation_id.x
    let y = local_invocation_id.y
    var sum = 0.0
    for k in 0..a.width step TILE {
        from_a[y][x] = if row < a.height and k + x < a.width { a[k + x, row] } else { 0.0 }
        from_b[y][x] = if k + y < b.height and column < b.width { b[column, k + y] } else { 0.0 }
        barrier()
        for j in 0..TILE { sum += from_a[y][j] * from_b[j][x] }
        barrier()
    }
    if row < c.height and column < c.width { c[column, row] = sum }
}

@compute(workgroup_size = GROUP)
fun histogram(bytes: Buffer<UInt8>, counts: Buffer<Int>) {
    @shared var local: [Int; 16]
    let lane = local_invocation_index
    if global_invocation_id.x < bytes.length {
        atomic_add(local[Int(bytes[global_invocation_id.x]) / 16], 1)
    }
    barrier()
    if lane < 16 { atomic_add(counts[lane], local[lane]) }
}

@compute(workgroup_size = (8, 8))
fun blur(picture: Image<Float>, out: Image<Float>) {
    let here = global_invocation_id.xy
    var sum = 0.0
    for dy in -1..2 {
        for dx in -1..2 {
            let there = clamp(here + IVec2(dx, dy), IVec2(0), image_size(picture) - 1)
            sum += image_load(picture, there) * Float((2 - abs(dx)) * (2 - abs(dy)))
        }
    }
    image_store(out, here, sum / 16)
}

struct Particle { position: Vec2, velocity: Vec2, bounces: Int }
struct World { gravity: Vec2, dt: Float }

@compute fun advance(particles: Buffer<Particle>, world: Uniform<World>) {
    var p = particles[global_invocation_id.x]
    p.velocity += world.gravity * world.dt
    p.position += p.velocity * world.dt
    if p.position.y < 0 {
        p.position.y = -p.position.y
        p.velocity.y = -p.velocity.y
        p.bounces += 1
    }
    particles[global_invocation_id.x] = p
}]=]

local function sum(first, last, term)
    local total = 0
    for i = first, last do
        total = total + term(i)
    end
    return total
end

local function advance(p, world)
    for axis = 1, 2 do
        p.velocity[axis] = p.velocity[axis] + world.gravity[axis] * world.dt
        p.position[axis] = p.position[axis] + p.velocity[axis] * world.dt
    end
    if p.position[2] < 0 then
        p.position[2], p.velocity[2], p.bounces = -p.position[2], -p.velocity[2], p.bounces + 1
    end
end

local ALGORITHMS = {}

ALGORITHMS["a tree reduction in shared memory"] = function()
    local values, sums = list(1000, integers(1, -99, 99)), sg.zeros(8, "float32")
    lib.block_sums:launch(#values, sg.upload(values, "float32"), sums)
    same(list(8, function(block)
        return sum(block * 128 - 127, block * 128, function(i) return values[i] or 0 end) + 0.0
    end), sums)
end

ALGORITHMS["a prefix sum with subgroups"] = function()
    local values = list(384, integers(2, -99, 99))
    local x = sg.upload(values, "int32")
    lib.prefix_sums(x)
    same(list(384, function(last)
        return sum((last - 1) // 128 * 128 + 1, last, function(i) return values[i] end)
    end), x)
end

ALGORITHMS["a tiled matrix product"] = function()
    local a, b = grid(13, 19, integers(3, -9, 9)), grid(19, 10, integers(4, -9, 9))
    local c = sg.zeros {13, 10}
    lib.matmul:launch(c, sg.upload(a, "float64"), sg.upload(b, "float64"), c)
    same(grid(13, 10, function(row, column)
        return sum(1, 19, function(k) return a[row][k] * b[k][column] end) + 0.0
    end), c)
end

ALGORITHMS["a histogram with atomics"] = function()
    local values, counts = list(3000, integers(5, 0, 255)), sg.zeros(16, "int32")
    lib.histogram:launch(#values, sg.upload(values, "uint8"), counts)
    same(list(16, function(bin)
        return sum(1, #values, function(i) return values[i] // 16 == bin - 1 and 1 or 0 end)
    end), counts)
end

ALGORITHMS["a blur of an image"] = function()
    local picture, out = grid(11, 14, integers(6, 0, 255)), sg.zeros({11, 14}, "float32")
    local function texel(y, x)
        return picture[math.max(1, math.min(y, 11))][math.max(1, math.min(x, 14))]
    end
    lib.blur(sg.upload(picture, "float32"), out)
    same(grid(11, 14, function(y, x)
        return sum(-1, 1, function(dy)
            local row = texel(y + dy, x - 1) + 2 * texel(y + dy, x) + texel(y + dy, x + 1)
            return row * (2 - math.abs(dy))
        end) / 16
    end), out)
end

ALGORITHMS["particles as structs"] = function()
    local random, world = integers(7, 1, 20), {gravity = {0.5, -10}, dt = 0.25}
    local expected = list(100, function()
        return {position = {random(), random()}, velocity = {random(), -random()}, bounces = 0}
    end)
    local particles = sg.upload(expected, {dtype = lib.Particle})
    for _ = 1, 10 do
        lib.advance(particles, world)
        for _, particle in ipairs(expected) do
            advance(particle, world)
        end
    end
    same(expected, particles)
end

for name, algorithm in pairs(ALGORITHMS) do
    describe(name, function()
        it("gives Lua's answer", algorithm)

        it("passes the checker", function()
            local _ <close> = sg.using {check = true}
            same({"", ""}, {support.captured(algorithm)})
        end)
    end)
end
