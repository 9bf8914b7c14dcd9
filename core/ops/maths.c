// Element-wise functions that are not one operation.
#include "ops/compose.h"
#include "ops/compositions.h"

#include <math.h>

static sg_array *by_formula(const char *name, sg_dtype dtype, sg_array *const *operands) {
    enum { WEIGHT = 12 };
    return sg_by_formula(sg_formula_new(name, "", WEIGHT), dtype, operands);
}

// Comparing bools with a number would widen them first.
sg_array *sg_truth(sg_operand operand) {
    if (operand.array && operand.array->element == sg_scalar_type(SG_BOOL))
        return operand.array;
    return SG_DO2(NOT_EQUAL, operand, 0);
}

sg_array *sg_apply_as(sg_operation operation, sg_dtype dtype, const sg_operand *operands) {
    const sg_operation_info *info = &sg_operations[operation];
    if (!dtype || info->rule == SG_RULE_COMPARISON || info->rule == SG_RULE_TEST)
        return sg_apply(operation, operands);
    sg_operand converted[3];
    for (int i = 0; i < info->operand_count; i++) {
        sg_array *given = operands[i].array;
        converted[i] = sg_array_operand(
            given ? sg_astype(given, dtype)
                  : sg_filled_with(dtype, &(sg_shape){0}, operands[i].number, info->name));
    }
    return sg_apply(operation, converted);
}

// An integer bound that the type cannot hold leaves that side open.
static bool is_no_bound(const sg_operand *bound, sg_operand of, int side) {
    if (!bound)
        return true;
    sg_dtype dtype = of.array ? sg_dtype_of_array(of.array) : SG_VOID;
    if (bound->array || bound->number.dtype || bound->number.kind != SG_NUMBER_INTEGER ||
        !sg_is_integer(dtype))
        return false;
    return side < 0 ? bound->number.integer < sg_lowest_integer(dtype)
                    : bound->number.integer > sg_highest_integer(dtype);
}

sg_array *sg_clip(sg_operand operand, const sg_operand *low, const sg_operand *high) {
    sg_array *above =
        is_no_bound(low, operand, -1) ? SG_DO1(CONVERT, operand) : SG_DO2(MAXIMUM, operand, *low);
    return is_no_bound(high, sg_array_operand(above), 1) ? above : SG_DO2(MINIMUM, above, *high);
}

// By multiplying, as the C library's pow differs between systems.
static double power_of_ten(uint64_t exponent) {
    double power = 1;
    for (; exponent && isfinite(power); exponent--)
        power *= 10;
    return power;
}

// In NumPy's order of operations, so with its bits.
sg_array *sg_round_to(sg_array *array, int64_t decimals) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "round"));
    if (!decimals || (decimals > 0 && !sg_is_inexact(dtype)))
        return SG_DO1(ROUND, array);
    if (sg_is_complex(dtype))
        return sg_from_parts(sg_round_to(sg_real_part(array), decimals),
                             sg_round_to(sg_imaginary_part(array), decimals));
    double scale = power_of_ten(decimals > 0 ? (uint64_t)decimals : -(uint64_t)decimals);
    if (decimals > 0)
        return SG_DO2(DIVIDE, SG_DO1(ROUND, SG_DO2(MULTIPLY, array, scale)), scale);
    return sg_astype(SG_DO2(MULTIPLY, SG_DO1(ROUND, SG_DO2(DIVIDE, array, scale)), scale), dtype);
}

sg_array *sg_float_power(sg_operand base, sg_operand power, sg_dtype dtype) {
    sg_operand both[] = {base, power};
    return sg_apply_as(SG_DO_POWER, dtype ? dtype : sg_promote(sg_result_type(both, 2), SG_F64),
                       both);
}

static sg_array *are_both_nan(sg_operand a, sg_operand b) {
    return SG_DO2(AND, SG_DO1(ISNAN, a), SG_DO1(ISNAN, b));
}

sg_array *sg_is_close(sg_operand a, sg_operand b, sg_operand relative, sg_operand absolute,
                      bool equal_nan) {
    sg_operand given[] = {a, b, sg_real_operand(0)};
    sg_dtype dtype = sg_result_type(given, SG_COUNT(given));
    sg_array *x = sg_apply_as(SG_DO_CONVERT, dtype, &a), *y = sg_apply_as(SG_DO_CONVERT, dtype, &b);
    sg_array *allowed = SG_DO2(ADD, absolute, SG_DO2(MULTIPLY, relative, SG_DO1(ABS, y)));
    sg_array *is_near = SG_DO2(LESS_EQUAL, SG_DO1(ABS, SG_DO2(SUBTRACT, x, y)), allowed);
    sg_array *is_close = SG_DO2(OR, SG_DO2(AND, is_near, SG_DO1(ISFINITE, y)), SG_DO2(EQUAL, x, y));
    return equal_nan ? SG_DO2(OR, is_close, are_both_nan(a, b)) : is_close;
}

