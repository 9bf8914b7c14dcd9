-- Errors, warnings and kernels' output, and how the core's reach Lua.

local core = require "seengpu.core"
local issues = require "seengpu.issues"

local WARNING, ISSUE = 0, 2 -- kinds of notice; the other is output

local Error = {__name = "seengpu.error"}

local getinfo = debug and debug.getinfo
local OWN_FOLDER = getinfo and getinfo(1, "S").source:match "^(.*)errors%.lua$"

-- The file and line of the script's innermost call.
local function find_place()
    for level = 3, OWN_FOLDER and math.huge or 0 do
        local info = getinfo(level, "Sl")
        if not info then
            break
        elseif info.currentline > 0 and info.source:sub(1, #OWN_FOLDER) ~= OWN_FOLDER then
            return info.short_src .. ":" .. info.currentline
        end
    end
    return nil
end

-- A mistake in a kernel has a place of its own.
function Error:__tostring()
    local has_place = self.message:find "^[^\n]-%S:%d+:"
    return self.where and not has_place and self.where .. ": " .. self.message or self.message
end

function Error.__concat(left, right)
    return tostring(left) .. tostring(right)
end

local function new_error(kind, message)
    return setmetatable({kind = kind, message = message, where = find_place()}, Error)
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
