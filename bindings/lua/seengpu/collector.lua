-- Lua's collector sees an array as a few bytes, so it is run when arrays have grown. Reporting
-- their size as debt is not enough: in generational mode that does not free arrays that are old.

local core = require "seengpu.core"

-- The garbage that may always build up. Filling this much takes longer than a collection
-- does, and a device fills its memory faster.
local LEAST_ALLOWANCE = {host = 8 << 20, device = 128 << 20}

-- At this pace, a cycle over an ordinary heap takes about as many bytes of arrays as that heap has.
local SECONDS_FOR_A_BYTE = 3e-10

local live = {host = 0, device = 0} -- the fewest bytes of arrays seen since the last collection

local function collect()
    collectgarbage()
    live = core.memory()
end

-- How far arrays have grown on a side that is past its allowance; else 0.
local function growth_of(used)
    local most = 0
    for side, allowance in pairs(LEAST_ALLOWANCE) do
        live[side] = math.min(live[side], used[side])
        local growth = used[side] - live[side]
        most = growth > math.max(allowance, live[side] // 2) and math.max(most, growth) or most
    end
    return most
end

local seconds_owed, last_total = 0, 0
local canary = setmetatable({}, {__mode = "v"})

-- Steps differ in length, so they are paced by the clock. In generational mode one step is a whole
-- minor collection, which kills the canary; more would only make arrays old.
local function collect_for(seconds)
    local deadline = core.seconds() + seconds_owed + seconds
    while core.seconds() < deadline do
        canary[1] = {}
        local has_ended = collectgarbage("step", 0)
        live = has_ended and core.memory() or live
        if has_ended or not canary[1] then
            break
        end
    end
    seconds_owed = math.min(deadline - core.seconds(), 0)
end

-- A full collection of a large heap would stop a game for many frames, so there it is a last
-- resort, and steps hurry as it comes near.
function core.hooks.after_allocating()
    if not collectgarbage("isrunning") then
        return
    end
    local used = core.memory()
    local heaps, total = growth_of(used) / (1024 * collectgarbage("count")), used.host + used.device
    if heaps > 3 then
        collect()
    elseif heaps > 0 then
        collect_for(math.max(total - last_total, 1 << 20) * SECONDS_FOR_A_BYTE * (1 + heaps ^ 3))
    end
    last_total = total
end

-- For a caller that knows that much has just become garbage.
function core.hooks.collect_if_large()
    local used = core.memory()
    if used.host + used.device > math.max(LEAST_ALLOWANCE.host, 2048 * collectgarbage("count")) then
        collect()
    end
end

-- Says whether a call that ran out of memory is worth repeating.
function core.hooks.free_garbage()
    local before = core.memory()
    collect()
    return live.host + live.device < before.host + before.device
end
