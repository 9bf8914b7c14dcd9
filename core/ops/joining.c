// New arrays that are put together from parts of others.
#include "ops/gather.h"

#include "support/text.h"

#include <inttypes.h>

static sg_array *like(const sg_array *model, const sg_shape *shape) {
    return sg_array_new(model->element, model->element_owner, shape);
}

static sg_array **in_common_type(sg_array *const *parts, size_t count, const char *op) {
    sg_dtype common = SG_VOID;
    for (size_t i = 0; i < count; i++) {
        const sg_type *element = parts[i]->element;
        bool has_struct =
            element->kind == SG_TYPE_STRUCT || parts[0]->element->kind == SG_TYPE_STRUCT;
        if (has_struct && !sg_same_type(element, parts[0]->element))
            sg_raise(SG_TYPE_ERROR, "%s: arrays of %s and of %s cannot be joined", op,
                     sg_element_name(parts[0]->element), sg_element_name(element));
        common = has_struct ? SG_VOID : sg_promote(common, element->dtype);
    }
    sg_array **converted = SG_SCRATCH(sg_array *, count);
    for (size_t i = 0; i < count; i++)
        converted[i] = common ? sg_astype(parts[i], common) : parts[i];
    return converted;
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

sg_array *sg_concatenate(sg_array *const *parts, size_t count, int axis) {
    return joined(in_common_type(parts, count, "concatenate"), count, axis);
}

sg_array *sg_stack(sg_array *const *parts, size_t count, int axis) {
    parts = in_common_type(parts, count, "stack");
    for (size_t i = 1; i < count; i++)
        check_match(parts[0], parts[i], -1, "stack");
    sg_layout stacked = {.shape = parts[0]->shape};
    sg_insert_axis(&stacked, axis, (int64_t)count, 0);
    sg_array *whole = like(parts[0], &stacked.shape);
    for (size_t i = 0; i < count; i++)
        sg_assign(sg_reshaped(sg_part(whole, axis, (int64_t)i, 1), &parts[0]->shape), parts[i]);
    return whole;
}

sg_array *sg_roll(sg_array *array, int64_t shift, int axis) {
    if (axis == SG_NO_AXIS)
        return sg_reshaped(sg_roll(sg_flattened(array), shift, 0), &array->shape);
    int64_t length = array->shape.axes[axis], moved = shift % SG_MAX_OF(length, 1);
    moved += moved < 0 ? length : 0;
    sg_array *parts[] = {sg_part(array, axis, length - moved, moved),
                         sg_part(array, axis, 0, length - moved)};
    return joined(parts, 2, axis);
}

// Padding

static sg_operand with_integer(sg_operation operation, sg_operand array, int64_t integer) {
    return sg_array_operand(sg_apply_to(operation, array, sg_integer_operand(integer)));
}

// The elements that the positions from `first`, which lie outside the axis, stand for.
static sg_array *copied_border(sg_array *array, int axis, int64_t first, int64_t width,
                               sg_pad_mode mode) {
    int64_t length = array->shape.axes[axis];
    if (!length && width)
        sg_raise(SG_VALUE_ERROR, "pad: shape %s has nothing to copy; use the mode 'constant'",
                 sg_shape_text(&array->shape));
    sg_operand at = with_integer(
        SG_DO_ADD, sg_array_operand(sg_array_counting(&(sg_shape){1, {width}})), first);
    if (mode == SG_PAD_EDGE) {
        at = with_integer(SG_DO_MINIMUM, with_integer(SG_DO_MAXIMUM, at, 0), length - 1);
    } else if (mode == SG_PAD_WRAP) {
        at = with_integer(SG_DO_REMAINDER, at, length);
    } else {
        int64_t period = mode == SG_PAD_REFLECT ? 2 * length - 2 : 2 * length;
        at = with_integer(SG_DO_REMAINDER, at, period);
        sg_array *back = sg_apply_to(SG_DO_SUBTRACT,
                                     sg_integer_operand(period - (mode == SG_PAD_SYMMETRIC)), at);
        at = sg_array_operand(sg_apply_to(SG_DO_MINIMUM, at, sg_array_operand(back)));
    }
    sg_selection selection = sg_select_along(array, axis, at.array);
    return sg_gather(&selection);
}

static sg_array *constant_border(const sg_array *array, int axis, int64_t width,
                                 sg_number constant) {
    sg_shape shape = array->shape;
    shape.axes[axis] = width;
    sg_dtype dtype = sg_dtype_of_array(array);
    return sg_array_filled(dtype, &shape, sg_convert_number(constant, dtype, "constant_values"));
}

sg_array *sg_pad(sg_array *array, const sg_padding *for_each_axis, sg_pad_mode mode) {
    int ndim = sg_expect_numbers(array, "pad")->shape.ndim;
    for (int axis = 0; axis < ndim; axis++) {
        sg_array *parts[] = {NULL, array, NULL};
        for (size_t side = 0; side < 2; side++) {
            int64_t width = for_each_axis[axis].widths[side];
            if (width < 0)
                sg_raise(SG_VALUE_ERROR, "pad_width cannot be negative: %" PRId64, width);
            int64_t first = side ? array->shape.axes[axis] : -width;
            parts[2 * side] =
                mode == SG_PAD_CONSTANT
                    ? constant_border(array, axis, width, for_each_axis[axis].constants[side])
                    : copied_border(array, axis, first, width, mode);
        }
        array = joined(parts, 3, axis);
    }
    return ndim ? array : sg_array_copy(array);
}
