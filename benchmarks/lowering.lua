-- The Lua side of lowering.py. It reads the name of a job from each line, and prints its result.

local sg = require "seengpu"
sg.configure {backend = "cpu", lowering = "strict"}

local values = {}
for i = 1, tonumber(arg[1]) do
    values[i] = i - 1
end
local x = sg.upload(values)

local jobs = {}

function jobs.plain(divisor)
    local list, total = values, 0
    for i = 1, #list do
        local v = list[i] * 3 + 1
        if v % divisor == 0 then
            total = total + v
        end
    end
    return total
end

function jobs.lowered(divisor)
    return x:map(function(v) return v * 3 + 1 end)
        :filter(function(v) return v % divisor == 0 end)
        :sum()
end

for job in io.lines() do
    print(jobs[job](7))
    io.flush()
end
