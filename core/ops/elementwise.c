// Element-wise operations, with NumPy's broadcasting and promotion.
#include "ops/ops.h"

sg_array *sg_converted(sg_array *array, sg_dtype dtype) {
    return sg_array_computed(SG_DO_CONVERT, dtype, dtype,
                             &sg_expect_numbers(array, "astype")->shape, (sg_array *[3]){array});
}

sg_array *sg_scalar_array(sg_number number, const char *op) {
    sg_dtype dtype = sg_own_type(number);
    return sg_array_filled(dtype, &(sg_shape){0}, sg_convert_number(number, dtype, op));
}

// A weakly typed number takes the arrays' type if that is of its kind.
static sg_dtype common_type(sg_array *const *arrays, const sg_operand *operands, int first,
                            int count) {
    sg_dtype common = SG_VOID;
    bool has_integer = false, has_real = false;
    for (int i = first; i < count; i++) {
        if (arrays[i])
            common = sg_promote(common, sg_dtype_of_array(arrays[i]));
        else if (operands[i].number.kind == SG_NUMBER_BOOL)
            common = sg_promote(common, SG_BOOL);
        else if (operands[i].number.kind == SG_NUMBER_REAL)
            has_real = true;
        else
            has_integer = true;
    }
    if (has_real && !sg_is_float(common))
        return SG_F64;
    return has_integer && common <= SG_BOOL ? SG_I64 : common;
}

static sg_dtype type_by_rule(const sg_operation_info *info, sg_dtype common) {
    sg_rule rule = info->rule;
    bool needs_integers =
        rule == SG_RULE_BITS || rule == SG_RULE_INTEGER || rule == SG_RULE_LUA_INTEGER;
    if (needs_integers ? sg_is_float(common) : rule == SG_RULE_NOT_BOOL && common == SG_BOOL)
        sg_raise(SG_TYPE_ERROR, "%s does not work on %s", info->name, sg_dtypes[common].name);
    switch (rule) {
    case SG_RULE_NUMBER:
    case SG_RULE_INTEGER: return common == SG_BOOL ? SG_I8 : common;
    case SG_RULE_LUA_INTEGER: return sg_dtypes[common].kind == 'u' ? common : SG_I64;
    case SG_RULE_FLOAT:
    case SG_RULE_TEST: return sg_float_for(common);
    case SG_RULE_QUOTIENT: return sg_is_float(common) ? common : SG_F64;
    default: return common;
    }
}

// Comparisons of integers are exact, whatever their types.

static bool holds_for_order(sg_operation comparison, int order) {
    switch (comparison) {
    case SG_DO_EQUAL: return order == 0;
    case SG_DO_NOT_EQUAL: return order != 0;
    case SG_DO_LESS: return order < 0;
    case SG_DO_LESS_EQUAL: return order <= 0;
    case SG_DO_GREATER: return order > 0;
    default: return order >= 0;
    }
}

// -1 or 1 if an integer is below or above all of `dtype`, else 0.
static int side_outside(sg_number number, sg_dtype dtype) {
    if (number.kind == SG_NUMBER_HUGE)
        return number.real < 0 ? -1 : 1;
    return (number.integer > sg_highest_integer(dtype)) -
           (number.integer < sg_lowest_integer(dtype));
}

// NULL if the usual promotion is exact.
static sg_array *compare_unlike_integers(sg_operation comparison, sg_array *const *arrays,
                                         const sg_operand *operands, sg_dtype common,
                                         const sg_shape *shape) {
    for (int i = 0; i < 2 && sg_is_integer(common); i++) {
        int side = arrays[i] ? 0 : side_outside(operands[i].number, common);
        if (side && arrays[!i])
            return sg_array_filled(SG_BOOL, shape, holds_for_order(comparison, i ? -side : side));
    }
    if (!sg_is_float(common) || !arrays[0] || !arrays[1] ||
        sg_is_float(sg_dtype_of_array(arrays[0])) || sg_is_float(sg_dtype_of_array(arrays[1])))
        return NULL;
    int which = sg_is_signed(sg_dtype_of_array(arrays[1])); // is the signed one
    sg_operand choice[] = {
        sg_array_operand(
            sg_apply_to(SG_DO_LESS, sg_array_operand(arrays[which]), sg_integer_operand(0))),
        sg_array_operand(
            sg_array_filled(SG_BOOL, &(sg_shape){0}, holds_for_order(comparison, which ? 1 : -1))),
        sg_array_operand(sg_array_computed(comparison, SG_U64, SG_BOOL, shape, arrays)),
    };
    return sg_apply(SG_DO_WHERE, choice);
}

