#include "array/views.h"

#include "support/text.h"

#include <inttypes.h>
#include <string.h>

sg_layout sg_layout_of(sg_array *array) {
    sg_evaluate(array);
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

void sg_cut_axis(sg_layout *layout, int axis, int64_t start, int64_t stop, int64_t step) {
    int64_t low = step < 0 ? -1 : 0, high = layout->shape.axes[axis] + low;
    start = SG_MIN_OF(SG_MAX_OF(start, low), high);
    stop = SG_MIN_OF(SG_MAX_OF(stop, low), high);
    bool is_empty = step < 0 ? start <= stop : start >= stop;
    int64_t count = is_empty ? 0 : (stop - start + (step < 0 ? 1 : -1)) / step + 1;
    layout->offset += count ? start * layout->strides[axis] : 0;
    layout->strides[axis] *= count > 1 ? step : 1;
    layout->shape.axes[axis] = count;
}

sg_array *sg_view(sg_array *array, const sg_layout *layout) {
    sg_array *view = sg_array_view(sg_evaluate(array));
    view->shape = layout->shape;
    view->size = sg_shape_size(&layout->shape);
    view->offset = view->size ? layout->offset : 0; // which is inside even an empty storage
    memcpy(view->strides, layout->strides, sizeof view->strides);
    return view;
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
    sg_layout layout = {.shape = *shape, .offset = sg_evaluate(array)->offset};
    if (!array->size)
        sg_packed_strides(shape, array->element->size, layout.strides);
    else if (!find_strides(array, &layout))
        return sg_reshaped(sg_array_copy(array), shape);
    return sg_view(array, &layout);
}

sg_array *sg_flattened(sg_array *array) {
    return array->shape.ndim == 1 ? array : sg_reshaped(array, &(sg_shape){1, {array->size}});
}

sg_array *sg_as_words(sg_array *array) {
    const sg_type *element = array->element;
    if (element->kind != SG_TYPE_STRUCT)
        return array;
    uint32_t word = SG_MIN_OF(element->alignment, 4);
    sg_layout layout = sg_layout_of(array);
    sg_insert_axis(&layout, layout.shape.ndim, element->size / word, word);
    sg_array *view = sg_view(array, &layout);
    view->element = sg_scalar_type(sg_dtype_of('u', word));
    return view;
}

static sg_value as_list(const sg_value *value) {
    return value->kind == SG_SEQUENCE
               ? *value
               : (sg_value){.kind = SG_SEQUENCE, .count = 1, .items = (sg_value *)value};
}

sg_array *sg_reshape(sg_array *array, const sg_value *shape) {
    sg_value given = as_list(shape), lengths = sg_sequence(given.count);
    int unknown = -1;
    for (size_t i = 0; i < given.count; i++) {
        bool is_unknown = sg_expect_integer(&given.items[i], "the length of an axis") == -1;
        if (is_unknown && unknown >= 0)
            sg_raise(SG_VALUE_ERROR, "reshape: only one length can be -1");
        unknown = is_unknown ? (int)i : unknown;
        lengths.items[i] = is_unknown ? sg_integer(1) : given.items[i];
    }
    sg_shape wanted = sg_expect_shape(&lengths);
    sg_check_size(&wanted, 1);
    int64_t known = sg_shape_size(&wanted);
    bool fits = unknown < 0 ? known == array->size : known && array->size % known == 0;
    if (unknown >= 0)
        wanted.axes[unknown] = fits ? array->size / known : -1;
    if (!fits)
        sg_raise(SG_VALUE_ERROR,
                 "reshape: the %" PRId64 " elements of shape %s do not make shape %s", array->size,
                 sg_shape_text(&array->shape), sg_shape_text(&wanted));
    return sg_reshaped(array, &wanted);
}

int sg_axis_or_first(const sg_value *axis, int ndim) {
    const sg_value first = sg_integer(sg_current_frame()->first_position);
    return (int)sg_expect_position(axis->kind == SG_NIL ? &first : axis, ndim, "axis");
}

int sg_expect_axes(const sg_value *value, int ndim, int axes[SG_MAX_AXES]) {
    sg_value given = as_list(value);
    bool is_seen[SG_MAX_AXES] = {0};
    for (size_t i = 0; i < given.count; i++) {
        int axis = (int)sg_expect_position(&given.items[i], ndim, "axis");
        if (is_seen[axis])
            sg_raise(SG_VALUE_ERROR, "axis %d is given twice",
                     axis + sg_current_frame()->first_position);
        is_seen[axis] = true;
        axes[i] = axis;
    }
    return (int)given.count;
}

sg_array *sg_transpose(sg_array *array, const sg_value *axes) {
    int ndim = array->shape.ndim, order[SG_MAX_AXES];
    for (int axis = 0; axis < ndim; axis++)
        order[axis] = ndim - 1 - axis;
    int count = axes->kind == SG_NIL ? ndim : sg_expect_axes(axes, ndim, order);
    if (count != ndim)
        sg_raise(SG_VALUE_ERROR, "transpose: shape %s needs %d axes, not %d",
                 sg_shape_text(&array->shape), ndim, count);
    sg_layout layout = sg_layout_of(array);
    for (int axis = 0; axis < ndim; axis++) {
        layout.shape.axes[axis] = array->shape.axes[order[axis]];
        layout.strides[axis] = array->strides[order[axis]];
    }
    return sg_view(array, &layout);
}

sg_array *sg_field_view(sg_array *array, const sg_value *name) {
    const char *wanted = sg_expect_string(name, "a field's name");
    if (array->element->kind != SG_TYPE_STRUCT)
        sg_raise(SG_TYPE_ERROR, "an array of %s has no fields", sg_element_name(array->element));
    const sg_field *field = sg_find_field(array->element, wanted);
    if (!field)
        sg_raise(SG_VALUE_ERROR, "%s has no field '%.60s'; it has %s", array->element->name, wanted,
                 sg_field_names(array->element));
    sg_layout layout = sg_layout_of(array);
    layout.offset += field->offset;
    const sg_type *type = field->type;
    for (; type != sg_innermost_type(type); type = type->element)
        sg_insert_axis(&layout, layout.shape.ndim, type->count, type->element->size);
    sg_array *view = sg_view(array, &layout);
    view->element = type->kind == SG_TYPE_STRUCT ? type : sg_scalar_type(type->dtype);
    return view;
}

int64_t sg_expect_step(const sg_value *step) {
    int64_t value = step->kind == SG_NIL ? 1 : sg_expect_integer(step, "a slice's step");
    if (!value)
        sg_raise(SG_VALUE_ERROR, "a slice's step cannot be 0");
    return value;
}

static int64_t slice_position(const sg_value *given, int64_t length, int64_t otherwise) {
    if (given->kind == SG_NIL)
        return otherwise;
    int64_t position = sg_expect_integer(given, "a slice's bound");
    return position < 0 ? position + length : position - 1;
}

sg_array *sg_slice(sg_array *array, const sg_value *first, const sg_value *last,
                   const sg_value *axis, const sg_value *step) {
    int along = sg_axis_or_first(axis, array->shape.ndim);
    int64_t stride = sg_expect_step(step), length = array->shape.axes[along];
    int64_t start = slice_position(first, length, stride < 0 ? length : 0),
            end = SG_MAX_OF(slice_position(last, length, stride < 0 ? 0 : length), -1);
    sg_layout layout = sg_layout_of(array);
    sg_cut_axis(&layout, along, start, end + (stride < 0 ? -1 : 1), stride);
    return sg_view(array, &layout);
}
