-- What the specs share.

local assert = require "luassert"
local sg = require "seengpu"

local support = {}

-- {f(1), ..., f(count)}
function support.list(count, f)
    local values = {}
    for i = 1, count do
        values[i] = f(i)
    end
    return values
end

function support.grid(height, width, f)
    return support.list(height, function(y)
        return support.list(width, function(x)
            return f(y, x)
        end)
    end)
end

-- A function that gives seeded random integers from `low` to `high`.
function support.integers(seed, low, high)
    math.randomseed(seed)
    return function()
        return math.random(low, high)
    end
end

function support.float32(value)
    return (string.unpack("f", string.pack("f", value)))
end

-- Unlike ==, this tells 1 from 1.0 and 0.0 from -0.0, and finds NaN equal to NaN.
local function exactly(value)
    if type(value) ~= "table" then
        return value ~= value and "NaN" or ("%q"):format(value)
    end
    local texts = {}
    for key, item in pairs(value) do
        texts[key] = exactly(item)
    end
    return texts
end

-- `actual` may be an array.
function support.same(expected, actual)
    if getmetatable(actual) == sg.Array then
        actual = actual:totable()
    end
    assert.same(exactly(expected), exactly(actual))
end

-- Gives the error, which must be of this kind and have `text` in its message.
function support.raises(kind, text, f, ...)
    local succeeded, err = pcall(f, ...)
    assert.is_false(succeeded)
    assert.equal(sg.Error, getmetatable(err), tostring(err))
    assert.equal(kind, err.kind, err.message)
    assert.matches(text, err.message, 1, true)
    return err
end

-- What `f` and the work that it starts print, and what they write to standard error.
function support.captured(f)
    local output, errors, real_print, real_stderr = {}, {}, print, io.stderr
    rawset(_G, "print", function(text)
        output[#output + 1] = text .. "\n"
    end)
    rawset(io, "stderr", {
        write = function(_, text)
            errors[#errors + 1] = text
        end,
    })
    local succeeded, err = pcall(function()
        f()
        sg.sync()
    end)
    rawset(_G, "print", real_print)
    rawset(io, "stderr", real_stderr)
    assert.is_true(succeeded, tostring(err))
    return table.concat(output), table.concat(errors)
end

-- How far `f` moves each of the core's counters.
function support.counting(f)
    local counters = require("seengpu.core").counters
    sg.ones(1, "int32"):max() -- which opens the device, and waits for earlier work
    local before = counters()
    f()
    local moved = counters()
    for name, count in pairs(before) do
        moved[name] = moved[name] - count
    end
    return moved
end

-- Gives a file's path, and removes the file when it is closed.
function support.temporary_file(text)
    local path = os.tmpname()
    local file <close> = io.open(path, "wb")
    file:write(text)
    return setmetatable({path = path}, {
        __close = function()
            os.remove(path)
        end,
    })
end

local function interpreter()
    local first = 0
    while arg[first - 1] do
        first = first - 1
    end
    return arg[first]
end

-- Runs a script in a new process, after the shell words `before`. Gives all that it wrote, to
-- either stream, and its exit status.
function support.run_lua(script, before)
    local file <close> = support.temporary_file('local sg = require "seengpu"\n' .. script)
    local process = io.popen(("%s '%s' '%s' 2>&1"):format(before or "", interpreter(), file.path))
    local output = process:read("a")
    local _, how, status = process:close()
    return output, how == "exit" and status or how
end

return support
