-- Lua's collector sees an array as a few bytes, so it is run when arrays have grown. Reporting
-- their size as debt is not enough: in generational mode that does not free arrays that are old.

local core = require "seengpu.core"

local LEAST_ALLOWANCE = 128 << 20

local live = 0 -- the fewest bytes of arrays seen since the last collection

local function bytes_in_use()
    local memory = core.memory()
    return memory.host + memory.device
end

local function collect()
    collectgarbage()
    live = bytes_in_use()
end

-- The allowance grows with Lua's heap, as the cost of a collection does.
function core.hooks.after_allocating()
    if not collectgarbage("isrunning") then
        return
    end
    local used = bytes_in_use()
    live = math.min(live, used)
    if used - live > math.max(LEAST_ALLOWANCE, live // 2, 2 * 1024 * collectgarbage("count")) then
        collect()
    end
end

-- Says whether a call that ran out of memory is worth repeating.
function core.hooks.free_garbage()
    local before = bytes_in_use()
    collect()
    return live < before
end
