// Arrays among a host's values, as both a kernel's arguments and core/api meet them.
#pragma once

#include "graph/array.h"

sg_array *sg_array_in(const sg_value *value); // shaped; NULL if it holds no array
sg_shape sg_buffer_shape(const sg_host_buffer *buffer);
sg_value sg_only_value(sg_array *array); // of an array of one element
// The same, but a traced total stays an array, as a number would lose its gradient.
sg_value sg_total_value(sg_array *total);

// columns.c

// A host's array of structs is a record with a buffer for each field. These give its shape, and
// copy between it and packed structs at `data`.
sg_shape sg_columns_shape(const sg_value *columns, const sg_type *type, const char *what);
void sg_copy_columns(const sg_value *columns, const sg_type *type, const sg_shape *shape,
                     char *data, bool to_host);
bool sg_is_columns(const sg_value *value, const sg_type *type);
