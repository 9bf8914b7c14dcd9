// The derivatives of the IR's arithmetic. At a kink, each is the mean of the two slopes.
#include "adjoint/reversal.h"

#include "ir/fold.h"

sg_ref sg_clean_value(sg_builder *b, sg_share share) {
    sg_ref zero = sg_build_constant(b, sg_type_of(&b->ir, share.value), 0);
    return share.is_clean ? share.value : sg_build_select(b, share.is_live, share.value, zero);
}

sg_share sg_sum_of_shares(sg_builder *b, sg_share x, sg_share y) {
    if (!x.value || !y.value)
        return x.value ? x : y;
    if (x.is_live == y.is_live)
        return (sg_share){sg_build_sum(b, x.value, y.value), x.is_live, x.is_clean && y.is_clean};
    sg_ref first = sg_clean_value(b, x);
    sg_ref sum = sg_build_sum(b, first, sg_clean_value(b, y));
    return (sg_share){sum, sg_build_or(b, x.is_live, y.is_live), true};
}

static sg_ref number_like(sg_builder *b, sg_ref model, double number) {
    sg_dtype type = sg_type_of(&b->ir, model);
    return sg_build_constant(b, type, sg_bits_from_real(type, number));
}

static sg_share times(sg_builder *b, sg_share g, sg_ref factor) {
    return (sg_share){sg_build_binary(b, SG_OP_MUL, g.value, factor), g.is_live, false};
}

static sg_share negated(sg_builder *b, sg_share g) {
    return (sg_share){sg_build_unary(b, SG_OP_NEG, g.value), g.is_live, g.is_clean};
}

static sg_share only_if(sg_builder *b, sg_share g, sg_ref condition) {
    return (sg_share){g.value, sg_build_and(b, g.is_live, condition), false};
}

// Several quotients share one, often with the forward code too.
static sg_ref reciprocal(sg_builder *b, sg_ref x) {
    return sg_build_binary(b, SG_OP_DIV, number_like(b, x, 1), x);
}

// A forward value, as a factor of a slope. The reciprocal that a quotient's own slope needs gives
// it to within a rounding, and then the exact quotient is often dead code.
static sg_ref as_factor(sg_reversal *v, sg_ref value) {
    if (sg_forward(v, value)->op != SG_OP_DIV || !v->activity.values[value])
        return v->values[value];
    sg_ref above = sg_forward_operand(v, value, 0),
           inverse = reciprocal(&v->out, sg_forward_operand(v, value, 1));
    return inverse == v->values[value] ? inverse
                                       : sg_build_binary(&v->out, SG_OP_MUL, above, inverse);
}

static sg_share of_extreme(sg_builder *b, sg_op op, sg_ref own, sg_ref other, sg_share g) {
    sg_ref loses = op == SG_OP_MIN ? sg_build_binary(b, SG_OP_LT, other, own)
                                   : sg_build_binary(b, SG_OP_LT, own, other);
    sg_ref is_tie = sg_build_binary(b, SG_OP_EQ, own, other);
    g.value = sg_build_select(b, is_tie, times(b, g, number_like(b, own, 0.5)).value, g.value);
    return only_if(b, g, sg_build_not(b, loses));
}

static sg_share of_magnitude(sg_builder *b, sg_ref x, sg_share g) {
    sg_ref zero = number_like(b, x, 0), is_negative = sg_build_binary(b, SG_OP_LT, x, zero);
    g.value = sg_build_select(b, is_negative, negated(b, g).value, g.value);
    return only_if(b, g, sg_build_binary(b, SG_OP_NE, x, zero));
}

sg_share sg_share_of_operand(sg_reversal *v, sg_ref at, int operand, sg_share g) {
    sg_builder *b = &v->out;
    sg_op op = sg_forward(v, at)->op;
    sg_ref own = sg_forward_operand(v, at, operand), result = v->values[at];
    sg_ref first = sg_forward_operand(v, at, 0), second = sg_forward_operand(v, at, 1);
    sg_ref other = operand ? first : second;
    switch (op) {
    case SG_OP_ADD: return g;
    case SG_OP_SUB: return operand ? negated(b, g) : g;
    case SG_OP_NEG: return negated(b, g);
    case SG_OP_MUL:
    case SG_OP_FMA:
        return operand == 2 ? g : times(b, g, as_factor(v, sg_forward(v, at)->operands[!operand]));
    case SG_OP_DIV:
        g = times(b, g, reciprocal(b, second));
        return operand ? negated(b, times(b, g, as_factor(v, at))) : g;
    case SG_OP_SQRT: return times(b, times(b, g, number_like(b, own, 0.5)), reciprocal(b, result));
    case SG_OP_ABS: return of_magnitude(b, own, g);
    case SG_OP_MIN:
    case SG_OP_MAX: return of_extreme(b, op, own, other, g);
    case SG_OP_SELECT: return only_if(b, g, operand == 1 ? first : sg_build_not(b, first));
    case SG_OP_CAST:
        return (sg_share){sg_build_cast(b, sg_type_of(&b->ir, own), g.value), g.is_live,
                          g.is_clean};
    case SG_OP_APPROXIMATE: return operand == 1 ? g : (sg_share){0};
    case SG_OP_SLOPE:
        return operand == 0   ? g
               : operand == 1 ? times(b, g, sg_forward_operand(v, at, 2))
                              : (sg_share){0};
    default: SG_UNREACHABLE();
    }
}
