// map, filter and reduce with the named ops, and with results that a host function computed.
#pragma once

#include "array/array.h"

// A chain looks through a filter that has not run, so that an integer sum after it is one launch.
// A step computes on sg_unfiltered(array), and makes its result with one of the next two.
sg_array *sg_unfiltered(sg_array *array);
sg_array *sg_chain_map(sg_array *array, sg_array *results);
sg_array *sg_chain_filter(sg_array *array, sg_array *keep);

// `op` is an op's name, and `operand` its number or nil.
sg_array *sg_map_op(sg_array *array, const sg_value *op, const sg_value *operand);
sg_array *sg_filter_op(sg_array *array, const sg_value *op, const sg_value *operand);
sg_value sg_reduce_op(sg_array *array, const sg_value *op, const sg_value *initial);

// The arrays that a host function takes its arguments from. One alone may be a filter that has not
// run.
typedef struct {
    sg_array **arrays;
    size_t count;
    sg_shape shape;  // of them all, if there are several
    sg_dtype common; // the type that they promote to
} sg_zip;

sg_zip sg_zip_arrays(sg_array **arrays, size_t count);
sg_array *sg_zipped(const sg_zip *zip, size_t position); // broadcast, and not a filter
sg_dtype sg_mapped_dtype(const sg_zip *zip, sg_dtype result);

// What a host function gave for each element, as an array of their shape.
sg_array *sg_gather_results(const sg_zip *zip, const sg_value *results);

// Puts `result` in place of the array's values, as NumPy's in-place operators do.
void sg_replace_values(sg_array *array, sg_array *result);
