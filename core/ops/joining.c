// New arrays that are put together from parts of others.
#include "graph/evaluate.h"
#include "graph/views.h"
#include "ops/ops.h"

#include <inttypes.h>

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
    sg_shape shape = sg_as_words(parts[0])->shape;
    shape.axes[axis] = 0;
    sg_array **nonempty = SG_SCRATCH(sg_array *, count);
    int kept = 0;
    for (size_t i = 0; i < count; i++) {
        check_match(parts[0], parts[i], axis, "concatenate");
        shape.axes[axis] += parts[i]->shape.axes[axis];
        sg_check_size(&shape, 1);
        if (parts[i]->size)
            nonempty[kept++] = sg_as_words(parts[i]);
    }
    sg_array *whole = kept ? sg_array_joined(nonempty, kept, axis, &shape)
                           : sg_array_filled(sg_dtype_of_array(sg_as_words(parts[0])), &shape, 0);
    return sg_as_structs(whole, parts[0]);
}

sg_array *sg_concatenate(sg_array *const *parts, size_t count, int axis) {
    return joined(in_common_type(parts, count, "concatenate"), count, axis);
}

sg_array *sg_stack(sg_array *const *parts, size_t count, int axis) {
    sg_array **slices = in_common_type(parts, count, "stack");
    for (size_t i = 1; i < count; i++)
        check_match(parts[0], parts[i], -1, "stack");
    for (size_t i = 0; i < count; i++)
        slices[i] = sg_with_new_axis(slices[i], axis);
    return joined(slices, count, axis);
}

sg_array *sg_roll(sg_array *array, int64_t shift, int axis) {
    if (axis == SG_NO_AXIS)
        return sg_reshaped(sg_roll(sg_flattened(array), shift, 0), &array->shape);
    int64_t length = array->shape.axes[axis], by = shift % SG_MAX_OF(length, 1);
    return sg_as_structs(sg_array_shifted(sg_as_words(array), axis, length, by, SG_PAD_WRAP, NULL),
                         array);
}

static sg_array *filled_with(sg_dtype dtype, const sg_shape *shape, sg_number constant) {
    return sg_filled_with(dtype, shape, constant, "constant_values");
}

// An axis with no elements has only its two borders.
static sg_array *borders_alone(const sg_array *array, int axis, const sg_padding *padding) {
    sg_array *parts[2];
    for (int side = 0; side < 2; side++) {
        sg_shape shape = array->shape;
        shape.axes[axis] = padding->widths[side];
        parts[side] = filled_with(sg_dtype_of_array(array), &shape, padding->constants[side]);
    }
    return joined(parts, 2, axis);
}

static sg_array *padded(sg_array *array, int axis, const sg_padding *padding, sg_pad_mode mode) {
    sg_shape shape = array->shape;
    sg_array *ends[2] = {0};
    for (int side = 0; side < 2; side++) {
        if (padding->widths[side] < 0)
            sg_raise(SG_VALUE_ERROR, "pad_width cannot be negative: %" PRId64,
                     padding->widths[side]);
        sg_check_size(&(sg_shape){1, {padding->widths[side]}}, 1);
        shape.axes[axis] += padding->widths[side];
        if (mode == SG_PAD_CONSTANT)
            ends[side] =
                filled_with(sg_dtype_of_array(array), &(sg_shape){0}, padding->constants[side]);
    }
    if (shape.axes[axis] == array->shape.axes[axis])
        return array;
    // With one constant, a kernel need not tell the sides apart.
    if (ends[0] && ends[0]->form == SG_FILLED && ends[0]->bits == ends[1]->bits)
        ends[1] = ends[0];
    if (array->shape.axes[axis])
        return sg_array_shifted(array, axis, shape.axes[axis], padding->widths[0], mode, ends);
    if (mode != SG_PAD_CONSTANT)
        sg_raise(SG_VALUE_ERROR, "pad: shape %s has nothing to copy; use the mode 'constant'",
                 sg_shape_text(&array->shape));
    return borders_alone(array, axis, padding);
}

sg_array *sg_pad(sg_array *array, const sg_padding *for_each_axis, sg_pad_mode mode) {
    sg_array *result = sg_expect_numbers(array, "pad");
    for (int axis = 0; axis < array->shape.ndim; axis++)
        result = padded(result, axis, &for_each_axis[axis], mode);
    return result == array ? sg_lazy_copy(array) : result;
}
