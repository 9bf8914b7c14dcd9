-- Trains a small network to read handwritten digits, to the same weights as digits.py.
--
-- Each line of the input has 64 pixels from 0 to 16, and the digit. digits.py saves such a file,
-- and credits its source.

package.path = (arg[0]:match("^.*[/\\]") or "") .. "?.lua;" .. package.path
local example = require "common"
local np = require "seengpu.numpy"
local sg = require "seengpu"

local DIGITS, TRAINING, BATCH, HIDDEN = 1797, 1597, 64, 40 -- the last 200 digits are for the test

local steps = example.pick({100}, {1000}, {20000})
local numbers = {}
assert(example.input, "pass the digits.csv that digits.py saves as --input")
for line in io.lines(example.input) do
    for number in line:gmatch("%d+") do
        numbers[#numbers + 1] = tonumber(number)
    end
end
assert(#numbers == DIGITS * 65, "the input must have 1797 lines of 65 numbers")
local columns = np.array(numbers):reshape {DIGITS, 65}
local pixels = np.take(columns, np.arange(1, 65), {axis = 2}):astype("float32") / 16
local labels = np.take(columns, 65, {axis = 2}):astype("int32")

local rng = np.random.default_rng(0)
local weights = {
    rng:standard_normal({64, HIDDEN}, "float32") / 8,
    np.zeros(HIDDEN, "float32"),
    rng:standard_normal({HIDDEN, 10}, "float32") / 8,
    np.zeros(10, "float32"),
}

local function scores(w, rows)
    local hidden = np.tanh(np.matmul(np.take(pixels, rows, {axis = 1}), w[1]) + w[2])
    return np.matmul(hidden, w[3]) + w[4]
end

-- The cross-entropy of some of the digits.
local function loss(w, rows)
    local found = scores(w, rows)
    local is_label = np.take(labels, rows):reshape {BATCH, 1}:eq(np.arange(10))
    local right = np.where(is_label, found, 0):sum {axis = 2}
    return (np.log(np.exp(found):sum {axis = 2}) - right):mean()
end

-- Gradient descent with momentum.
local speeds = {0, 0, 0, 0}
for _ in example.progress(steps) do
    for i, gradient in ipairs(sg.grad(loss)(weights, rng:integers(1, TRAINING + 1, BATCH))) do
        speeds[i] = 0.9 * speeds[i] + gradient
        weights[i] = weights[i] - 0.1 * speeds[i]
    end
end

local digest = 0x811C9DC5 -- FNV-1a
for _, w in ipairs(weights) do
    for _, value in ipairs(w:ravel():totable()) do
        for _, byte in ipairs {string.pack("<f", value):byte(1, 4)} do
            digest = (digest ~ byte) * 0x01000193 & 0xFFFFFFFF
        end
    end
end
print(("The weights' digest: %08x"):format(digest))

-- The test's digits, in red where they are misread, above what each hidden unit looks for.
local tested = np.arange(TRAINING + 1, DIGITS + 1)
local is_right = (scores(weights, tested):argmax {axis = 2} - 1):eq(np.take(labels, tested))
local inks = np.where(is_right:reshape {-1, 1, 1}, np.array {0.9, 1, 0.95}, np.array {1, 0.2, 0.15})
local inked = np.take(pixels, tested, {axis = 1}):reshape {-1, 64, 1} * inks
local patterns = 0.5 + weights[1].T:reshape {HIDDEN, 64, 1} * np.array {0.7, 0.1, -0.7}
local tiles = np.concatenate {inked, np.clip(patterns, 0, 1)}
local picture = tiles:reshape {12, 20, 8, 8, 3}:transpose {1, 3, 2, 4, 5}:reshape {96, 160, 3}
example.save(np.repeat_(np.repeat_(picture, 5, {axis = 1}), 5, {axis = 2}))

print(("It reads %d of %d new digits"):format(is_right:sum():item(), #is_right))
assert(is_right:mean():item() > 0.85)
