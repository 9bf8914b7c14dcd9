// Products of vectors and tensors, beside those of matmul.c.
#include "ops/compose.h"
#include "ops/compositions.h"

#include <inttypes.h>

sg_array *sg_outer(sg_array *a, sg_array *b) {
    return sg_apply_outer(SG_DO_MULTIPLY, sg_ravel(a), sg_ravel(b));
}

sg_array *sg_outer_of_vectors(sg_array *a, sg_array *b) {
    sg_expect_axis_count(a, 1, 1, "outer");
    sg_expect_axis_count(b, 1, 1, "outer");
    return sg_outer(a, b);
}

// The summed axes, in their order, become the columns, and the others the rows. The others' lengths
// are added to `shape`.
static sg_array *as_matrix(sg_array *array, const sg_axes *summed, sg_shape *shape) {
    sg_axes order = {0};
    sg_shape matrix = {2, {1, 1}};
    for (int axis = 0; axis < array->shape.ndim; axis++) {
        bool is_summed = sg_has_axis(summed, axis);
        matrix.axes[is_summed] *= sg_length(array, axis);
        if (!is_summed) {
            order.items[order.count++] = axis;
            sg_add_axis(shape, sg_length(array, axis));
        }
    }
    for (int i = 0; i < summed->count; i++)
        order.items[order.count++] = summed->items[i];
    return sg_reshaped(sg_transpose(array, &order), &matrix);
}

sg_array *sg_tensordot(sg_array *a, sg_array *b, const sg_axes *of_a, const sg_axes *of_b) {
    bool matches = of_a->count == of_b->count;
    for (int i = 0; matches && i < of_a->count; i++)
        matches = sg_length(a, of_a->items[i]) == sg_length(b, of_b->items[i]);
    if (!matches)
        sg_raise(SG_VALUE_ERROR, "the axes to be summed of the shapes %s and %s do not match",
                 sg_shape_text(&a->shape), sg_shape_text(&b->shape));
    sg_shape shape = {0};
    sg_array *rows = as_matrix(a, of_a, &shape), *columns = as_matrix(b, of_b, &shape);
    return sg_reshaped(sg_matmul(rows, sg_transpose(columns, NULL)), &shape);
}

sg_array *sg_inner(sg_array *a, sg_array *b) {
    if (!a->shape.ndim || !b->shape.ndim)
        return SG_DO2(MULTIPLY, a, b);
    return sg_tensordot(a, b, SG_AXIS(sg_last_axis(a)), SG_AXIS(sg_last_axis(b)));
}

static sg_array *with_axis_last(sg_array *array, int64_t axis, const char *op) {
    int ndim = array->shape.ndim;
    if (axis < -ndim || axis >= ndim)
        sg_raise(SG_AXIS_ERROR, "%s: the axis is out of range for shape %s", op,
                 sg_shape_text(&array->shape));
    return sg_move_axis(array, (int)(axis < 0 ? axis + ndim : axis), ndim - 1);
}

sg_array *sg_vecdot(sg_array *a, sg_array *b, int64_t axis) {
    a = with_axis_last(sg_expect_numbers(a, "vecdot"), axis, "vecdot");
    b = with_axis_last(sg_expect_numbers(b, "vecdot"), axis, "vecdot");
    if (sg_length(a, sg_last_axis(a)) != sg_length(b, sg_last_axis(b)))
        sg_raise(SG_VALUE_ERROR,
                 "vectors of %" PRId64 " and of %" PRId64 " elements have no product",
                 sg_length(a, sg_last_axis(a)), sg_length(b, sg_last_axis(b)));
    sg_dtype dtype = sg_promote(sg_dtype_of_array(a), sg_dtype_of_array(b));
    sg_array *terms = SG_DO2(MULTIPLY, sg_conjugated(sg_astype(a, sg_computed_type(dtype))), b);
    return sg_astype(sg_sum(terms, SG_AXIS(sg_last_axis(terms)), false), dtype);
}

sg_array *sg_kron(sg_array *a, sg_array *b) {
    int ndim = SG_MAX_OF(a->shape.ndim, b->shape.ndim);
    sg_shape of_a = {0}, of_b = {0}, shape = {0};
    for (int from_end = ndim; from_end > 0; from_end--) {
        int64_t outer = from_end > a->shape.ndim ? 1 : sg_length(a, a->shape.ndim - from_end);
        int64_t inner = from_end > b->shape.ndim ? 1 : sg_length(b, b->shape.ndim - from_end);
        sg_add_axis(&of_a, outer);
        sg_add_axis(&of_a, 1);
        sg_add_axis(&of_b, 1);
        sg_add_axis(&of_b, inner);
        sg_add_axis(&shape, outer * inner);
    }
    return sg_reshaped(SG_DO2(MULTIPLY, sg_reshaped(a, &of_a), sg_reshaped(b, &of_b)), &shape);
}

static sg_array *rotated(sg_array *vectors, int64_t by) {
    sg_expect_axis_count(vectors, 1, SG_MAX_AXES, "cross");
    int64_t length = sg_length(vectors, sg_last_axis(vectors));
    if (length != 3)
        sg_raise(length == 2 ? SG_UNSUPPORTED_ERROR : SG_VALUE_ERROR,
                 "cross: vectors need 3 components, not %" PRId64, length);
    return sg_roll(vectors, -by, sg_last_axis(vectors));
}

sg_array *sg_cross(sg_array *a, sg_array *b) {
    return SG_DO2(SUBTRACT, SG_DO2(MULTIPLY, rotated(a, 1), rotated(b, 2)),
                  SG_DO2(MULTIPLY, rotated(a, 2), rotated(b, 1)));
}

sg_array *sg_cross_along(sg_array *a, sg_array *b, int64_t axis) {
    sg_array *product =
        sg_cross(with_axis_last(a, axis, "cross"), with_axis_last(b, axis, "cross"));
    int ndim = product->shape.ndim;
    return sg_move_axis(product, ndim - 1, (int)(axis < 0 ? axis + ndim : axis));
}
