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

sg_code sg_parse_code(const char *text) {
    sg_code code = {0};
    char *rest = sg_copy(sg_scratch(), text, strlen(text));
    for (char *start = strtok_r(rest, "\n", &rest); start; start = strtok_r(NULL, "\n", &rest)) {
        sg_code_line line = parse_line(start);
        count_registers(&code, &line);
        SG_PUSH(sg_scratch(), code.lines, line);
    }
    return code;
}
