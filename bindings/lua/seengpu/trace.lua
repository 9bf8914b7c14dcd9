-- What a running sg.kernel has recorded so far, and the source that is printed from it.
--
-- Lua evaluates an expression where it stands, so each is recorded there as a *node*. It becomes a
-- `let`, unless it is used once and before anything has changed: then its text goes into the use.
-- Texts hold *marks*, a number between NULs, which tell the core the Lua line, and *references* to
-- nodes, which have a letter before the number.

local core = require "seengpu.core"
local mistakes = require "seengpu.mistakes"
local raise = require("seengpu.errors").raise
local spelling = require "seengpu.spelling"

local MOST_LINES = 200000 -- the language's limit on instructions
local LONGEST_INLINED = 300 -- bytes; it bounds the nesting of parentheses
local MARK_OR_REFERENCE = "\0([now]?)(%d+)\0"

local getinfo = debug and debug.getinfo
local OWN_FOLDER = getinfo and getinfo(1, "S").source:match("^@.*/")

local trace = {}

-- Every key of a value is a field of the kernel's, so its node is kept beside it.
trace.nodes = setmetatable({}, {__mode = "k"})

local module, fn -- what is being recorded

-- Where the user's code is

local function origin_of(info, line)
    return {info.source:match("^[@=](.*)") or info.short_src, math.max(line, 0), 0, ""}
end

-- A tail call leaves no frame, but it is likely to be its function's last statement.
local function end_of(body)
    local info = getinfo(body, "SL")
    local line = info.lastlinedefined
    for before = line - 1, info.linedefined + 1, -1 do
        if info.activelines and info.activelines[before] then
            return origin_of(info, before)
        end
    end
    return origin_of(info, line)
end

local function call_body(body, ...)
    return (body(...))
end

local is_users = setmetatable({}, {
    __mode = "k",
    __index = function(known, func)
        local info = getinfo(func, "S")
        local is_ours = OWN_FOLDER and info.source:find(OWN_FOLDER, 1, true)
        known[func] = info.what ~= "C" and not is_ours
        return known[func]
    end,
})

function trace.is_users(func)
    return is_users[func]
end

local function origin()
    for level = 3, getinfo and math.huge or 0 do
        local frame = getinfo(level, "f")
        if not frame then
            break
        elseif frame.func == call_body then
            return end_of(fn.block.body)
        elseif is_users[frame.func] then
            local info = getinfo(level, "Sl")
            return origin_of(info, info.currentline)
        end
    end
    return {"?", 0, 0, ""}
end

function trace.refuse(format, ...)
    core.refuse_printed(origin(), (format:format(...):gsub("\0", "\\0")))
end

function trace.refuse_at(func, line, format, ...)
    local message = format:format(...):gsub("\0", "\\0")
    core.refuse_printed(origin_of(getinfo(func, "S"), line), message)
end

function trace.is_running()
    return module ~= nil
end

local function expect_kernel()
    if not module then
        raise("type", "a kernel's values and statements work only in sg.compute or sg.kernel")
    end
end

