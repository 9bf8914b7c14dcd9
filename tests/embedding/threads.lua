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

-- One state's kernel does not end until the others have done all the jobs.
host.in_threads(3, [=[
    local sg, k = require "seengpu", ...
    if k == 1 then
        local flags = sg.pinned(2, "int64")
        host.add(nil, require("seengpu.core").shared_view(flags).address)
        sg.compile([[@compute fun hold(flags: Buffer<Int>) {
            atomic_add(flags[0], 1)
            while atomic_add(flags[1], 0) < 2 {}
        }]]).hold:launch(1, flags)
        return
    end
    repeat until host.add(nil, 0) ~= 0
    local flags = host.add(nil, 0)
    repeat until host.add(flags, 0) ~= 0
    for _, job in pairs(require "jobs") do
        job(k, 20000)
    end
    host.add(flags + 8, 1)]=])

assert(require("seengpu").memory().host == 0, "closing a state left an array behind")
