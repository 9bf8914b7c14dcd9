// The invocations whose index does not follow its site's fit, as where a stencil is clamped or
// wraps at a border. They are found once for a grid, and then scatter in a small launch of their
// own.
#include "adjoint/rewriting.h"
#include "adjoint/sites.h"

static sg_ref follows_fit(const sg_site_plan *plan, sg_builder *b, uint32_t site,
                          const sg_ref ids[3], sg_ref index) {
    sg_ref element = sg_fit_argument(plan, b, site, offsetof(sg_fit, field));
    sg_ref is_inside = sg_build_truth(b, true);
    for (uint32_t axis = 0; axis < 3; axis++) {
        sg_ref along = sg_build_binary(b, SG_OP_MUL, ids[axis],
                                       sg_fit_argument(plan, b, site, SG_FIT_OFFSET(axis, sign)));
        along = sg_build_binary(b, SG_OP_ADD, along,
                                sg_fit_argument(plan, b, site, SG_FIT_OFFSET(axis, shift)));
        sg_ref extent = sg_fit_argument(plan, b, site, SG_FIT_OFFSET(axis, extent));
        sg_ref stride = sg_fit_argument(plan, b, site, SG_FIT_OFFSET(axis, stride));
        is_inside = sg_build_and(b, is_inside, sg_build_binary(b, SG_OP_LT, along, extent));
        element =
            sg_build_binary(b, SG_OP_ADD, element, sg_build_binary(b, SG_OP_MUL, along, stride));
    }
    return sg_build_and(b, is_inside,
                        sg_build_binary(b, SG_OP_EQ, element, sg_build_cast(b, SG_U32, index)));
}

sg_adjoint sg_miss_finder(const sg_site_plan *plan) {
    sg_builder b;
    sg_adjoint finder = sg_with_site_arguments(plan, &b);
    uint32_t counts = sg_add_buffer_to(&finder, &b, (sg_buffer_use){SG_MISS_COUNTS, 0, SG_U32});
    uint32_t flags = sg_add_buffer_to(&finder, &b, (sg_buffer_use){SG_PLANE, 0, SG_U32});
    sg_survey_reader reader = sg_read_survey(plan->survey, &b);
    for (uint32_t axis = 0; axis < 3; axis++)
        reader.ids[axis] = sg_build_id(&b, SG_OP_GLOBAL_ID, SG_U32, axis);
    sg_ref misses_any = sg_build_truth(&b, false);
    for (uint32_t i = 0; i < SG_MIN_OF(plan->survey->sites.count, SG_MOST_PLANNED_SITES); i++) {
        const sg_site *site = &plan->survey->sites.items[i];
        if (!site->index || site->loop)
            continue;
        // A site with no fit has extents of 0, and is not counted.
        sg_ref has_fit =
            sg_build_cast(&b, SG_BOOL, sg_fit_argument(plan, &b, i, SG_FIT_OFFSET(0, extent)));
        sg_ref runs = sg_build_and(&b, has_fit, sg_surveyed(&reader, site->may_run));
        sg_ref hits = follows_fit(plan, &b, i, reader.ids, sg_surveyed(&reader, site->index));
        sg_ref misses = sg_build_and(&b, runs, sg_build_not(&b, hits));
        sg_build_atomic_add(&b, counts, sg_build_integer(&b, SG_U32, i), misses,
                            sg_build_integer(&b, SG_U32, 1));
        misses_any = sg_build_or(&b, misses_any, misses);
    }
    sg_build_store(&b, flags, sg_flat_id(&b, finder.grid), sg_build_truth(&b, true), misses_any);
    return sg_finish_rewrite(finder, &b);
}

sg_adjoint sg_miss_kernel(const sg_site_plan *plan) {
    const sg_ir *ir = &plan->reverse->ir;
    const sg_site *sites = plan->survey->sites.items;
    SG_LIST(sg_ref) adds = {0};
    for (uint32_t i = 0; i < plan->survey->sites.count; i++)
        if (plan->forms[i].has_misses)
            SG_PUSH(sg_scratch(), adds, sites[i].at);
    const bool *is_needed = sg_find_slice(plan, adds.items, adds.count, 0, 0).has;
    sg_builder b;
    sg_adjoint kernel = sg_with_site_arguments(plan, &b);
    uint32_t list = sg_add_buffer_to(&kernel, &b, (sg_buffer_use){SG_MISSES, 0, SG_U32});
    sg_ref ids[3], place = sg_build_id(&b, SG_OP_GLOBAL_ID, SG_U32, 0);
    sg_ids_from_flat(&b, kernel.grid,
                     sg_build_load(&b, list, SG_U32, place, sg_build_truth(&b, true)), ids);
    sg_splice splice = sg_start_splice(&b, ir, NULL, NULL);
    for (sg_ref at = 1, site = 0; at < ir->code.count;
         site += ir->code.items[at++].op == SG_OP_ATOMIC) {
        if (!is_needed[at])
            continue;
        sg_instruction i = sg_spliced(&splice, at);
        if (i.op == SG_OP_ATOMIC)
            i.operands[1] =
                sg_build_and(&b, i.operands[1],
                             sg_build_not(&b, follows_fit(plan, &b, site, ids, i.operands[0])));
        splice.values[at] = i.op == SG_OP_GLOBAL_ID ? ids[i.target] : sg_build(&b, i);
    }
    return sg_finish_rewrite(kernel, &b);
}
