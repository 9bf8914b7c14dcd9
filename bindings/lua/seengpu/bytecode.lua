-- Lua 5.4's bytecode as the code that the core lowers (core/lower/code.h).
--
-- Registers are Lua's own, and two more. Instruction `pc` is at position 3 * pc, which leaves room
-- to jump into the middle of one.

local read_dump = require "seengpu.dump"

local ARITHMETIC = {
    ADD = "+", SUB = "-", MUL = "*", MOD = "%", POW = "^", DIV = "/", IDIV = "//",
    BAND = "&", BOR = "|", BXOR = "~", SHL = "<<", SHR = ">>",
}
local UNARY = {UNM = "-", BNOT = "~", NOT = "not", LEN = "#"}
local COMPARISONS = {EQ = "==", LT = "<", LE = "<=", GT = ">", GE = ">="}

-- What to call the instructions that are not lowered.
local CONSTRUCTS = {
    SETUPVAL = "an assignment to an upvalue", SETTABUP = "an assignment to a global or a field",
    GETFIELD = "a field of what is not an upvalue or a global",
    SETTABLE = "an assignment to a table", SETI = "an assignment to a table",
    SETFIELD = "an assignment to a table", SELF = "a method",
    CONCAT = "a string", TBC = "a <close> variable",
    CLOSURE = "a nested function",
    VARARG = "'...'", VARARGPREP = "'...'",
}

local Translator = {}
Translator.__index = Translator

function Translator:emit(opcode, numbers, text, position)
    self.lines[#self.lines + 1] = ("%d %d %s %s ;%s"):format(
        position or 3 * self.pc, self.prototype.lines[self.pc] or 0, opcode,
        table.concat(numbers, " "), text or "")
end

function Translator:refuse(construct)
    self:emit("refuse", {}, construct)
end

-- Gives the register.
function Translator:literal(register, value)
    if math.type(value) == "float" then
        self:emit("real", {register, (string.unpack("j", string.pack("n", value)))})
    elseif math.type(value) then
        self:emit("integer", {register, value})
    elseif type(value) == "boolean" then
        self:emit("boolean", {register, value and 1 or 0})
    elseif value == nil then
        self:emit("nil", {register})
    else
        self:refuse "a string"
    end
    return register
end

