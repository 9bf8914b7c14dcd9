-- Errors, warnings and kernels' output, and how the core's reach Lua.

local core = require "seengpu.core"
local issues = require "seengpu.issues"

local WARNING, ISSUE = 0, 2 -- kinds of notice; the other is output

local Error = {__name = "seengpu.error"}

function Error:__tostring()
    return self.message
end

function Error.__concat(left, right)
    return tostring(left) .. tostring(right)
end

local function new_error(kind, message)
    return setmetatable({kind = kind, message = message}, Error)
end

function core.hooks.make_error(kind, message, line, column)
    local err = new_error(kind, message)
    err[kind:find "file$" and "errno" or "line"] = line > 0 and line or nil
    err.column = column > 0 and column or nil
    return err
end

-- Warnings do not go through `warn`, which is silent until a script turns it on.
function core.hooks.notify(kind, text)
    if kind == WARNING then
        io.stderr:write("seengpu: warning: " .. text .. "\n")
    elseif kind == ISSUE then
        issues.announce(text)
    else
        print((text:gsub("\n$", "")))
    end
end

local function raise(kind, format, ...)
    error(new_error(kind, format:format(...)))
end

return {Error = Error, raise = raise}
