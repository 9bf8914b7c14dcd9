// Single scalars on the host: arithmetic, and conversion from and to a host's numbers.
#pragma once

#include "ir/ir.h"
#include "support/text.h"

// Any thread

bool sg_has_arithmetic(sg_op op, sg_dtype operand_type);
sg_bits sg_fold(sg_op op, sg_dtype operand_type, sg_bits a, sg_bits b, sg_bits c);
sg_bits sg_fold_cast(sg_dtype from, sg_dtype to, sg_bits a);
sg_bits sg_identity(sg_op op, sg_dtype dtype); // of ADD, MUL, MIN, MAX, AND, OR or XOR

sg_bits sg_bits_from_integer(sg_dtype dtype, sg_int128 integer); // wraps; rounds for a float
sg_bits sg_bits_from_real(sg_dtype dtype, double real);
sg_int128 sg_integer_from_bits(sg_dtype dtype, sg_bits bits);
sg_value sg_number_from_bits(sg_dtype dtype, sg_bits bits);
void sg_print_bits(char out[SG_NUMBER_TEXT], sg_dtype dtype, sg_bits bits);

// Under the lock

// A host's number as `dtype`. Raises for anything else, for an integer that does not fit, and for a
// float where an integer is wanted, unless `truncate` allows that.
sg_bits sg_expect_scalar(const sg_value *value, sg_dtype dtype, bool truncate, const char *what);
