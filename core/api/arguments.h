// Reading a host's values as the typed arguments of core/ops. Positions and axes arrive as the
// caller counts them, and leave counted from 0.
#pragma once

#include "ops/ops.h"

sg_dtype sg_expect_dtype(const sg_value *dtype);
sg_dtype sg_dtype_or(const sg_value *dtype, sg_dtype otherwise); // `otherwise` is for nil.
sg_shape sg_expect_shape(const sg_value *value);     // An integer, or a sequence of them.
sg_shape sg_expect_new_shape(const sg_value *value); // The same, but a length may be -1.
sg_operand sg_expect_operand(const sg_value *value, const char *op);

// A position along an axis of `length`. A negative one counts from the end.
int64_t sg_expect_position(const sg_value *value, int64_t length, const char *what);
int sg_axis_or_first(const sg_value *axis, int ndim);                  // Nil is the first axis.
int sg_axis_or_none(const sg_value *axis, int ndim, const char *what); // Nil is SG_NO_AXIS.
sg_axes sg_expect_axes(const sg_value *value, int ndim); // One axis, or a sequence of them.

// indices.c

int64_t sg_expect_step(const sg_value *step);
// A key is a sequence with an entry for each axis that it names: a position, a record of `start`,
// `stop` and `step`, an array of indices, a mask, nil for a new axis, or "...".
sg_key sg_expect_key(const sg_array *array, const sg_value *given);
// An array of indices, which count from 0, or one position as the caller counts.
sg_array *sg_expect_indices(const sg_value *indices, int64_t length);
