#include "graph/operations.h"

const sg_operation_info sg_operations[SG_OPERATION_COUNT] = {
#define X(id, name, operands, rule, function) {name, function, operands, SG_RULE_##rule},
    SG_OPERATIONS(X)
#undef X
};

uint32_t sg_operation_weight(sg_operation operation) {
    switch (operation) {
    case SG_DO_POWER:
    case SG_DO_FLOAT_POWER: return 100;
    case SG_DO_DIVIDE:
    case SG_DO_SQRT: return 8;
    case SG_DO_FLOOR_DIVIDE:
    case SG_DO_REMAINDER:
    case SG_DO_FMOD: return 30;
    case SG_DO_FMA: return 1;
    case SG_DO_EXP:
    case SG_DO_EXP2: return 25;
    default: return sg_operations[operation].rule == SG_RULE_FLOAT ? 50 : 1;
    }
}

sg_dtype sg_float_for(sg_dtype dtype) {
    return sg_is_float(dtype) ? dtype : sg_size_of(dtype) <= 2 ? SG_F32 : SG_F64;
}

sg_dtype sg_promote(sg_dtype a, sg_dtype b) {
    if (a <= SG_BOOL || b <= SG_BOOL)
        return SG_MAX_OF(a, b);
    if (sg_is_float(a) || sg_is_float(b))
        return SG_MAX_OF(sg_float_for(a), sg_float_for(b));
    if (sg_is_signed(a) == sg_is_signed(b))
        return SG_MAX_OF(a, b);
    uint32_t size = SG_MAX_OF(sg_size_of(SG_MIN_OF(a, b)), 2 * sg_size_of(SG_MAX_OF(a, b)));
    return size > 8 ? SG_F64 : sg_dtype_of('i', size);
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
