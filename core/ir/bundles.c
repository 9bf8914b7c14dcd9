// Finds the accesses to a vector or a struct, which the IR has split into scalars.
#include "ir/analysis.h"
#include "ir/builder.h"

// An index as `base + offset`. A constant one has no base.
typedef struct {
    sg_ref base;
    sg_bits offset;
} split_index;

static split_index split(const sg_ir *ir, sg_ref index) {
    const sg_instruction *i = &ir->code.items[index];
    sg_bits offset;
    if (i->op == SG_OP_CONST)
        return (split_index){0, i->bits};
    if (i->op == SG_OP_ADD && sg_is_constant(ir, i->operands[1], &offset))
        return (split_index){i->operands[0], offset};
    return (split_index){index, 0};
}

// For each integer: bits that are sure to be 0, from the lowest up to the first that may not be.
static const uint8_t *count_trailing_zeros(const sg_ir *ir) {
    enum { ENOUGH = 4 };
    uint8_t *zeros = SG_SCRATCH(uint8_t, ir->code.count);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        int a = zeros[i->operands[0]], b = zeros[i->operands[1]];
        if (!sg_is_integer(i->type))
            continue;
        if (i->op == SG_OP_CONST)
            zeros[at] = (uint8_t)__builtin_ctzll(i->bits | 1 << ENOUGH);
        else if (i->op == SG_OP_ADD || i->op == SG_OP_SUB)
            zeros[at] = (uint8_t)SG_MIN_OF(a, b);
        else if (i->op == SG_OP_MUL)
            zeros[at] = (uint8_t)SG_MIN_OF(a + b, ENOUGH);
        else if (i->op == SG_OP_CAST || i->op == SG_OP_BITCAST)
            zeros[at] = (uint8_t)a;
    }
    return zeros;
}

static uint32_t size_accessed(const sg_ir *ir, const sg_instruction *i) {
    return sg_size_of(sg_accessed_type(ir, i));
}

static bool follows(const sg_ir *ir, const sg_instruction *first, const sg_instruction *other,
                    uint32_t distance) {
    if (other->op != first->op || other->target != first->target ||
        other->operands[1] != first->operands[1] ||
        size_accessed(ir, other) != size_accessed(ir, first))
        return false;
    split_index from = split(ir, first->operands[0]), to = split(ir, other->operands[0]);
    return (to.base == first->operands[0] && to.offset == distance) ||
           (to.base == from.base && to.offset == from.offset + distance);
}

// Only pure instructions may lie between the members, so all can be made at the place of any.
static sg_bundle gather(const sg_ir *ir, sg_ref first, uint32_t wanted) {
    const sg_instruction *code = ir->code.items;
    sg_bundle bundle = {{first}, 1};
    for (sg_ref at = first + 1; bundle.count < wanted && at < ir->code.count; at++) {
        if (follows(ir, &code[first], &code[at], bundle.count))
            bundle.members[bundle.count++] = at;
        else if (!(sg_op_properties[code[at].op] & SG_PURE))
            break;
    }
    return bundle;
}

const sg_bundle **sg_find_bundles(const sg_ir *ir) {
    const sg_bundle **bundles = SG_SCRATCH(const sg_bundle *, ir->code.count);
    const uint8_t *zeros = count_trailing_zeros(ir);
    for (sg_ref at = 1; at < ir->code.count; at++) {
        const sg_instruction *i = &ir->code.items[at];
        if ((i->op != SG_OP_LOAD && i->op != SG_OP_STORE) || bundles[at] ||
            size_accessed(ir, i) < 4)
            continue;
        uint32_t wanted = SG_BUNDLE_BYTES / size_accessed(ir, i);
        sg_bundle found = gather(ir, at, wanted);
        if (found.count < wanted || 1U << zeros[i->operands[0]] < wanted)
            continue;
        const sg_bundle *bundle = sg_copy(sg_scratch(), &found, sizeof found);
        for (uint32_t k = 0; k < wanted; k++)
            bundles[found.members[k]] = bundle;
    }
    return bundles;
}
