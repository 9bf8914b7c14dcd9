// NumPy's functions that are a few lines of others. As in ops.h, the caller has checked the axes.
#pragma once

#include "ops/ops.h"

// Element-wise

sg_array *sg_truth(sg_operand operand);                                   // Whether it is not zero.
sg_array *sg_logical(sg_operation operation, sg_operand a, sg_operand b); // AND, OR or XOR
sg_array *sg_logical_not(sg_operand operand);
sg_array *sg_clip(sg_operand operand, const sg_operand *low, const sg_operand *high); // or NULL
sg_array *sg_round_to(sg_array *array, int64_t decimals);

// Shapes

sg_array *sg_ravel(sg_array *array);
sg_array *sg_expand_dims(sg_array *array, int axis);
sg_array *sg_squeeze(sg_array *array, const sg_axes *axes); // NULL drops each axis of length 1.
sg_array *sg_swapaxes(sg_array *array, int first, int second);
sg_array *sg_flip(sg_array *array, const sg_axes *axes);           // NULL flips all axes.
sg_array *sg_broadcast_to(sg_array *array, const sg_shape *shape); // A lazy copy.
sg_array *sg_tile(sg_array *array, const sg_shape *repeats);

// The rest

sg_array *sg_eye(int64_t rows, int64_t columns, int64_t diagonal, sg_dtype dtype);
sg_array *sg_outer(sg_array *a, sg_array *b);
sg_array *sg_diff(sg_array *array, int64_t times, int axis);
