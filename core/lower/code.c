#include "lower/code.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REGISTERS = 4096 };

static const struct {
    const char *name;
    int registers;
    uint32_t fewest;
} opcodes[] = {
#define X(id, name, registers, fewest) {name, registers, fewest},
    SG_OPCODES(X)
#undef X
};

_Noreturn static void reject(void) {
    sg_raise(SG_LOWERING_ERROR, "its bytecode is of a kind that is not known");
}

static sg_opcode read_opcode(char **next) {
    *next += strspn(*next, " ");
    size_t length = strcspn(*next, " ");
    for (size_t i = 0; i < SG_COUNT(opcodes); i++)
        if (strlen(opcodes[i].name) == length && memcmp(opcodes[i].name, *next, length) == 0) {
            *next += length;
            return (sg_opcode)i;
        }
    reject();
}

static sg_code_line parse_line(char *next) {
    sg_code_line line = {.position = strtoll(next, &next, 10)};
    line.line = strtoll(next, &next, 10);
    line.opcode = read_opcode(&next);
    for (char *end;; next = end) {
        int64_t number = strtoll(next, &end, 10);
        if (end == next)
            break;
        SG_PUSH(sg_scratch(), line.numbers, number);
    }
    if (line.numbers.count < opcodes[line.opcode].fewest)
        reject();
    const char *mark = strchr(next, ';');
    line.text = mark ? mark + 1 : "";
    return line;
}

static void count_registers(sg_code *code, const sg_code_line *line) {
    int registers = opcodes[line->opcode].registers;
    for (int i = 0; i < (int)line->numbers.count && i != registers; i++) {
        int64_t number = line->numbers.items[i];
        if (number < 0 || number >= MOST_REGISTERS)
            sg_raise(SG_LOWERING_ERROR, "it has too many variables");
        code->register_count = SG_MAX_OF(code->register_count, (uint32_t)number + 1);
    }
}

// Where a line's targets start among its numbers.
static uint32_t first_target(const sg_code_line *line) {
    return line->opcode == SG_CODE_JUMP     ? 0
           : line->opcode == SG_CODE_BRANCH ? 1
                                            : line->numbers.count;
}

static uint32_t index_at(const sg_code *code, int64_t position) {
    uint32_t low = 0, high = code->lines.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (code->lines.items[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void resolve_targets(sg_code *code) {
    for (uint32_t i = 0; i < code->lines.count; i++) {
        sg_code_line *line = &code->lines.items[i];
        for (uint32_t k = first_target(line); k < line->numbers.count; k++) {
            uint32_t target = index_at(code, line->numbers.items[k]);
            line->numbers.items[k] = target;
            if (target <= i)
                code->lines.items[target].loop_end = i + 1;
        }
    }
}

// A loop that starts inside another may end after it, as with `continue` in Python's `while`.
static void nest_loops(sg_code *code) {
    sg_code_line *lines = code->lines.items;
    for (uint32_t i = code->lines.count; i-- > 0;)
        for (uint32_t inner = i + 1; inner < lines[i].loop_end; inner++)
            lines[i].loop_end = SG_MAX_OF(lines[i].loop_end, lines[inner].loop_end);
}

static bool assigns(const sg_code_line *line) {
    return line->opcode >= SG_CODE_NIL && line->opcode <= SG_CODE_CALL;
}

static bool reads(const sg_code_line *line, uint32_t variable) {
    int registers = opcodes[line->opcode].registers;
    uint32_t end = registers < 0 ? line->numbers.count : (uint32_t)registers;
    for (uint32_t i = line->opcode <= SG_CODE_CALL; i < end; i++)
        if (line->numbers.items[i] == variable)
            return true;
    return false;
}

bool sg_is_live(const sg_code *code, uint32_t line, uint32_t variable) {
    bool *is_seen = SG_SCRATCH(bool, code->lines.count);
    SG_LIST(int64_t) waiting = {0};
    SG_PUSH(sg_scratch(), waiting, line);
    while (waiting.count) {
        int64_t at = waiting.items[--waiting.count];
        if (at == code->lines.count || is_seen[at])
            continue;
        const sg_code_line *next = &code->lines.items[at];
        is_seen[at] = true;
        if (reads(next, variable))
            return true;
        for (uint32_t k = first_target(next); k < next->numbers.count; k++)
            SG_PUSH(sg_scratch(), waiting, next->numbers.items[k]);
        if (next->opcode <= SG_CODE_CALL && !(assigns(next) && next->numbers.items[0] == variable))
            SG_PUSH(sg_scratch(), waiting, at + 1);
    }
    return false;
}

sg_code sg_parse_code(const char *text) {
    sg_code code = {0};
    char *rest = sg_copy(sg_scratch(), text, strlen(text));
    for (char *start = strtok_r(rest, "\n", &rest); start; start = strtok_r(NULL, "\n", &rest)) {
        sg_code_line line = parse_line(start);
        count_registers(&code, &line);
        SG_PUSH(sg_scratch(), code.lines, line);
    }
    resolve_targets(&code);
    nest_loops(&code);
    return code;
}
