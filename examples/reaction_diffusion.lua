-- Grows Gray-Scott patterns, with a kernel in Lua's syntax that a graph replays.

package.path = (arg[0]:match("^.*[/\\]") or "") .. "?.lua;" .. package.path
local example = require "common"
local sg = require "seengpu"

local height, width, rounds = example.pick({64, 96, 2}, {400, 640, 50}, {1440, 2560, 200})
local lang, Field = sg.lang, sg.Image[sg.Float]
local FEED = 0.037

local function laplacian(field, x, y)
    local left, right = math.max(x - 1, 0), math.min(x + 1, width - 1)
    local up, down = math.max(y - 1, 0), math.min(y + 1, height - 1)
    return field[{left, y}] + field[{right, y}] + field[{x, up}] + field[{x, down}]
        - 4 * field[{x, y}]
end

local react = sg.compute({Field, Field, Field, Field}, function(u, v, next_u, next_v)
    local here = lang.global_invocation_id.xy
    local x, y = here.x, here.y
    local kill = 0.057 + 0.0085 * x / width -- holes on the left, then mazes, then spots
    local eaten = u[here] * v[here] ^ 2
    next_u[here] = u[here] + 0.2 * laplacian(u, x, y) - eaten + FEED * (1 - u[here])
    next_v[here] = v[here] + 0.1 * laplacian(v, x, y) + eaten - (FEED + kill) * v[here]
end, {name = "react", workgroup_size = {16, 16}})

-- Drops of v, each 8 cells wide, in a bath of u.
local drops = sg.random({height // 8, 1, width // 8, 1}, {seed = 1, dtype = "float32"}):lt(0.1)
local v = (drops * sg.full({8, 1, 8}, 0.5, {dtype = "float32"})):reshape {height, width}
local u = 1 - v
local spare_u, spare_v = u:copy(), v:copy()

local two_steps <close> = sg.graph(function()
    react(u, v, spare_u, spare_v)
    react(spare_u, spare_v, u, v)
end)

for _ in example.progress(rounds) do
    two_steps:run {times = 50}
end
example.save(example.gradient(v / 0.4, {0x081028, 0x12406B, 0x1FA3A3, 0xF6D37A, 0xFFF8E6}))

-- Plain Lua repeats the last step, on the top row.
local a, b = spare_u:slice(1, 2):totable(), spare_v:slice(1, 2):totable()

local function spread(rows, x)
    local top = rows[1]
    return (top[x - 1] or top[x]) + (top[x + 1] or top[x]) + rows[2][x] - 3 * top[x]
end

for x = 1, width do
    local eaten, loss = a[1][x] * b[1][x] ^ 2, FEED + 0.057 + 0.0085 * (x - 1) / width
    assert(math.abs(u[1][x] - a[1][x] - 0.2 * spread(a, x) + eaten - FEED * (1 - a[1][x])) < 1e-6)
    assert(math.abs(v[1][x] - b[1][x] - 0.1 * spread(b, x) - eaten + loss * b[1][x]) < 1e-6)
end
print("Plain Lua agrees")
