// A GPU's loads and stores add a constant to an address for nothing. But a driver cannot take the
// constant out of a 32-bit index, which might wrap, so it spends three or four instructions on each
// address. Here an index is split into a base, which accesses share, and an offset, which is a
// constant in each copy (glsl_copies.c) and in each round of an unrolled loop.
//
// The index is in range and the offset is small, so the base is exact as a signed number.
#include "emit/glsl_writer.h"
#include "ir/builder.h"

#include <stdlib.h>

enum { MOST_TERMS = 8, DEEPEST = 12 };

// Its arithmetic wraps, as the index's does.
typedef struct {
    struct term {
        sg_ref value;
        uint32_t factor;
    } terms[MOST_TERMS]; // in the order of their values, so that equal bases look the same
    int count;
    uint32_t constant;
    bool is_too_long;
} sum;

static bool is_word(const sg_ir *ir, sg_ref value) {
    return sg_type_of(ir, value) == SG_I32 || sg_type_of(ir, value) == SG_U32;
}

static void add_term(sum *s, sg_ref value, uint32_t factor) {
    s->is_too_long |= s->count == MOST_TERMS;
    if (s->is_too_long)
        return;
    int at = s->count++;
    for (; at && s->terms[at - 1].value > value; at--)
        s->terms[at] = s->terms[at - 1];
    s->terms[at] = (struct term){value, factor};
}

static void add_multiple(const sg_ir *ir, sum *s, sg_ref value, uint32_t factor, int depth) {
    const sg_instruction *i = &ir->code.items[value];
    sg_ref a = i->operands[0], b = i->operands[1];
    sg_bits bits;
    s->is_too_long |= depth == DEEPEST;
    if (s->is_too_long)
        return;
    if (i->op == SG_OP_CONST) {
        s->constant += factor * (uint32_t)i->bits;
    } else if (i->op == SG_OP_ADD || i->op == SG_OP_SUB) {
        add_multiple(ir, s, a, factor, depth + 1);
        add_multiple(ir, s, b, i->op == SG_OP_SUB ? -factor : factor, depth + 1);
    } else if (i->op == SG_OP_MUL && sg_is_constant(ir, b, &bits)) {
        add_multiple(ir, s, a, factor * (uint32_t)bits, depth + 1);
    } else if (i->op == SG_OP_MUL && sg_is_constant(ir, a, &bits)) {
        add_multiple(ir, s, b, factor * (uint32_t)bits, depth + 1);
    } else if (i->op == SG_OP_BITCAST && is_word(ir, a)) {
        add_multiple(ir, s, a, factor, depth + 1);
    } else {
        add_term(s, value, factor);
    }
}

// Gives 0 unless the value is the counter of an unrolled loop, and else a bound on its magnitude.
static uint64_t counter_bound(const sg_glsl_writer *w, sg_ref value) {
    sg_ref loop = w->structure.arm[value];
    if (w->ir->code.items[loop].op != SG_OP_LOOP)
        return 0;
    sg_counter counter = sg_find_counter(w->ir, &w->structure, loop);
    return counter.value == value && sg_glsl_unrolls(w, loop) ? counter.bound : 0;
}

static uint64_t magnitude(uint32_t word) {
    return (uint64_t)llabs((int32_t)word);
}

static void print_term(sg_text *text, const char *value, uint32_t factor) {
    sg_text_add(text, factor == 1 ? " + uint(%s)" : " + uint(%s) * %uu", value, factor);
}

const char *sg_glsl_split_address(sg_glsl_writer *w, const sg_instruction *access, uint32_t size) {
    if (w->shape.is_small || w->shape.has_large_buffer || !(w->target->features & SG_HAS_INT64) ||
        !is_word(w->ir, access->operands[0]))
        return NULL;
    sum s = {0};
    add_multiple(w->ir, &s, access->operands[0], 1, 0);
    sg_text base = {0}, offset = {0};
    sg_text_add(&base, "0u");
    sg_text_add(&offset, "0u");
    uint64_t reach = 0;
    for (const struct term *t = s.terms; t < s.terms + s.count; t++) {
        const sg_instruction *i = &w->ir->code.items[t->value];
        uint64_t bound = counter_bound(w, t->value);
        if (i->op == SG_OP_GLOBAL_ID && i->target == 0) {
            print_term(&base, "global.x", t->factor);
            s.constant += t->factor * w->copy * w->result.local_size[0];
        } else {
            print_term(bound ? &offset : &base, sg_glsl_value(w, t->value), t->factor);
            reach += SG_MIN_OF(bound, SG_LARGEST_OFFSET) * magnitude(t->factor);
        }
    }
    if (s.is_too_long || reach + magnitude(s.constant) >= SG_LARGEST_OFFSET)
        return NULL;
    const char *wide = sg_glsl_type(w, SG_I64);
    return sg_format("uint64_t(%s(packUint2x32(arguments.b%u)) + %s(int(%s)) * %u + "
                     "%s(int(%s + %uu)) * %u)",
                     wide, access->target, wide, base.data, size, wide, offset.data, s.constant,
                     size);
}
