#include "ir/fold.h"

#include "ir/scalar.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef sg_bits (*folder)(sg_bits, sg_bits, sg_bits);

#define FOLDER(name, In, Out, expression)                                 \
    static sg_bits name(sg_bits a_bits, sg_bits b_bits, sg_bits c_bits) { \
        sg_c_##In a, b, c;                                                \
        memcpy(&a, &a_bits, sizeof a);                                    \
        memcpy(&b, &b_bits, sizeof b);                                    \
        memcpy(&c, &c_bits, sizeof c);                                    \
        sg_c_##Out result = (sg_c_##Out)(expression);                     \
        sg_bits bits = 0;                                                 \
        memcpy(&bits, &result, sizeof result);                            \
        return bits;                                                      \
    }

#define X(op, In, Out, count, expression) FOLDER(fold_##op##_##In, In, Out, expression)
SG_ARITHMETIC(X)
#undef X
#define X(From, To, expression) FOLDER(cast_##From##_##To, From, To, expression)
SG_CASTS(X)
#undef X

#define X(op, In, Out, count, expression) [SG_OP_##op][SG_##In] = fold_##op##_##In,
static const folder folders[SG_OP_COUNT][SG_DTYPE_COUNT] = {SG_ARITHMETIC(X)};
#undef X
#define X(From, To, expression) [SG_##From][SG_##To] = cast_##From##_##To,
static const folder casts[SG_DTYPE_COUNT][SG_DTYPE_COUNT] = {SG_CASTS(X)};
#undef X

bool sg_has_arithmetic(sg_op op, sg_dtype operand_type) {
    return folders[op][operand_type];
}

sg_bits sg_fold(sg_op op, sg_dtype operand_type, sg_bits a, sg_bits b, sg_bits c) {
    return folders[op][operand_type](a, b, c);
}

static double real_from_half(sg_dtype half, sg_bits bits) {
    int fraction_bits = sg_floats[half].fraction_bits;
    sg_bits magnitude = bits & 0x7fff, leading = (sg_bits)1 << fraction_bits;
    int exponent = SG_MAX_OF((int)(magnitude >> fraction_bits), 1);
    sg_bits digits = magnitude - (sg_bits)(exponent - 1) * leading;
    double real = ldexp((double)digits, exponent - sg_exponent_bias(half) - fraction_bits);
    if (magnitude >= sg_infinity_bits(half))
        real = magnitude == sg_infinity_bits(half) ? INFINITY : NAN;
    return bits >> 15 ? -real : real;
}

// A carry out of the rounded digits raises the exponent, as it should.
static sg_bits half_from_real(sg_dtype half, double real) {
    int fraction_bits = sg_floats[half].fraction_bits, bias = sg_exponent_bias(half);
    sg_bits sign = signbit(real) ? 0x8000 : 0, infinite = sg_infinity_bits(half);
    if (!isfinite(real))
        return sign | infinite | (isnan(real) ? 1U << (fraction_bits - 1) : 0);
    int exponent = real == 0 ? 1 - bias : SG_MAX_OF(ilogb(real), 1 - bias);
    sg_bits digits = (sg_bits)rint(ldexp(fabs(real), fraction_bits - exponent));
    return sign | SG_MIN_OF(((sg_bits)(exponent + bias - 1) << fraction_bits) + digits, infinite);
}

sg_bits sg_fold_cast(sg_dtype from, sg_dtype to, sg_bits a) {
    if (sg_is_half(from))
        return sg_bits_from_real(to, real_from_half(from, a));
    if (sg_is_half(to))
        return half_from_real(to, sg_F64_from_bits(sg_fold_cast(from, SG_F64, a)));
    return casts[sg_part_type(from)][sg_part_type(to)](a, 0, 0);
}

sg_bits sg_bits_from_integer(sg_dtype dtype, sg_int128 integer) {
    return sg_fold_cast(integer < 0 ? SG_I64 : SG_U64, dtype, (sg_bits)integer);
}

sg_bits sg_bits_from_real(sg_dtype dtype, double real) {
    return sg_fold_cast(SG_F64, dtype, sg_bits_of_F64(real));
}

