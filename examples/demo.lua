-- Brightens a photograph with an array pipeline, then inks its edges with a kernel.
--
-- Usage: lua5.4 demo.lua FOLDER, where demo.py has left photo.ppm

local sg = require "seengpu"

local STRENGTH = 2.0

local folder = arg[1] or "."
local input <close> = assert(io.open(folder .. "/photo.ppm", "rb"))
local width, height, pixels = input:read("a"):match("^P6%s(%d+)%s(%d+)%s255%s(.*)")
width, height = tonumber(width), tonumber(height)

local function sample(y, x, channel)
    y, x = math.max(1, math.min(y, height)), math.max(1, math.min(x, width))
    return pixels:byte(((y - 1) * width + x - 1) * 3 + channel)
end

local rows = {}
for y = 1, height do
    rows[y] = {}
    for x = 1, width do
        rows[y][x] = {sample(y, x, 1), sample(y, x, 2), sample(y, x, 3)}
    end
end

-- By default a job this small may stay on the CPU. Use any Vulkan device that there is.
sg.configure {backend = "prefer_gpu"}

-- The pipeline. Operators are lazy, so all five steps become one launch.
local photo = sg.upload(rows, {dtype = "uint8"})
local bright = (sg.sqrt(photo:astype("float32") / 255) * 255):astype("uint8")

-- The kernel, with one invocation a pixel.
local inked = sg.zeros(photo.shape, {dtype = "uint8"})
sg.compile_file((arg[0]:gsub("demo%.lua$", "edges.seen"))).ink(bright, inked, STRENGTH)
local output <close> = assert(io.open(folder .. "/inked-lua.ppm", "wb"))
assert(output:write(("P6\n%d %d\n255\n"):format(width, height), inked:tobytes()))
print(("Lua: mean level %.2f -> %.2f"):format(photo:sum() / photo.size, inked:sum() / inked.size))

-- Lua's answers. It inks in float64, so a level may round the other way.
local function brightened(y, x, channel)
    return math.floor(math.sqrt(sample(y, x, channel) * 255))
end

local function grey(y, x)
    return (0.299 * brightened(y, x, 1) + 0.587 * brightened(y, x, 2)
            + 0.114 * brightened(y, x, 3)) / 255
end

for y, row in ipairs(inked:totable()) do
    for x, pixel in ipairs(row) do
        local dx, dy = grey(y, x + 1) - grey(y, x - 1), grey(y + 1, x) - grey(y - 1, x)
        local kept = math.max(1 - STRENGTH * math.sqrt(dx * dx + dy * dy), 0)
        for channel = 1, 3 do
            assert(math.abs(pixel[channel] - brightened(y, x, channel) * kept) < 0.501)
        end
    end
end

for _, launch in ipairs(sg.report()) do
    print(("  %-8s %7d elements on %s: %s"):format(launch.op, launch.length, launch.backend,
                                                   launch.reason))
end
print("  Plain Lua agrees. Wrote " .. folder .. "/inked-lua.ppm")
