// The host side of the library's algorithms, whose kernels are in shaders/.
#pragma once

#include "array/operations.h"

// Of all elements, in the fixed order of shaders/reduce.seen, as a stored array with no axes.
// `combine` is ADD, MULTIPLY, MINIMUM or MAXIMUM; sums and products of integers are in 64 bits.
sg_array *sg_reduce(sg_array *array, sg_operation combine, const char *op);

// Along the axes that are marked, which stay, with length 1. `combine` may also be AND or OR, of
// bools.
sg_array *sg_reduce_axes(sg_array *array, const bool *is_reduced, sg_operation combine,
                         const char *op);

_Noreturn void sg_refuse_nothing(const sg_array *array, const char *op);

// NumPy's sum, mean, argmax and the like, by name: a number, or an array if `axis` or `keepdims`
// is given.
sg_value sg_statistic(sg_array *array, const sg_value *name, const sg_value *axis,
                      const sg_value *keepdims, const sg_value *ddof);

// The running sums of all elements in C order, as `dtype`.
sg_array *sg_running_sum(sg_array *array, sg_dtype dtype, const char *op);

// The elements for which `keep`, of the same shape, is true, in order.
sg_array *sg_filter(sg_array *array, sg_array *keep);

// The rest are NumPy's functions, described in docs/algorithms.md. Values are a host's, and nil
// where the user gave none.

sg_array *sg_cumsum(sg_array *array, const sg_value *axis);

// With no axis, these sort all elements as one line.
sg_array *sg_sort(sg_array *array, const sg_value *axis);
sg_array *sg_argsort(sg_array *array, const sg_value *axis);

sg_array *sg_histogram(sg_array *array, const sg_value *bins, const sg_value *range,
                       sg_array **edges);
sg_array *sg_bincount(sg_array *array, const sg_value *weights, const sg_value *minlength);

sg_array *sg_matmul(sg_array *a, sg_array *b);
sg_array *sg_dot(sg_array *a, sg_array *b);
