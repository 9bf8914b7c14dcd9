// A corrected float operation has a branch for rare values, and a GPU overlaps no work across a
// branch. So a counted loop with no effects runs a few rounds at a time on a usual path, which only
// notes such values. If it met one, or too few rounds are left, those rounds run one by one.
#include "emit/glsl_writer.h"

enum { LONGEST_ROUND = 256, WEIGHT_OF_A_CORRECTION = 10 };

static bool can_repeat(const sg_glsl_writer *w, sg_ref loop, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    if (i->op == SG_OP_EXIT)
        return i->target > loop;
    return i->op == SG_OP_CHECK || !(sg_op_properties[i->op] & (SG_EFFECT | SG_GROUP));
}

bool sg_glsl_runs_in_rounds(const sg_glsl_writer *w, sg_ref loop) {
    if (w->ir->code.items[loop].op != SG_OP_LOOP || w->exported || w->ir->is_library)
        return false;
    sg_range range = sg_find_range(w->ir, &w->structure, loop);
    if (!range.exit || sg_glsl_unrolls(w, loop) || range.step > INT32_MAX / SG_ROUNDS_AT_ONCE)
        return false;
    sg_glsl_writer in_rounds = *w;
    in_rounds.rounds_loop = loop;
    uint32_t corrections = 0, length = 0;
    for (sg_ref at = range.exit + 1; at < w->structure.close[loop]; at++, length++) {
        if (!can_repeat(w, loop, at))
            return false;
        corrections += sg_glsl_may_be_rare(&in_rounds, &w->ir->code.items[at]);
    }
    return corrections && length + WEIGHT_OF_A_CORRECTION * corrections <= LONGEST_ROUND;
}

static const char *has_rounds_left(sg_glsl_writer *w, sg_range range) {
    const sg_instruction *get = &w->ir->code.items[range.counter];
    const char *counter = sg_glsl_variable(w, get->target), *end = sg_glsl_value(w, range.end),
               *size = sg_size_of(get->type) == 8 ? "uint64_t" : "uint";
    return sg_format("%s < %s && %s(%s) - %s(%s) > %uu", counter, end, size, end, size, counter,
                     (uint32_t)range.step * (SG_ROUNDS_AT_ONCE - 1));
}

static bool is_set_in(const sg_glsl_writer *w, sg_ref loop, uint32_t variable) {
    for (sg_ref at = loop + 1; at < w->structure.close[loop]; at++)
        if (w->ir->code.items[at].op == SG_OP_SET && w->ir->code.items[at].target == variable)
            return true;
    return false;
}

static void keep_state(sg_glsl_writer *w, sg_ref loop) {
    sg_glsl_line(w, "uvec4 kept_fault = fault;");
    for (uint32_t v = 0; v < w->ir->variables.count; v++)
        if (is_set_in(w, loop, v))
            sg_glsl_line(w, "%s kept%u = %s;", sg_glsl_type(w, w->ir->variables.items[v]), v,
                         sg_glsl_variable(w, v));
}

static void restore_state(sg_glsl_writer *w, sg_ref loop) {
    sg_glsl_line(w, "fault = kept_fault;");
    for (uint32_t v = 0; v < w->ir->variables.count; v++)
        if (is_set_in(w, loop, v))
            sg_glsl_line(w, "%s = kept%u;", sg_glsl_variable(w, v), v);
}

static void write_usual_rounds(sg_glsl_writer *w, sg_ref loop, sg_range range) {
    sg_glsl_open(w, sg_format("if (%s)", has_rounds_left(w, range)));
    keep_state(w, loop);
    sg_glsl_line(w, "bool is_rare = false;");
    w->can_start_again = true;
    w->rounds_loop = loop;
    // Each round stands inside the one before, whose addresses it shares (glsl_addresses.c).
    for (w->round = 0; w->round < SG_ROUNDS_AT_ONCE; w->round++) {
        sg_glsl_open(w, "");
        sg_glsl_write_code(w, NULL, loop + 1, range.exit);
        sg_glsl_write_code(w, NULL, range.exit + 1, w->structure.close[loop]);
    }
    for (; w->round; w->round--)
        sg_glsl_close(w);
    w->can_start_again = false;
    w->rounds_loop = 0;
    sg_glsl_line(w, "if (!is_rare) continue;");
    restore_state(w, loop);
    sg_glsl_close(w);
}

void sg_glsl_write_in_rounds(sg_glsl_writer *w, sg_ref loop) {
    w->copy = 0; // A kernel with a loop has no others.
    sg_glsl_open(w, "for (;;)");
    write_usual_rounds(w, loop, sg_find_range(w->ir, &w->structure, loop));
    sg_glsl_line(w, "int round = 0;");
    sg_glsl_open(w, sg_format("[[dont_unroll]] for (; round < %d; round++)", SG_ROUNDS_AT_ONCE));
    sg_glsl_write_code(w, NULL, loop + 1, w->structure.close[loop]);
    sg_glsl_close(w);
    sg_glsl_line(w, "if (round < %d) break;", SG_ROUNDS_AT_ONCE);
    sg_glsl_close(w);
}
