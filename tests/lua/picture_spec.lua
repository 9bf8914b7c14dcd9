local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

describe("image", function()
    it("scales values to levels", function()
        same({{51, 153}}, sg.image({{0.2, 0.6}}).pixels:totable())
        same({{0, 51, 255}}, sg.image(sg.upload {{1, 2, 6}}).pixels:totable())
        same({{{255, 204, 0}}}, sg.image({{{-1, 2, 10}}}, {range = {10, 0}}).pixels:totable())
    end)

    it("saves a PNG", function()
        local picture = sg.image(sg.zeros {2, 5, 4})
        local saved <close> = support.temporary_file("")
        picture:save(saved.path)
        local file <close> = io.open(saved.path, "rb")
        same({"PNG", "IHDR", 5, 2, 8, 6, 27}, {(">xc3xxxxxxxxc4I4I4BB"):unpack(file:read("a"))})
        same("Picture(width=5, height=2)", tostring(picture))
        assert.equal(sg.Picture, getmetatable(picture))
    end)

    it("refuses bad input", function()
        raises("value", "1, 3 or 4 channels, not (3,)", sg.image, {1, 2, 3})
        local picture = sg.image {{1}}
        raises("no_file", "cannot write absent/a.png", picture.save, picture, "absent/a.png")
    end)
end)
