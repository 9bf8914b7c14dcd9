-- Passing on the failures that the core survived.

local issues = {
    callback = nil,
    count = 0, -- of those so far
    latest = nil,
}

function issues.announce(text)
    local kind, code, note = text:match "^(%S+) (%S+) (.*)$"
    issues.count, issues.latest = issues.count + 1, {kind = kind, note = note}
    if issues.callback then
        issues.callback {kind = kind, code = tonumber(code), note = note}
    end
end

return issues
