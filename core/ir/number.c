#include "ir/number.h"

#include "ir/fold.h"

static sg_number number_of(const sg_value *value) {
    sg_number number = {.dtype = value->dtype};
    if (value->kind == SG_REAL) {
        number.kind = value->is_huge ? SG_NUMBER_HUGE : SG_NUMBER_REAL;
        number.real = value->real;
    } else {
        number.kind = value->kind == SG_BOOLEAN ? SG_NUMBER_BOOL : SG_NUMBER_INTEGER;
        number.integer = sg_wide_integer(value);
    }
    return number;
}

static sg_value value_of(sg_number number) {
    sg_value value = {.dtype = (uint8_t)number.dtype};
    if (number.kind == SG_NUMBER_COMPLEX)
        return sg_complex(number.real, number.imaginary);
    if (sg_is_held_as_real(number)) {
        value.kind = SG_REAL;
        value.is_huge = number.kind == SG_NUMBER_HUGE;
        value.real = number.real;
    } else {
        value.kind = number.kind == SG_NUMBER_BOOL ? SG_BOOLEAN : SG_INTEGER;
        value.is_unsigned = number.integer > INT64_MAX;
        value.integer = (int64_t)number.integer;
    }
    return value;
}

sg_number sg_typed_number(sg_dtype dtype, sg_bits bits) {
    sg_value value = sg_number_from_bits(dtype, bits);
    value.dtype = (uint8_t)dtype;
    return number_of(&value);
}

sg_dtype sg_own_type(sg_number number) {
    if (number.dtype)
        return number.dtype;
    switch (number.kind) {
    case SG_NUMBER_BOOL: return SG_BOOL;
    case SG_NUMBER_INTEGER: return number.integer > INT64_MAX ? SG_U64 : SG_I64;
    case SG_NUMBER_HUGE: return SG_I64;
    case SG_NUMBER_COMPLEX: return SG_C128;
    case SG_NUMBER_REAL: break;
    }
    return SG_F64;
}

sg_bits sg_convert_number(sg_number number, sg_dtype dtype, const char *what) {
    sg_value value = value_of(number);
    return sg_expect_scalar(&value, dtype, true, what);
}

sg_number sg_expect_number(const sg_value *value, const char *what) {
    if (!sg_is_number(value))
        sg_raise_expected(what, "a number", value);
    return number_of(value);
}

sg_number sg_expect_any_number(const sg_value *value, const char *what) {
    if (value->kind != SG_COMPLEX)
        return sg_expect_number(value, what);
    sg_number number = sg_complex_number(value->real, value->imaginary);
    number.dtype = value->dtype;
    return number;
}
