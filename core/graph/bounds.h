// What is known of the values in an array of integers, without reading them. It saves most checks
// of indices, each of which would wait for the device.
#pragma once

#include "graph/array.h"

bool sg_find_bounds(const sg_array *array, sg_bounds *bounds); // false if nothing is known
sg_array *sg_with_bounds(sg_array *array, sg_bounds bounds);   // They last until it is written.
