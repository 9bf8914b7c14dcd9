// Subgroup calls. A gang holds whole subgroups, so its copies are put side by side in arrays, and a
// helper works on those.
#include "emit/c_writer.h"
#include "ir/fold.h"

static const char *collective_call(sg_c_writer *w, const sg_instruction *i, sg_dtype dtype) {
    const char *combine = sg_c_scalar_function(w, i->mode, i->type, i->type);
    const char *kind = i->op == SG_OP_REDUCE ? "REDUCE" : "SCAN";
    const char *name = sg_format("%s_%s", kind, combine);
    const char *identity = sg_c_constant(i->type, sg_identity(i->mode, i->type));
    if (sg_is_first_need(&w->helpers, name))
        sg_text_add(&w->helpers.text, "%s(%s, %s, %s, %s)\n", kind, name, sg_c_vector_type(dtype),
                    combine, identity);
    if (i->op != SG_OP_SCAN_BEFORE)
        return sg_format("%s(in, out, present)", name);
    return sg_format("%s(in, out, present); SHIFT_UP(%s, out, %s)", name, sg_c_vector_type(dtype),
                     i->mode == SG_OP_ADD ? "0" : identity);
}

void sg_c_subgroup_call(sg_c_writer *w, sg_ref at) {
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
                  i->op == SG_OP_BALLOT ? "ballot(in, out, present)" : collective_call(w, i, in));
    w->indent--;
    sg_c_line(w, "}");
    SG_EACH_COPY(w)
        sg_c_define(w, at,
                    sg_c_cast_lanes(w, out, i->type, sg_format("results%u[%u]", at, w->copy)));
}
