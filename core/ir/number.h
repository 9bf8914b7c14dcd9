// One number, as an operand or an argument of an array function.
#pragma once

#include "ir/types.h"

typedef enum {
    SG_NUMBER_BOOL,
    SG_NUMBER_INTEGER,
    SG_NUMBER_HUGE, // An integer past 64 bits, which is held in `real`.
    SG_NUMBER_REAL,
    SG_NUMBER_COMPLEX, // Only an operand or a fill value may be one.
} sg_number_kind;

typedef struct {
    sg_number_kind kind;
    sg_dtype dtype; // SG_VOID if it is weakly typed, and so takes the type of the arrays beside it.
    union {
        sg_int128 integer; // A bool is 0 or 1.
        struct {
            double real, imaginary;
        };
    };
} sg_number;

static inline sg_number sg_integer_number(sg_int128 integer) {
    return (sg_number){.kind = SG_NUMBER_INTEGER, .integer = integer};
}

static inline sg_number sg_real_number(double real) {
    return (sg_number){.kind = SG_NUMBER_REAL, .real = real};
}

static inline sg_number sg_complex_number(double real, double imaginary) {
    return (sg_number){.kind = SG_NUMBER_COMPLEX, .real = real, .imaginary = imaginary};
}

static inline bool sg_is_held_as_real(sg_number number) {
    return number.kind != SG_NUMBER_BOOL && number.kind != SG_NUMBER_INTEGER;
}

static inline double sg_real_of(sg_number number) {
    return sg_is_held_as_real(number) ? number.real : (double)number.integer;
}

sg_number sg_typed_number(sg_dtype dtype, sg_bits bits);
sg_dtype sg_own_type(sg_number number); // The type that it has when it stands alone.

// A float is truncated to make an integer. Raises, naming `what`, if the result does not fit.
sg_bits sg_convert_number(sg_number number, sg_dtype dtype, const char *what);

sg_number sg_expect_number(const sg_value *value, const char *what);
sg_number sg_expect_any_number(const sg_value *value, const char *what); // It may be complex.

static inline bool sg_is_any_number(const sg_value *value) {
    return sg_is_number(value) || value->kind == SG_COMPLEX;
}
