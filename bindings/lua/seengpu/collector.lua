-- Lua's collector sees an array as a few bytes, so it is run when arrays have grown. Reporting
-- their size as debt is not enough: in generational mode that does not free arrays that are old.

local core = require "seengpu.core"

-- The garbage that may always build up. Filling this much takes longer than a collection
-- does, and a device fills its memory faster.
local LEAST_ALLOWANCE = {host = 8 << 20, device = 128 << 20}

local live = {host = 0, device = 0} -- the fewest bytes of arrays seen since the last collection

local function collect()
    collectgarbage()
    live = core.memory()
end

-- The allowance grows with Lua's heap, as the cost of a collection does.
local function is_over_allowance(side, used)
    live[side] = math.min(live[side], used)
    local heap = 1024 * collectgarbage("count")
    return used - live[side] > math.max(LEAST_ALLOWANCE[side], live[side] // 2, 2 * heap)
end

function core.hooks.after_allocating()
    if not collectgarbage("isrunning") then
        return
    end
    local used = core.memory()
    if is_over_allowance("host", used.host) or is_over_allowance("device", used.device) then
        collect()
    end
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
