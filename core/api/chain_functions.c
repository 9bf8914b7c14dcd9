#include "api/functions.h"
#include "array/algorithms.h"
#include "array/lowered.h"
#include "array/read.h"

// (array, op's name, op's number)
sg_value sg_host_map_op(const sg_value *arguments) {
    return sg_object_value(sg_map_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]));
}

// (array, op's name, op's number)
sg_value sg_host_filter_op(const sg_value *arguments) {
    return sg_object_value(
        sg_filter_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]));
}

// (array, op's name, initial value)
sg_value sg_host_reduce_op(const sg_value *arguments) {
    return sg_reduce_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]);
}

static sg_zip zip_of(const sg_value *list) {
    if (list->kind != SG_SEQUENCE || !list->count)
        sg_raise(SG_TYPE_ERROR, "map takes a function and at least one array");
    sg_array **arrays = SG_SCRATCH(sg_array *, list->count);
    for (size_t i = 0; i < list->count; i++)
        arrays[i] = sg_host_chain(&list->items[i]);
    return sg_zip_arrays(arrays, list->count);
}

// Only Lua counts from 1.
static sg_host calling_host(void) {
    return sg_current_frame()->first_position ? SG_LUA : SG_PYTHON;
}

static sg_value array_or_nil(sg_array *array) {
    return array ? sg_object_value(array) : sg_nil();
}

// These three take a function's description (lower/lower.h), and give nil if the host must run it.

// (arrays, function)
sg_value sg_host_map_lowered(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    return array_or_nil(sg_map_lowered(calling_host(), &arguments[1], &zip));
}

// (array, function)
sg_value sg_host_filter_lowered(const sg_value *arguments) {
    return array_or_nil(
        sg_filter_lowered(calling_host(), &arguments[1], sg_host_chain(&arguments[0])));
}

// (array, function, a description of the initial value)
sg_value sg_host_reduce_lowered(const sg_value *arguments) {
    return sg_reduce_lowered(calling_host(), &arguments[1], sg_host_chain(&arguments[0]),
                             &arguments[2]);
}

// (arrays) -> the values of each, broadcast and flat
sg_value sg_host_zipped_values(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    sg_value columns = sg_sequence(zip.count);
    for (size_t i = 0; i < zip.count; i++)
        columns.items[i] = sg_to_values(sg_zipped(&zip, i), true);
    return columns;
}

// (arrays, a host function's result for each element)
sg_value sg_host_gather_results(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    return sg_object_value(sg_gather_results(&zip, &arguments[1]));
}

// (array, whether to keep each element)
sg_value sg_host_filter(const sg_value *arguments) {
    return sg_object_value(sg_filter(sg_host_array(&arguments[0]), sg_host_array(&arguments[1])));
}
