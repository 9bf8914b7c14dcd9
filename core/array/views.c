#include "array/views.h"

static sg_array *finish(sg_array *view) {
    view->size = sg_shape_size(&view->shape);
    return view;
}

static void append_axis(sg_array *view, int64_t length, int64_t stride) {
    if (view->shape.ndim == SG_MAX_AXES)
        sg_raise(SG_VALUE_ERROR, "an array has at most %d axes, counting one for a struct's fields",
                 SG_MAX_AXES);
    view->strides[view->shape.ndim] = stride;
    view->shape.axes[view->shape.ndim++] = length;
}

sg_array *sg_as_words(sg_array *array) {
    const sg_type *element = array->element;
    if (element->kind != SG_TYPE_STRUCT)
        return array;
    uint32_t word = SG_MIN_OF(element->alignment, 4);
    sg_array *view = sg_array_view(array);
    view->element = sg_scalar_type(sg_dtype_of('u', word));
    append_axis(view, element->size / word, word);
    return finish(view);
}
