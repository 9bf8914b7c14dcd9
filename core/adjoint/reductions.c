// The invocations that read one element are its *members*. The main kernel leaves what each needs
// in planes. A reduction sums a *chunk* of members in turn, and adds that to the element exactly.
//
// If the element changes with a loop's round, as the bodies do in n-body, the loops are swapped:
// the reduction has an invocation for each round, which does that round for all its members.
#include "adjoint/rewriting.h"
#include "adjoint/sites.h"

// The members are MEMBERS invocations that lie SPACING apart.
enum { SPACING, MEMBERS, CHUNKS, CHUNK_LENGTH };

typedef struct {
    const sg_site_plan *plan;
    const sg_ir *ir;
    sg_adjoint kernel;
    sg_builder b;
    sg_planes *planes;
    sg_ref loop;
    uint8_t shared;
    SG_LIST(sg_ref) adds;
    uint32_t *sum_of; // for each add: its variable
    sg_survey_reader reader;
} reducing;

// The places of a chunk's members in the planes.
typedef struct {
    sg_ref first, step, count;
} chunk;

static sg_ref argument(reducing *r, uint32_t number) {
    return sg_build_argument(&r->b, sg_group_argument(r->plan->reverse, number));
}

static sg_ref id(reducing *r, uint32_t axis) {
    return sg_build_id(&r->b, SG_OP_GLOBAL_ID, SG_U32, axis);
}

static sg_ref times_plus(sg_builder *b, sg_ref x, sg_ref y, sg_ref z) {
    return sg_build_binary(b, SG_OP_ADD, sg_build_binary(b, SG_OP_MUL, x, y), z);
}

// Neighbouring invocations take neighbouring members, so that they read the planes together.
static chunk interleaved_chunk(reducing *r) {
    sg_builder *b = &r->b;
    sg_ref spacing = argument(r, SPACING), members = argument(r, MEMBERS),
           chunks = argument(r, CHUNKS);
    sg_ref number = sg_build_binary(b, SG_OP_DIV, id(r, 0), spacing);
    sg_ref later = sg_build_with(b, SG_OP_SUB, sg_build_binary(b, SG_OP_SUB, members, number), 1);
    sg_ref first =
        times_plus(b, sg_build_binary(b, SG_OP_MUL, spacing, members), id(r, 1), id(r, 0));
    sg_ref step = sg_build_binary(b, SG_OP_MUL, spacing, chunks);
    return (chunk){first, step,
                   sg_build_with(b, SG_OP_ADD, sg_build_binary(b, SG_OP_DIV, later, chunks), 1)};
}

// Neighbouring invocations are rounds, and all read the same member.
static chunk unbroken_chunk(reducing *r) {
    sg_builder *b = &r->b;
    sg_ref spacing = argument(r, SPACING), members = argument(r, MEMBERS),
           length = argument(r, CHUNK_LENGTH);
    sg_ref start = sg_build_binary(b, SG_OP_MUL, id(r, 1), length);
    sg_ref row = times_plus(b, sg_build_binary(b, SG_OP_DIV, id(r, 2), spacing), members, start);
    sg_ref first = times_plus(b, row, spacing, sg_build_binary(b, SG_OP_REM, id(r, 2), spacing));
    return (chunk){
        first, spacing,
        sg_build_binary(b, SG_OP_MIN, length, sg_build_binary(b, SG_OP_SUB, members, start))};
}

static sg_ref from_plane(reducing *r, sg_plane plane, sg_dtype type, sg_ref place) {
    SG_PUSH(sg_scratch(), *r->planes, plane);
    uint32_t memory = sg_add_buffer_to(
        &r->kernel, &r->b, (sg_buffer_use){SG_PLANE, r->planes->count - 1, sg_stored_type(type)});
    return sg_build_load(&r->b, memory, type, place, sg_build_truth(&r->b, true));
}

static void add_term(reducing *r, sg_ref add, sg_ref term) {
    sg_build_set(&r->b, r->sum_of[add],
                 sg_build_sum(&r->b, sg_build_get(&r->b, r->sum_of[add]), term));
}

// What is the same for all members is found once.
static void copy_common(reducing *r, const sg_slice_of_code *slice, sg_splice *splice) {
    const sg_survey_of_sites *survey = r->plan->survey;
    for (sg_ref at = 1; at < r->ir->code.count; at++) {
        const sg_instruction *i = &r->ir->code.items[at];
        if (!slice->has[at])
            continue;
        if (sg_is_common(survey, at, r->shared))
            splice->values[at] = sg_surveyed(&r->reader, survey->known[at]);
        else if (at > r->loop && i->op == SG_OP_LOAD && splice->values[i->operands[0]] &&
                 splice->values[i->operands[1]])
            sg_splice_instruction(&r->b, splice, at);
    }
}

