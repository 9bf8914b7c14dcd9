-- Timing the launches of a block.

local core = require "seengpu.core"
local class = require "seengpu.class"
local raise = require("seengpu.errors").raise

local states = setmetatable({}, {__mode = "k"})

local function close(profile)
    local state = states[profile]
    local first = state.first
    if first then
        state.first = nil
        state.found = core.profile_end(first)
    end
end

local Profile = class({__name = "seengpu.profile", __close = close}, {
    methods = {["close()"] = close},
    properties = {
        rows = function(profile)
            local found = states[profile].found
            if not found then
                raise("value", "the profile has no rows until it is closed")
            end
            return found.rows
        end,
    },
})

function Profile:__tostring()
    local found = states[self].found
    return found and found.table or "Profile(unfinished)"
end

return {
    Profile = Profile,
    begin = function()
        local profile = setmetatable({}, Profile)
        states[profile] = {first = core.profile_begin()}
        return profile
    end,
}
