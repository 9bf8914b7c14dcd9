local sg = require "seengpu"
local support = require "support"
local same, raises = support.same, support.raises

describe("profile", function()
    it("has the report's rows with times, and prints as a table", function()
        local x = sg.upload {1, 2, 3}
        local profile = sg.profile()
        sg.report(true)
        do
            local _ <close> = profile
            same(9, (x + 1):sum())
            raises("value", "until it is closed", function()
                return profile.rows
            end)
        end
        local report = sg.report()
        x:max()
        profile:close()
        local layout = "^op +backend +length +ms +reason\nsum .*\ntotal +%d+%.%d%d%d$"
        assert.matches(layout, tostring(profile))
        for _, row in ipairs(profile.rows) do
            assert.is_true(row.seconds >= 0)
            row.seconds = nil
        end
        same(report, profile.rows)
        assert.equal(sg.Profile, getmetatable(profile))
    end)

    it("keeps those that overlap apart", function()
        local first = sg.profile()
        sg.upload {1}:sum()
        local second = sg.profile()
        first:close()
        sg.upload {1, 2}:sum()
        second:close()
        same({1, 1, 1, 2}, {#first.rows, #second.rows, first.rows[1].length, second.rows[1].length})
    end)
end)

describe("check", function()
    it("finds the release's bits", function()
        local script = "local found = sg.check() print(found.ok, #found.differences, found.report)"
        local on_gpu = sg.configure().backend == "gpu"
        local output = support.run_lua(script, on_gpu and "CC=/" or "CC=/ SEENGPU_DISABLE_VULKAN=1")
        same("true\t0\tseengpu", output:sub(1, 14))
        same(on_gpu, output:find("ran wholly on the device") ~= nil)
    end)
end)

describe("tune", function()
    it("stores what it measures, or says that there is no GPU", function()
        local script = [[
            local succeeded, found = pcall(sg.tune)
            if not succeeded then return print(found.kind, found.message) end
            print(sg.info().tuning == "read from " .. found.path, found.speeds.wait_seconds > 0)]]
        local name <close> = support.temporary_file ""
        local folder = name.path .. ".cache"
        local on_gpu = sg.configure().backend == "gpu"
        local setting = on_gpu and "SEENGPU_BACKEND=gpu" or "SEENGPU_DISABLE_VULKAN=1"
        local variables = ("%s SEENGPU_CACHE_DIR='%s'"):format(setting, folder)
        local output = support.run_lua(script, variables)
        os.execute(("rm -rf '%s'"):format(folder))
        local refusal = "other\tthere is no GPU to tune for: disable_vulkan is set\n"
        same(on_gpu and "true\ttrue\n" or refusal, output)
    end)
end)
