-- Which uses of a function's registers see which assignments. A *web* is a set of assignments and
-- uses that must be one variable, although its register may hold others before and after.

local ARITHMETIC = "ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR"

local function set_of(words)
    local set = {}
    for word in words:gmatch "%w+" do
        set[word] = true
    end
    return set
end

local ASSIGNS_A = set_of([[
    MOVE LOADI LOADF LOADK LOADKX LOADFALSE LFALSESKIP LOADTRUE GETUPVAL GETTABUP GETTABLE GETI
    GETFIELD NEWTABLE ADDI SHRI SHLI UNM BNOT NOT LEN CONCAT CLOSURE TESTSET TAILCALL
]] .. ARITHMETIC .. " " .. ARITHMETIC:gsub("%w+", "%0K"))
local TESTS = set_of "EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET"
local RETURNS = set_of "RETURN RETURN0 RETURN1"

-- The first and the last register that an instruction assigns.
local function assigned_by(i)
    if ASSIGNS_A[i.name] then
        return i.a, i.a
    elseif i.name == "LOADNIL" then
        return i.a, i.a + i.b
    elseif i.name == "SELF" then
        return i.a, i.a + 1
    elseif i.name == "CALL" or i.name == "VARARG" then
        return i.a, i.c == 0 and i.a or i.a + i.c - 2
    elseif i.name == "FORPREP" then
        return i.a + 3, i.a + 3
    elseif i.name == "TFORCALL" then
        return i.a + 4, i.a + 3 + i.c
    end
    return 0, -1
end

local function successors(pc, i)
    if i.name == "JMP" then
        return {pc + 1 + i.offset}
    elseif TESTS[i.name] then
        return {pc + 1, pc + 2}
    elseif i.name == "LFALSESKIP" then
        return {pc + 2}
    elseif i.name == "FORPREP" then
        return {pc + 1, pc + i.bx + 2}
    elseif i.name == "TFORPREP" then
        return {pc + 1 + i.bx}
    elseif i.name == "FORLOOP" or i.name == "TFORLOOP" then
        return {pc + 1, pc + 1 - i.bx}
    end
    return RETURNS[i.name] and {} or {pc + 1}
end

local Webs = {}
Webs.__index = Webs

local function root(node)
    while node.parent do
        node.parent = node.parent.parent or node.parent
        node = node.parent
    end
    return node
end

local function join(a, b)
    a, b = root(a), root(b)
    if a ~= b then
        b.parent, a.assignments = a, a.assignments + b.assignments
    end
end

-- Parameters are assigned at -1.
function Webs:assigned(pc, register)
    local key = pc * 256 + register
    self.assignments[key] = self.assignments[key] or {assignments = 1}
    return root(self.assignments[key])
end

-- Where the register was assigned on the way from one instruction to the next, if it was.
function Webs:assignment_between(from, to, register)
    local i = self.instructions[from]
    if not i then
        return from
    elseif i.name == "FORLOOP" and to < from and register == i.a + 3 then
        return to - 1 -- A counter counts as assigned once, by its FORPREP.
    end
    local first, last = assigned_by(i)
    local is_skipped = i.name == "TESTSET" and to ~= from + 1
    return register >= first and register <= last and not is_skipped and from or nil
end

function Webs:used(pc, register)
    local key = pc * 256 + register
    if not self.uses[key] then
        local web, waiting = {assignments = 0}, {pc}
        self.uses[key] = web
        while #waiting > 0 do
            local to = table.remove(waiting)
            for _, from in ipairs(self.predecessors[to] or {}) do
                local at = self:assignment_between(from, to, register)
                local earlier = from * 256 + register
                if at or self.uses[earlier] then
                    join(web, at and self:assigned(at, register) or self.uses[earlier])
                else
                    self.uses[earlier], waiting[#waiting + 1] = web, from
                end
            end
        end
    end
    return root(self.uses[key])
end

-- The registers that an instruction reads. `top` is that of the latest call with all its results.
local function read_by(i, top)
    local name, last = i.name, nil
    if name == "CALL" or name == "TAILCALL" or name == "SETLIST" then
        last = i.b == 0 and top or i.a + i.b - (name == "SETLIST" and 0 or 1)
    elseif name == "RETURN" then
        last = i.b == 0 and top or i.a + i.b - 2
    elseif name == "FORPREP" or name == "TFORPREP" then
        last = i.a + 2
    elseif name == "SETTABLE" then
        return {i.a, i.b, not i.k and i.c or nil}
    elseif name == "SETI" or name == "SETFIELD" then
        return {i.a, not i.k and i.c or nil}
    elseif name == "EQ" or name == "LT" or name == "LE" then
        return {i.a, i.b}
    elseif name == "GETTABLE" or ARITHMETIC:find("%f[%w]" .. name .. "%f[%W]") then
        return {i.b, i.c}
    elseif name == "RETURN1" or name == "SETUPVAL" or (TESTS[name] and name ~= "TESTSET") then
        return {i.a}
    end
    local reads_b = ASSIGNS_A[name] and not name:find "^L[OF]" and not name:find "UP"
        or name == "SELF"
    if not last then
        return reads_b and name ~= "NEWTABLE" and name ~= "CLOSURE" and {i.b} or {}
    end
    local registers = {}
    for register = i.a, last do
        registers[#registers + 1] = register
    end
    return registers
end

-- The local's name that a register has just after an instruction, or nil.
function Webs:name_at(pc, register)
    for number = 0, self.locals.count - 1 do
        local each = self.locals[number]
        if each.first <= pc and pc < each.past then
            if register == 0 then
                return each.name:match "^[^(].*" -- Lua's own are in parentheses.
            end
            register = register - 1
        end
    end
    return nil
end

-- Each web has the number of its `assignments`, and a local's has its `name`. `reads[pc]` lists the
-- registers that an instruction reads.
return function(prototype)
    local instructions = prototype.instructions
    local webs = setmetatable({
        instructions = instructions, locals = prototype.locals,
        predecessors = {[0] = {-1}}, assignments = {}, uses = {}, reads = {},
    }, Webs)
    local top = 0
    for pc = 0, instructions.count - 1 do
        local i = instructions[pc]
        for _, to in ipairs(successors(pc, i)) do
            webs.predecessors[to] = webs.predecessors[to] or {}
            table.insert(webs.predecessors[to], pc)
        end
        webs.reads[pc] = read_by(i, top)
        top = (i.name == "TAILCALL" or (i.name == "CALL" and i.c == 0)) and i.a or top
    end
    for _, names in ipairs {false, true} do -- Names wait until all webs are whole.
        for pc = 0, instructions.count - 1 do
            for _, register in ipairs(webs.reads[pc]) do
                local web = webs:used(pc, register)
                web.name = web.name or names and webs:name_at(pc, register) or nil
            end
        end
    end
    return webs
end
