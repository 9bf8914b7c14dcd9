-- Small jobs that between them reach most of the core. Each checks its result against plain Lua,
-- and makes all its own arrays. `k` varies the numbers, and `n` is a length from 100 up.

local sg = require "seengpu"

local SOURCE = [[
struct Pair { low: Int, high: Int }

fun split(v: Int) -> Pair { Pair { low: v % 7, high: v / 7 } }

@compute fun mix(x: Buffer<Int>, k: Int) {
    let i = global_invocation_id.x
    let pair = split(x[i])
    x[i] = 0
    for round in 0..k { x[i] += pair.low + 7 * pair.high }
}

@compute(workgroup_size = 32) fun total(x: Buffer<Int>, out: Buffer<Int>) {
    @shared var tile: [Int; 32]
    let i = global_invocation_id.x
    if i < x.length() { tile[local_invocation_index] = x[i] }
    barrier()
    atomic_add(out[0], tile[31 - local_invocation_index])
}]]

local function triangle(n)
    return n * (n - 1) // 2
end

local jobs = {}

function jobs.expression(k, n)
    local x = sg.arange(n)
    assert((x * k + 1):sum() == k * triangle(n) + n)
end

function jobs.update(k, n)
    local x = sg.arange(n):eval()
    local before = x + 0
    x[1] = k
    assert(x:sum() - before:sum() == k)
end

function jobs.kernels(k, n)
    local lib, x, out = sg.compile(SOURCE), sg.arange(n), sg.zeros(1, "int64")
    lib.mix(x, k)
    lib.total:launch(n, x, out)
    assert(out[1] == k * triangle(n))
end

function jobs.checker(k)
    local _ <close> = sg.using {check = true}
    jobs.kernels(k, 100)
end

function jobs.lowering(k, n)
    local even = sg.arange(n):filter(function(v) return v % 2 == 0 end)
    assert(even:map(function(v) return v + k end):sum() == 2 * triangle(n // 2) + k * n // 2)
end

function jobs.algorithms(k, n)
    local x = sg.sort(k - sg.arange(n))
    assert(x[1] == k - n + 1 and sg.cumsum(x)[n] == k * n - triangle(n))
    assert(sg.bincount(sg.arange(n) % 2)[1] == n // 2)
end

function jobs.product(k)
    local a = sg.full({70, 70}, k, "float32")
    assert(sg.matmul(a, a):max() == 70 * k * k)
end

function jobs.graph(k, n)
    local mix, x = sg.compile(SOURCE).mix, sg.arange(n):eval()
    local graph = sg.graph(function() mix(x, k) end)
    graph:run()
    assert(x:sum() == k * triangle(n))
end

function jobs.tables(k)
    local rows = (sg.upload {{k, 2}, {3, 4}} + 0):totable()
    assert(rows[1][1] == k and rows[2][2] == 4 and #sg.report() > 0)
end

return jobs
