#include "adjoint/survey.h"

#include "adjoint/rewriting.h"

typedef struct {
    const sg_adjoint *adjoint;
    const sg_ir *ir;
    sg_structure structure;
    sg_builder out;
    sg_survey_of_sites survey;
    sg_ref *variables; // what each holds now, or 0
    sg_ref *bounds;    // for a condition that is not known: a known one that it implies, or 0
    sg_ref loop, rounds;
} surveyor;

static void walk(surveyor *s, sg_ref arm, sg_ref may_run);

static sg_ref bound_of(surveyor *s, sg_ref condition) {
    sg_ref known = s->survey.known[condition] ? s->survey.known[condition] : s->bounds[condition];
    return known ? known : sg_build_truth(&s->out, true);
}

static void note_value(surveyor *s, sg_ref at) {
    sg_instruction i = s->ir->code.items[at];
    if (i.op == SG_OP_AND && i.type == SG_BOOL) {
        sg_ref first = bound_of(s, i.operands[0]);
        s->bounds[at] = sg_build_and(&s->out, first, bound_of(s, i.operands[1]));
    }
    bool is_of_piece = i.op == SG_OP_ARGUMENT && i.target >= s->adjoint->piece;
    bool is_known = sg_op_properties[i.op] & SG_PURE && i.op != SG_OP_APPROXIMATE && !is_of_piece;
    for (size_t k = 0; k < SG_COUNT(i.operands); k++) {
        is_known &= !i.operands[k] || s->survey.known[i.operands[k]];
        i.operands[k] = s->survey.known[i.operands[k]];
    }
    s->survey.known[at] = is_known ? sg_build(&s->out, i) : 0;
}

static void note_site(surveyor *s, sg_ref at, sg_ref may_run) {
    const sg_instruction *add = &s->ir->code.items[at];
    sg_site site = {at,
                    s->adjoint->buffers.items[add->target].of,
                    s->loop,
                    s->loop && !s->rounds ? 0 : s->survey.known[add->operands[0]],
                    sg_build_and(&s->out, may_run, bound_of(s, add->operands[1])),
                    s->rounds};
    SG_PUSH(sg_scratch(), s->survey.sites, site);
}

typedef struct {
    uint32_t variable;
    sg_ref before, in_first_arm;
} change;

typedef SG_LIST(change) changes;

static changes changes_in(const surveyor *s, sg_ref construct) {
    changes found = {0};
    bool *is_listed = SG_SCRATCH(bool, s->ir->variables.count);
    for (sg_ref at = construct, end = sg_construct_end(s->ir, &s->structure, construct); at < end;
         at++) {
        const sg_instruction *i = &s->ir->code.items[at];
        if (i->op != SG_OP_SET || is_listed[i->target])
            continue;
        is_listed[i->target] = true;
        SG_PUSH(sg_scratch(), found, {i->target, s->variables[i->target], 0});
    }
    return found;
}

static void walk_branch(surveyor *s, sg_ref branch, sg_ref may_run) {
    sg_builder *b = &s->out;
    sg_ref condition = s->ir->code.items[branch].operands[0], known = s->survey.known[condition];
    changes all = changes_in(s, branch);
    walk(s, branch, sg_build_and(b, may_run, bound_of(s, condition)));
    for (change *c = all.items; c < all.items + all.count; c++) {
        c->in_first_arm = s->variables[c->variable];
        s->variables[c->variable] = c->before;
    }
    if (s->ir->code.items[s->structure.close[branch]].op == SG_OP_ELSE)
        walk(s, s->structure.close[branch],
             known ? sg_build_and(b, may_run, sg_build_not(b, known)) : may_run);
    for (const change *c = all.items; c < all.items + all.count; c++) {
        sg_ref *now = &s->variables[c->variable];
        if (*now != c->in_first_arm)
            *now = known && *now && c->in_first_arm
                       ? sg_build_select(b, known, c->in_first_arm, *now)
                       : 0;
    }
}

static void forget(const surveyor *s, const changes *all) {
    for (uint32_t i = 0; i < all->count; i++)
        s->variables[all->items[i].variable] = 0;
}

