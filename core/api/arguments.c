#include "api/arguments.h"

#include "api/read.h"
#include "api/upload.h"
#include "ir/host_values.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

sg_dtype sg_expect_dtype(const sg_value *dtype) {
    for (sg_dtype known = SG_BOOL; dtype->kind == SG_STRING && known < SG_ARRAY_DTYPE_COUNT;
         known++)
        if (strcmp(dtype->string, sg_dtypes[known].name) == 0)
            return known;
    sg_text names = {0};
    for (sg_dtype known = SG_BOOL; known < SG_ARRAY_DTYPE_COUNT; known++)
        sg_text_add(&names, "%s%s", known == SG_BOOL ? "one of " : ", ", sg_dtypes[known].name);
    sg_raise(sg_current_frame()->is_numpy ? SG_UNSUPPORTED_ERROR : SG_TYPE_ERROR,
             "dtype must be %s, not %s", names.data, sg_value_description(dtype));
}

sg_value sg_as_list(const sg_value *value) {
    sg_array *array = sg_array_in(value);
    sg_value items = array ? sg_to_values(array, false) : sg_as_sequence(value);
    if (items.kind == SG_SEQUENCE)
        return items;
    return (sg_value){
        .kind = SG_SEQUENCE, .count = 1, .items = sg_copy(sg_scratch(), &items, sizeof items)};
}

static sg_shape expect_lengths(const sg_value *value, int64_t least) {
    sg_value lengths = sg_as_list(value);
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
    return sg_is_any_number(value) ? sg_number_operand(sg_expect_any_number(value, op))
                                   : sg_array_operand(sg_expect_array(value, op));
}

_Noreturn static void refuse_as(sg_error_kind kind, int64_t given, int64_t length,
                                const char *what) {
    sg_raise(kind, "%s %" PRId64 " is out of range: there are %" PRId64, what, given, length);
}

void sg_refuse_position(int64_t given, int64_t length, const char *what) {
    refuse_as(SG_INDEX_ERROR, given, length, what);
}

void sg_refuse_axis(int64_t given, int ndim, const char *what) {
    refuse_as(sg_current_frame()->is_numpy ? SG_AXIS_ERROR : SG_INDEX_ERROR, given, ndim, what);
}

int64_t sg_expect_position(const sg_value *value, int64_t length, const char *what) {
    int64_t given = sg_expect_integer(value, what);
    int64_t position = given < 0 ? given + length : given - sg_current_frame()->first_position;
    if (position < 0 || position >= length)
        sg_refuse_position(given, length, what);
    return position;
}

int sg_expect_axis(const sg_value *value, int ndim) {
    int64_t given = sg_expect_integer(value, "axis");
    int64_t axis = given < 0 ? given + ndim : given - sg_current_frame()->first_position;
    if (axis < 0 || axis >= ndim)
        sg_refuse_axis(given, ndim, "axis");
    return (int)axis;
}

int sg_axis_or_first(const sg_value *axis, int ndim) {
    const sg_value first = sg_integer(sg_current_frame()->first_position);
    return sg_expect_axis(axis->kind == SG_NIL ? &first : axis, ndim);
}

sg_axes sg_expect_axes(const sg_value *value, int ndim) {
    sg_value given = sg_as_list(value);
    sg_axes axes = {0};
    bool is_seen[SG_MAX_AXES] = {0};
    for (size_t i = 0; i < given.count; i++) {
        int axis = sg_expect_axis(&given.items[i], ndim);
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

const sg_number *sg_expect_range(const sg_value *range, const char *what) {
    sg_array *pair = sg_array_in(range);
    sg_value given = pair ? sg_to_values(pair, false) : sg_as_sequence(range);
    if (given.kind != SG_SEQUENCE || given.count != 2 || !sg_is_number(&given.items[0]) ||
        !sg_is_number(&given.items[1]))
        sg_raise_expected(what, "two numbers", range);
    sg_number *ends = SG_SCRATCH(sg_number, 2);
    for (int i = 0; i < 2; i++) {
        ends[i] = sg_expect_number(&given.items[i], "");
        if (pair)
            ends[i].dtype = sg_dtype_of_array(pair);
    }
    return ends;
}
