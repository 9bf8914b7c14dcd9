// The derivatives of element-wise operations. At a kink, each is the mean of the two slopes.
// graph/tracing.c saves the values that they read.
#include "gradients/rules.h"

#include <string.h>

static const double LN_2 = 0.6931471805599453, LN_10 = 2.302585092994046;
static const double TWO_OVER_ROOT_PI = 1.1283791670955126;

#define TIMES(a, b) SG_DO2(MULTIPLY, a, b)
#define OVER(a, b) SG_DO2(DIVIDE, a, b)
#define PLUS(a, b) SG_DO2(ADD, a, b)
#define MINUS(a, b) SG_DO2(SUBTRACT, a, b)
#define NEGATED(a) SG_DO1(NEGATIVE, a)

// An operation y = f(a, b), in the type that it computed in. Values that were not saved are NULL.
typedef struct {
    sg_operation operation;
    sg_array *a, *b, *y;
} point;

static sg_array *one_minus_square(sg_array *a) {
    return TIMES(MINUS(1, a), PLUS(1, a));
}

static sg_array *by_only_operand(point p, sg_array *g) {
    sg_array *a = p.a, *y = p.y;
    switch (p.operation) {
    case SG_DO_NEGATIVE: return NEGATED(g);
    case SG_DO_SQUARE: return TIMES(g, PLUS(a, a));
    case SG_DO_ABS:
    case SG_DO_FABS: return TIMES(g, SG_DO1(SIGN, a));
    case SG_DO_RECIPROCAL: return NEGATED(TIMES(g, TIMES(y, y)));
    case SG_DO_SQRT: return OVER(g, PLUS(y, y));
    case SG_DO_CBRT: return OVER(g, TIMES(3, TIMES(y, y)));
    case SG_DO_EXP: return TIMES(g, y);
    case SG_DO_EXP2: return TIMES(g, TIMES(y, LN_2));
    case SG_DO_EXPM1: return TIMES(g, SG_DO1(EXP, a));
    case SG_DO_LOG: return OVER(g, a);
    case SG_DO_LOG2: return OVER(g, TIMES(a, LN_2));
    case SG_DO_LOG10: return OVER(g, TIMES(a, LN_10));
    case SG_DO_LOG1P: return OVER(g, PLUS(a, 1));
    case SG_DO_SIN: return TIMES(g, SG_DO1(COS, a));
    case SG_DO_COS: return NEGATED(TIMES(g, SG_DO1(SIN, a)));
    case SG_DO_TAN: return TIMES(g, PLUS(TIMES(y, y), 1));
    case SG_DO_ASIN: return OVER(g, SG_DO1(SQRT, one_minus_square(a)));
    case SG_DO_ACOS: return NEGATED(OVER(g, SG_DO1(SQRT, one_minus_square(a))));
    case SG_DO_ATAN: return OVER(g, PLUS(TIMES(a, a), 1));
    case SG_DO_SINH: return TIMES(g, SG_DO1(COSH, a));
    case SG_DO_COSH: return TIMES(g, SG_DO1(SINH, a));
    case SG_DO_TANH: return TIMES(g, one_minus_square(y));
    case SG_DO_ASINH: return OVER(g, SG_DO1(SQRT, PLUS(TIMES(a, a), 1)));
    case SG_DO_ACOSH: return OVER(OVER(g, SG_DO1(SQRT, MINUS(a, 1))), SG_DO1(SQRT, PLUS(a, 1)));
    case SG_DO_ATANH: return OVER(g, one_minus_square(a));
    case SG_DO_ERF: return TIMES(g, TIMES(SG_DO1(EXP, NEGATED(TIMES(a, a))), TWO_OVER_ROOT_PI));
    case SG_DO_RADIANS: return SG_DO1(RADIANS, g);
    case SG_DO_DEGREES: return SG_DO1(DEGREES, g);
    case SG_DO_IMAGINARY:
        g = sg_real_part(g);
        return sg_from_parts(sg_constant(sg_dtype_of_array(g), 0), g);
    case SG_DO_CONVERT:
    case SG_DO_POSITIVE:
    case SG_DO_CONJUGATE:
    case SG_DO_REAL: return g;
    default: SG_UNREACHABLE();
    }
}

static sg_array *share_of_extreme(sg_operation operation, sg_array *own, sg_array *other,
                                  sg_array *g) {
    bool is_least = operation == SG_DO_MINIMUM || operation == SG_DO_FMIN;
    sg_array *loses = is_least ? SG_DO2(GREATER, own, other) : SG_DO2(LESS, own, other);
    if (operation == SG_DO_FMIN || operation == SG_DO_FMAX)
        loses = SG_DO2(OR, loses, SG_DO1(ISNAN, own));
    return SG_WHERE(loses, 0, SG_WHERE(SG_DO2(EQUAL, own, other), TIMES(g, 0.5), g));
}

// 0^0 is flat in its base, and 0^b in its power.
static sg_array *slope_of_power(point p, int operand) {
    sg_array *is_zero = SG_DO2(EQUAL, p.a, 0);
    if (operand == 1)
        return TIMES(p.y, SG_DO1(LOG, SG_WHERE(is_zero, 1, p.a)));
    sg_array *is_flat = SG_DO2(AND, is_zero, SG_DO2(EQUAL, p.b, 0));
    return TIMES(p.b, SG_DO2(POWER, SG_WHERE(is_flat, 1, p.a), MINUS(p.b, 1)));
}

