#include "api/functions.h"
#include "array/create.h"
#include "array/indexing.h"
#include "array/joining.h"
#include "array/read.h"

// (array, shape)
sg_value sg_host_reshape(const sg_value *arguments) {
    return sg_object_value(sg_reshape(sg_host_array(&arguments[0]), &arguments[1]));
}

// (array, axes)
sg_value sg_host_transpose(const sg_value *arguments) {
    return sg_object_value(sg_transpose(sg_host_array(&arguments[0]), &arguments[1]));
}

// (array, name)
sg_value sg_host_field(const sg_value *arguments) {
    return sg_object_value(sg_field_view(sg_host_array(&arguments[0]), &arguments[1]));
}

// (array, first, last, axis, step)
sg_value sg_host_slice(const sg_value *arguments) {
    return sg_object_value(sg_slice(sg_host_array(&arguments[0]), &arguments[1], &arguments[2],
                                    &arguments[3], &arguments[4]));
}

// (array, key)
sg_value sg_host_get_item(const sg_value *arguments) {
    return sg_get_item(sg_host_array(&arguments[0]), &arguments[1]);
}

// (array, key, values)
sg_value sg_host_set_item(const sg_value *arguments) {
    sg_set_item(sg_host_array(&arguments[0]), &arguments[1], &arguments[2]);
    return sg_nil();
}

// (data, indices, axis)
sg_value sg_host_take(const sg_value *arguments) {
    sg_array *taken = sg_take(sg_expect_array(&arguments[0], "take"), &arguments[1], &arguments[2]);
    return taken->shape.ndim ? sg_object_value(taken) : sg_only_value(taken);
}

// (array, indices, values)
sg_value sg_host_put(const sg_value *arguments) {
    sg_put(sg_host_array(&arguments[0]), &arguments[1], &arguments[2]);
    return sg_nil();
}

// (data) -> an array for each axis
sg_value sg_host_nonzero(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "nonzero"), *indices[SG_MAX_AXES];
    sg_nonzero(array, indices);
    sg_value result = sg_sequence((size_t)array->shape.ndim);
    for (size_t axis = 0; axis < result.count; axis++)
        result.items[axis] = sg_object_value(indices[axis]);
    return result;
}

// (arrays, axis), like the next
sg_value sg_host_concatenate(const sg_value *arguments) {
    return sg_object_value(sg_concatenate(&arguments[0], &arguments[1]));
}

sg_value sg_host_stack(const sg_value *arguments) {
    return sg_object_value(sg_stack(&arguments[0], &arguments[1]));
}

// (data, shift, axis)
sg_value sg_host_roll(const sg_value *arguments) {
    return sg_object_value(
        sg_roll(sg_expect_array(&arguments[0], "roll"), &arguments[1], &arguments[2]));
}

// (data, widths, mode, constant)
sg_value sg_host_pad(const sg_value *arguments) {
    return sg_object_value(
        sg_pad(sg_expect_array(&arguments[0], "pad"), &arguments[1], &arguments[2], &arguments[3]));
}
