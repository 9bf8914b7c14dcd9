#include "array/operations.h"

#include "array/create.h"
#include "ir/fold.h"

const sg_operation_info sg_operations[SG_OPERATION_COUNT] = {
#define X(id, name, operands, rule, function) {name, function, operands, SG_RULE_##rule},
    SG_OPERATIONS(X)
#undef X
};

static sg_dtype float_for(sg_dtype dtype) {
    return sg_is_float(dtype) ? dtype : sg_size_of(dtype) <= 2 ? SG_F32 : SG_F64;
}

sg_dtype sg_promote(sg_dtype a, sg_dtype b) {
    if (a <= SG_BOOL || b <= SG_BOOL)
        return SG_MAX_OF(a, b);
    if (sg_is_float(a) || sg_is_float(b))
        return SG_MAX_OF(float_for(a), float_for(b));
    if (sg_is_signed(a) == sg_is_signed(b))
        return SG_MAX_OF(a, b);
    uint32_t size = SG_MAX_OF(sg_size_of(SG_MIN_OF(a, b)), 2 * sg_size_of(SG_MAX_OF(a, b)));
    return size > 8 ? SG_F64 : sg_dtype_of('i', size);
}

sg_value sg_operand(sg_array *array) {
    return (sg_value){.kind = SG_OBJECT, .object = &array->object};
}

sg_array *sg_expect_numbers(sg_array *array, const char *op) {
    if (array->element->kind == SG_TYPE_STRUCT)
        sg_raise(SG_TYPE_ERROR, "%s works on numbers, not on an array of %s", op,
                 array->element->name);
    return array;
}

sg_array *sg_astype(sg_array *array, sg_dtype dtype) {
    if (sg_dtype_of_array(sg_expect_numbers(array, "astype")) == dtype)
        return array;
    return sg_array_computed(SG_DO_CONVERT, dtype, dtype, &array->shape, (sg_array *[3]){array});
}

// A plain host number has no type of its own: it takes the arrays' if that is of its kind.
static sg_dtype common_type(sg_array *const *arrays, const sg_value *operands, int first,
                            int count) {
    sg_dtype common = SG_VOID;
    bool has_integer = false, has_real = false;
    for (int i = first; i < count; i++) {
        common = sg_promote(common, arrays[i]                        ? sg_dtype_of_array(arrays[i])
                                    : operands[i].kind == SG_BOOLEAN ? SG_BOOL
                                                                     : SG_VOID);
        has_integer |= !arrays[i] && (operands[i].kind == SG_INTEGER || operands[i].is_huge);
        has_real |= !arrays[i] && operands[i].kind == SG_REAL && !operands[i].is_huge;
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
    case SG_RULE_TEST: return float_for(common);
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

// -1 or 1 if a host's integer is below or above all of `dtype`, else 0.
static int side_outside(const sg_value *number, sg_dtype dtype) {
    if (number->kind == SG_REAL)
        return number->real < 0 ? -1 : 1;
    return (sg_wide_integer(number) > sg_highest_integer(dtype)) -
           (sg_wide_integer(number) < sg_lowest_integer(dtype));
}

// NULL if the usual promotion is exact.
static sg_array *compare_unlike_integers(sg_operation comparison, sg_array *const *arrays,
                                         const sg_value *operands, sg_dtype common,
                                         const sg_shape *shape) {
    for (int i = 0; i < 2 && sg_is_integer(common); i++) {
        int side = arrays[i] ? 0 : side_outside(&operands[i], common);
        if (side && arrays[!i])
            return sg_array_filled(SG_BOOL, shape, holds_for_order(comparison, i ? -side : side));
    }
    if (!sg_is_float(common) || !arrays[0] || !arrays[1] ||
        sg_is_float(sg_dtype_of_array(arrays[0])) || sg_is_float(sg_dtype_of_array(arrays[1])))
        return NULL;
    int which = sg_is_signed(sg_dtype_of_array(arrays[1])); // is the signed one
    sg_value choice[] = {
        sg_operand(sg_apply_to(SG_DO_LESS, sg_operand(arrays[which]), sg_integer(0))),
        sg_boolean(holds_for_order(comparison, which ? 1 : -1)),
        sg_operand(sg_array_computed(comparison, SG_U64, SG_BOOL, shape, arrays)),
    };
    return sg_apply(SG_DO_WHERE, choice);
}

// As in NumPy, these powers are the plain operations, with their bits.
static sg_array *simple_power(sg_array *base, const sg_value *exponent, sg_dtype dtype) {
    double power = exponent->kind == SG_REAL ? exponent->real : (double)sg_wide_integer(exponent);
    if (power < 0 && !sg_is_float(dtype))
        sg_raise(SG_VALUE_ERROR,
                 "power: integers cannot be raised to a negative power; convert them with astype");
    if (power == -1)
        return sg_apply_to(SG_DO_DIVIDE, sg_integer(1), sg_operand(sg_astype(base, dtype)));
    if (power != 2 && power != 1 && power != 0.5)
        return NULL;
    return sg_array_computed(power == 2   ? SG_DO_SQUARE
                             : power == 1 ? SG_DO_CONVERT
                                          : SG_DO_SQRT,
                             dtype, dtype, &base->shape, (sg_array *[3]){base});
}

sg_array *sg_apply(sg_operation operation, const sg_value *operands) {
    const sg_operation_info *info = &sg_operations[operation];
    sg_array *arrays[3] = {0}, *special = NULL;
    sg_shape shape = {0};
    for (int i = 0; i < info->operand_count; i++) {
        if (sg_is_number(&operands[i]) && !operands[i].dtype)
            continue;
        arrays[i] = sg_expect_numbers(sg_expect_array(&operands[i], info->name), info->name);
        shape = sg_broadcast(&shape, &arrays[i]->shape, info->name);
    }
    int first = info->rule == SG_RULE_CHOICE;
    sg_dtype dtype = type_by_rule(info, common_type(arrays, operands, first, info->operand_count));
    if (info->rule == SG_RULE_COMPARISON)
        special = compare_unlike_integers(operation, arrays, operands, dtype, &shape);
    if ((operation == SG_DO_POWER || operation == SG_DO_FLOAT_POWER) && arrays[0] &&
        sg_is_number(&operands[1]))
        special = simple_power(arrays[0], &operands[1], dtype);
    if (special)
        return special;
    for (int i = 0; i < info->operand_count; i++) {
        sg_dtype wanted = i < first ? SG_BOOL : dtype;
        if (!arrays[i])
            arrays[i] = sg_array_filled(wanted, &(sg_shape){0},
                                        sg_expect_scalar(&operands[i], wanted, true, info->name));
    }
    bool gives_bool = info->rule == SG_RULE_COMPARISON || info->rule == SG_RULE_TEST;
    if (info->rule == SG_RULE_ROUNDING && !sg_is_float(dtype))
        operation = SG_DO_CONVERT;
    return sg_array_computed(operation, dtype, gives_bool ? SG_BOOL : dtype, &shape, arrays);
}

sg_array *sg_apply_to(sg_operation operation, sg_value a, sg_value b) {
    return sg_apply(operation, (sg_value[3]){a, b});
}
