// New arrays that are put together from parts of others, as NumPy's functions make them. Values are
// a host's, and nil where the user gave none.
#pragma once

#include "array/array.h"

sg_array *sg_concatenate(const sg_value *arrays, const sg_value *axis);
sg_array *sg_stack(const sg_value *arrays, const sg_value *axis);
sg_array *sg_roll(sg_array *array, const sg_value *shift, const sg_value *axis);
sg_array *sg_pad(sg_array *array, const sg_value *widths, const sg_value *mode,
                 const sg_value *constant);
