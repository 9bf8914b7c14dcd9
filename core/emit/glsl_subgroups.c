// Subgroup calls, in the interpreter's order (cpu/subgroups.c), from shuffles alone.
//
// The device's subgroups are used if they have the kernel's size and each call is made by all of a
// subgroup. Shared memory stands in if each is made by all of the workgroup. Any other kernel is
// refused, and comes back rewritten (ir/convergence.h).
#include "emit/glsl_writer.h"
#include "ir/convergence.h"
#include "ir/fold.h"

static void write_emulated_shuffle(sg_glsl_writer *w) {
    uint32_t size = w->ir->subgroup_size, workgroup = sg_workgroup_size(w->ir),
             slots = (uint32_t)sg_round_up(workgroup, size);
    w->result.shared_bytes += 4 * slots;
    sg_text_add(&w->helpers.text,
                "shared uint sg_exchange[%u];\n"
                "uint sg_shuffle(uint value, uint lane) {\n"
                "    sg_exchange[gl_LocalInvocationIndex] = value;\n"
                "    barrier();\n"
                "    value = sg_exchange[(gl_LocalInvocationIndex & ~%uu) + (lane & %uu)];\n"
                "    barrier();\n"
                "    return value;\n"
                "}\n",
                slots, size - 1, size - 1);
}

void sg_glsl_plan_subgroups(sg_glsl_writer *w) {
    const sg_ir *ir = w->ir;
    bool has_calls = false;
    for (sg_ref at = 1; at < ir->code.count; at++)
        has_calls |= sg_is_subgroup_call(ir->code.items[at].op);
    if (!has_calls)
        return;
    bool has_size = (w->target->features & SG_HAS_SUBGROUPS) &&
                    (w->target->subgroup_sizes & ir->subgroup_size) &&
                    sg_workgroup_size(ir) % ir->subgroup_size == 0;
    sg_ref partial = sg_first_partial_call(ir, has_size ? SG_ACROSS_SUBGROUP : SG_ACROSS_WORKGROUP);
    if (partial) {
        const sg_instruction *call = &ir->code.items[partial];
        w->result.refusal = sg_format(
            "the subgroup call on %s may be made by only part of a %s",
            sg_line_name(ir->origins, call->position, call->line),
            has_size ? "subgroup" : "workgroup, and the device has no subgroups of that size");
    } else if (has_size) {
        w->result.features |= SG_HAS_SUBGROUPS;
        w->result.subgroup_size = ir->subgroup_size;
        sg_text_add(&w->helpers.text,
                    "uint sg_shuffle(uint value, uint lane) { return subgroupShuffle(value, lane & "
                    "%uu); }\n",
                    ir->subgroup_size - 1);
    } else {
        w->emulates_subgroups = true;
        write_emulated_shuffle(w);
    }
}

// Declares `name` as the `value` of lane `from`, or as `otherwise` if there is no such lane.
static void shuffle(sg_glsl_writer *w, sg_dtype dtype, const char *name, const char *value,
                    const char *from, sg_bits otherwise) {
    sg_dtype bits = sg_size_of(dtype) == 8 ? SG_U64 : SG_U32;
    const char *sent = sg_glsl_bitcast(w, dtype, bits, value), *got;
    if (bits == SG_U64)
        got = sg_format(
            "packUint2x32(uvec2(sg_shuffle(uint(%s), %s), sg_shuffle(uint(%s >> 32), %s)))", sent,
            from, sent, from);
    else
        got = sg_format("sg_shuffle(%s, %s)", sent, from);
    sg_glsl_line(w, "%s %s = %s;", sg_glsl_type(w, dtype), name,
                 sg_glsl_bitcast(w, bits, dtype, got));
    sg_glsl_line(w, "%s = (%s) < lane_count ? %s : %s;", name, from, name,
                 sg_glsl_constant(w, dtype, otherwise));
}

static const char *combine_lanes(sg_glsl_writer *w, sg_ref at, sg_op mode, const char *value) {
    const sg_instruction *i = &w->ir->code.items[at];
    uint32_t size = w->ir->subgroup_size;
    bool is_scan = i->op == SG_OP_SCAN || i->op == SG_OP_SCAN_BEFORE;
    // The absent lanes of a short subgroup cannot pass totals on, so there they only move down, and
    // lane 0 has the result.
    bool gathers = !is_scan && sg_workgroup_size(w->ir) % size;
    for (uint32_t round = 1; round < size; round *= 2) {
        const char *other = sg_format("other%u_%u", at, round),
                   *next = sg_format("total%u_%u", at, round);
        const char *from = is_scan
                               ? sg_format("lane - %uu", round)
                               : sg_format("lane %c %uu", gathers ? '+' : '^', size / 2 / round);
        shuffle(w, i->type, other, value, from, sg_identity(mode, i->type));
        sg_glsl_declare(w, i->type, next, sg_glsl_arithmetic(w, mode, i->type, other, value, NULL));
        value = next;
    }
    if (!gathers)
        return value;
    const char *gathered = sg_format("gathered%u", at);
    shuffle(w, i->type, gathered, value, "0u", 0);
    return gathered;
}

// The device's own name for a call whose result does not depend on the order, or NULL.
static const char *unordered_operation(const sg_instruction *i) {
    if (!sg_is_integer(i->type) || sg_size_of(i->type) != 4)
        return NULL;
    return i->mode == SG_OP_ADD   ? "Add"
           : i->mode == SG_OP_MIN ? "Min"
           : i->mode == SG_OP_MAX ? "Max"
                                  : NULL;
}

void sg_glsl_subgroup_call(sg_glsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    const char *a = sg_glsl_value(w, i->operands[0]), *result = sg_glsl_value(w, at);
    const char *unordered = w->emulates_subgroups ? NULL : unordered_operation(i);
    if (i->op == SG_OP_SHUFFLE) {
        shuffle(w, i->type, result, a, sg_glsl_value(w, i->operands[1]), 0);
    } else if (i->op == SG_OP_BALLOT && w->emulates_subgroups) {
        sg_glsl_declare(w, i->type, result,
                        combine_lanes(w, at, SG_OP_OR, sg_format("(uint64_t(%s) << lane)", a)));
    } else if (i->op == SG_OP_BALLOT) {
        sg_glsl_declare(w, i->type, result, sg_format("packUint2x32(subgroupBallot(%s).xy)", a));
    } else if (unordered) {
        const char *kind = i->op == SG_OP_SCAN          ? "Inclusive"
                           : i->op == SG_OP_SCAN_BEFORE ? "Exclusive"
                                                        : "";
        sg_glsl_declare(w, i->type, result, sg_format("subgroup%s%s(%s)", kind, unordered, a));
    } else if (i->op == SG_OP_SCAN_BEFORE) {
        shuffle(w, i->type, result, combine_lanes(w, at, i->mode, a), "lane - 1u",
                i->mode == SG_OP_ADD ? 0 : sg_identity(i->mode, i->type));
    } else {
        sg_glsl_declare(w, i->type, result, combine_lanes(w, at, i->mode, a));
    }
}
