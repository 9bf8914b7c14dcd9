-- The simulation of frames.c: a swarm that chases a moving point.

local sg = require "seengpu"

sg.configure {recover = false} -- whose checkpoints would make some frames long

local SIDE = 64
local places, heap_megabytes = ... -- two rows, of x and y, in the program's own memory

-- A game has many other objects, which each full collection would have to walk.
local world = {}
while collectgarbage("count") < 1024 * tonumber(heap_megabytes) do
    local region = {}
    for i = 1, 1000 do
        region[i] = {health = 100, x = i, y = #world}
    end
    world[#world + 1] = region
end

places:assign(sg.random(places.shape, {seed = 1, dtype = "float32"}))
local speeds = sg.zeros(places.shape, "float32")
local picture = sg.pinned({SIDE, SIDE}, "int32")

local function frame(time)
    world.time = time
    local aim = sg.upload({{math.cos(time)}, {math.sin(2 * time)}}, "float32") * 0.3 + 0.5
    local offsets = aim - places
    local distances = sg.sqrt((offsets * offsets):sum {axis = 1} + 0.01)
    speeds = 0.995 * speeds + 0.0002 * offsets / distances
    places:assign(sg.clip(places + speeds, 0, 0.999))

    local cells = (places * SIDE):astype("int32")
    local counts = sg.bincount(cells[2] * SIDE + cells[1], {minlength = SIDE * SIDE})
    picture:assign(counts:reshape {SIDE, SIDE})
end

return frame, picture
