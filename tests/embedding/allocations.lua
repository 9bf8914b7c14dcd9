-- Each allocation of each job fails in turn, alone or with all after it. The job then gives its
-- result or a memory error, and leaks nothing.

local sg = require "seengpu"
local jobs = require "jobs"

sg.configure {threads = 1, cpu_tier = "auto"}

local function is_about_memory(err)
    return err == "not enough memory" or getmetatable(err) == sg.Error and err.kind == "memory"
end

local function fail_in_turn(name, whose, length)
    for n = 1, math.huge do
        local has_failed, succeeded, err = host.short_of_memory(whose, n, length, function()
            jobs[name](3, 1000)
        end)
        if not succeeded and not (has_failed and is_about_memory(err)) then
            error(("%s, at allocation %d of the %s: %s"):format(name, n, whose, err))
        end
        if not has_failed then
            return n - 1
        end
    end
end

local names, failures = {}, 0
for name in pairs(jobs) do
    names[#names + 1] = name
end
table.sort(names)
for _, name in ipairs(names) do
    for _, whose in ipairs {"core", "lua"} do
        for _, length in ipairs {math.maxinteger, 1} do
            local count = fail_in_turn(name, whose, length)
            assert(count > 0, name)
            failures = failures + count
        end
    end
end
collectgarbage()
assert(sg.memory().host == 0, "an array was leaked")
print(("%d allocations failed in turn"):format(failures))
