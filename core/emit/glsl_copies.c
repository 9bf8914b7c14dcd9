// One element a thread leaves too few loads in flight to fill a GPU's memory bus, so in a short
// free kernel each thread does the work of several invocations, an instruction at a time.
//
// These copies may go different ways, so branches become flags: each arm has one for each copy,
// which says that the copy is in it. Pure instructions are safe on any values, and just run.
#include "emit/glsl_writer.h"

// Longer kernels take turns instead (glsl_turns.c), and those with many loads need fewer copies.
enum { LONGEST_COPIED = 96, COPIES = 8, MANY_LOADS = 5 };

static uint32_t count_loads(const sg_ir *ir) {
    uint32_t count = 0;
    for (sg_ref at = 1; at < ir->code.count; at++)
        count += ir->code.items[at].op == SG_OP_LOAD;
    return count;
}

bool sg_glsl_can_share_thread(const sg_glsl_writer *w) {
    const sg_ir *ir = w->ir;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if (i->op == SG_OP_LOOP || i->op == SG_OP_FENCE || i->op == SG_OP_ATOMIC)
            return false;
    for (uint32_t i = 0; i < ir->memories.count; i++)
        if (ir->memories.items[i].space == SG_IN_LOCAL)
            return false;
    return !ir->is_cooperative && !w->shape.is_small;
}

void sg_glsl_plan_copies(sg_glsl_writer *w) {
    if (sg_glsl_can_share_thread(w) && w->ir->code.count <= LONGEST_COPIED)
        sg_glsl_set_copies(w, count_loads(w->ir) < MANY_LOADS ? COPIES : COPIES / 2);
    else
        sg_glsl_set_copies(w, 1);
}

void sg_glsl_set_copies(sg_glsl_writer *w, uint32_t copies) {
    const sg_ir *ir = w->ir;
    w->copies = copies;
    w->is_copied = SG_SCRATCH(bool, ir->code.count);
    for (sg_ref at = 1; w->copies > 1 && at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        // The first copy always runs the kernel's body, so there it can load for all.
        bool is_guarded = !(sg_op_properties[i->op] & SG_PURE) && w->structure.arm[at];
        w->is_copied[at] = is_guarded || i->type == SG_VOID || i->op == SG_OP_GET ||
                           (i->op == SG_OP_GLOBAL_ID && i->target == 0);
        for (int k = 0; k < 4; k++)
            w->is_copied[at] |= w->is_copied[i->operands[k]];
    }
}

static const char *flag(const sg_glsl_writer *w, sg_ref arm) {
    return sg_format("is_in%u_%u", arm, w->copy);
}

void sg_glsl_start_copies(sg_glsl_writer *w) {
    for (w->copy = 0; w->copies > 1 && w->copy < w->copies; w->copy++)
        sg_glsl_line(w, "bool %s = global.x + %uu < threads.x;", flag(w, 0),
                     w->copy * w->result.local_size[0]);
    w->copy = 0;
}

const char *sg_glsl_if_live(sg_glsl_writer *w, sg_ref at, const char *condition) {
    if (!w->is_copied[at])
        return condition;
    return sg_format("%s%s%s", flag(w, w->structure.arm[at]), *condition ? " && " : "", condition);
}

void sg_glsl_steer_copy(sg_glsl_writer *w, sg_ref at) {
    const sg_instruction *code = w->ir->code.items, *i = &code[at];
    const char *condition = i->operands[0] ? sg_glsl_value(w, i->operands[0]) : "";
    if (i->op == SG_OP_ELSE)
        condition = sg_format("!%s", sg_glsl_value(w, code[w->structure.open[at]].operands[0]));
    if (i->op != SG_OP_END)
        sg_glsl_line(w, "bool %s = %s;", flag(w, at), sg_glsl_if_live(w, at, condition));
    for (sg_ref arm = w->structure.arm[at]; i->op == SG_OP_EXIT && arm >= i->target;
         arm = w->structure.arm[arm])
        sg_glsl_line(w, "%s = %s && !%s;", flag(w, arm), flag(w, arm), flag(w, at));
}
