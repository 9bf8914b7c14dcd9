// Making arrays from a host's values.
#pragma once

#include "array/array.h"

// A struct of a module, as an element type.
typedef struct {
    sg_object object;
    void *module;
    const sg_type *type;
} sg_struct;

extern const sg_class sg_struct_class;
sg_struct *sg_struct_new(void *module, const sg_type *type);

// Each `dtype` is a name, a struct, or nil for the type that the values suggest.
sg_dtype sg_expect_dtype(const sg_value *dtype);
sg_array *sg_upload(const sg_value *data, const sg_value *dtype);
sg_array *sg_from_bytes(const sg_value *bytes, const sg_value *dtype);
sg_array *sg_full(const sg_value *shape, const sg_value *fill, const sg_value *dtype);
sg_array *sg_zeros(const sg_value *shape, const sg_value *dtype);
sg_dtype sg_own_type(const sg_value *number);

// An array as it is; anything else uploaded.
sg_array *sg_expect_array(const sg_value *value, const char *op);

// sequences.c

sg_array *sg_arange(const sg_value *start, const sg_value *stop, const sg_value *step,
                    const sg_value *dtype);
sg_array *sg_linspace(const sg_value *start, const sg_value *stop, const sg_value *count,
                      const sg_value *endpoint, const sg_value *dtype);
typedef enum { SG_UNIFORM, SG_NORMAL } sg_distribution;
sg_array *sg_samples(sg_distribution distribution, const sg_value *shape, const sg_value *seed,
                     const sg_value *dtype);

// columns.c

// A host's array of structs is a record with a buffer for each field. These give its shape, and
// copy between it and packed structs at `data`.
sg_shape sg_columns_shape(const sg_value *columns, const sg_type *type, const char *what);
void sg_copy_columns(const sg_value *columns, const sg_type *type, const sg_shape *shape,
                     char *data, bool to_host);
bool sg_is_columns(const sg_value *value, const sg_type *type);
