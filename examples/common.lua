-- What the examples share: the command line, a progress bar and pictures.

local sg = require "seengpu"

local example = {folder = arg[0]:match("^.*[/\\]") or "./"}

local options = {["--size"] = "medium", ["--out"] = ".", ["--input"] = false}
local SIZES = {small = 1, medium = 2, large = 3}

for i = 1, #arg, 2 do
    local name, value = arg[i], arg[i + 1]
    if options[name] == nil or not value or name == "--size" and not SIZES[value] then
        io.stderr:write("usage: ", arg[0],
                        " [--size small|medium|large] [--out FOLDER] [--input FILE]\n")
        os.exit(2)
    end
    options[name] = value
end
example.input = options["--input"]

local is_windows = package.config:sub(1, 1) == "\\"

local function make_folder(path)
    if not is_windows then
        return os.execute(("mkdir -p -- '%s'"):format(path:gsub("'", [['\'']])))
    end
    assert(not path:find('["%%]'), "cmd.exe would read the folder's name as more than a name")
    path = path:gsub("/", "\\")
    return os.execute(('if not exist "%s" mkdir "%s"'):format(path, path))
end
assert(make_folder(options["--out"]))

function example.pick(small, medium, large)
    return table.unpack(({small, medium, large})[SIZES[options["--size"]]])
end

function example.save(pixels)
    local path = ("%s/%s-lua.png"):format(options["--out"], arg[0]:match("([^/\\]*)%.lua$"))
    sg.image(pixels):save(path)
    print("Wrote " .. path)
    local counts, places = {}, {}
    for _, launch in ipairs(sg.report()) do
        counts[launch.backend] = (counts[launch.backend] or 0) + 1
    end
    for place, count in pairs(counts) do
        places[#places + 1] = count .. " " .. place
    end
    print("The latest launches: " .. table.concat(places, ", "))
end

-- Counts from 1 in a `for`, with a bar if there is a terminal to draw it on.
function example.progress(count)
    local is_shown = not is_windows and os.execute("test -t 2")
    return function(_, done)
        if is_shown then
            sg.sync() -- so that the bar shows work done, and not work queued
            io.stderr:write(("\r[%-40s] %d/%d"):format(("#"):rep(40 * done // count), done, count),
                            done == count and "\n" or "")
        end
        return done < count and done + 1 or nil
    end, nil, 0
end

local function rgb(colour)
    return sg.upload {colour >> 16, colour >> 8 & 255, colour & 255} / 255
end

-- RGB for a grid of values from 0 to 1, along evenly spaced colours such as 0xFF8000.
function example.gradient(values, colours)
    local position = values:reshape {values.shape[1], values.shape[2], 1} * (#colours - 1)
    local pixels = rgb(colours[1])
    for i = 1, #colours - 1 do
        local change = rgb(colours[i + 1]) - rgb(colours[i])
        pixels = pixels + sg.clip(position - (i - 1), 0, 1) * change
    end
    return pixels
end

return example
