-- Passing on the failures that the core survived.

local issues = {
    callback = nil,
    count = 0, -- of those so far
    latest = nil,
}

local next_collection = 0

-- Dead arrays may be what fills the device. This takes a tenth of the time at most.
local function free_garbage()
    local start = os.clock()
    if collectgarbage("isrunning") and start >= next_collection then
        collectgarbage()
        next_collection = start + 10 * (os.clock() - start)
    end
end

function issues.announce(text)
    local kind, code, note = text:match "^(%S+) (%S+) (.*)$"
    issues.count, issues.latest = issues.count + 1, {kind = kind, note = note}
    if kind == "oom" then
        free_garbage()
    end
    if issues.callback then
        issues.callback {kind = kind, code = tonumber(code), note = note}
    end
end

return issues
