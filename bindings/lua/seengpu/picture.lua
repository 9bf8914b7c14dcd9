-- Arrays as pictures.

local core = require "seengpu.core"
local class = require "seengpu.class"

local pixels_of = setmetatable({}, {__mode = "k"})

local Picture = class({__name = "seengpu.picture"}, {
    methods = {
        ["save(path)"] = function(picture, path)
            core.save_png(pixels_of[picture], nil, path)
        end,
    },
    properties = {
        pixels = function(picture)
            return pixels_of[picture]:copy()
        end,
    },
})

function Picture:__tostring()
    local shape = pixels_of[self].shape
    return ("Picture(width=%d, height=%d)"):format(shape[2], shape[1])
end

return {
    Picture = Picture,
    image = function(x, range)
        local picture = setmetatable({}, Picture)
        pixels_of[picture] = core.picture_levels(x, range)
        return picture
    end,
}