-- Of the user's present line, or of the given one of a function.
function trace.mark(func, line)
    expect_kernel()
    local here, origins = func and origin_of(getinfo(func, "S"), line) or origin(), module.origins
    local last = origins[#origins]
    if not last or last[1] ~= here[1] or last[2] ~= here[2] then
        origins[#origins + 1] = here
    end
    return ("\0%d\0"):format(#origins - 1)
end

-- Names

-- Takes the first free one of `wish`, wish_2, wish_3 ...
local function take_name(taken, wish)
    local name, number = wish, 1
    while taken[name] do
        number = number + 1
        name = ("%s_%d"):format(wish, number)
    end
    taken[name] = true
    return spelling.quoted(name)
end

function trace.local_name(wish)
    expect_kernel()
    return take_name(fn.names, wish)
end

function trace.numbered_name(prefix)
    expect_kernel()
    fn.counts[prefix] = (fn.counts[prefix] or 0) + 1
    return take_name(fn.names, prefix .. fn.counts[prefix])
end

function trace.function_name(wish)
    return take_name(module.names, wish)
end

-- Source ignores underscores in a built-in's name, which gets it past a user's own.
function trace.builtin(name)
    expect_kernel()
    while fn.names[name] or module.names[name] do
        name = name .. "_"
    end
    return name
end

-- Declarations

function trace.declare(text)
    table.insert(module.declarations, text)
end

-- A type's text, having declared the structs in it.
function trace.spell(spelled)
    local mark = trace.mark()
    for _, declaration in ipairs(spelled._structs) do
        if not module.structs[declaration] then
            module.structs[declaration] = true
            trace.declare(mark .. declaration)
        end
    end
    return mark .. tostring(spelled)
end

-- The name of each helper that this module has, by the helper.
function trace.helpers()
    expect_kernel()
    return module.helpers
end

-- Lines

local function add_line(line)
    if #fn.lines == MOST_LINES then
        trace.refuse(
            "the kernel has more than %d operations; Lua's own loops are unrolled, and take a "
                .. "kernel's value for true",
            MOST_LINES
        )
    end
    line.depth = fn.block.depth
    table.insert(fn.lines, line)
end

-- With `for_node`, the line is printed only if that node is used.
function trace.statement(text, for_node)
    add_line({text = trace.mark() .. text, for_node = for_node})
end

-- From here on, memory or a variable may have changed.
function trace.note_change()
    fn.changes = fn.changes + 1
end

-- A node for a name that source has declared.
function trace.named(name)
    return {name = name, place = name, block = fn.block}
end

-- Records a node, which has its `text`, and perhaps `has_effect` or `needs_parentheses`. One that
-- is part of a variable has a `place` too, and stands for that if `is_reference` is ever set.
function trace.record(node)
    node.mark = trace.mark()
    node.id, node.uses, node.block, node.changes = #fn.lines + 1, 0, fn.block, fn.changes
    add_line(node)
    return node
end

function trace.is_fresh(node)
    return node.changes == fn.changes
end

function trace.expect_in_scope(node)
    expect_kernel()
    if node.block.fn ~= fn then
        trace.refuse("this value belongs to another kernel or helper; pass it as an argument")
    elseif node.block.has_ended then
        trace.refuse("this value's branch or loop has ended; carry it out in a var, with :set")
    end
end

-- `how` is "o" for an operand, "w" for a whole expression, and "n" for one that must have a name.
function trace.reference(node, how)
    trace.expect_in_scope(node)
    if not node.id then
        return node.name
    end
    return ("\0%s%d\0"):format(trace.is_fresh(node) and how or "n", node.id)
end

local function is_value(value)
    return trace.nodes[value] ~= nil
end

-- A value that is made in the block is refused anyway, if it is used after it.
local function outlives_block(value)
    local node = trace.nodes[value]
    return type(value) == "number" or type(value) == "boolean" or (node and node.block ~= fn.block)
end

local function call_watched(body, ...)
    if not getinfo or not is_users[body] then
        return call_body(body, ...)
    end
    local message, line = mistakes.find_test(body, is_value)
    if message then
        trace.refuse_at(body, line, "%s", message)
    end
    local before = mistakes.upvalues_of(body)
    local result = call_body(body, ...)
    message = fn.block.depth > 1 and mistakes.find_assignment(body, before, outlives_block)
    if message then
        trace.refuse_at(body, end_of(body)[2], "%s", message)
    end
    return result
end

-- Calls `body` with what `start` gives, in a new block, and then `finish` with what it returned.
function trace.block(body, start, finish)
    if type(body) ~= "function" then
        trace.refuse("a branch or a loop's body must be a function, not a %s", type(body))
    end
    local outer = fn.block
    fn.block = {fn = fn, depth = outer.depth + 1, body = body}
    local result = call_watched(body, table.unpack(start and start() or {}))
    if finish then
        call_body(finish, result) -- so that its lines are put at the body's end
    end
    fn.block.has_ended, fn.block = true, outer
end

-- Printing

local function is_printed(line)
    if line.id then
        return line.uses > 0 or line.has_effect
    end
    return not line.for_node or line.for_node.uses > 0
end

local function text_of(line)
    return line.is_reference and line.place or line.text
end

local function count_uses(lines)
    for i = #lines, 1, -1 do
        local text = is_printed(lines[i]) and text_of(lines[i]) or ""
        for how, id in text:gmatch(MARK_OR_REFERENCE) do
            local node = how ~= "" and lines[tonumber(id)]
            if node then
                node.uses = node.uses + 1
                node.needs_name = node.needs_name or how == "n" or node.uses > 1
            end
        end
    end
end

-- Gives nothing for a node whose text goes into its use.
local function print_line(line, lines)
    local text = text_of(line):gsub(MARK_OR_REFERENCE, function(how, id)
        local node = how ~= "" and lines[tonumber(id)]
        if node and not node.name and how == "o" and node.needs_parentheses then
            return "(" .. node.inlined .. ")"
        end
        return node and (node.name or node.inlined)
    end)
    if not line.id or line.uses == 0 then
        return text
    end
    local needs_name = line.needs_name or line.has_effect or #text > LONGEST_INLINED
    if line.is_reference or not needs_name then
        line.inlined = line.mark .. text
        return nil
    end
    line.name = trace.numbered_name("t")
    return "let " .. line.name .. " = " .. text
end

local function print_lines(lines)
    local printed = {}
    count_uses(lines)
    for _, line in ipairs(lines) do
        local text = is_printed(line) and print_line(line, lines)
        if text then
            printed[#printed + 1] = ("    "):rep(line.depth) .. (line.mark or "") .. text
        end
    end
    return table.concat(printed, "\n")
end

local function restoring()
    local outer_module, outer_fn = module, fn
    return setmetatable({}, {
        __close = function()
            module, fn = outer_module, outer_fn
        end,
    })
end

-- Calls `record`, and gives the lines that it recorded as the body of a function.
function trace.function_body(record)
    local _ <close> = restoring()
    fn = {lines = {}, names = {}, counts = {}, changes = 0}
    fn.block = {fn = fn, depth = 0, body = record}
    record()
    return print_lines(fn.lines)
end

-- Calls `record`, compiles what it declared, and gives the kernels and structs by name.
function trace.compile(record)
    local _ <close> = restoring()
    module = {declarations = {}, names = {}, structs = {}, helpers = {}, origins = {}}
    record()
    local source = table.concat(module.declarations, "\n\n") .. "\n"
    return core.compile_printed(source, module.origins), module.declarations
end

return trace
