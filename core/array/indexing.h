// Reading and writing parts of an array, by NumPy's rules.
#pragma once

#include "array/views.h"

// keys.c. A key is a sequence with an entry for each axis that it names: a position, a record of
// `start`, `stop` and `step`, an array of indices, a mask, nil for a new axis, or "...".

sg_value sg_get_item(sg_array *array, const sg_value *key);
void sg_set_item(sg_array *array, const sg_value *key, const sg_value *values);
sg_array *sg_take(sg_array *array, const sg_value *indices, const sg_value *axis);
void sg_put(sg_array *array, const sg_value *indices, const sg_value *values);

// gather.c

// A part of an array. Its shape is that of `rest`, with the shape of the indices put in at `place`.
typedef struct {
    sg_array *array;
    sg_layout rest;
    int place, count;
    struct {
        sg_array *indices; // in range; negative ones count from the end
        int64_t length, stride;
    } axes[SG_MAX_AXES];
    bool may_repeat;
} sg_selection;

sg_selection sg_select_along(sg_array *array, int axis, sg_array *indices);
sg_shape sg_selected_shape(const sg_selection *selection);
sg_array *sg_gather(const sg_selection *selection);
// `values` have the array's type, and are broadcast. The last of repeated indices wins.
void sg_scatter(const sg_selection *selection, sg_array *values);

// Positions in C order as an index for each axis of `shape`.
void sg_unravel(sg_array *positions, const sg_shape *shape, sg_array *indices[SG_MAX_AXES]);
void sg_nonzero(sg_array *array, sg_array *indices[SG_MAX_AXES]);
