#include "array/joining.h"

#include "array/create.h"
#include "array/indexing.h"
#include "array/operations.h"
#include "ir/fold.h"
#include "support/text.h"

#include <inttypes.h>
#include <string.h>

static sg_array *like(const sg_array *model, const sg_shape *shape) {
    return sg_array_new(model->element, model->element_owner, shape);
}

static sg_array **expect_parts(const sg_value *arrays, const char *op) {
    if (arrays->kind != SG_SEQUENCE)
        sg_raise_expected(op, "a sequence of arrays", arrays);
    if (!arrays->count)
        sg_raise(SG_VALUE_ERROR, "%s needs at least one array", op);
    sg_array **parts = SG_SCRATCH(sg_array *, arrays->count);
    sg_dtype common = SG_VOID;
    for (size_t i = 0; i < arrays->count; i++) {
        const sg_type *element = (parts[i] = sg_expect_array(&arrays->items[i], op))->element;
        bool has_struct =
            element->kind == SG_TYPE_STRUCT || parts[0]->element->kind == SG_TYPE_STRUCT;
        if (has_struct && !sg_same_type(element, parts[0]->element))
            sg_raise(SG_TYPE_ERROR, "%s: arrays of %s and of %s cannot be joined", op,
                     sg_element_name(parts[0]->element), sg_element_name(element));
        common = has_struct ? SG_VOID : sg_promote(common, element->dtype);
    }
    for (size_t i = 0; common && i < arrays->count; i++)
        parts[i] = sg_astype(parts[i], common);
    return parts;
}

// `axis` may differ; -1 if none may.
static void check_match(const sg_array *first, const sg_array *part, int axis, const char *op) {
    sg_shape shape = part->shape;
    if (axis >= 0)
        shape.axes[axis] = first->shape.axes[axis];
    if (!sg_same_shape(&first->shape, &shape))
        sg_raise(SG_VALUE_ERROR, "%s: the shapes %s and %s do not match", op,
                 sg_shape_text(&first->shape), sg_shape_text(&part->shape));
}

static sg_array *joined(sg_array *const *parts, size_t count, int axis) {
    sg_shape shape = parts[0]->shape;
    for (size_t i = 1; i < count; i++) {
        check_match(parts[0], parts[i], axis, "concatenate");
        shape.axes[axis] += parts[i]->shape.axes[axis];
        sg_check_size(&shape, 1);
    }
    sg_array *whole = like(parts[0], &shape);
    int64_t start = 0;
    for (size_t i = 0; i < count; start += parts[i++]->shape.axes[axis])
        sg_assign(sg_part(whole, axis, start, parts[i]->shape.axes[axis]), parts[i]);
    return whole;
}

sg_array *sg_concatenate(const sg_value *arrays, const sg_value *axis) {
    sg_array **parts = expect_parts(arrays, "concatenate");
    return joined(parts, arrays->count, sg_axis_or_first(axis, parts[0]->shape.ndim));
}

