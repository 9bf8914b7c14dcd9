#include "kernels/host_arrays.h"

#include "graph/evaluate.h"
#include "graph/small.h"
#include "graph/tape.h"
#include "ir/host_values.h"

#include <string.h>

sg_array *sg_array_in(const sg_value *value) {
    sg_array *array = sg_is_object(value, &sg_array_class) ? (sg_array *)value->object : NULL;
    return array ? sg_shaped(array) : NULL;
}

sg_shape sg_buffer_shape(const sg_host_buffer *buffer) {
    sg_shape shape = {.ndim = buffer->ndim};
    memcpy(shape.axes, buffer->shape, sizeof shape.axes);
    return shape;
}

sg_value sg_only_value(sg_array *array) {
    if (array->size != 1)
        sg_raise(SG_VALUE_ERROR,
                 "only an array of one element is a single value; this one has shape %s",
                 sg_shape_text(&array->shape));
    char *data = SG_SCRATCH(char, array->element->size);
    if (!sg_read_if_filled(array, data))
        sg_read_packed(array, data);
    return sg_value_from_memory(array->element, data);
}

sg_value sg_total_value(sg_array *total) {
    return sg_is_traced(total) ? sg_object_value(total) : sg_only_value(total);
}
