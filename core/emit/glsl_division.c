// A float32 divisor that serves several quotients, or a whole loop, is inverted once.
#include "emit/glsl_writer.h"

// A divisor that is used this often is inverted once, which halves the work of each quotient.
enum { FEWEST_SHARED_USES = 3 };

static bool is_same_in_whole_launch(const sg_instruction *i) {
    return i->op == SG_OP_CONST || i->op == SG_OP_ARGUMENT;
}

bool sg_glsl_is_power_of_two(const sg_ir *ir, sg_ref value) {
    const sg_instruction *i = &ir->code.items[value];
    return i->op == SG_OP_CONST && i->type == SG_F32 && !(i->bits & 0x7fffff);
}

// How often a division runs for each value of its divisor. A loop counts as often enough.
static uint32_t uses_by(const sg_glsl_writer *w, sg_ref division) {
    const sg_instruction *code = w->ir->code.items;
    sg_ref divisor = code[division].operands[1];
    bool is_fixed = is_same_in_whole_launch(&code[divisor]);
    for (sg_ref arm = w->structure.arm[division]; arm; arm = w->structure.arm[arm])
        if (code[arm].op == SG_OP_LOOP && (is_fixed || divisor < arm))
            return FEWEST_SHARED_USES;
    uint32_t copies = w->is_copied[division] && !w->is_copied[divisor] ? w->copies : 1;
    return copies * (is_fixed ? w->turns : 1);
}

void sg_glsl_plan_inverses(sg_glsl_writer *w) {
    const sg_ir *ir = w->ir;
    if (ir->is_fast || w->shape.is_small || !(w->target->features & SG_HAS_FMA))
        return;
    w->divisor_uses = SG_SCRATCH(uint32_t, ir->code.count);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        if (i->op == SG_OP_DIV && i->type == SG_F32 && !sg_glsl_is_power_of_two(ir, i->operands[1]))
            w->divisor_uses[i->operands[1]] += uses_by(w, at);
    }
}

const char *sg_glsl_inverse_of(const sg_glsl_writer *w, sg_ref divisor) {
    if (!w->divisor_uses || w->divisor_uses[divisor] < FEWEST_SHARED_USES)
        return NULL;
    if (w->rounds_loop && divisor > w->rounds_loop &&
        !is_same_in_whole_launch(&w->ir->code.items[divisor]))
        return NULL; // Inverting it has a branch.
    return sg_format("inverse%u_%u", divisor, w->is_copied[divisor] ? w->copy : 0);
}

static void declare_inverse(sg_glsl_writer *w, sg_ref divisor, const char *value) {
    sg_glsl_need_division(w);
    sg_glsl_need(w, "divide_by_inverse", SG_F32);
    sg_glsl_line(w, "vec2 %s = sg_inverse(%s);", sg_glsl_inverse_of(w, divisor), value);
}

void sg_glsl_invert_fixed_divisors(sg_glsl_writer *w) {
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        const sg_instruction *i = &w->ir->code.items[at];
        if (sg_glsl_inverse_of(w, at) && is_same_in_whole_launch(i))
            declare_inverse(w, at,
                            i->op == SG_OP_CONST ? sg_glsl_value(w, at) : sg_glsl_input(w, i));
    }
}

void sg_glsl_invert_if_shared(sg_glsl_writer *w, sg_ref at) {
    if (sg_glsl_inverse_of(w, at) && !is_same_in_whole_launch(&w->ir->code.items[at]))
        declare_inverse(w, at, sg_glsl_value(w, at));
}
