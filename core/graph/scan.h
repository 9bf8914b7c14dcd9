// Running sums, and the filter that is built on them.
#pragma once

#include "graph/array.h"

// The running sums of all elements in C order, as `dtype`.
sg_array *sg_running_sum(sg_array *array, sg_dtype dtype, const char *op);
sg_array *sg_running_sum_along(sg_array *array, sg_dtype dtype, int along);

// The elements for which `keep`, of the same shape, is true, in order.
sg_array *sg_filter(sg_array *array, sg_array *keep);
