// One element a thread leaves too few loads in flight to fill a GPU's memory bus, so in a short
// free kernel each thread does the work of several invocations, an instruction at a time.
//
// These copies may go different ways, so branches become flags: each arm has one for each copy,
// which says that the copy is in it. Pure instructions are safe on any values, and just run.
//
// The copies are only a thread's *usual path*. It leaves out the branches for rare values, and the
// tests for the end of the grid. A thread that meets either has had no effect yet, and runs its
// invocations one by one instead.
#include "emit/glsl_writer.h"

// Up to this length a kernel is copied whatever its branches.
enum { LONGEST_WITH_BRANCHES = 96, COPIES = 8 };

// One that loads more than this has half the copies, which is enough and fits the registers.
enum { MOST_WORDS_LOADED = 8 };

// The copies of a longer one have at most this many instructions in all.
enum { LONGEST_USUAL_PATH = 1000 };

static uint32_t count_words_loaded(const sg_ir *ir) {
    uint32_t count = 0;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++)
        if (i->op == SG_OP_LOAD)
            count += sg_size_of(i->type) == 8 ? 2 : 1;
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

bool sg_glsl_has_effect(const sg_instruction *i) {
    return i->op == SG_OP_STORE || i->op == SG_OP_ASSERT;
}

// Rare arms are pure, and can be left out until the kernel has had an effect.
static void find_usual_path(sg_glsl_writer *w) {
    const sg_ir *ir = w->ir;
    w->is_usual = SG_SCRATCH(bool, ir->code.count);
    bool has_had_effect = false;
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        w->is_usual[at] = true;
        has_had_effect |= sg_glsl_has_effect(i);
        w->defers_rare_values |= sg_glsl_may_be_rare(w, i) && !has_had_effect;
        if (i->op == SG_OP_IF && i->mode == SG_IF_RARE && !has_had_effect) {
            w->defers_rare_values = true;
            at = w->structure.close[at] - 1;
        }
    }
}

static bool is_deferred(const sg_glsl_writer *w, sg_ref at) {
    return w->ir->code.items[at].op == SG_OP_IF && w->is_usual && !w->is_usual[at + 1];
}

static uint32_t weight_of(const sg_instruction *i) {
    enum { OF_A_HELPER = 8 };
    return sg_is_float(i->type) && (i->op == SG_OP_DIV || i->op == SG_OP_SQRT) ? OF_A_HELPER : 1;
}

static bool is_branch(const sg_glsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    return i->op == SG_OP_IF && i->mode != SG_IF_OR_ALWAYS && w->is_usual[at] &&
           !is_deferred(w, at);
}

// Each test that steers loads takes one of a GPU's few flag registers in each copy.
static bool has_tests(const sg_glsl_writer *w) {
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        sg_op op = w->ir->code.items[at].op;
        if (op == SG_OP_EXIT || is_branch(w, at) || (op == SG_OP_CHECK && !w->shape.is_in_range))
            return true;
    }
    return false;
}

static uint32_t copies_of_short_kernel(const sg_glsl_writer *w) {
    uint32_t words = count_words_loaded(w->ir);
    if (has_tests(w))
        return words <= MOST_WORDS_LOADED / 2 ? COPIES / 2 : COPIES / 4;
    return words <= MOST_WORDS_LOADED && !w->shape.has_short_rows ? COPIES : COPIES / 2;
}

// The device's compiler drops what only the exact form of a conversion of halves needs.
static const bool *find_needed(const sg_glsl_writer *w) {
    bool *is_needed = SG_SCRATCH(bool, w->ir->code.count);
    for (sg_ref at = w->ir->code.count; at-- > 1;) {
        const sg_instruction *i = &w->ir->code.items[at];
        bool is_devices = i->op == SG_OP_APPROXIMATE && i->mode <= SG_NARROW_TO_HALF &&
                          w->target->features & SG_HAS_HALF_CONVERSIONS;
        is_needed[at] |= !(sg_op_properties[i->op] & SG_PURE);
        for (int k = 0; k < (is_devices ? 1 : 4); k++)
            is_needed[i->operands[k]] |= is_needed[at];
    }
    return is_needed;
}

// Gives 0 if the kernel is better run in turns (glsl_turns.c).
static uint32_t choose_copies(const sg_glsl_writer *w) {
    uint32_t length = 0;
    bool has_branches = false;
    const bool *is_needed = find_needed(w);
    for (sg_ref at = 1; at < w->ir->code.count; at++) {
        const sg_instruction *i = &w->ir->code.items[at];
        length += w->is_usual[at] && is_needed[at] ? weight_of(i) : 0;
        has_branches |= is_branch(w, at);
    }
    if (length <= LONGEST_WITH_BRANCHES)
        return copies_of_short_kernel(w);
    uint32_t copies = has_tests(w) ? COPIES / 4 : COPIES / 2;
    while (copies > 1 && copies * length > LONGEST_USUAL_PATH)
        copies /= 2;
    return has_branches || (copies == 1 && !w->defers_rare_values) ? 0 : copies;
}

void sg_glsl_plan_copies(sg_glsl_writer *w) {
    uint32_t copies = 0;
    if (sg_glsl_can_share_thread(w)) {
        find_usual_path(w);
        copies = choose_copies(w);
    }
    w->is_usual = copies ? w->is_usual : NULL;
    sg_glsl_set_copies(w, copies);
    if (copies && !has_tests(w))
        sg_glsl_plan_neighbours(w);
}

void sg_glsl_set_copies(sg_glsl_writer *w, uint32_t copies) {
    const sg_ir *ir = w->ir;
    w->has_flags = copies > 0;
    w->copies = SG_MAX_OF(copies, 1);
    w->neighbours = SG_MAX_OF(w->neighbours, 1);
    w->is_copied = SG_SCRATCH(bool, ir->code.count);
    for (sg_ref at = 1; w->has_flags && at < ir->code.count; at++) {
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

const char *sg_glsl_is_in_grid(const sg_glsl_writer *w, uint32_t copy) {
    return sg_format("global.x + %uu < threads.x", sg_glsl_distance_to(w, copy));
}

void sg_glsl_start_copies(sg_glsl_writer *w, bool are_in_grid) {
    for (w->copy = 0; w->copy < w->copies; w->copy++)
        sg_glsl_line(w, "bool %s = %s;", flag(w, 0),
                     are_in_grid ? "true" : sg_glsl_is_in_grid(w, w->copy));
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
    if (i->op == SG_OP_IF && i->mode == SG_IF_OR_ALWAYS)
        condition = "";
    if (i->op == SG_OP_ELSE)
        condition = sg_format("!%s", sg_glsl_value(w, code[w->structure.open[at]].operands[0]));
    if (i->op != SG_OP_END)
        sg_glsl_line(w, "bool %s = %s;", flag(w, at), sg_glsl_if_live(w, at, condition));
    if (is_deferred(w, at))
        sg_glsl_line(w, "is_rare = is_rare || %s;", flag(w, at));
    for (sg_ref arm = w->structure.arm[at]; i->op == SG_OP_EXIT && arm >= i->target;
         arm = w->structure.arm[arm])
        sg_glsl_line(w, "%s = %s && !%s;", flag(w, arm), flag(w, arm), flag(w, at));
}
