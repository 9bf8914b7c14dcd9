-- Settings, for the process and for a block.

local core = require "seengpu.core"
local raise = require("seengpu.errors").raise

local scopes = setmetatable(core.scopes, {__mode = "k"})

local Block = {__name = "seengpu.using"}

function Block:__close()
    scopes[self._coroutine] = self._outer
end

local settings = {}

function settings.configure(changes, ...)
    if select("#", ...) > 0 then
        raise("type", "configure takes one table of settings")
    end
    core.configure(changes)
    return core.settings()
end

function settings.using(changes)
    local running = coroutine.running()
    local block = setmetatable({_coroutine = running, _outer = scopes[running]}, Block)
    scopes[running] = core.scope(changes)
    return block
end

return settings