sg_array *sg_stack(const sg_value *arrays, const sg_value *axis) {
    sg_array **parts = expect_parts(arrays, "stack");
    int along = sg_axis_or_first(axis, parts[0]->shape.ndim + 1);
    for (size_t i = 1; i < arrays->count; i++)
        check_match(parts[0], parts[i], -1, "stack");
    sg_layout stacked = {.shape = parts[0]->shape};
    sg_insert_axis(&stacked, along, (int64_t)arrays->count, 0);
    sg_array *whole = like(parts[0], &stacked.shape);
    for (size_t i = 0; i < arrays->count; i++)
        sg_assign(sg_reshaped(sg_part(whole, along, (int64_t)i, 1), &parts[0]->shape), parts[i]);
    return whole;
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

sg_array *sg_roll(sg_array *array, const sg_value *shift, const sg_value *axis) {
    sg_array *rolled = axis->kind == SG_NIL ? sg_flattened(array) : array;
    size_t count = SG_MAX_OF(SG_MAX_OF(count_of(shift), count_of(axis)), 1);
    for (size_t i = 0; i < count; i++) {
        int along = sg_axis_or_first(item_of(axis, i, count, "roll: axis"), rolled->shape.ndim);
        int64_t length = rolled->shape.axes[along];
        int64_t moved = sg_expect_integer(item_of(shift, i, count, "roll: shift"), "roll: shift") %
                        SG_MAX_OF(length, 1);
        moved += moved < 0 ? length : 0;
        sg_array *parts[] = {sg_part(rolled, along, length - moved, moved),
                             sg_part(rolled, along, 0, length - moved)};
        rolled = joined(parts, 2, along);
    }
    return sg_reshaped(rolled, &array->shape);
}

// Padding

typedef enum { CONSTANT, EDGE, WRAP, REFLECT, SYMMETRIC } pad_mode;

static pad_mode expect_mode(const sg_value *mode) {
    static const char *const names[] = {"constant", "edge", "wrap", "reflect", "symmetric"};
    for (size_t i = 0; i < SG_COUNT(names); i++)
        if (mode->kind == SG_NIL || strcmp(sg_expect_string(mode, "pad: mode"), names[i]) == 0)
            return (pad_mode)i;
    sg_raise_expected("pad: mode", "one of constant, edge, wrap, reflect, symmetric", mode);
}

// Of one value, a pair, or a pair for each axis. `side` is 0 before the elements and 1 after them.
static const sg_value *side_of(const sg_value *value, int axis, int ndim, size_t side,
                               const char *what) {
    if (value->kind == SG_SEQUENCE && value->count && value->items[0].kind == SG_SEQUENCE)
        value = item_of(value, (size_t)axis, (size_t)ndim, what);
    return item_of(value, side, 2, what);
}

static sg_value with_integer(sg_operation operation, sg_value array, int64_t integer) {
    return sg_operand(sg_apply_to(operation, array, sg_integer(integer)));
}

// The elements that the positions from `first`, which lie outside the axis, stand for.
static sg_array *copied_border(sg_array *array, int axis, int64_t first, int64_t width,
                               pad_mode mode) {
    int64_t length = array->shape.axes[axis];
    if (!length && width)
        sg_raise(SG_VALUE_ERROR, "pad: shape %s has nothing to copy; use the mode 'constant'",
                 sg_shape_text(&array->shape));
    sg_value at =
        with_integer(SG_DO_ADD, sg_operand(sg_array_counting(&(sg_shape){1, {width}})), first);
    if (mode == EDGE) {
        at = with_integer(SG_DO_MINIMUM, with_integer(SG_DO_MAXIMUM, at, 0), length - 1);
    } else if (mode == WRAP) {
        at = with_integer(SG_DO_REMAINDER, at, length);
    } else {
        int64_t period = mode == REFLECT ? 2 * length - 2 : 2 * length;
        at = with_integer(SG_DO_REMAINDER, at, period);
        sg_array *back = sg_apply_to(SG_DO_SUBTRACT, sg_integer(period - (mode == SYMMETRIC)), at);
        at = sg_operand(sg_apply_to(SG_DO_MINIMUM, at, sg_operand(back)));
    }
    sg_selection selection = sg_select_along(array, axis, sg_array_in(&at));
    return sg_gather(&selection);
}

static sg_array *constant_border(const sg_array *array, int axis, int64_t width,
                                 const sg_value *constant) {
    sg_shape shape = array->shape;
    shape.axes[axis] = width;
    sg_dtype dtype = sg_dtype_of_array(array);
    return sg_array_filled(
        dtype, &shape,
        constant->kind == SG_NIL ? 0 : sg_expect_scalar(constant, dtype, true, "constant_values"));
}

sg_array *sg_pad(sg_array *array, const sg_value *widths, const sg_value *mode,
                 const sg_value *constant) {
    pad_mode how = expect_mode(mode);
    int ndim = sg_expect_numbers(array, "pad")->shape.ndim;
    if (how != CONSTANT && constant->kind != SG_NIL)
        sg_raise(SG_VALUE_ERROR, "pad: only the mode 'constant' takes constant_values");
    for (int axis = 0; axis < ndim; axis++) {
        sg_array *parts[] = {NULL, array, NULL};
        for (size_t side = 0; side < 2; side++) {
            int64_t width =
                sg_expect_integer(side_of(widths, axis, ndim, side, "pad_width"), "pad_width");
            if (width < 0)
                sg_raise(SG_VALUE_ERROR, "pad_width cannot be negative: %" PRId64, width);
            parts[2 * side] =
                how == CONSTANT
                    ? constant_border(array, axis, width,
                                      side_of(constant, axis, ndim, side, "constant_values"))
                    : copied_border(array, axis, side ? array->shape.axes[axis] : -width, width,
                                    how);
        }
        array = joined(parts, 3, axis);
    }
    return ndim ? array : sg_array_copy(array);
}
