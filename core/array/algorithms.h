// The host side of the library's algorithms, whose kernels are in shaders/.
#pragma once

#include "array/operations.h"

// Of all elements, in the fixed order of shaders/reduce.seen, as a stored array with no axes.
// `combine` is ADD, MULTIPLY, MINIMUM or MAXIMUM; sums and products of integers are in 64 bits.
sg_array *sg_reduce(sg_array *array, sg_operation combine, const char *op);

// The running sums of all elements in C order, as `dtype`.
sg_array *sg_running_sum(sg_array *array, sg_dtype dtype, const char *op);

// The elements for which `keep`, of the same shape, is true, in order.
sg_array *sg_filter(sg_array *array, sg_array *keep);
