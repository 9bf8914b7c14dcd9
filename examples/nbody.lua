-- Two galaxies pass each other. Every star pulls on every other, by way of shared memory.

package.path = (arg[0]:match("^.*[/\\]") or "") .. "?.lua;" .. package.path
local example = require "common"
local sg = require "seengpu"

local count, steps, width = example.pick({300, 10, 160}, {8000, 175, 960}, {100000, 600, 2560})
local height, dt = width // 2, 7 / math.max(steps, 175)

local lib = sg.compile_file(example.folder .. "nbody.seen")
local bodies, velocities = sg.zeros({count, 4}, "float32"), sg.zeros({count, 3}, "float32")
lib.make_galaxies(bodies, velocities)

for _ in example.progress(steps) do -- leapfrog
    lib.drift(bodies, velocities, dt / 2)
    lib.kick(bodies, velocities, dt)
    lib.drift(bodies, velocities, dt / 2)
end

local light = sg.zeros({height, width, 3}, "int32")
lib.shine:launch(count, bodies, light, {width, height})
local exposure = light * (width * width / count / 6e5)
example.save((exposure / (1 + exposure)) ^ 0.7 + {0.01, 0.01, 0.03})

-- Plain Lua sums the pull on the last star.
local pulls = sg.zeros({count, 3}, "float32")
lib.kick(bodies, pulls, 1)
local here, x, y, z = bodies[count]:totable(), 0, 0, 0
for _, other in ipairs(bodies:totable()) do
    local dx, dy, dz = other[1] - here[1], other[2] - here[2], other[3] - here[3]
    local scale = other[4] / (dx * dx + dy * dy + dz * dz + 0.01) ^ 1.5
    x, y, z = x + scale * dx, y + scale * dy, z + scale * dz
end
assert(sg.abs(pulls[count] - {x, y, z}):max() < 2e-3 * math.sqrt(x * x + y * y + z * z))
print("Plain Lua agrees")