-- An upvalue and the fields that are then taken from it, as in `_ENV.math.pi`, are one outer.
function Translator:outer(register, upvalue, first_field)
    local outer = {first_field, upvalue = upvalue + 1}
    while true do
        local following = self.instructions[self.pc + 1]
        if following.name ~= "GETFIELD" or following.a ~= register or following.b ~= register
            or self.is_target[self.pc + 1] then
            break
        end
        outer[#outer + 1] = self.prototype.constants[following.c]
        self.pc = self.pc + 1
    end
    local key = upvalue .. ("%q"):rep(#outer):format(table.unpack(outer))
    if not self.outer_positions[key] then
        local start = self.prototype.upvalue_names[upvalue] or "?"
        local name = table.concat({start, table.unpack(outer)}, ".")
        outer.name = name:gsub("^_ENV%.", "")
        self.outer_positions[key] = #self.outers
        self.outers[#self.outers + 1] = outer
    end
    self:emit("outer", {register, self.outer_positions[key]})
end

-- Goes on to `matching` if the register's truth is `k`, and otherwise skips an instruction.
function Translator:test(register, k, matching)
    local skipping = 3 * (self.pc + 2)
    matching = matching or 3 * (self.pc + 1)
    self:emit("branch", k and {register, matching, skipping} or {register, skipping, matching})
end

function Translator:compare(i, operator, right)
    self:emit("apply", {self.spare, i.a, right}, operator)
    self:test(self.spare, i.k)
end

-- A count of 0 means "up to the last call's results", and a lowered call has one.
function Translator:last_register(first, count)
    return count == 0 and self.last_result or first + count - 2
end

function Translator:call(i)
    local registers = {i.a}
    for register = i.a, self:last_register(i.a + 1, i.b) do
        registers[#registers + 1] = register
    end
    self:emit("call", registers)
    self.last_result = i.a
end

local HANDLERS = {
    MOVE = function(t, i) t:emit("move", {i.a, i.b}) end,
    LOADI = function(t, i) t:literal(i.a, i.signed_bx) end,
    LOADF = function(t, i) t:literal(i.a, i.signed_bx + 0.0) end,
    LOADK = function(t, i) t:literal(i.a, t.prototype.constants[i.bx]) end,
    LOADFALSE = function(t, i) t:literal(i.a, false) end,
    LOADTRUE = function(t, i) t:literal(i.a, true) end,
    GETTABLE = function(t, i) t:emit("apply", {i.a, i.b, i.c}, "[]") end,
    GETI = function(t, i) t:emit("apply", {i.a, i.b, t:literal(t.spare, i.c)}, "[]") end,
    NEWTABLE = function(t, i) t:emit("apply", {i.a}, "make table") end,
    GETUPVAL = function(t, i) t:outer(i.a, i.b) end,
    GETTABUP = function(t, i) t:outer(i.a, i.b, t.prototype.constants[i.c]) end,
    ADDI = function(t, i) t:emit("apply", {i.a, i.b, t:literal(t.spare, i.signed_c)}, "+") end,
    SHRI = function(t, i) t:emit("apply", {i.a, i.b, t:literal(t.spare, i.signed_c)}, ">>") end,
    SHLI = function(t, i) t:emit("apply", {i.a, t:literal(t.spare, i.signed_c), i.b}, "<<") end,
    EQK = function(t, i) t:compare(i, "==", t:literal(t.spare, t.prototype.constants[i.b])) end,
    JMP = function(t, i) t:emit("jump", {3 * (t.pc + 1 + i.offset)}) end,
    TEST = function(t, i) t:test(i.a, i.k) end,
    RETURN0 = function(t) t:emit("return", {t:literal(t.spare, nil)}) end,
    RETURN1 = function(t, i) t:emit("return", {i.a}) end,
}

function HANDLERS.LFALSESKIP(t, i)
    t:literal(i.a, false)
    t:emit("jump", {3 * (t.pc + 2)})
end

function HANDLERS.LOADNIL(t, i)
    for register = i.a, i.a + i.b do
        t:literal(register, nil)
    end
end

function HANDLERS.TESTSET(t, i)
    t:test(i.b, i.k, 3 * t.pc + 1)
    t:emit("move", {i.a, i.b}, nil, 3 * t.pc + 1)
end

function HANDLERS.CALL(t, i)
    t:call(i)
    for register = i.a + 1, i.a + i.c - 2 do
        t:literal(register, nil)
    end
end

function HANDLERS.TAILCALL(t, i)
    t:call(i)
    t:emit("return", {i.a})
end

function HANDLERS.RETURN(t, i)
    local last = t:last_register(i.a, i.b)
    if last > i.a then
        t:refuse "several results"
    else
        t:emit("return", {last == i.a and i.a or t:literal(t.spare, nil)})
    end
end

function HANDLERS.SETLIST(t, i)
    if i.c > 0 or i.k then
        return t:refuse "a literal table of more than 50 items"
    end
    local registers = {}
    for register = i.a, i.b == 0 and t.last_result or i.a + i.b do
        registers[#registers + 1] = register
    end
    t:emit("apply", registers, "make table")
end

-- Lua tests at the end of a loop. Here the test comes first, in the middle of the instruction that
-- prepares the loop, and the end jumps back to it.
function Translator:start_round(test, operands, exit)
    self:emit("apply", {self.spare, table.unpack(operands)}, test, 3 * self.pc + 1)
    self:emit("branch", {self.spare, 3 * self.pc + 2, 3 * exit}, nil, 3 * self.pc + 1)
end

function HANDLERS.FORPREP(t, i)
    t:emit("apply", {i.a, i.a, i.a + 1, i.a + 2}, "first count")
    t:start_round("is within", {i.a, i.a + 1, i.a + 2}, t.pc + i.bx + 2)
    t:emit("move", {i.a + 3, i.a}, nil, 3 * t.pc + 2)
end

function HANDLERS.FORLOOP(t, i)
    t:emit("apply", {i.a, i.a, i.a + 2}, "next count")
    t:emit("jump", {3 * (t.pc - i.bx) + 1})
end

-- The core's ipairs gives a sequence of (index, value), and the third register counts the rounds.
function HANDLERS.TFORPREP(t, i)
    local pair, counter, position = t.spare + 1, i.a + 2, 3 * t.pc + 2
    t:literal(counter, 0)
    t:start_round("has more", {i.a, counter}, t.pc + i.bx + 3)
    t:emit("apply", {pair, i.a, counter}, "next item", position)
    for nth = 1, t.instructions[t.pc + i.bx + 1].c do
        t:emit("integer", {t.spare, nth}, nil, position)
        t:emit("apply", {i.a + 3 + nth, pair, t.spare}, "[]", position)
    end
end

function HANDLERS.TFORLOOP(t, i)
    t:emit("apply", {i.a + 2, i.a + 2, t:literal(t.spare, 1)}, "+")
    t:emit("jump", {3 * (t.pc - i.bx) + 1})
end

for name, operator in pairs(ARITHMETIC) do
    HANDLERS[name] = function(t, i) t:emit("apply", {i.a, i.b, i.c}, operator) end
    HANDLERS[name .. "K"] = function(t, i)
        t:emit("apply", {i.a, i.b, t:literal(t.spare, t.prototype.constants[i.c])}, operator)
    end
end

for name, operator in pairs(UNARY) do
    HANDLERS[name] = function(t, i) t:emit("apply", {i.a, i.b}, operator) end
end

for name, operator in pairs(COMPARISONS) do
    HANDLERS[name] = function(t, i) t:compare(i, operator, i.b) end
    HANDLERS[name .. "I"] = function(t, i)
        t:compare(i, operator, t:literal(t.spare, i.signed_b))
    end
end

-- Numbers have no metamethods, and a function that makes no other has nothing to close.
for _, name in ipairs {"MMBIN", "MMBINI", "MMBINK", "CLOSE", "EXTRAARG", "TFORCALL"} do
    HANDLERS[name] = function() end
end

function Translator:decode_all()
    for pc = 0, self.prototype.instructions.count - 1 do
        local instruction = self.prototype.instructions[pc]
        self.instructions[pc] = instruction
        if instruction.name == "JMP" then
            self.is_target[pc + 1 + instruction.offset] = true
        end
    end
end

function Translator:add_body()
    while self.instructions[self.pc] do
        local instruction = self.instructions[self.pc]
        local name = instruction.name
        if HANDLERS[name] then
            HANDLERS[name](self, instruction)
        else
            self:refuse(CONSTRUCTS[name] or "the instruction " .. name)
        end
        self.pc = self.pc + 1
    end
end

-- Gives the code of a dumped function, the line that it starts on, and the things from outside that
-- the code numbers. Each is a list of fields, with the `upvalue` to start from and a `name`.
return function(dump)
    local prototype = read_dump(dump)
    if not prototype then
        return {code = "0 0 refuse ;the bytecode of a Lua that is not known", line = 0, outers = {}}
    end
    local t = setmetatable({
        prototype = prototype, spare = prototype.registers, pc = 0, last_result = 0,
        instructions = {}, is_target = {}, lines = {}, outers = {}, outer_positions = {},
    }, Translator)
    for register = 0, prototype.parameters - 1 do
        t:emit("parameter", {register, -1})
    end
    t:decode_all()
    t:add_body()
    return {code = table.concat(t.lines, "\n"), line = prototype.first_line, outers = t.outers}
end
