// Arrays that share another's storage. Each of these evaluates its array first.
#pragma once

#include "array/array.h"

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

// `count` elements of one axis, from `start`.
sg_array *sg_part(sg_array *array, int axis, int64_t start, int64_t count);
sg_array *sg_with_new_axis(sg_array *array, int axis);
// To a shape of the same size. It is a copy if no strides can do it.
sg_array *sg_reshaped(sg_array *array, const sg_shape *shape);
sg_array *sg_flattened(sg_array *array);
// An array of structs as unsigned integers along one more axis; any other as it is.
sg_array *sg_as_words(sg_array *array);

// These take a host's values.

sg_array *sg_reshape(sg_array *array, const sg_value *shape);  // one length may be -1
sg_array *sg_transpose(sg_array *array, const sg_value *axes); // nil reverses them
sg_array *sg_field_view(sg_array *array, const sg_value *name);
// Lua's slice, which includes its end.
sg_array *sg_slice(sg_array *array, const sg_value *first, const sg_value *last,
                   const sg_value *axis, const sg_value *step);
int64_t sg_expect_step(const sg_value *step);

// One axis or a sequence of different ones, into `axes`. Gives their count.
int sg_expect_axes(const sg_value *value, int ndim, int axes[SG_MAX_AXES]);
int sg_axis_or_first(const sg_value *axis, int ndim); // the first if it is nil
