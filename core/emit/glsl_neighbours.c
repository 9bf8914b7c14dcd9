// A load of one or two bytes costs a GPU as much as a load of 16. So where a kernel has narrow
// elements, and each invocation uses only its own, the copies of a thread (glsl_copies.c) are runs
// of neighbouring invocations, and each run loads and stores its elements as one vector of words.
#include "emit/glsl_writer.h"

enum { WORD = 4 };

static bool is_own_position(const sg_ir *ir, sg_ref index) {
    const sg_instruction *i = &ir->code.items[index];
    if (i->op == SG_OP_BITCAST)
        return is_own_position(ir, i->operands[0]);
    return i->op == SG_OP_GLOBAL_ID && i->target == 0;
}

static bool differs_among_copies(const sg_glsl_writer *w, const sg_instruction *i) {
    return sg_op_class_of(i->op) == SG_CLASS_ACCESS && i->target < w->ir->buffer_count &&
           (i->op == SG_OP_STORE || w->is_copied[i->operands[0]]);
}

void sg_glsl_plan_neighbours(sg_glsl_writer *w) {
    const sg_ir *ir = w->ir;
    if (w->shape.has_rows || w->shape.has_short_rows || w->shape.is_misaligned)
        return;
    uint32_t narrowest = WORD, widest = 1;
    for (const sg_instruction *i = ir->code.items; i < ir->code.items + ir->code.count; i++) {
        if (!differs_among_copies(w, i))
            continue;
        if (!is_own_position(ir, i->operands[0]))
            return;
        uint32_t size = sg_size_of(sg_accessed_type(ir, i));
        narrowest = SG_MIN_OF(narrowest, size);
        widest = SG_MAX_OF(widest, size);
    }
    uint32_t run = SG_MIN_OF(w->copies, SG_BUNDLE_BYTES / widest);
    if (narrowest < WORD && widest <= WORD && run * narrowest >= WORD)
        w->neighbours = run;
}

uint32_t sg_glsl_distance_to(const sg_glsl_writer *w, uint32_t copy) {
    uint32_t place = copy % w->neighbours;
    return (copy - place) * w->result.local_size[0] + place;
}

bool sg_glsl_is_with_neighbours(const sg_glsl_writer *w, const sg_instruction *access) {
    return w->neighbours > 1 && !w->is_in_turn && differs_among_copies(w, access);
}

// The first of a run loads for all, and the last stores for all.
void sg_glsl_access_with_neighbours(sg_glsl_writer *w, sg_ref at) {
    const sg_instruction *i = &w->ir->code.items[at];
    sg_dtype dtype = sg_accessed_type(w->ir, i);
    uint32_t size = sg_size_of(dtype), bytes = w->neighbours * size;
    uint32_t place = w->copy % w->neighbours, shift = place * size % WORD * 8;
    sg_dtype bits = sg_dtype_of('u', size);
    const char *type = bytes == WORD ? "uint" : sg_format("uvec%u", bytes / WORD),
               *run = sg_format("run%u_%u", at, w->copy - place);
    const char *word = bytes == WORD ? run : sg_format("%s[%u]", run, place * size / WORD);
    const char *memory =
        sg_glsl_vector_in_buffer(w, i->target, type, bytes,
                                 sg_format("(global.x + %uu) / %uu",
                                           sg_glsl_distance_to(w, w->copy - place), w->neighbours));
    uint32_t mask = UINT32_MAX >> (32 - 8 * size);
    if (!place)
        sg_glsl_line(w, "%s %s = %s;", type, run,
                     i->op == SG_OP_LOAD ? memory : sg_format("%s(0)", type));
    if (i->op == SG_OP_LOAD) {
        const char *value = sg_format("(%s >> %u & %uu)", word, shift, mask);
        sg_glsl_declare(w, dtype, sg_glsl_value(w, at), sg_glsl_bitcast(w, bits, dtype, value));
        return;
    }
    sg_glsl_line(w, "%s |= (%s & %uu) << %u;", word,
                 sg_glsl_bitcast(w, dtype, bits, sg_glsl_value(w, i->operands[2])), mask, shift);
    if (place == w->neighbours - 1)
        sg_glsl_line(w, "%s = %s;", memory, run);
}
