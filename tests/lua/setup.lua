-- Runs before the specs, so that they all share one copy of the module.

local busted = require "busted"
local sg = require "seengpu"

-- A failure or a warning belongs to the test that caused it.
busted.after_each(function()
    sg.sync()
end)
