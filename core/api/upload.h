// Making arrays from a host's values.
#pragma once

#include "kernels/host_arrays.h"

// A struct of a module, as an element type.
typedef struct {
    sg_object object;
    void *module;
    const sg_type *type;
} sg_struct;

extern const sg_class sg_struct_class;
sg_struct *sg_struct_new(void *module, const sg_type *type);

// Each `dtype` is a name, a struct, or nil for the type that the values suggest.
sg_array *sg_upload(const sg_value *data, const sg_value *dtype);
sg_array *sg_from_bytes(const sg_value *bytes, const sg_value *dtype);
sg_array *sg_full(const sg_value *shape, const sg_value *fill, const sg_value *dtype);
sg_array *sg_zeros(const sg_value *shape, const sg_value *dtype);

// An array as it is; anything else uploaded.
sg_array *sg_expect_array(const sg_value *value, const char *op);

// A host's values, or an array, in the element type of `target`.
sg_array *sg_values_for(const sg_array *target, const sg_value *given);

// shared.c

sg_array *sg_pinned(const sg_value *shape, const sg_value *dtype);
sg_array *sg_share(const sg_host_buffer *buffer);
const char *sg_memory_name(const sg_array *array);
