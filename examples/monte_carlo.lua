-- Prices call options by simulating a share, with arrays alone.

package.path = (arg[0]:match("^.*[/\\]") or "") .. "?.lua;" .. package.path
local example = require "common"
local sg = require "seengpu"

local SPOT, STRIKE, RATE, VOLATILITY = 100, 105, 0.03, 0.2 -- for one year

local paths, days = example.pick({20000, 12}, {400000, 252}, {20000000, 252})
local drift, spread = (RATE - VOLATILITY ^ 2 / 2) / days, VOLATILITY / math.sqrt(days)

local price = sg.full(paths, SPOT, {dtype = "float32"})
local total = sg.zeros(paths, {dtype = "float32"})
local counts = sg.zeros({days, 480}, {dtype = "int64"})
for day in example.progress(days) do
    price:assign(price * sg.exp(drift + spread * sg.normal(paths, day - 1, "float32")))
    total:assign(total + price)
    counts[day] = sg.histogram(price, 480, {range = {40, 200}})
end

-- The call's price, and its standard error.
local function value(underlying)
    local payoff = math.exp(-RATE) * sg.maximum(underlying - STRIKE, 0)
    return payoff:mean(), payoff:std() / math.sqrt(paths)
end

local european, margin = value(price)
print(("On the last price:    %.3f +- %.3f"):format(european, margin))
print(("On the average price: %.3f +- %.3f"):format(value(total / days)))

-- Where the paths are on each day, with time to the right and price upwards.
counts = sg.take(counts.T:slice {step = -1}, sg.arange(3 * days) // 3, {axis = 2})
local density = (counts / counts:max {axis = 1}) ^ 0.5
example.save(example.gradient(density, {0x0B0A1F, 0x46207A, 0xC23A6B, 0xFA9441, 0xFFF3C4}))

-- Plain Lua integrates the first over the normal distribution.
local exact = 0
for z = -8, 8, 0.001 do
    local last = SPOT * math.exp(RATE - VOLATILITY ^ 2 / 2 + VOLATILITY * z)
    local chance = 0.001 * math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
    exact = exact + chance * math.exp(-RATE) * math.max(last - STRIKE, 0)
end
assert(math.abs(european - exact) < 4 * margin)
print(("The integral agrees:  %.3f"):format(exact))
