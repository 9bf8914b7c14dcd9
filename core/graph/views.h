// Arrays that share another's storage. A view of a lazy array is lazy too.
#pragma once

#include "graph/array.h"

// Lengths and strides, in bytes, from an offset.
typedef struct {
    sg_shape shape;
    int64_t offset, strides[SG_MAX_AXES];
} sg_layout;

sg_layout sg_layout_of(sg_array *array);
void sg_insert_axis(sg_layout *layout, int axis, int64_t length, int64_t stride);
// From `start` up to but not including `stop`. Both count from 0, and may lie outside the axis.
void sg_cut_axis(sg_layout *layout, int axis, int64_t start, int64_t stop, int64_t step);
sg_array *sg_view(sg_array *array, const sg_layout *layout);

// For an operand that is only read: the stored array, or view of one, that it is a lazy copy of.
// Any other is given back.
sg_array *sg_without_copy(sg_array *array);

// Whether one is a view of the other, or both are views of one array.
bool sg_shares_elements(const sg_array *a, const sg_array *b);

// `count` elements of one axis, from `start`.
sg_array *sg_part(sg_array *array, int axis, int64_t start, int64_t count);
sg_array *sg_with_new_axis(sg_array *array, int axis);
// To a shape of the same size. It is a copy if no strides can do it.
sg_array *sg_reshaped(sg_array *array, const sg_shape *shape);
sg_array *sg_flattened(sg_array *array);
// The real or the imaginary parts of complex numbers.
sg_array *sg_view_of_parts(sg_array *array, bool is_imaginary);
// An array of structs as unsigned integers along one more axis; any other as it is. While a
// tape is open they are floats if they can be, so that gradients follow them.
sg_array *sg_as_words(sg_array *array);
sg_array *sg_as_float_words(sg_array *array); // It raises if they cannot be.
// The reverse, for words of the same structs as `model` has. Those are stored.
sg_array *sg_as_structs(sg_array *words, const sg_array *model);
