-- Errors, warnings and kernels' output, and how the core's reach Lua.

local core = require "seengpu.core"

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
    err.line = line > 0 and line or nil
    err.column = column > 0 and column or nil
    return err
end

-- Warnings do not go through `warn`, which is silent until a script turns it on.
function core.hooks.notify(is_warning, text)
    if is_warning then
        io.stderr:write("seengpu: warning: " .. text .. "\n")
    else
        print((text:gsub("\n$", "")))
    end
end

local function raise(kind, format, ...)
    error(new_error(kind, format:format(...)))
end

return {Error = Error, raise = raise}
