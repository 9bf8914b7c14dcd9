#include "emit/exits.h"

sg_ref sg_breakable_around(const sg_ir *ir, const sg_structure *structure, sg_ref at) {
    sg_ref arm = structure->arm[at];
    while (arm && ir->code.items[arm].op != SG_OP_LOOP && ir->code.items[arm].op != SG_OP_BLOCK)
        arm = structure->arm[arm];
    return arm;
}

static void add_once(sg_passing_exits *exits, sg_ref target) {
    for (uint32_t i = 0; i < exits->targets.count; i++)
        if (exits->targets.items[i] == target)
            return;
    SG_PUSH(sg_scratch(), exits->targets, target);
}

sg_passing_exits *sg_find_passing_exits(const sg_ir *ir, const sg_structure *structure) {
    sg_passing_exits *passing = SG_SCRATCH(sg_passing_exits, ir->code.count);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        sg_ref target = ir->code.items[at].target;
        if (ir->code.items[at].op != SG_OP_EXIT || sg_breakable_around(ir, structure, at) == target)
            continue;
        for (sg_ref construct = sg_breakable_around(ir, structure, at); construct >= target;
             construct = sg_breakable_around(ir, structure, construct))
            add_once(&passing[construct], target);
    }
    return passing;
}

static const sg_instruction *source_of(const sg_ir *ir, sg_ref value) {
    const sg_instruction *i = &ir->code.items[value];
    return i->op == SG_OP_BITCAST ? &ir->code.items[i->operands[0]] : i;
}

bool sg_tests_stepped_counter(const sg_ir *ir, const sg_instruction *i, int operand) {
    const sg_instruction *sum = source_of(ir, i->operands[operand]);
    if (i->type != SG_BOOL || !sg_is_integer(sg_type_of(ir, i->operands[operand])) ||
        (sum->op != SG_OP_ADD && sum->op != SG_OP_SUB))
        return false;
    return source_of(ir, sum->operands[0])->op == SG_OP_GET ||
           source_of(ir, sum->operands[1])->op == SG_OP_GET;
}
