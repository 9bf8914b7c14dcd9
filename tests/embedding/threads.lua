-- Several states work at once, each on its own thread, and close with arrays still alive.

for _ = 1, 2 do
    host.in_threads(4, [[
        local sg, k = require "seengpu", ...
        local _ <close> = sg.using {threads = k}
        kept = sg.arange(1000) * k
        for _, n in ipairs {100, 200000} do
            for _, job in pairs(require "jobs") do
                job(k, n)
                collectgarbage()
            end
        end]])
end
assert(require("seengpu").memory().host == 0, "closing a state left an array behind")