static void copy_round(reducing *r, const sg_slice_of_code *slice, sg_splice *splice,
                       sg_ref place) {
    sg_builder *b = &r->b;
    bool is_always_reached = !sg_find_structure(r->ir).arm[r->loop];
    sg_build_control(b, SG_OP_IF,
                     is_always_reached
                         ? sg_build_truth(b, true)
                         : from_plane(r, (sg_plane){r->loop, r->loop}, SG_BOOL, place));
    for (uint32_t i = 0; i < slice->inputs.count; i++) {
        sg_ref input = slice->inputs.items[i];
        splice->values[input] =
            from_plane(r, (sg_plane){r->loop, input}, sg_type_of(r->ir, input), place);
    }
    for (sg_ref at = r->loop + 1; at < r->ir->code.count; at++) {
        if (!slice->has[at] || splice->values[at])
            continue;
        sg_instruction i = sg_spliced(splice, at);
        if (i.op == SG_OP_ATOMIC)
            add_term(
                r, at,
                sg_build_select(b, i.operands[1], i.operands[2], sg_build_constant(b, i.type, 0)));
        else
            splice->values[at] = sg_build(b, i);
    }
    sg_build_control(b, SG_OP_END, 0);
}

static void sum_members(reducing *r, chunk members) {
    sg_builder *b = &r->b;
    sg_splice splice = sg_start_splice(b, r->ir, NULL, NULL);
    sg_slice_of_code slice = {0};
    if (r->loop) {
        slice = sg_find_slice(r->plan, r->adds.items, r->adds.count, r->loop, r->shared);
        copy_common(r, &slice, &splice);
    }
    sg_counted_loop each = sg_begin_counted_loop(b, members.count);
    sg_ref place = times_plus(b, each.counter, members.step, members.first);
    if (slice.has)
        copy_round(r, &slice, &splice, place);
    for (uint32_t i = 0; !r->loop && i < r->adds.count; i++) {
        sg_ref add = r->adds.items[i];
        add_term(r, add, from_plane(r, (sg_plane){add, add}, sg_type_of(r->ir, add), place));
    }
    sg_end_counted_loop(b, each);
}

// An element that is out of range has no terms, and so is not touched.
static void add_sum(reducing *r, sg_ref add) {
    sg_builder *b = &r->b;
    const sg_instruction *i = &r->ir->code.items[add];
    sg_ref sum = sg_build_get(b, r->sum_of[add]);
    sg_ref index = sg_surveyed(&r->reader, r->plan->survey->known[i->operands[0]]);
    sg_build_atomic_add(b, i->target, index, sg_build_with(b, SG_OP_NE, sum, 0), sum);
}

sg_adjoint sg_reduction_kernel(const sg_site_plan *plan, uint32_t group, sg_planes *planes) {
    const sg_site *sites = plan->survey->sites.items;
    reducing r = {.plan = plan,
                  .ir = &plan->reverse->ir,
                  .planes = planes,
                  .loop = sites[group].loop,
                  .shared = plan->forms[group].shared};
    r.kernel = sg_with_site_arguments(plan, &r.b);
    r.sum_of = SG_SCRATCH(uint32_t, r.ir->code.count);
    for (uint32_t i = group; i < plan->survey->sites.count; i++) {
        if (plan->forms[i].way != SG_BY_REDUCTION || plan->forms[i].group != group)
            continue;
        SG_PUSH(sg_scratch(), r.adds, sites[i].at);
        r.sum_of[sites[i].at] =
            sg_build_variable_from(&r.b, sg_build_constant(&r.b, sg_type_of(r.ir, sites[i].at), 0));
    }
    chunk members = r.loop ? unbroken_chunk(&r) : interleaved_chunk(&r);
    r.reader = sg_read_survey(plan->survey, &r.b);
    sg_ids_from_flat(&r.b, r.kernel.grid, members.first, r.reader.ids);
    r.reader.ids[SG_ROUND_AXIS] = id(&r, 0);
    sum_members(&r, members);
    for (uint32_t i = 0; i < r.adds.count; i++)
        add_sum(&r, r.adds.items[i]);
    return sg_finish_rewrite(r.kernel, &r.b);
}

// Chunks are short enough to fill a GPU, and long enough for their atomic adds to cost little.
sg_group_launch sg_reduction_launch(const sg_site_plan *plan, uint32_t group) {
    enum { FILLING_THREADS = 1 << 17, SHORTEST_CHUNK = 256, LONGEST_CHUNK = 4096 };
    uint8_t shared = plan->forms[group].shared;
    uint32_t spacing = 1, members = 1, outer = 1, rounds = (uint32_t)plan->rounds[group];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t threads = sg_threads_along(plan, axis);
        if (shared >> axis & 1)
            members *= threads;
        else if (members == 1)
            spacing *= threads;
        else
            outer *= threads;
    }
    uint64_t length = (uint64_t)spacing * members * outer * rounds / FILLING_THREADS;
    length = SG_MIN_OF(SG_MAX_OF(length, SHORTEST_CHUNK), LONGEST_CHUNK);
    uint32_t chunks = (uint32_t)sg_divide_up(members, length);
    sg_group_launch launch = {{spacing * chunks, outer, 1},
                              {spacing, members, chunks, (uint32_t)length}};
    if (plan->survey->sites.items[group].loop) {
        launch.threads[0] = rounds;
        launch.threads[1] = chunks;
        launch.threads[2] = spacing * outer;
    }
    return launch;
}