// The squares of the operands may be out of range.
static sg_array *slope_of_angle(point p, int operand) {
    sg_array *length = SG_DO2(HYPOT, p.a, p.b);
    return OVER(OVER(operand ? NEGATED(p.a) : p.b, length), length);
}

static sg_array *by_one_of_several(point p, int operand, sg_array *g) {
    sg_array *own = operand ? p.b : p.a, *other = operand ? p.a : p.b;
    switch (p.operation) {
    case SG_DO_ADD:
    case SG_DO_NEXTAFTER: return g;
    case SG_DO_SUBTRACT: return operand ? NEGATED(g) : g;
    case SG_DO_MULTIPLY: return TIMES(g, other);
    case SG_DO_FMA: return operand == 2 ? g : TIMES(g, other);
    case SG_DO_DIVIDE: return operand ? NEGATED(TIMES(OVER(g, p.b), p.y)) : OVER(g, p.b);
    case SG_DO_REMAINDER:
    case SG_DO_FMOD: return operand ? TIMES(g, SG_DO1(ROUND, OVER(MINUS(p.y, p.a), p.b))) : g;
    case SG_DO_POWER:
    case SG_DO_FLOAT_POWER: return TIMES(g, slope_of_power(p, operand));
    case SG_DO_MINIMUM:
    case SG_DO_MAXIMUM:
    case SG_DO_FMIN:
    case SG_DO_FMAX: return share_of_extreme(p.operation, own, other, g);
    case SG_DO_ATAN2: return TIMES(g, slope_of_angle(p, operand));
    case SG_DO_HYPOT: return TIMES(g, OVER(own, SG_WHERE(p.y, p.y, 1)));
    case SG_DO_LOGADDEXP: return TIMES(g, SG_DO1(EXP, MINUS(own, p.y)));
    case SG_DO_LOGADDEXP2: return TIMES(g, SG_DO1(EXP2, MINUS(own, p.y)));
    case SG_DO_COPYSIGN: return TIMES(g, TIMES(SG_DO1(SIGN, p.a), SG_DO2(COPYSIGN, 1, p.b)));
    case SG_DO_HEAVISIDE: return SG_WHERE(p.a, 0, g);
    case SG_DO_COMPLEX: return operand ? sg_imaginary_part(g) : sg_real_part(g);
    default: SG_UNREACHABLE();
    }
}

// Only the part of the cotangent that turns z / |z| counts.
static sg_array *by_complex_sign(point p, sg_array *g) {
    sg_array *along = sg_real_part(TIMES(sg_conjugated(p.y), g)), *size = SG_DO1(ABS, p.a);
    return SG_WHERE(size, sg_divided_by_real(MINUS(g, TIMES(p.y, along)), sg_array_operand(size)),
                    0);
}

static sg_array *by_operand(point p, int operand, sg_array *g) {
    return sg_operations[p.operation].operand_count == 1 ? by_only_operand(p, g)
                                                         : by_one_of_several(p, operand, g);
}

static sg_array *saved_as(const sg_tape_step *step, int position, sg_dtype dtype) {
    bool is_saved = position < step->value_count && step->values[position].saved;
    return is_saved ? sg_astype(sg_saved(step, position), dtype) : NULL;
}

// The side that is not chosen may be NaN, as in where(x > 0, sqrt(x), 0). A mask keeps that out.
static void pull_choice(const sg_pull *pull) {
    sg_array *condition = sg_astype(sg_saved(pull->step, 0), SG_BOOL), *mask = pull->of_step.mask;
    for (int side = 1; side < 3; side++) {
        if (!pull->is_wanted[side])
            continue;
        sg_array *is_chosen = side == 1 ? condition : SG_DO1(INVERT, condition);
        pull->of_operands[side].values = pull->of_step.values;
        pull->of_operands[side].mask = mask ? SG_DO2(AND, mask, is_chosen) : is_chosen;
    }
}

void sg_pull_map(const sg_pull *pull) {
    const sg_tape_step *step = pull->step;
    sg_operation operation = (sg_operation)step->details[0];
    sg_dtype dtype = (sg_dtype)step->details[1];
    if (operation == SG_DO_WHERE) {
        pull_choice(pull);
        return;
    }
    point p = {operation, saved_as(step, 0, dtype),
               step->operand_count > 1 ? saved_as(step, 1, dtype) : NULL,
               saved_as(step, step->operand_count, dtype)};
    // The functions of whole complex numbers are the ones that save values, and are analytic.
    bool is_analytic = sg_is_complex(dtype) && (p.a || p.b || p.y);
    sg_array *g = pull->of_step.values;
    g = sg_astype(g, sg_computed_type(sg_dtype_of_array(g)));
    for (int i = 0; i < step->operand_count; i++) {
        if (!pull->is_wanted[i])
            continue;
        pull->of_operands[i].mask = pull->of_step.mask;
        if (operation == SG_DO_SIGN)
            sg_give_cotangent(pull, i, by_complex_sign(p, g));
        else if (is_analytic)
            sg_give_cotangent(pull, i, sg_conjugated(by_operand(p, i, sg_conjugated(g))));
        else
            sg_give_cotangent(pull, i, by_operand(p, i, g));
    }
}

void sg_pull_power(const sg_pull *pull) {
    double power;
    memcpy(&power, pull->step->details, sizeof power);
    sg_array *slope = TIMES(SG_DO2(POWER, sg_saved(pull->step, 0), power - 1), power);
    sg_give_cotangent(pull, 0, TIMES(pull->of_step.values, slope));
    pull->of_operands[0].mask = pull->of_step.mask;
}
