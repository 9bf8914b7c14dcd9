#include "cpu/runs.h"

bool sg_indexes_by_run(const sg_ir *ir, const sg_runs *runs, const sg_instruction *instruction) {
    bool is_access = instruction->op == SG_OP_LOAD || instruction->op == SG_OP_STORE;
    if (is_access ? ir->memories.items[instruction->target].space == SG_IN_LOCAL
                  : instruction->op != SG_OP_CHECK)
        return false;
    return runs->start_from[instruction->operands[0]];
}

static bool is_lane_id(const sg_instruction *i) {
    return i->op == SG_OP_LOCAL_INDEX || (i->op == SG_OP_GLOBAL_ID && i->target == 0);
}

// Other runs may wrap, after which a wider type would not count up by one.
static bool cast_keeps_run(const sg_ir *ir, const sg_instruction *cast) {
    const sg_instruction *source = &ir->code.items[cast->operands[0]];
    return sg_is_integer(cast->type) && sg_size_of(cast->type) >= 4 &&
           (sg_size_of(cast->type) <= sg_size_of(source->type) || is_lane_id(source));
}

static sg_ref find_start(const sg_ir *ir, const sg_divergence *divergence, const sg_runs *runs,
                         sg_ref at) {
    const sg_instruction *i = &ir->code.items[at];
    sg_ref a = i->operands[0], b = i->operands[1];
    if (is_lane_id(i))
        return at;
    if (i->op == SG_OP_CAST || i->op == SG_OP_BITCAST)
        return cast_keeps_run(ir, i) ? runs->start_from[a] : 0;
    bool shifts_first = runs->start_from[a] && !divergence->varies[b];
    bool shifts_second = runs->start_from[b] && !divergence->varies[a];
    if (i->op == SG_OP_ADD)
        return shifts_first || shifts_second ? at : 0;
    return i->op == SG_OP_SUB && shifts_first ? at : 0;
}

sg_runs sg_find_runs(const sg_ir *ir, const sg_divergence *divergence) {
    sg_runs runs = {SG_SCRATCH(sg_ref, ir->code.count), SG_SCRATCH(bool, ir->code.count)};
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        if ((runs.start_from[at] = find_start(ir, divergence, &runs, at)))
            continue;
        for (int k = sg_indexes_by_run(ir, &runs, i); k < 4; k++)
            runs.needs_lanes[i->operands[k]] = true;
    }
    return runs;
}
