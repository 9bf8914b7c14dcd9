// The part of a backward kernel that some of its adds need.
#include "adjoint/rewriting.h"
#include "adjoint/sites.h"

typedef struct {
    const sg_site_plan *plan;
    const sg_ir *ir;
    sg_structure structure;
    sg_ref loop, end;
    uint8_t shared;
    sg_slice_of_code slice;
    SG_LIST(sg_ref) unvisited;
} slicing;

bool sg_is_common(const sg_survey_of_sites *survey, sg_ref value, uint8_t shared) {
    return survey->known[value] && !(survey->axes[survey->known[value]] & shared);
}

static void mark(slicing *s, sg_ref at) {
    if (!at || at == s->loop || s->slice.has[at])
        return;
    s->slice.has[at] = true;
    SG_PUSH(sg_scratch(), s->unvisited, at);
}

static void mark_all(slicing *s, sg_op op, uint32_t target) {
    for (sg_ref at = s->loop + 1; at < s->end; at++)
        if (s->ir->code.items[at].op == op && s->ir->code.items[at].target == target)
            mark(s, at);
}

static bool is_set_in_loop(const slicing *s, uint32_t variable) {
    for (sg_ref at = s->loop; at < s->end; at++)
        if (s->ir->code.items[at].op == SG_OP_SET && s->ir->code.items[at].target == variable)
            return true;
    return false;
}

static bool is_input(slicing *s, sg_ref at) {
    const sg_instruction *i = &s->ir->code.items[at];
    bool is_outer_variable = i->op == SG_OP_GET && s->structure.variables[i->target].home < s->loop;
    if (at > s->loop && is_outer_variable && is_set_in_loop(s, i->target))
        s->slice.is_pure = false;
    return at < s->loop || is_outer_variable || i->op == SG_OP_GLOBAL_ID;
}

static void mark_needs(slicing *s, sg_ref at) {
    const sg_instruction *i = &s->ir->code.items[at];
    if (i->op == SG_OP_CONST || (s->loop && sg_is_common(s->plan->survey, at, s->shared)))
        return;
    if (s->loop && is_input(s, at)) {
        SG_PUSH(sg_scratch(), s->slice.inputs, at);
        return;
    }
    for (size_t k = 0; k < SG_COUNT(i->operands); k++)
        mark(s, i->operands[k]);
    mark(s, s->structure.arm[at]);
    if (i->op == SG_OP_ELSE)
        mark(s, s->structure.open[at]);
    if (sg_opens(i->op))
        mark(s, sg_construct_end(s->ir, &s->structure, at));
    if (i->op == SG_OP_LOOP)
        mark_all(s, SG_OP_EXIT, at);
    if (i->op == SG_OP_GET)
        mark_all(s, SG_OP_SET, i->target);
    if (i->op == SG_OP_LOAD && s->ir->memories.items[i->target].is_written)
        s->slice.is_pure = false;
}

sg_slice_of_code sg_find_slice(const sg_site_plan *plan, const sg_ref *adds, uint32_t count,
                               sg_ref loop, uint8_t shared) {
    const sg_ir *ir = &plan->reverse->ir;
    slicing s = {plan,
                 ir,
                 sg_find_structure(ir),
                 loop,
                 .shared = shared,
                 .slice = {.has = SG_SCRATCH(bool, ir->code.count), .is_pure = true}};
    s.end = s.structure.close[loop];
    for (uint32_t i = 0; i < count; i++)
        mark(&s, adds[i]);
    while (s.unvisited.count)
        mark_needs(&s, s.unvisited.items[--s.unvisited.count]);
    return s.slice;
}
