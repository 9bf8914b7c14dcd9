local support = require "support"

describe("a device with no 64-bit types", function()
    it("emulates integers, and narrows floats when asked", function()
        local script = [[
            sg.configure {backend = "prefer_gpu", min_len = 0, disable_features = "int64,float64"}
            local function show(is_right)
                local rows = sg.report()
                print(is_right, rows[#rows].reason)
            end
            show((sg.upload {1 << 40, -3} * 5):sum() == (5 << 40) - 15)
            show((sg.upload {1.0} / 3)[1] == 1 / 3)
            local _ <close> = sg.using {narrow_floats = true}
            show((sg.upload {1.0} / 3)[1] == string.unpack("f", string.pack("f", 1 / 3)))]]
        local expected = "true\tbackend is prefer_gpu; "
            .. "64-bit integers are emulated in 32-bit words\n"
            .. "true\tthe device has no IEEE float64\n"
            .. "true\tbackend is prefer_gpu; float64 is narrowed to float32\n"
        support.same({expected, 0}, {support.run_lua(script)})
    end)
end)
