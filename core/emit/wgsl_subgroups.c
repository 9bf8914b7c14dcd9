// Subgroup calls, in the interpreter's order (cpu/subgroups.c), through shared memory.
#include "emit/wgsl_writer.h"
#include "ir/fold.h"

// The `value` of lane `from`, or `otherwise` if there is no such lane.
static const char *shuffled(sg_wgsl_writer *w, sg_dtype dtype, const char *value, const char *from,
                            sg_bits otherwise) {
    const char *arguments =
        sg_format("local_index, %s, %s, %s", sg_wgsl_bitcast(dtype, SG_U32, value), from,
                  sg_wgsl_constant(w, SG_U32, otherwise));
    return sg_wgsl_bitcast(SG_U32, dtype, sg_wgsl_call(w, "shuffle", arguments));
}

// A total moves down to lane 0 and is handed out from there, which suits a short subgroup too.
static const char *combine_lanes(sg_wgsl_writer *w, sg_ref at, const char *value) {
    const sg_instruction *i = &w->ir->code.items[at];
    uint32_t size = w->ir->subgroup_size;
    for (uint32_t round = 1; round < size; round *= 2) {
        const char *from = i->op == SG_OP_REDUCE ? sg_format("lane + %uu", size / 2 / round)
                                                 : sg_format("lane - %uu", round);
        const char *other = shuffled(w, i->type, value, from, sg_identity(i->mode, i->type));
        sg_wgsl_line(w, "let total%u_%u = %s;", at, round,
                     sg_wgsl_arithmetic(w, i->mode, i->type, other, value, NULL));
        value = sg_format("total%u_%u", at, round);
    }
    return value;
}

void sg_wgsl_subgroup_call(sg_wgsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    const char *value = sg_wgsl_value(w, i->operands[0]);
    if (i->op == SG_OP_SHUFFLE)
        value = shuffled(w, i->type, value, sg_wgsl_value(w, i->operands[1]), 0);
    else
        value = combine_lanes(w, at, value);
    if (i->op == SG_OP_REDUCE)
        value = shuffled(w, i->type, value, "0u", 0);
    else if (i->op == SG_OP_SCAN_BEFORE)
        value = shuffled(w, i->type, value, "lane - 1u",
                         i->mode == SG_OP_ADD ? 0 : sg_identity(i->mode, i->type));
    sg_wgsl_line(w, "let v%u = %s;", at, value);
}
