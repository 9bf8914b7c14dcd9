#include "ops/compositions.h"

#include <inttypes.h>
#include <math.h>

static sg_array *of_arrays(sg_operation operation, sg_array *a, sg_array *b) {
    return sg_apply_to(operation, sg_array_operand(a), sg_array_operand(b));
}

// Element-wise

// Comparing bools with a number would widen them first.
sg_array *sg_truth(sg_operand operand) {
    if (operand.array && operand.array->element == sg_scalar_type(SG_BOOL))
        return operand.array;
    return sg_apply_to(SG_DO_NOT_EQUAL, operand, sg_integer_operand(0));
}

sg_array *sg_logical(sg_operation operation, sg_operand a, sg_operand b) {
    return of_arrays(operation, sg_truth(a), sg_truth(b));
}

sg_array *sg_logical_not(sg_operand operand) {
    return sg_apply(SG_DO_INVERT, (sg_operand[]){sg_array_operand(sg_truth(operand))});
}

sg_array *sg_clip(sg_operand operand, const sg_operand *low, const sg_operand *high) {
    sg_array *above =
        low ? sg_apply_to(SG_DO_MAXIMUM, operand, *low) : sg_apply(SG_DO_CONVERT, &operand);
    return high ? sg_apply_to(SG_DO_MINIMUM, sg_array_operand(above), *high) : above;
}

// By multiplying, as the C library's pow differs between systems.
static double power_of_ten(uint64_t exponent) {
    double power = 1;
    for (; exponent && isfinite(power); exponent--)
        power *= 10;
    return power;
}

// In NumPy's order of operations, so with its bits.
sg_array *sg_round_to(sg_array *array, int64_t decimals) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "round"));
    sg_operand value = sg_array_operand(array);
    if (!decimals || (decimals > 0 && !sg_is_float(dtype)))
        return sg_apply(SG_DO_ROUND, &value);
    bool enlarges = decimals > 0;
    sg_operand scale =
        sg_real_operand(power_of_ten(enlarges ? (uint64_t)decimals : -(uint64_t)decimals));
    value.array = sg_apply_to(enlarges ? SG_DO_MULTIPLY : SG_DO_DIVIDE, value, scale);
    value.array = sg_apply(SG_DO_ROUND, &value);
    return sg_astype(sg_apply_to(enlarges ? SG_DO_DIVIDE : SG_DO_MULTIPLY, value, scale), dtype);
}

// Shapes

static void add_axis(sg_shape *shape, int64_t length) {
    if (shape->ndim == SG_MAX_AXES)
        sg_raise(SG_VALUE_ERROR, "an array has at most %d axes", SG_MAX_AXES);
    shape->axes[shape->ndim++] = length;
}

static bool has_axis(const sg_axes *axes, int axis) {
    for (int i = 0; i < axes->count; i++)
        if (axes->items[i] == axis)
            return true;
    return false;
}

sg_array *sg_ravel(sg_array *array) {
    return sg_reshape(array, &(sg_shape){1, {array->size}});
}

sg_array *sg_expand_dims(sg_array *array, int axis) {
    sg_shape shape = {0};
    for (int i = 0; i < axis; i++)
        add_axis(&shape, array->shape.axes[i]);
    add_axis(&shape, 1);
    for (int i = axis; i < array->shape.ndim; i++)
        add_axis(&shape, array->shape.axes[i]);
    return sg_reshape(array, &shape);
}

sg_array *sg_squeeze(sg_array *array, const sg_axes *axes) {
    sg_shape shape = {0};
    for (int axis = 0; axis < array->shape.ndim; axis++) {
        int64_t length = array->shape.axes[axis];
        bool is_dropped = axes ? has_axis(axes, axis) : length == 1;
        if (!is_dropped)
            add_axis(&shape, length);
        else if (length != 1)
            sg_raise(SG_VALUE_ERROR, "squeeze: an axis of shape %s has length %" PRId64 ", not 1",
                     sg_shape_text(&array->shape), length);
    }
    return sg_reshape(array, &shape);
}

sg_array *sg_swapaxes(sg_array *array, int first, int second) {
    sg_axes order = {.count = array->shape.ndim};
    for (int axis = 0; axis < order.count; axis++)
        order.items[axis] = axis;
    order.items[first] = second;
    order.items[second] = first;
    return sg_transpose(array, &order);
}

sg_array *sg_flip(sg_array *array, const sg_axes *axes) {
    for (int axis = 0; axis < array->shape.ndim; axis++)
        if (!axes || has_axis(axes, axis))
            array = sg_cut(array, axis, array->shape.axes[axis], -1, -1);
    return array;
}

sg_array *sg_broadcast_to(sg_array *array, const sg_shape *shape) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "broadcast_to"));
    sg_shape both = sg_broadcast(&array->shape, shape, "broadcast_to");
    if (!sg_same_shape(&both, shape))
        sg_raise(SG_VALUE_ERROR, "broadcast_to: shape %s does not fit shape %s",
                 sg_shape_text(&array->shape), sg_shape_text(shape));
    return sg_array_computed(SG_DO_CONVERT, dtype, dtype, shape, (sg_array *[3]){array});
}

static sg_array *repeated_along(sg_array *array, int axis, int64_t times) {
    sg_shape whole = array->shape;
    sg_array *once = sg_expand_dims(array, axis);
    sg_shape spread = once->shape;
    spread.axes[axis] = times;
    sg_array *copies = sg_broadcast_to(once, &spread);
    whole.axes[axis] *= times;
    return sg_reshape(copies, &whole);
}

sg_array *sg_tile(sg_array *array, const sg_shape *repeats) {
    while (array->shape.ndim < repeats->ndim)
        array = sg_expand_dims(array, 0);
    sg_array *tiled = array;
    int first = array->shape.ndim - repeats->ndim;
    for (int i = 0; i < repeats->ndim; i++)
        if (repeats->axes[i] != 1)
            tiled = repeated_along(tiled, first + i, repeats->axes[i]);
    return tiled == array ? sg_lazy_copy(array) : tiled;
}

// The rest

static sg_array *positions(int64_t count) {
    return sg_arange(sg_integer_number(0), sg_integer_number(count), sg_integer_number(1), SG_I64);
}

sg_array *sg_eye(int64_t rows, int64_t columns, int64_t diagonal, sg_dtype dtype) {
    sg_array *offsets =
        of_arrays(SG_DO_SUBTRACT, positions(columns), sg_expand_dims(positions(rows), 1));
    sg_array *is_on_diagonal =
        sg_apply_to(SG_DO_EQUAL, sg_array_operand(offsets), sg_integer_operand(diagonal));
    return sg_astype(is_on_diagonal, dtype);
}

sg_array *sg_outer(sg_array *a, sg_array *b) {
    return of_arrays(SG_DO_MULTIPLY, sg_expand_dims(sg_ravel(a), 1), sg_ravel(b));
}

sg_array *sg_diff(sg_array *array, int64_t times, int axis) {
    bool is_bool = sg_dtype_of_array(sg_expect_numbers(array, "diff")) == SG_BOOL;
    for (; times && array->shape.axes[axis]; times--) {
        int64_t length = array->shape.axes[axis];
        array = of_arrays(is_bool ? SG_DO_NOT_EQUAL : SG_DO_SUBTRACT,
                          sg_cut(array, axis, 1, length, 1), sg_cut(array, axis, 0, length - 1, 1));
    }
    return array;
}
