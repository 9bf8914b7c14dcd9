// Small work on the host, done at once in plain loops. Planning it would take longer than the work.
// The results have the bits that a launch gives.
#pragma once

#include "graph/array.h"

bool sg_is_small(const sg_array *array);

// Each is false, and has done nothing, if the work needs a launch.
bool sg_evaluate_if_small(sg_array *lazy);
bool sg_assign_if_small(const sg_array *target, sg_array *source);
// These take one element, at `offset` bytes into the array's storage, and make no arrays.
bool sg_read_element_if_on_host(const sg_array *stored, int64_t offset, sg_bits *bits);
bool sg_write_element_if_on_host(const sg_array *stored, int64_t offset, sg_bits bits);
// Gives the value of a filled array of one element, which stays lazy.
bool sg_read_if_filled(const sg_array *array, void *out);
