-- A Lua function's instructions as statements. The functions that it calls are inlined, so they
-- need no types. Code that constants rule out is skipped, and may hold anything.

local Frame = require "seengpu.compute.frame"
local call_known = require "seengpu.compute.calls"
local operators = require "seengpu.compute.operators"
local places = require "seengpu.compute.places"
local trace = require "seengpu.trace"

local DEEPEST_CALL = 60

local constant = Frame.constant

local REFUSALS = {
    SETUPVAL = "a kernel cannot change what it captures; pass it for a Buffer",
    SETTABUP = "a kernel cannot change a global or what it captures; declare it with local",
    CLOSURE = "a kernel cannot make a function; define it outside, and pass it what it needs",
    SELF = "a kernel's values have no methods; compare with < and ==, and assign with =",
    CONCAT = "a kernel cannot join strings; give print the values one by one",
    TFORPREP = "a kernel has only the numeric for; count up to #values",
    VARARGPREP = "a kernel's functions have a fixed number of parameters",
    TBC = "a kernel has no <close> variables",
}

local HANDLERS = {}
local run

-- Values

local function constant_at(f, index)
    return constant(f.prototype.constants[index])
end

local function upvalue(f, index)
    local name, value = debug.getupvalue(f.func, index + 1)
    return places.outer(f, value, name)
end

local function stored_value(f, i)
    return i.k and constant_at(f, i.c) or f:get(i.c)
end

for name, value_of in pairs {
    MOVE = function(f, i) return f:get(i.b) end,
    LOADI = function(_, i) return constant(i.signed_bx) end,
    LOADF = function(_, i) return constant(i.signed_bx + 0.0) end,
    LOADK = function(f, i) return constant_at(f, i.bx) end,
    LOADFALSE = function() return constant(false) end,
    LOADTRUE = function() return constant(true) end,
    GETUPVAL = function(f, i) return upvalue(f, i.b) end,
    GETTABUP = function(f, i) return places.get(f, upvalue(f, i.b), constant_at(f, i.c)) end,
    GETTABLE = function(f, i) return places.get(f, f:get(i.b), f:get(i.c)) end,
    GETI = function(f, i) return places.get(f, f:get(i.b), constant(i.c)) end,
    GETFIELD = function(f, i) return places.get(f, f:get(i.b), constant_at(f, i.c)) end,
    SHLI = function(f, i) return operators.binary(f, "SHL", constant(i.signed_c), f:get(i.b)) end,
    NOT = function(f, i) return operators.negated(f, operators.truth(f, f:get(i.b))) end,
} do
    HANDLERS[name] = function(f, i) f:set(i.a, value_of(f, i)) end
end

for name in ("ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR"):gmatch "%w+" do
    HANDLERS[name] = function(f, i)
        f:set(i.a, operators.binary(f, name, f:get(i.b), f:get(i.c)))
    end
    HANDLERS[name .. "K"] = function(f, i)
        f:set(i.a, operators.binary(f, name, f:get(i.b), constant_at(f, i.c)))
    end
end

-- Lua has `x - 1` as `x + -1`, and `x << 1` as `x >> -1`.
for name, opposite in pairs {ADD = "SUB", SHR = "SHL"} do
    HANDLERS[name .. "I"] = function(f, i)
        local operator = i.signed_c < 0 and opposite or name
        f:set(i.a, operators.binary(f, operator, f:get(i.b), constant(math.abs(i.signed_c))))
    end
end

for _, name in ipairs {"UNM", "BNOT", "LEN"} do
    HANDLERS[name] = function(f, i) f:set(i.a, operators.unary(f, name, f:get(i.b))) end
end

for _, name in ipairs {"MMBIN", "MMBINI", "MMBINK", "EXTRAARG", "CLOSE"} do
    HANDLERS[name] = function() end
end

function HANDLERS.LOADNIL(f, i)
    for register = i.a, i.a + i.b do
        f:set(register, constant(nil))
    end
end

function HANDLERS.SETTABLE(f, i) places.set(f, f:get(i.a), f:get(i.b), stored_value(f, i)) end
function HANDLERS.SETI(f, i) places.set(f, f:get(i.a), constant(i.b), stored_value(f, i)) end
function HANDLERS.SETFIELD(f, i)
    places.set(f, f:get(i.a), constant_at(f, i.b), stored_value(f, i))