// These take a few products or a root, where pow would take a hundred instructions. NULL for
// others.
static sg_array *short_power(sg_array *base, double power) {
    static const struct {
        double power;
        const char *function;
    } known[] = {{3, "third_power"},          {4, "fourth_power"},
                 {-2, "inverse_square"},      {-0.5, "inverse_root"},
                 {1.5, "three_halves_power"}, {-1.5, "inverse_three_halves_power"}};
    for (size_t i = 0; i < SG_COUNT(known); i++)
        if (known[i].power == power)
            return sg_array_applied(sg_formula_new(known[i].function, "", 40),
                                    sg_dtype_of_array(base), &base->shape, &base, 1);
    return NULL;
}

// As in NumPy, these powers are the plain operations, with their bits.
static sg_array *simple_power(sg_array *base, double power, sg_dtype dtype) {
    if (power < 0 && !sg_is_float(dtype))
        sg_raise(SG_VALUE_ERROR,
                 "power: integers cannot be raised to a negative power; convert them with astype");
    if (power == -1)
        return sg_apply_to(SG_DO_DIVIDE, sg_integer_operand(1),
                           sg_array_operand(sg_astype(base, dtype)));
    if (power != 2 && power != 1 && power != 0.5)
        return sg_is_float(dtype) ? short_power(sg_astype(base, dtype), power) : NULL;
    return sg_array_computed(power == 2   ? SG_DO_SQUARE
                             : power == 1 ? SG_DO_CONVERT
                                          : SG_DO_SQRT,
                             dtype, dtype, &base->shape, (sg_array *[3]){base});
}

sg_array *sg_apply(sg_operation operation, const sg_operand *operands) {
    const sg_operation_info *info = &sg_operations[operation];
    sg_array *arrays[3] = {0}, *special = NULL;
    sg_shape shape = {0};
    for (int i = 0; i < info->operand_count; i++) {
        if (operands[i].array)
            arrays[i] = sg_expect_numbers(operands[i].array, info->name);
        else if (operands[i].number.dtype)
            arrays[i] = sg_scalar_array(operands[i].number, info->name);
        else
            continue;
        if (!shape.ndim)
            shape = arrays[i]->shape;
        else if (!sg_same_shape(&shape, &arrays[i]->shape))
            shape = sg_broadcast(&shape, &arrays[i]->shape, info->name);
    }
    int first = info->rule == SG_RULE_CHOICE;
    sg_dtype dtype = type_by_rule(info, common_type(arrays, operands, first, info->operand_count));
    if (info->rule == SG_RULE_COMPARISON)
        special = compare_unlike_integers(operation, arrays, operands, dtype, &shape);
    if ((operation == SG_DO_POWER || operation == SG_DO_FLOAT_POWER) && arrays[0] &&
        !operands[1].array)
        special = simple_power(arrays[0], sg_real_of(operands[1].number), dtype);
    if (special)
        return special;
    for (int i = 0; i < info->operand_count; i++) {
        sg_dtype wanted = i < first ? SG_BOOL : dtype;
        if (!arrays[i])
            arrays[i] = sg_array_filled(wanted, &(sg_shape){0},
                                        sg_convert_number(operands[i].number, wanted, info->name));
    }
    bool gives_bool = info->rule == SG_RULE_COMPARISON || info->rule == SG_RULE_TEST;
    if (info->rule == SG_RULE_ROUNDING && !sg_is_float(dtype))
        operation = SG_DO_CONVERT;
    return sg_array_computed(operation, dtype, gives_bool ? SG_BOOL : dtype, &shape, arrays);
}

sg_array *sg_apply_to(sg_operation operation, sg_operand a, sg_operand b) {
    return sg_apply(operation, (sg_operand[3]){a, b});
}

static int kind_rank(sg_dtype dtype) {
    return dtype == SG_BOOL ? 0 : sg_is_float(dtype) ? 2 : 1;
}

void sg_replace_values(sg_array *array, sg_array *result) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "an in-place operation"));
    if (kind_rank(sg_dtype_of_array(result)) > kind_rank(dtype))
        sg_raise(SG_TYPE_ERROR, "the result is %s, which cannot be put in place in an array of %s",
                 sg_element_name(result->element), sg_dtypes[dtype].name);
    // seengpu.numpy has made no promise of when this starts.
    (sg_current_frame()->is_numpy ? sg_assign_lazily : sg_assign)(array, sg_astype(result, dtype));
}
