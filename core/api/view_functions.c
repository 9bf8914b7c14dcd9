#include "api/arguments.h"
#include "api/functions.h"
#include "api/read.h"
#include "api/upload.h"

#include <string.h>

// (array, shape)
sg_value sg_host_reshape(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    sg_shape shape = sg_expect_new_shape(&arguments[1]);
    return sg_object_value(sg_reshape(array, &shape));
}

// (array, axes)
sg_value sg_host_transpose(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    if (arguments[1].kind == SG_NIL)
        return sg_object_value(sg_transpose(array, NULL));
    sg_axes order = sg_expect_axes(&arguments[1], array->shape.ndim);
    return sg_object_value(sg_transpose(array, &order));
}

// (array, name)
sg_value sg_host_field(const sg_value *arguments) {
    return sg_object_value(sg_field_view(sg_host_array(&arguments[0]),
                                         sg_expect_string(&arguments[1], "a field's name")));
}

static int64_t slice_position(const sg_value *given, int64_t length, int64_t otherwise) {
    if (given->kind == SG_NIL)
        return otherwise;
    int64_t position = sg_expect_integer(given, "a slice's bound");
    return position < 0 ? position + length : position - 1;
}

// (array, first, last, axis, step): Lua's slice, which includes its end
sg_value sg_host_slice(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    int axis = sg_axis_or_first(&arguments[3], array->shape.ndim);
    int64_t step = sg_expect_step(&arguments[4]), length = array->shape.axes[axis];
    int64_t start = slice_position(&arguments[1], length, step < 0 ? length : 0);
    int64_t end = SG_MAX_OF(slice_position(&arguments[2], length, step < 0 ? 0 : length), -1);
    return sg_object_value(sg_cut(array, axis, start, end + (step < 0 ? -1 : 1), step));
}

static bool has_ellipsis(const sg_key *key) {
    for (int i = 0; i < key->count; i++)
        if (key->entries[i].kind == SG_KEY_ELLIPSIS)
            return true;
    return false;
}

// (array, key)
sg_value sg_host_get_item(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    sg_key key = sg_expect_key(array, &arguments[1]);
    sg_array *part = sg_get_item(array, &key);
    return has_ellipsis(&key) ? sg_object_value(part) : sg_number_or_array(part);
}

// (array, key, values)
sg_value sg_host_set_item(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    sg_key key = sg_expect_key(array, &arguments[1]);
    sg_set_item(array, &key, sg_values_for(array, &arguments[2]));
    return sg_nil();
}

// (data, indices, axis)
sg_value sg_host_take(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "take");
    int axis = sg_axis_or_none(&arguments[2], array->shape.ndim, "axis");
    int64_t length = axis == SG_NO_AXIS ? array->size : array->shape.axes[axis];
    return sg_number_or_array(sg_take(array, sg_expect_indices(&arguments[1], length), axis));
}

// (array, indices, values)
sg_value sg_host_put(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    sg_array *indices = sg_expect_indices(&arguments[1], array->size);
    sg_put(array, indices, sg_values_for(array, &arguments[2]));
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

static sg_array **expect_parts(const sg_value *arrays, const char *op) {
    if (arrays->kind != SG_SEQUENCE)
        sg_raise_expected(op, "a sequence of arrays", arrays);
    if (!arrays->count)
        sg_raise(SG_VALUE_ERROR, "%s needs at least one array", op);
    sg_array **parts = SG_SCRATCH(sg_array *, arrays->count);
    for (size_t i = 0; i < arrays->count; i++)
        parts[i] = sg_expect_array(&arrays->items[i], op);
    return parts;
}

// (arrays, axis)
sg_value sg_host_concatenate(const sg_value *arguments) {
    sg_array **parts = expect_parts(&arguments[0], "concatenate");
    int axis = sg_axis_or_first(&arguments[1], parts[0]->shape.ndim);
    return sg_object_value(sg_concatenate(parts, arguments[0].count, axis));
}

// (arrays, axis)
sg_value sg_host_stack(const sg_value *arguments) {
    sg_array **parts = expect_parts(&arguments[0], "stack");
    int axis = sg_axis_or_first(&arguments[1], parts[0]->shape.ndim + 1);
    return sg_object_value(sg_stack(parts, arguments[0].count, axis));
}

// A value that is not a sequence stands for any number of itself, and so does a sequence of one.
static const sg_value *item_of(const sg_value *value, size_t position, size_t count,
                               const char *what) {
    if (value->kind != SG_SEQUENCE)
        return value;
    if (value->count != 1 && value->count != count)
        sg_raise(SG_VALUE_ERROR, "%s has %zu items, and needs 1 or %zu", what, value->count, count);
    return &value->items[value->count == 1 ? 0 : position];
}

static size_t count_of(const sg_value *value) {
    return value->kind == SG_SEQUENCE ? value->count : 1;
}

// (data, shift, axis)
sg_value sg_host_roll(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "roll");
    const sg_value *shifts = &arguments[1], *axes = &arguments[2];
    size_t count = SG_MAX_OF(SG_MAX_OF(count_of(shifts), count_of(axes)), 1);
    for (size_t i = 0; i < count; i++) {
        int axis = axes->kind == SG_NIL
                       ? SG_NO_AXIS
                       : sg_axis_or_first(item_of(axes, i, count, "roll: axis"), array->shape.ndim);
        int64_t shift = sg_expect_integer(item_of(shifts, i, count, "roll: shift"), "roll: shift");
        array = sg_roll(array, shift, axis);
    }
    return sg_object_value(array);
}

static sg_pad_mode expect_mode(const sg_value *mode) {
    static const char *const names[] = {"constant", "edge", "wrap", "reflect", "symmetric"};
    for (size_t i = 0; i < SG_COUNT(names); i++)
        if (mode->kind == SG_NIL || strcmp(sg_expect_string(mode, "pad: mode"), names[i]) == 0)
            return (sg_pad_mode)i;
    sg_raise_expected("pad: mode", "one of constant, edge, wrap, reflect, symmetric", mode);
}

// Of one value, a pair, or a pair for each axis. `side` is 0 before the elements and 1 after them.
static const sg_value *side_of(const sg_value *value, int axis, int ndim, size_t side,
                               const char *what) {
    if (value->kind == SG_SEQUENCE && value->count && value->items[0].kind == SG_SEQUENCE)
        value = item_of(value, (size_t)axis, (size_t)ndim, what);
    return item_of(value, side, 2, what);
}

// (data, widths, mode, constant)
sg_value sg_host_pad(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "pad");
    sg_pad_mode mode = expect_mode(&arguments[2]);
    if (mode != SG_PAD_CONSTANT && arguments[3].kind != SG_NIL)
        sg_raise(SG_VALUE_ERROR, "pad: only the mode 'constant' takes constant_values");
    int ndim = array->shape.ndim;
    sg_padding padding[SG_MAX_AXES];
    for (int axis = 0; axis < ndim; axis++) {
        for (size_t side = 0; side < 2; side++) {
            const sg_value *width = side_of(&arguments[1], axis, ndim, side, "pad_width");
            const sg_value *constant = side_of(&arguments[3], axis, ndim, side, "constant_values");
            padding[axis].widths[side] = sg_expect_integer(width, "pad_width");
            padding[axis].constants[side] = constant->kind == SG_NIL
                                                ? sg_integer_number(0)
                                                : sg_expect_number(constant, "constant_values");
        }
    }
    return sg_object_value(sg_pad(array, padding, mode));
}
