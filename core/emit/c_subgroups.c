// Subgroup calls, in the order of core/cpu/subgroups.c. A gang holds whole subgroups.
#include "emit/c_writer.h"
#include "ir/fold.h"

static void combine_into(sg_c_writer *w, const sg_instruction *i, sg_dtype dtype, const char *total,
                         const char *other) {
    sg_c_line(w, "%s = %s;", total, sg_c_combine(w, i->mode, dtype, other, total));
}

// A gang with several copies is one subgroup. They are folded into the first, and then its lanes.
static void write_reduction(sg_c_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    sg_dtype dtype = i->type == SG_BOOL ? SG_U8 : i->type;
    const char *type = sg_c_vector_type(dtype), *total = sg_format("total%u_0", at);
    const char *identity = sg_c_constant(i->type, sg_identity(i->mode, i->type));
    SG_EACH_COPY(w)
        sg_c_line(w, "%s total%u_%u = %s(active%u, %s, SPLAT(%s, %s));", type, at, w->copy,
                  sg_c_helper(w, "select", dtype), w->copy,
                  sg_c_cast_lanes(w, i->type, dtype, sg_c_lanes(w, i->operands[0])), type,
                  identity);
    for (uint32_t gap = w->copies / 2; gap; gap /= 2)
        for (uint32_t copy = 0; copy < gap; copy++)
            combine_into(w, i, dtype, sg_format("total%u_%u", at, copy),
                         sg_format("total%u_%u", at, copy + gap));
    sg_need_section(&w->helpers, "partners", SG_VOID);
    for (uint32_t gap = SG_MIN_OF(w->ir->subgroup_size, w->lanes) / 2; gap; gap /= 2)
        combine_into(w, i, dtype, total, sg_format("PARTNERS(%s, %u)", total, gap));
    SG_EACH_COPY(w)
        sg_c_define(w, at, sg_c_cast_lanes(w, dtype, i->type, total));
}

static const char *scan_call(sg_c_writer *w, const sg_instruction *i, sg_dtype dtype) {
    const char *combine = sg_c_scalar_function(w, i->mode, i->type, i->type);
    const char *name = sg_format("SCAN_%s", combine);
    const char *identity = sg_c_constant(i->type, sg_identity(i->mode, i->type));
    if (sg_is_first_need(&w->helpers, name))
        sg_text_add(&w->helpers.text, "SCAN(%s, %s, %s, %s)\n", name, sg_c_vector_type(dtype),
                    combine, identity);
    if (i->op != SG_OP_SCAN_BEFORE)
        return sg_format("%s(in, out, present)", name);
    return sg_format("%s(in, out, present); SHIFT_UP(%s, out, %s)", name, sg_c_vector_type(dtype),
                     i->mode == SG_OP_ADD ? "0" : identity);
}

// The copies are put side by side in arrays, and a helper works on those.
static void write_call_on_arrays(sg_c_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    sg_dtype given = sg_type_of(w->ir, i->operands[0]), in = given == SG_BOOL ? SG_U8 : given,
             out = i->type == SG_BOOL ? SG_U8 : i->type;
    sg_need_section(&w->helpers, "subgroups", SG_VOID);
    sg_c_line(w, "%s results%u[COPIES];", sg_c_vector_type(out), at);
    sg_c_line(w, "{");
    w->indent++;
    sg_c_line(w, "%s in[COPIES];", sg_c_vector_type(in));
    sg_c_line(w, "%s *out = results%u;", sg_c_vector_type(out), at);
    sg_c_line(w, "u32s sources[COPIES];");
    sg_c_line(w, "uint64_t present = 0;");
    SG_EACH_COPY(w) {
        sg_c_line(w, "in[%u] = %s;", w->copy,
                  sg_c_cast_lanes(w, given, in, sg_c_lanes(w, i->operands[0])));
        sg_c_line(w, "present |= (uint64_t)bits_of(active%u) << %u;", w->copy, w->copy * w->lanes);
        if (i->op == SG_OP_SHUFFLE)
            sg_c_line(w, "sources[%u] = %s;", w->copy, sg_c_lanes(w, i->operands[1]));
    }
    if (i->op == SG_OP_SHUFFLE)
        sg_c_line(w, "%s(in, sources, out, present);", sg_c_helper(w, "shuffle", in));
    else
        sg_c_line(w, "%s;",
                  i->op == SG_OP_BALLOT ? "ballot(in, out, present)" : scan_call(w, i, in));
    w->indent--;
    sg_c_line(w, "}");
    SG_EACH_COPY(w)
        sg_c_define(w, at,
                    sg_c_cast_lanes(w, out, i->type, sg_format("results%u[%u]", at, w->copy)));
}

void sg_c_subgroup_call(sg_c_writer *w, sg_ref at) {
    if (w->ir->code.items[at].op == SG_OP_REDUCE)
        write_reduction(w, at);
    else
        write_call_on_arrays(w, at);
}
