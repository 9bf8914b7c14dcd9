-- Enriches a photograph's colours with an array expression, then paints it with a kernel.
--
-- --input names a binary PPM file, which most image tools can write. Without one, it paints
-- grainy coloured rings.

package.path = (arg[0]:match("^.*[/\\]") or "") .. "?.lua;" .. package.path
local example = require "common"
local sg = require "seengpu"

local side, radius = example.pick({96, 2}, {768, 7}, {3072, 20})

local function read_ppm(path)
    local file <close> = assert(io.open(path, "rb"))
    local width, height, bytes = file:read("a"):match("^P6%s+(%d+)%s+(%d+)%s+255%s(.*)")
    assert(bytes, path .. " is not a binary PPM file with 255 levels and no comments")
    return sg.frombytes(bytes, "uint8"):reshape {tonumber(height), tonumber(width), 3}
end

local function rings()
    local x = sg.linspace(-1, 1, side):reshape {side, 1}
    local band = sg.floor(9 * sg.sqrt(x ^ 2 + x:reshape {side, 1, 1} ^ 2))
    local grain = sg.random({side, side, 3}, {seed = 1})
    return (110 + 70 * sg.cos(0.9 * band + sg.upload {0, 1, 2}) + 60 * grain):astype("uint8")
end

local original = example.input and read_ppm(example.input) or rings()

-- Operators are lazy, so these steps fuse, with no arrays between them.
local photo = original:astype("float32") / 255
local grey = photo:mean {axis = 3, keepdims = true}
local vivid = sg.clip(grey + 1.5 * (photo - grey), 0, 1) ^ 0.85

-- One invocation a pixel. A uint8 image takes colours from 0 to 1.
local painting = sg.zeros(photo.shape, {dtype = "uint8"})
sg.compile_file(example.folder .. "photo.seen").paint(vivid, painting, radius)
example.save(painting)

-- Plain Lua paints some of the middle row.
local height, width = table.unpack(photo.shape)

local function mean_and_variance(top, left)
    local mean, squares, area = {0, 0, 0}, 0, (radius + 1) ^ 2
    for y = top, top + radius do
        for x = left, left + radius do
            local pixel = vivid[math.min(math.max(y, 1), height)][math.min(math.max(x, 1), width)]
            for c, value in ipairs(pixel:totable()) do
                mean[c], squares = mean[c] + value / area, squares + value ^ 2 / area
            end
        end
    end
    return mean, squares - mean[1] ^ 2 - mean[2] ^ 2 - mean[3] ^ 2
end

local y = (height + 1) // 2
for x = 1, width, width // 8 + 1 do
    local red, weights = 0, 0
    for corner = 0, 3 do
        local mean, variance = mean_and_variance(y - corner // 2 * radius, x - corner % 2 * radius)
        local weight = (variance + 0.002) ^ -4
        red, weights = red + weight * mean[1], weights + weight
    end
    assert(math.abs(painting[y][x][1] - 255 * red / weights) < 0.75)
end
print("Plain Lua agrees")