sg_int128 sg_integer_from_bits(sg_dtype dtype, sg_bits bits) {
    return sg_is_signed(dtype) ? (sg_int128)(int64_t)sg_fold_cast(dtype, SG_I64, bits)
                               : (sg_int128)bits;
}

sg_bits sg_identity(sg_op op, sg_dtype dtype) {
    bool is_float = sg_is_float(dtype);
    switch (op) {
    case SG_OP_ADD: return is_float ? sg_bits_from_real(dtype, -0.0) : 0;
    case SG_OP_MUL: return sg_bits_from_integer(dtype, 1);
    case SG_OP_AND: return sg_bits_from_integer(dtype, -1);
    case SG_OP_MIN:
        return is_float ? sg_bits_from_real(dtype, INFINITY)
                        : sg_bits_from_integer(dtype, sg_highest_integer(dtype));
    case SG_OP_MAX:
        return is_float ? sg_bits_from_real(dtype, -INFINITY)
                        : sg_bits_from_integer(dtype, sg_lowest_integer(dtype));
    default: return 0;
    }
}

sg_value sg_number_from_bits(sg_dtype dtype, sg_bits bits) {
    if (dtype == SG_BOOL)
        return sg_boolean(bits != 0);
    if (sg_is_inexact(dtype))
        return sg_real(sg_F64_from_bits(sg_fold_cast(dtype, SG_F64, bits)));
    sg_value number = sg_integer((int64_t)sg_fold_cast(dtype, SG_I64, bits));
    number.is_unsigned = dtype == SG_U64;
    return number;
}

// The number with the fewest decimal digits that rounds to the same half.
static double shortest_for_half(sg_dtype half, double real) {
    for (double scale = 1e-40; isfinite(real) && scale < 1e50; scale *= 10) {
        double rounded = (float)(rint(real * scale) / scale);
        if (half_from_real(half, rounded) == half_from_real(half, real))
            return rounded;
    }
    return real;
}

void sg_print_bits(char out[SG_NUMBER_TEXT], sg_dtype dtype, sg_bits bits) {
    sg_value number = sg_number_from_bits(dtype, bits);
    if (sg_is_half(dtype))
        number.real = shortest_for_half(dtype, number.real);
    if (number.kind == SG_REAL)
        sg_print_real(out, number.real, sg_part_type(dtype) != SG_F64);
    else if (number.kind == SG_BOOLEAN)
        snprintf(out, SG_NUMBER_TEXT, "%s", bits ? "true" : "false");
    else if (number.is_unsigned)
        snprintf(out, SG_NUMBER_TEXT, "%" PRIu64, bits);
    else
        snprintf(out, SG_NUMBER_TEXT, "%" PRId64, number.integer);
}

_Noreturn static void raise_misfit(const sg_value *value, sg_dtype dtype, const char *what) {
    sg_raise(SG_OVERFLOW_ERROR, "%s: %s does not fit %s", what, sg_value_description(value),
             sg_dtypes[dtype].name);
}

sg_bits sg_expect_scalar(const sg_value *value, sg_dtype dtype, bool truncate, const char *what) {
    if (!sg_is_number(value))
        sg_raise_expected(what, dtype == SG_BOOL ? "a boolean" : "a number", value);
    if (dtype == SG_BOOL && !truncate)
        return sg_expect_boolean(value, what);
    if (value->kind != SG_REAL) {
        sg_int128 integer = sg_wide_integer(value);
        if (sg_is_integer(dtype) &&
            (integer < sg_lowest_integer(dtype) || integer > sg_highest_integer(dtype)))
            raise_misfit(value, dtype, what);
        return sg_bits_from_integer(dtype, integer);
    }
    if (sg_is_integer(dtype)) {
        if (!truncate && !value->is_huge && !value->is_whole)
            sg_raise_expected(what, "an integer", value);
        double whole = trunc(value->real);
        if (value->is_huge || !(whole >= (double)sg_lowest_integer(dtype) &&
                                whole < (double)(sg_highest_integer(dtype) + 1)))
            raise_misfit(value, dtype, what);
    }
    return sg_bits_from_real(dtype, value->real);
}
