// Drops instructions that no effect depends on.
#include "ir/analysis.h"

typedef struct {
    const sg_ir *ir;
    sg_structure structure;
    bool *is_live;
    sg_ref *unvisited; // a stack of live instructions whose needs are not marked yet
    uint32_t unvisited_count;
    sg_ref *last_set, *earlier_set; // each variable's SETs, as a chain
} marking;

static void mark(marking *m, sg_ref at) {
    if (!at || m->is_live[at])
        return;
    m->is_live[at] = true;
    m->unvisited[m->unvisited_count++] = at;
}

static void mark_needs(marking *m, sg_ref at) {
    const sg_instruction *instruction = &m->ir->code.items[at];
    for (int i = 0; i < 4; i++)
        mark(m, instruction->operands[i]);
    if (instruction->op != SG_OP_CONST)
        mark(m, m->structure.arm[at]);
    if (instruction->op == SG_OP_ELSE)
        mark(m, m->structure.open[at]);
    if (sg_opens(instruction->op))
        mark(m, sg_construct_end(m->ir, &m->structure, at));
    if (instruction->op == SG_OP_GET)
        for (sg_ref *set = &m->last_set[instruction->target]; *set; *set = m->earlier_set[*set])
            mark(m, *set);
}

static bool *find_live(const sg_ir *ir) {
    marking m = {
        .ir = ir,
        .structure = sg_find_structure(ir),
        .is_live = SG_SCRATCH(bool, ir->code.count),
        .unvisited = SG_SCRATCH(sg_ref, ir->code.count),
        .last_set = SG_SCRATCH(sg_ref, ir->variables.count),
        .earlier_set = SG_SCRATCH(sg_ref, ir->code.count),
    };
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *instruction = &ir->code.items[at];
        if (instruction->op == SG_OP_SET) {
            m.earlier_set[at] = m.last_set[instruction->target];
            m.last_set[instruction->target] = at;
        } else if (sg_op_properties[instruction->op] & SG_EFFECT) {
            mark(&m, at);
        }
    }
    while (m.unvisited_count)
        mark_needs(&m, m.unvisited[--m.unvisited_count]);
    return m.is_live;
}

sg_ir sg_ir_drop_dead_code(const sg_ir *ir) {
    const bool *is_live = find_live(ir);
    sg_ref *moved_to = SG_SCRATCH(sg_ref, ir->code.count);
    sg_ir result = *ir;
    result.code.items = SG_SCRATCH(sg_instruction, ir->code.count);
    result.code.capacity = ir->code.count;
    result.code.count = 1;
    for (sg_ref at = 1; at < ir->code.count; at++) {
        if (!is_live[at])
            continue;
        sg_instruction instruction = ir->code.items[at];
        for (int i = 0; i < 4; i++)
            instruction.operands[i] = moved_to[instruction.operands[i]];
        if (instruction.op == SG_OP_EXIT)
            instruction.target = moved_to[instruction.target];
        moved_to[at] = result.code.count;
        result.code.items[result.code.count++] = instruction;
    }
    return result;
}
