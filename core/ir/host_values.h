// Values of any type between a host's form and memory.
#pragma once

#include "ir/types.h"

// The widths that `Float` and `Int` stand for.
typedef struct {
    sg_dtype float_type, int_type;
} sg_widths;

// Fills `leaves` from a number, a sequence for a vector, matrix or array, or a record for a struct.
void sg_expect_leaves(const sg_value *value, const sg_type *type, sg_widths widths, sg_bits *leaves,
                      const char *what);

sg_value sg_value_from_memory(const sg_type *type, const char *data);
sg_value sg_buffer_item(const sg_host_buffer *buffer, const char *data);

// A host array as nested sequences of numbers; any other value as it is.
sg_value sg_as_sequence(const sg_value *value);
