#include "kernels/strided.h"

#include "graph/views.h"

static int64_t item_size(const sg_argument *argument) {
    int64_t size = argument->element->size;
    for (int axis = argument->counted.ndim; axis < argument->shape.ndim; axis++)
        size *= argument->shape.axes[axis];
    return size;
}

static sg_reach reach_of(const sg_argument *argument) {
    return sg_reach_of(&argument->shape, argument->element->size, argument->array->strides);
}

// Each item, such as a Vec3, must be in one piece and a whole number of items from the next.
static bool has_whole_items(const sg_argument *argument) {
    const sg_array *array = argument->array;
    int64_t size = array->element->size;
    for (int axis = array->shape.ndim - 1; axis >= 0; axis--) {
        int64_t stride = array->strides[axis];
        bool is_inside = axis >= argument->counted.ndim;
        if (array->shape.axes[axis] > 1 &&
            (is_inside ? stride != size
                       : stride % size || (!stride && argument->parameter->is_written)))
            return false;
        size *= is_inside ? array->shape.axes[axis] : 1;
    }
    return true;
}

static bool is_given_twice(const sg_arguments *all, uint32_t at) {
    for (uint32_t i = 0; i < all->count; i++)
        if (all->variant.parameters[i].same_as &&
            (i == at || all->variant.parameters[i].same_as == at + 1))
            return true;
    return false;
}

sg_array *sg_span_of_view(const sg_arguments *all, const sg_argument *argument) {
    const sg_parameter *parameter = argument->parameter;
    sg_array *array = argument->array;
    if (!array || !parameter->has_exact_axes || parameter->is_flat || sg_array_is_packed(array) ||
        !has_whole_items(argument) || is_given_twice(all, (uint32_t)(argument - all->items)))
        return NULL;
    sg_reach reach = reach_of(argument);
    int64_t size = array->element->size;
    if (all->variant.widths.int_type == SG_I32 && reach.high - reach.low > INT32_MAX)
        return NULL;
    sg_layout layout = sg_layout_of(array);
    layout.shape = (sg_shape){1, {(reach.high - reach.low) / size}};
    layout.strides[0] = size;
    layout.offset += reach.low;
    return sg_view(array, &layout);
}

void sg_add_axes_arguments(sg_request *request, const sg_arguments *all) {
    for (uint32_t i = 0; i < all->count; i++) {
        const sg_argument *argument = &all->items[i];
        for (int axis = 0; axis < argument->parameter->axes; axis++)
            sg_add_argument(request, (sg_bits)argument->counted.axes[axis]);
        if (!all->variant.parameters[i].is_strided)
            continue;
        for (int axis = 0; axis < argument->parameter->axes; axis++)
            sg_add_argument(request,
                            (sg_bits)(argument->counted.axes[axis] > 1
                                          ? argument->array->strides[axis] / item_size(argument)
                                          : 0));
        sg_add_argument(request, (sg_bits)(-reach_of(argument).low / item_size(argument)));
    }
}
