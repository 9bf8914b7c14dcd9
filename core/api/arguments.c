#include "api/arguments.h"

#include "api/upload.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

sg_dtype sg_expect_dtype(const sg_value *dtype) {
    for (sg_dtype known = SG_BOOL; dtype->kind == SG_STRING && known < SG_DTYPE_COUNT; known++)
        if (strcmp(dtype->string, sg_dtypes[known].name) == 0)
            return known;
    sg_text names = {0};
    for (sg_dtype known = SG_BOOL; known < SG_DTYPE_COUNT; known++)
        sg_text_add(&names, "%s%s", known == SG_BOOL ? "one of " : ", ", sg_dtypes[known].name);
    sg_raise_expected("dtype", names.data, dtype);
}

static sg_value as_list(const sg_value *value) {
    return value->kind == SG_SEQUENCE
               ? *value
               : (sg_value){.kind = SG_SEQUENCE, .count = 1, .items = (sg_value *)value};
}

static sg_shape expect_lengths(const sg_value *value, int64_t least) {
    sg_value lengths = as_list(value);
    if (lengths.count > SG_MAX_AXES)
        sg_raise(SG_VALUE_ERROR, "an array has at most %d axes, not %zu", SG_MAX_AXES,
                 lengths.count);
    sg_shape shape = {.ndim = (int)lengths.count};
    for (int axis = 0; axis < shape.ndim; axis++) {
        shape.axes[axis] = sg_expect_integer(&lengths.items[axis], "the length of an axis");
        if (shape.axes[axis] < least)
            sg_raise(SG_VALUE_ERROR, "the length of an axis cannot be negative: %" PRId64,
                     shape.axes[axis]);
    }
    return shape;
}

sg_shape sg_expect_shape(const sg_value *value) {
    return expect_lengths(value, 0);
}

sg_shape sg_expect_new_shape(const sg_value *value) {
    return expect_lengths(value, -1);
}

sg_operand sg_expect_operand(const sg_value *value, const char *op) {
    return sg_is_number(value) ? sg_number_operand(sg_expect_number(value, op))
                               : sg_array_operand(sg_expect_array(value, op));
}

void sg_refuse_position(int64_t given, int64_t length, const char *what) {
    sg_raise(SG_INDEX_ERROR, "%s %" PRId64 " is out of range: there are %" PRId64, what, given,
             length);
}

int64_t sg_expect_position(const sg_value *value, int64_t length, const char *what) {
    int64_t given = sg_expect_integer(value, what);
    int64_t position = given < 0 ? given + length : given - sg_current_frame()->first_position;
    if (position < 0 || position >= length)
        sg_refuse_position(given, length, what);
    return position;
}

int sg_axis_or_first(const sg_value *axis, int ndim) {
    const sg_value first = sg_integer(sg_current_frame()->first_position);
    return (int)sg_expect_position(axis->kind == SG_NIL ? &first : axis, ndim, "axis");
}

sg_axes sg_expect_axes(const sg_value *value, int ndim) {
    sg_value given = as_list(value);
    sg_axes axes = {0};
    bool is_seen[SG_MAX_AXES] = {0};
    for (size_t i = 0; i < given.count; i++) {
        int axis = (int)sg_expect_position(&given.items[i], ndim, "axis");
        if (is_seen[axis])
            sg_raise(SG_VALUE_ERROR, "axis %d is given twice",
                     axis + sg_current_frame()->first_position);
        is_seen[axis] = true;
        axes.items[axes.count++] = axis;
    }
    return axes;
}

static sg_value number_in(sg_array *scalar) {
    sg_value number = sg_only_value(scalar);
    number.dtype = (uint8_t)sg_dtype_of_array(scalar);
    return number;
}

const sg_value *sg_with_numbers(const sg_value *value) {
    if (!sg_current_frame()->is_numpy || !sg_holds_array(value))
        return value;
    sg_value *changed = sg_copy(sg_scratch(), value, sizeof *value);
    if (value->kind == SG_OBJECT) {
        sg_array *array = sg_array_in(value);
        if (!array->shape.ndim && array->element->kind != SG_TYPE_STRUCT)
            *changed = number_in(array);
        return changed;
    }
    changed->items = SG_SCRATCH(sg_value, value->count);
    for (size_t i = 0; i < value->count; i++)
        changed->items[i] = *sg_with_numbers(&value->items[i]);
    return changed;
}

bool sg_holds_array(const sg_value *value) {
    if (value->kind != SG_SEQUENCE && value->kind != SG_SLICE)
        return sg_is_object(value, &sg_array_class);
    for (size_t i = 0; i < value->count; i++)
        if (sg_holds_array(&value->items[i]))
            return true;
    return false;
}
