#include "graph/views.h"

#include "graph/evaluate.h"
#include "graph/operations.h"
#include "graph/tape.h"

#include <string.h>

sg_layout sg_layout_of(sg_array *array) {
    sg_shaped(array);
    sg_layout layout = {.shape = array->shape, .offset = array->offset};
    memcpy(layout.strides, array->strides, sizeof layout.strides);
    return layout;
}

void sg_insert_axis(sg_layout *layout, int axis, int64_t length, int64_t stride) {
    if (layout->shape.ndim == SG_MAX_AXES)
        sg_raise(SG_VALUE_ERROR, "an array has at most %d axes, counting one for a struct's fields",
                 SG_MAX_AXES);
    for (int moved = layout->shape.ndim++; moved > axis; moved--) {
        layout->shape.axes[moved] = layout->shape.axes[moved - 1];
        layout->strides[moved] = layout->strides[moved - 1];
    }
    layout->shape.axes[axis] = length;
    layout->strides[axis] = stride;
}

static int64_t count_steps(int64_t distance, int64_t step) {
    if (step < 0)
        return distance < 0 ? (distance + 1) / step + 1 : 0;
    if (distance <= 0)
        return 0;
    return step == 1 ? distance : (distance - 1) / step + 1; // A division is slow.
}

void sg_cut_axis(sg_layout *layout, int axis, int64_t start, int64_t stop, int64_t step) {
    int64_t low = step < 0 ? -1 : 0, high = layout->shape.axes[axis] + low;
    start = SG_MIN_OF(SG_MAX_OF(start, low), high);
    stop = SG_MIN_OF(SG_MAX_OF(stop, low), high);
    int64_t count = count_steps(stop - start, step);
    layout->offset += count ? start * layout->strides[axis] : 0;
    layout->strides[axis] *= count > 1 ? step : 1;
    layout->shape.axes[axis] = count;
}

sg_array *sg_view(sg_array *array, const sg_layout *layout) {
    sg_array *base = array->form == SG_VIEWED ? sg_operand_of(array, 0) : array;
    sg_array *view = array->storage ? sg_array_view(array)
                                    : sg_lazy_array(SG_VIEWED, sg_dtype_of_array(array),
                                                    &layout->shape, &base, 1, 0);
    view->shape = layout->shape;
    view->size = sg_shape_size(&layout->shape);
    view->offset = view->size ? layout->offset : 0; // which is inside even an empty storage
    memcpy(view->strides, layout->strides, sizeof view->strides);
    return view;
}

sg_array *sg_without_copy(sg_array *array) {
    const sg_array *copy = array->form == SG_VIEWED ? sg_operand_of(array, 0) : array;
    if (copy->form != SG_COMPUTED || copy->formula || copy->map.operation != SG_DO_CONVERT)
        return array;
    sg_array *source = sg_without_copy(sg_operand_of(copy, 0));
    if (!source->storage || source->element != array->element || source->size != copy->size ||
        copy->element != array->element || !sg_array_is_packed(source))
        return array;
    sg_layout layout = sg_layout_of(array);
    layout.offset += source->offset;
    return sg_view(source, &layout);
}

static const void *owner_of(const sg_array *array) {
    if (array->form == SG_VIEWED)
        array = sg_operand_of(array, 0);
    return array->storage ? (const void *)array->storage : array;
}

bool sg_shares_elements(const sg_array *a, const sg_array *b) {
    return owner_of(a) == owner_of(b);
}

sg_array *sg_part(sg_array *array, int axis, int64_t start, int64_t count) {
    sg_layout layout = sg_layout_of(array);
    sg_cut_axis(&layout, axis, start, start + count, 1);
    return sg_view(array, &layout);
}

sg_array *sg_with_new_axis(sg_array *array, int axis) {
    sg_layout layout = sg_layout_of(array);
    sg_insert_axis(&layout, axis, 1, 0);
    return sg_view(array, &layout);
}

// From the last axis on, each new axis is cut from a run of old ones that are evenly spaced.
static bool find_strides(const sg_array *stored, sg_layout *layout) {
    int old = stored->shape.ndim;
    int64_t left = 1, stride = stored->element->size; // of the run
    for (int axis = layout->shape.ndim; axis-- > 0;) {
        int64_t length = layout->shape.axes[axis];
        while (left % length) {
            old--;
            if (left == 1)
                stride = stored->strides[old];
            else if (stored->shape.axes[old] != 1 && stored->strides[old] != stride * left)
                return false;
            left *= stored->shape.axes[old];
        }
        layout->strides[axis] = stride;
        stride *= length;
        left /= length;
    }
    return true;
}

sg_array *sg_reshaped(sg_array *array, const sg_shape *shape) {
    sg_layout layout = {.shape = *shape, .offset = sg_shaped(array)->offset};
    if (!array->size)
        sg_packed_strides(shape, array->element->size, layout.strides);
    else if (!find_strides(array, &layout))
        return sg_reshaped(sg_lazy_copy(array), shape);
    return sg_view(array, &layout);
}

sg_array *sg_flattened(sg_array *array) {
    return array->shape.ndim == 1 ? array : sg_reshaped(array, &(sg_shape){1, {array->size}});
}

sg_array *sg_view_of_parts(sg_array *array, bool is_imaginary) {
    sg_dtype part = sg_part_type(sg_dtype_of_array(array));
    sg_layout layout = sg_layout_of(array);
    layout.offset += is_imaginary ? sg_size_of(part) : 0;
    sg_array *view = sg_view(array, &layout);
    view->element = sg_scalar_type(part);
    return view;
}

static sg_array *as_units(sg_array *structs, sg_dtype unit) {
    uint32_t size = sg_size_of(unit);
    sg_layout layout = sg_layout_of(structs);
    sg_insert_axis(&layout, layout.shape.ndim, structs->element->size / size, size);
    sg_array *view = sg_view(structs, &layout);
    view->element = sg_scalar_type(unit);
    return view;
}

sg_array *sg_as_float_words(sg_array *array) {
    if (array->element->kind != SG_TYPE_STRUCT)
        return array;
    sg_dtype unit = sg_float_type_in(array->element);
    if (!unit)
        sg_refuse_gradient(array->element->name, "a struct needs floats that are all of one type");
    return as_units(array, unit);
}

sg_array *sg_as_words(sg_array *array) {
    const sg_type *element = array->element;
    if (element->kind != SG_TYPE_STRUCT)
        return array;
    if (sg_is_traced(array) || (sg_innermost_tape() && sg_float_type_in(element)))
        return sg_as_float_words(array);
    return as_units(array, sg_dtype_of('u', SG_MIN_OF(element->alignment, 4)));
}

sg_array *sg_as_structs(sg_array *words, const sg_array *model) {
    if (model->element->kind != SG_TYPE_STRUCT)
        return words;
    sg_shape shape = words->shape;
    shape.ndim--;
    sg_array *structs = sg_array_in_place_of(sg_evaluate(words), model->element, &shape);
    structs->element_owner = model->element_owner ? sg_retain(model->element_owner) : NULL;
    return structs;
}
