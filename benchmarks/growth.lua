-- The Lua half of growth.py's memory(). Usage: lua5.4 growth.lua BACKEND LAUNCHES COMPILES

local sg = require "seengpu"

local SOURCE = "@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] += %d }"
local launches, compiles = tonumber(arg[2]), tonumber(arg[3])
sg.configure {backend = arg[1], min_len = 0}

local function resident_mib()
    local status <close> = assert(io.open "/proc/self/status")
    return status:read("a"):match "VmRSS:%s*(%d+)" / 1024
end

local function watch(title, count, step)
    io.write(("  Lua, %d %s:"):format(count, title))
    for n = 1, count do
        step(n)
        if n % (count // 4) == 0 then
            sg.sync()
            io.write(("  %.1f + %.2f"):format(resident_mib(), sg.memory().device / 2 ^ 20))
        end
    end
    print()
end

local x, add_one = sg.zeros(64, "int64"), sg.compile(SOURCE:format(1)).f
watch("launches", launches, function(n)
    if n % 2 == 1 then add_one(x) else (x + n):eval() end
end)
watch("compiles", compiles, function(n) sg.compile(SOURCE:format(n)).f(x) end)
assert(x:min() == launches // 2 + compiles * (compiles + 1) // 2)