// The loops that hold adds all count from 0 in steps of 1.
static void walk_loop(surveyor *s, sg_ref loop, sg_ref may_run) {
    sg_ref outer = s->loop, outer_rounds = s->rounds;
    sg_range range = sg_find_range(s->ir, &s->structure, loop);
    uint32_t counter = s->ir->code.items[range.counter].target;
    sg_bits first = 1;
    bool is_followed = !outer && range.exit && range.step == 1 &&
                       sg_is_constant(&s->out.ir, s->variables[counter], &first) && !first;
    changes all = changes_in(s, loop);
    forget(s, &all);
    s->loop = loop;
    s->rounds = is_followed ? s->survey.known[range.end] : 0;
    if (s->rounds)
        s->variables[counter] =
            sg_build_get(&s->out, sg_build_variable(&s->out, sg_type_of(s->ir, range.counter)));
    walk(s, loop, may_run);
    forget(s, &all);
    s->loop = outer;
    s->rounds = outer_rounds;
}

static void walk(surveyor *s, sg_ref arm, sg_ref may_run) {
    for (sg_ref at = arm + 1; at < s->structure.close[arm];
         at = sg_next_in_arm(s->ir, &s->structure, at)) {
        const sg_instruction *i = &s->ir->code.items[at];
        switch (i->op) {
        case SG_OP_IF: walk_branch(s, at, may_run); break;
        case SG_OP_LOOP: walk_loop(s, at, may_run); break;
        case SG_OP_GET: s->survey.known[at] = s->variables[i->target]; break;
        case SG_OP_SET: s->variables[i->target] = s->survey.known[i->operands[0]]; break;
        case SG_OP_ATOMIC: note_site(s, at, may_run); break;
        default: note_value(s, at);
        }
    }
}

static uint8_t *find_axes(const sg_ir *code) {
    uint8_t *axes = SG_SCRATCH(uint8_t, code->code.count);
    for (sg_ref at = 1; at < code->code.count; at++) {
        const sg_instruction *i = &code->code.items[at];
        axes[at] = i->op == SG_OP_GLOBAL_ID ? 1 << i->target
                   : i->op == SG_OP_GET     ? 1 << SG_ROUND_AXIS
                                            : 0;
        for (size_t k = 0; k < SG_COUNT(i->operands); k++)
            axes[at] |= axes[i->operands[k]];
    }
    return axes;
}

sg_survey_of_sites sg_survey_sites(const sg_adjoint *adjoint) {
    const sg_ir *ir = &adjoint->ir;
    surveyor s = {.adjoint = adjoint,
                  .ir = ir,
                  .structure = sg_find_structure(ir),
                  .survey.known = SG_SCRATCH(sg_ref, ir->code.count),
                  .variables = SG_SCRATCH(sg_ref, ir->variables.count),
                  .bounds = SG_SCRATCH(sg_ref, ir->code.count)};
    sg_builder_start(&s.out, ir);
    for (sg_ref at = 1; at < ir->code.count; at++)
        if (ir->code.items[at].op == SG_OP_CONST)
            note_value(&s, at);
    walk(&s, 0, sg_build_truth(&s.out, true));
    s.survey.code = s.out.ir;
    s.survey.axes = find_axes(&s.survey.code);
    return s.survey;
}

// Reading

sg_survey_reader sg_read_survey(const sg_survey_of_sites *survey, sg_builder *to) {
    return (sg_survey_reader){
        .code = &survey->code, .to = to, .copies = SG_SCRATCH(sg_ref, survey->code.code.count)};
}

static sg_ref copy_of(const sg_survey_reader *reader, sg_instruction i) {
    if (i.op == SG_OP_GLOBAL_ID || i.op == SG_OP_GET)
        return sg_build_cast(reader->to, i.type,
                             reader->ids[i.op == SG_OP_GET ? SG_ROUND_AXIS : i.target]);
    if (i.op == SG_OP_ARGUMENT && reader->arguments) {
        uint32_t spare = 64 - 8 * sg_size_of(i.type); // A negative one may have its sign extended.
        return sg_build_constant(reader->to, i.type, reader->arguments[i.target] << spare >> spare);
    }
    for (size_t k = 0; k < SG_COUNT(i.operands); k++)
        i.operands[k] = sg_surveyed(reader, i.operands[k]);
    return sg_build(reader->to, i);
}

sg_ref sg_surveyed(const sg_survey_reader *reader, sg_ref value) {
    if (value && !reader->copies[value])
        reader->copies[value] = copy_of(reader, reader->code->code.items[value]);
    return reader->copies[value];
}
