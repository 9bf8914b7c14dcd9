-- The main job, for a Lua that has no busted. The argument is the back end that has to run it.
local sg = require "seengpu"
local expected = assert(arg[1], "name the back end: interpreter, native or vulkan")

sg.configure {
    backend = expected == "vulkan" and "gpu" or "cpu",
    cpu_tier = expected == "native" and "native" or "interpreter",
}
local x = sg.upload {1, 2, 3}
sg.report {clear = true}
sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] *= 2 }").f(x)
assert(sg.report()[1].backend == expected)
assert(x:mapGPU(sg.Add(10)):reduceGPU(sg.Sum) == 42)
assert(x:map(function(v) return v * v end):filter(function(v) return v > 4 end):sum() == 52)
assert(not pcall(sg.compile, "fun"))
print("The main job ran in Lua: " .. expected)
