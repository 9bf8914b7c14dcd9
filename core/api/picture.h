// An array as 8-bit pixels, by the rules of docs/arrays.md.
#pragma once

#include "graph/array.h"

// A new uint8 array of the same shape. `range` is a host's value, or nil.
sg_array *sg_picture_levels(sg_array *array, const sg_value *range);

// Raises unless the shape is a picture's.
int sg_picture_channels(const sg_shape *shape);
