-- Reads what string.dump writes in Lua 5.4.

local HEADER = "\27Lua\x54\0\x19\x93\r\n\x1a\n\4\8\8" .. string.pack("jn", 0x5678, 370.5)
local FALSE, TRUE, INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 1, 17, 3, 19, 4, 20
local ABSOLUTE_LINE = -128

local OPCODES = {}
for name in ([[
    MOVE LOADI LOADF LOADK LOADKX LOADFALSE LFALSESKIP LOADTRUE LOADNIL GETUPVAL SETUPVAL
    GETTABUP GETTABLE GETI GETFIELD SETTABUP SETTABLE SETI SETFIELD NEWTABLE SELF
    ADDI ADDK SUBK MULK MODK POWK DIVK IDIVK BANDK BORK BXORK SHRI SHLI
    ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR MMBIN MMBINI MMBINK UNM BNOT NOT LEN CONCAT
    CLOSE TBC JMP EQ LT LE EQK EQI LTI LEI GTI GEI TEST TESTSET CALL TAILCALL RETURN RETURN0 RETURN1
    FORLOOP FORPREP TFORPREP TFORCALL TFORLOOP SETLIST CLOSURE VARARG VARARGPREP EXTRAARG
]]):gmatch "%w+" do
    OPCODES[#OPCODES + 1] = name
end

local function decode(word)
    local b, c = word >> 16 & 0xff, word >> 24
    return {
        name = OPCODES[(word & 0x7f) + 1] or "?",
        a = word >> 7 & 0xff, k = word >> 15 & 1 == 1, b = b, c = c,
        signed_b = b - 127, signed_c = c - 127,
        ax = word >> 7, bx = word >> 15, signed_bx = (word >> 15) - 0xffff,
        offset = (word >> 7) - 0xffffff,
    }
end

local Reader = {}
Reader.__index = Reader

function Reader:read(format)
    local value
    value, self.position = string.unpack(format, self.data, self.position)
    return value
end

-- Seven bits a byte, the highest first. The last byte has its top bit set.
function Reader:size()
    local size = 0
    repeat
        local byte = self:read "B"
        size = size << 7 | byte & 0x7f
    until byte >= 0x80
    return size
end

function Reader:string()
    local size = self:size()
    return size > 0 and self:read("c" .. size - 1) or nil
end

-- A list from 0, as instructions count, with its length in `count`.
function Reader:list(read_item, argument)
    local items = {count = self:size()}
    for i = 0, items.count - 1 do
        items[i] = read_item(self, argument)
    end
    return items
end

function Reader:constant()
    local tag = self:read "B"
    if tag == INTEGER or tag == FLOAT then
        return self:read(tag == INTEGER and "j" or "n")
    elseif tag == SHORT_STRING or tag == LONG_STRING then
        return self:string()
    elseif tag == TRUE or tag == FALSE then
        return tag == TRUE
    end
    return nil
end

function Reader:instruction()
    return decode(self:read "I4")
end

function Reader:absolute_line()
    self:size()
    return self:size()
end

function Reader:local_variable()
    return {name = self:string(), first = self:size(), past = self:size()}
end

-- Empty if the function was stripped.
function Reader:lines(line)
    local lines, absolute, used = self:list(self.read, "b"), self:list(self.absolute_line), 0
    for pc = 0, lines.count - 1 do
        if lines[pc] == ABSOLUTE_LINE then
            line, used = absolute[used], used + 1
        else
            line = line + lines[pc]
        end
        lines[pc] = line
    end
    return lines
end

function Reader:prototype()
    local prototype = {}
    self:string() -- the source's name
    prototype.first_line = self:size()
    self:size() -- its last line
    prototype.parameters = self:read "B"
    self:read "B" -- whether it takes "..."
    prototype.registers = self:read "B"
    prototype.instructions = self:list(self.instruction)
    prototype.constants = self:list(self.constant)
    self:list(self.read, "c3") -- where its upvalues come from
    self:list(self.prototype)
    prototype.lines = self:lines(prototype.first_line)
    prototype.locals = self:list(self.local_variable)
    prototype.upvalue_names = self:list(self.string)
    return prototype
end

-- Gives the outermost function, or nil if the format is another.
return function(data)
    if data:sub(1, #HEADER) ~= HEADER then
        return nil
    end
    local after_upvalue_count = #HEADER + 2
    return setmetatable({data = data, position = after_upvalue_count}, Reader):prototype()
end
