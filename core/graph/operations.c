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
    case SG_DO_RECIPROCAL:
    case SG_DO_SQRT: return 8;
    case SG_DO_FLOOR_DIVIDE:
    case SG_DO_STANDARD_FLOOR_DIVIDE:
    case SG_DO_REMAINDER:
    case SG_DO_FMOD: return 30;
    case SG_DO_GCD:
    case SG_DO_LCM: return 100;
    case SG_DO_FABS:
    case SG_DO_RINT:
    case SG_DO_RADIANS:
    case SG_DO_DEGREES:
    case SG_DO_COPYSIGN:
    case SG_DO_COMPLEX:
    case SG_DO_FMA: return 1;
    case SG_DO_EXP:
    case SG_DO_EXP2: return 25;
    default: return sg_operations[operation].rule == SG_RULE_FLOAT ? 50 : 1;
    }
}

sg_dtype sg_float_for(sg_dtype dtype) {
    if (sg_is_inexact(dtype))
        return sg_computed_type(sg_part_type(dtype));
    return sg_size_of(dtype) <= 2 ? SG_F32 : SG_F64;
}

sg_dtype sg_complex_for(sg_dtype dtype) {
    return sg_float_for(dtype) == SG_F32 ? SG_C64 : SG_C128;
}

sg_dtype sg_promote(sg_dtype a, sg_dtype b) {
    if (a <= SG_BOOL || b <= SG_BOOL || a == b)
        return SG_MAX_OF(a, b);
    if (sg_is_complex(a) || sg_is_complex(b))
        return SG_MAX_OF(sg_complex_for(a), sg_complex_for(b));
    if ((sg_is_half(a) || sg_is_half(b)) && SG_MIN_OF(sg_size_of(a), sg_size_of(b)) == 1)
        return SG_MAX_OF(a, b);
    if (sg_is_inexact(a) || sg_is_inexact(b))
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

sg_array *sg_expect_reals(sg_array *array, const char *op) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, op));
    if (sg_is_complex(dtype))
        sg_raise(SG_UNSUPPORTED_ERROR, "%s does not work on %s", op, sg_dtypes[dtype].name);
    return sg_astype(array, sg_computed_type(dtype));
}

static sg_array *part_of(sg_array *array, sg_operation which) {
    sg_dtype dtype = sg_dtype_of_array(array);
    return sg_array_computed(which, dtype, sg_part_type(dtype), &array->shape,
                             (sg_array *[3]){array});
}

sg_array *sg_real_part(sg_array *array) {
    return part_of(array, sg_is_complex(sg_dtype_of_array(array)) ? SG_DO_REAL : SG_DO_CONVERT);
}

sg_array *sg_imaginary_part(sg_array *array) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "imag"));
    return sg_is_complex(dtype) ? part_of(array, SG_DO_IMAGINARY)
                                : sg_array_filled(dtype, &array->shape, 0);
}

sg_array *sg_from_parts(sg_array *real, sg_array *imaginary) {
    sg_dtype part = sg_dtype_of_array(real);
    sg_shape shape = sg_broadcast(&real->shape, &imaginary->shape, "complex");
    return sg_array_computed(SG_DO_COMPLEX, part, sg_complex_for(part), &shape,
                             (sg_array *[3]){real, imaginary});
}
