// An array's values, for a host.
#pragma once

#include "array/array.h"

void sg_read_packed(sg_array *array, void *out); // in C order
sg_value sg_to_values(sg_array *array, bool is_flat);
sg_value sg_only_value(sg_array *array); // of an array of one element
const char *sg_show(sg_array *array);