bool sg_are_equal(sg_array *a, sg_array *b, bool equal_nan) {
    if (!sg_same_shape(&a->shape, &b->shape))
        return false;
    sg_array *is_equal = SG_DO2(EQUAL, a, b);
    if (equal_nan)
        is_equal = SG_DO2(OR, is_equal, are_both_nan(sg_array_operand(a), sg_array_operand(b)));
    return !sg_holds_anywhere(SG_DO1(INVERT, is_equal));
}

sg_array *sg_is_infinity(sg_array *array, double infinity) {
    return SG_DO2(EQUAL, sg_expect_reals(array, "a test for a signed infinity"), infinity);
}

double sg_largest_float(sg_dtype dtype) {
    return ldexp(2 - ldexp(1, -sg_floats[dtype].fraction_bits), sg_exponent_bias(dtype));
}

sg_array *sg_nan_to_num(sg_array *array, double nan, const double *high, const double *low) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "nan_to_num"));
    if (!sg_is_inexact(dtype))
        return array;
    if (sg_is_complex(dtype))
        return sg_from_parts(sg_nan_to_num(sg_real_part(array), nan, high, low),
                             sg_nan_to_num(sg_imaginary_part(array), nan, high, low));
    sg_dtype wide = sg_computed_type(dtype);
    double largest = sg_largest_float(dtype);
    sg_array *const *operands = SG_ARRAYS(sg_astype(array, wide), sg_constant(wide, nan),
                                          sg_constant(wide, high ? *high : largest),
                                          sg_constant(wide, low ? *low : -largest));
    return sg_astype(by_formula("number_for", wide, operands), dtype);
}

sg_array *sg_angle(sg_array *array, bool in_degrees) {
    array = sg_as_floats(sg_expect_numbers(array, "angle"));
    sg_array *angle = SG_DO2(ATAN2, sg_imaginary_part(array), sg_real_part(array));
    return in_degrees ? SG_DO1(DEGREES, angle) : angle;
}

sg_array *sg_sinc(sg_array *array) {
    sg_array *angle = SG_DO2(MULTIPLY, array, SG_PI);
    return SG_WHERE(SG_DO2(EQUAL, array, 0), 1, SG_DO2(DIVIDE, SG_DO1(SIN, angle), angle));
}

// A formula of the array as real floats, and perhaps of another array. Halves are widened for it.
static sg_array *of_reals(const char *name, sg_array *array, sg_array *other, const char *op) {
    sg_array *reals = sg_as_floats(sg_expect_reals(array, op));
    sg_array *result = by_formula(name, sg_dtype_of_array(reals), SG_ARRAYS(reals, other));
    return sg_is_half(sg_dtype_of_array(array)) ? sg_astype(result, sg_dtype_of_array(array))
                                                : result;
}

sg_array *sg_ldexp(sg_array *array, sg_array *exponents) {
    enum { PAST_ALL_FLOATS = 1 << 12 };
    if (sg_is_inexact(sg_dtype_of_array(sg_expect_numbers(exponents, "ldexp"))))
        sg_raise(SG_TYPE_ERROR, "ldexp: the exponents must be integers, not %s",
                 sg_element_name(exponents->element));
    sg_operand low = sg_integer_operand(-PAST_ALL_FLOATS),
               high = sg_integer_operand(PAST_ALL_FLOATS);
    exponents = sg_astype(sg_clip(sg_array_operand(exponents), &low, &high), SG_I32);
    return of_reals("times_power_of_two", array, exponents, "ldexp");
}

sg_arrays sg_frexp(sg_array *array) {
    sg_array *reals = sg_as_floats(sg_expect_reals(array, "frexp"));
    return sg_pair_of(of_reals("fraction_of", array, NULL, "frexp"),
                      by_formula("binary_exponent_of", SG_I32, SG_ARRAYS(reals)));
}

sg_arrays sg_modf(sg_array *array) {
    return sg_pair_of(of_reals("fractional_part", array, NULL, "modf"),
                      SG_DO1(TRUNC, sg_as_floats(array)));
}

sg_array *sg_count_bits(sg_array *array) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "bitwise_count"));
    if (sg_is_inexact(dtype))
        sg_raise(SG_TYPE_ERROR, "bitwise_count does not work on %s", sg_dtypes[dtype].name);
    return by_formula("count_bits_of_size", SG_U8,
                      SG_ARRAYS(sg_astype(array, dtype == SG_BOOL ? SG_U8 : dtype)));
}

sg_array *sg_polyval(sg_array *coefficients, sg_array *x) {
    sg_expect_axis_count(coefficients, 1, SG_MAX_AXES, "polyval");
    sg_array *value =
        sg_array_filled(sg_dtype_of_array(sg_expect_numbers(x, "polyval")), &x->shape, 0);
    for (int64_t i = 0; i < sg_length(coefficients, 0); i++) {
        value = SG_DO2(ADD, SG_DO2(MULTIPLY, value, x), sg_slice_at(coefficients, 0, i));
        sg_bound_depth(value);
    }
    return value;
}