end

-- The registers that an instruction reads from `first` on, and the further results of a last call.
local function terms_from(f, i, first)
    local terms = {}
    for _, register in ipairs(f.webs.reads[f.pc]) do
        terms[#terms + 1] = register >= first and f:get(register) or nil
    end
    return i.b == 0 and table.move(f.results, 2, #f.results, #terms + 1, terms) or terms
end

-- A list gets its register once it has all its items, which come fifty at a time.
function HANDLERS.NEWTABLE(f, i)
    local following = f.prototype.instructions[f.pc + 1]
    f.tables[i.a] = {pc = f.pc, items = {}, count = i.c + (i.k and following.ax * 256 or 0)}
    if f.webs:assigned(f.pc, i.a).assignments == 1 then
        f:set(i.a, constant(setmetatable({}, places.Fields), "a table with named fields"))
    end
end

function HANDLERS.SETLIST(f, i)
    local made, pc = f.tables[i.a], f.pc
    for _, item in ipairs(terms_from(f, i, i.a + 1)) do
        made.items[#made.items + 1] = f:fixed(item)
    end
    if #made.items >= made.count then
        f.pc = made.pc
        f:set(i.a, places.list(f, made.items))
        f.pc = pc
    end
end

-- Control

local function jump_if(f, condition, target)
    if not condition.is_constant then
        f:jump(f:label(target), condition)
    elseif condition.value then
        f:jump(f:label(target))
    end
end

-- The jump that follows a test is taken if the condition is as `k` says.
local function test(f, i, condition)
    local jump = f.prototype.instructions[f.pc + 1]
    jump_if(f, i.k and condition or operators.negated(f, condition), f.pc + 2 + jump.offset)
    f.pc = f.pc + 1
end

for _, name in ipairs {"EQ", "LT", "LE", "GT", "GE"} do
    HANDLERS[name] = function(f, i) test(f, i, operators.compare_registers(f, name, i.a, i.b)) end
    HANDLERS[name .. "I"] = function(f, i)
        local number = i.c == 1 and i.signed_b + 0.0 or i.signed_b
        test(f, i, operators.binary(f, name, f:get(i.a), constant(number)))
    end
end

function HANDLERS.EQK(f, i)
    test(f, i, operators.binary(f, "EQ", f:get(i.a), constant_at(f, i.b)))
end
function HANDLERS.TEST(f, i) test(f, i, operators.truth(f, f:get(i.a))) end
function HANDLERS.JMP(f, i) f:jump(f:label(f.pc + 1 + i.offset)) end

function HANDLERS.TESTSET(f, i)
    local truth = operators.truth(f, f:get(i.b))
    jump_if(f, i.k and operators.negated(f, truth) or truth, f.pc + 2)
    if not f.is_dead then
        f:set(i.a, f:get(i.b))
    end
end

function HANDLERS.LFALSESKIP(f, i)
    f:set(i.a, constant(false))
    f:jump(f:label(f.pc + 2))
end

-- Source's ranges leave out their end. `n - 1` is seen through, so that `i < n` is plain.
local function end_of_range(f, limit, step)
    local value = limit.assignment and not limit.changes and limit.assignment[1] or {}
    local goes_up = step.is_constant and step.value > 0
    if limit.is_constant and step.is_constant and type(limit.value) == "number" then
        return constant(goes_up and math.floor(limit.value) + 1 or math.ceil(limit.value) - 1)
    elseif goes_up and value.operator == "SUB" and value[2].value == 1 and not limit.wish then
        limit.assignment[1] = f:call("host_floor", value[1])
        return limit
    end
    return f:call("lua_end", limit, step)
end

function HANDLERS.FORPREP(f, i)
    local first, limit, step = f:get(i.a), f:get(i.a + 1), f:get(i.a + 2)
    if step.is_constant and math.type(step.value) ~= "integer" then
        f:refuse("a kernel's for counts in integers")
    end
    local counter = {is_variable = true, is_counter = true}
    f:add {kind = "for", variable = counter, f:operand(first),
        f:operand(end_of_range(f, limit, step)),
        f:operand(step)}
    f:set(i.a + 3, counter)
    f.open_loops[f.pc + i.bx + 1] = true
end

function HANDLERS.FORLOOP() end

-- Calls

local function inline(f, callee, arguments)
    local func = callee.value
    if type(func) ~= "function" or not trace.is_users(func) then
        f:refuse("a kernel cannot call '%s'%s", callee.name or "this",
            func == nil and ", which is nil" or "")
    elseif f.depth == DEEPEST_CALL then
        f:refuse("'%s' calls itself without end; a kernel's functions are inlined", callee.name)
    end
    return (run(f.kernel, func, arguments, f))
end

local function call(f, i)
    local callee, arguments = f:get(i.a), terms_from(f, i, i.a + 1)
    if not callee.is_constant then
        f:refuse("a kernel can call only a function that is known when it is made")
    end
    local term = call_known(f, callee.value, arguments)
    if not term then
        return inline(f, callee, arguments)
    elseif term.callee and not f.wants_results then
        f:add {kind = "evaluate", term}
        return {}
    end
    return {term}
end

function HANDLERS.CALL(f, i)
    f.wants_results = i.c ~= 1
    f.results = call(f, i)
    for nth = 1, i.c == 0 and 1 or i.c - 1 do
        f:set(i.a + nth - 1, f.results[nth] or constant(nil))
    end
end

function HANDLERS.TAILCALL(f, i)
    f.wants_results = not f.is_unwanted
    f.results = call(f, i)
    f:set(i.a, f.results[1] or constant(nil))
end

-- Results stay as they are if only the last statement returns. Else variables gather them.
local function finish(f, terms)
    if f.is_unwanted then
        terms = {}
    end
    if not f.gathered and not f:has_pending_code() then
        for nth, term in ipairs(terms) do
            f.given[nth] = f:fixed(term)
        end
        f.is_dead = true
        return
    end
    if f.gathered and #terms ~= #f.given then
        f:refuse("a kernel's function must return as many values on every path")
    end
    f.gathered = true
    for nth, term in ipairs(terms) do
        f.given[nth] =
            f:assign(f.given[nth] or {is_variable = true, changes = true, wish = "result"}, term)
    end
    f:jump(f.exit)
end

function HANDLERS.RETURN0(f) finish(f, {}) end
function HANDLERS.RETURN1(f, i) finish(f, {f:get(i.a)}) end
function HANDLERS.RETURN(f, i) finish(f, terms_from(f, i, i.a)) end

-- Whether a jump leads to a later instruction, or a loop is open.
function Frame:has_pending_code()
    for target in pairs(self.labels) do
        if target > self.pc then
            return true
        end
    end
    return next(self.open_loops) ~= nil
end

local function is_looped_to(f, pc)
    local from = f.webs.predecessors[pc] or {}
    local last = from[#from] or -1
    return last >= pc and f.prototype.instructions[last].name == "JMP"
end

local function step(f)
    local i = f.prototype.instructions[f.pc]
    if f.labels[f.pc] then
        f:add(f.labels[f.pc])
        f.is_dead = false
    end
    if f.open_loops[f.pc] then
        f:add {kind = "end"}
        f.open_loops[f.pc], f.is_dead = nil, false
    end
    if f.is_dead then
        return
    elseif is_looped_to(f, f.pc) then
        f:add(f:label(f.pc)).is_start = true
    end
    if not HANDLERS[i.name] then
        f:refuse("%s", REFUSALS[i.name] or "a kernel cannot have the instruction " .. i.name)
    end
    HANDLERS[i.name](f, i)
end

-- Gives the terms of its results.
function run(kernel, func, arguments, caller)
    local f = Frame.new(kernel, func)
    f.depth, f.is_unwanted = caller.depth + 1, not caller.wants_results
    f.exit, f.given, f.tables, f.open_loops = {kind = "label"}, {}, {}, {}
    f.pc = -1
    for register = 0, f.prototype.parameters - 1 do
        f:set(register, arguments[register + 1] or constant(nil))
    end
    f.pc = 0
    while f.prototype.instructions[f.pc] do
        step(f)
        f.pc = f.pc + 1
    end
    f.pc = f.pc - 1
    if f.gathered then
        f:add(f.exit)
    end
    return f.given, f.exit
end

-- Gives the statements, and the label that the kernel's own returns lead to.
return function(func, parameters)
    local kernel = {statements = {}, code = {}}
    local _, exit = run(kernel, func, parameters, {depth = 0})
    return kernel.statements, exit
end
