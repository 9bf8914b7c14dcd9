// Drops instructions that no effect depends on.
#include "ir/analysis.h"

typedef struct {
    const sg_ir *ir;
    sg_structure structure;
    bool *is_live;
    sg_ref *unvisited; // a stack of live instructions whose needs are not marked yet
    uint32_t unvisited_count;
    const bool *is_private; // for each memory; NULL unless unseen work is dropped too

    // Chains of each variable's SETs, of each private memory's writes, and of each construct's
    // EXITs
    sg_ref *last_set, *last_write, *last_exit, *earlier;
} marking;

static void mark(marking *m, sg_ref at) {
    if (!at || m->is_live[at])
        return;
    m->is_live[at] = true;
    m->unvisited[m->unvisited_count++] = at;
}

static void mark_chain(marking *m, sg_ref *last) {
    for (; *last; *last = m->earlier[*last])
        mark(m, *last);
}

// The chain that an instruction joins, to be live only if what it changes is. NULL for others.
static sg_ref *chain_of(const marking *m, const sg_instruction *instruction) {
    bool is_write = instruction->op == SG_OP_STORE || instruction->op == SG_OP_CLEAR;
    if (instruction->op == SG_OP_SET)
        return &m->last_set[instruction->target];
    if (m->is_private && instruction->op == SG_OP_EXIT)
        return &m->last_exit[instruction->target];
    bool is_private = m->is_private && is_write && m->is_private[instruction->target];
    return is_private ? &m->last_write[instruction->target] : NULL;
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
    mark_chain(m, &m->last_exit[at]);
    if (instruction->op == SG_OP_GET)
        mark_chain(m, &m->last_set[instruction->target]);
    if (instruction->op == SG_OP_LOAD)
        mark_chain(m, &m->last_write[instruction->target]);
}

static bool *find_live(const sg_ir *ir, const bool *is_private) {
    marking m = {
        .ir = ir,
        .structure = sg_find_structure(ir),
        .is_live = SG_SCRATCH(bool, ir->code.count),
        .unvisited = SG_SCRATCH(sg_ref, ir->code.count),
        .is_private = is_private,
        .last_set = SG_SCRATCH(sg_ref, ir->variables.count),
        .last_write = SG_SCRATCH(sg_ref, ir->memories.count),
        .last_exit = SG_SCRATCH(sg_ref, ir->code.count),
        .earlier = SG_SCRATCH(sg_ref, ir->code.count),
    };
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *instruction = &ir->code.items[at];
        sg_ref *last = chain_of(&m, instruction);
        if (last) {
            m.earlier[at] = *last;
            *last = at;
        } else if (sg_op_properties[instruction->op] & SG_EFFECT &&
                   !(is_private && instruction->op == SG_OP_LOOP)) {
            mark(&m, at);
        }
    }
    while (m.unvisited_count)
        mark_needs(&m, m.unvisited[--m.unvisited_count]);
    return m.is_live;
}

sg_ir sg_ir_drop_dead_code(const sg_ir *ir) {
    return sg_ir_drop_unseen_work(ir, NULL);
}

sg_ir sg_ir_drop_unseen_work(const sg_ir *ir, const bool *is_private) {
    const bool *is_live = find_live(ir, is_private);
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
