// The reductions that arrays have as methods, made of plain ones.
#include "graph/scan.h"
#include "graph/views.h"
#include "ops/ops.h"

typedef struct {
    const char *op;
    sg_operation combine;
    bool is_reduced[SG_MAX_AXES];
    int64_t count; // of the elements behind each result
    int64_t ddof;
} reduction;

// Each of these keeps the reduced axes, with length 1.

static sg_array *plain(sg_array *array, const reduction *r) {
    return sg_reduce_axes(array, r->is_reduced, r->combine, r->op);
}

static sg_array *truth(sg_array *array, const reduction *r) {
    return plain(sg_astype(array, SG_BOOL), r);
}

static sg_array *sum_over(sg_array *array, const reduction *r, int64_t divisor) {
    if (!r->count)
        sg_refuse_nothing(array, r->op);
    sg_array *floats = sg_is_float(sg_dtype_of_array(array)) ? array : sg_astype(array, SG_F64);
    return sg_apply_to(SG_DO_DIVIDE, sg_array_operand(plain(floats, r)),
                       sg_integer_operand(divisor));
}

static sg_array *mean(sg_array *array, const reduction *r) {
    return sum_over(array, r, r->count);
}

static sg_array *variance(sg_array *array, const reduction *r) {
    sg_operand deviations = sg_array_operand(
        sg_apply_to(SG_DO_SUBTRACT, sg_array_operand(array), sg_array_operand(mean(array, r))));
    return sum_over(sg_apply(SG_DO_SQUARE, &deviations), r, SG_MAX_OF(r->count - r->ddof, 0));
}

static sg_array *deviation(sg_array *array, const reduction *r) {
    return sg_apply(SG_DO_SQRT, (sg_operand[]){sg_array_operand(variance(array, r))});
}

// Each of these two gives the least position in C order, among the reduced axes, of the extreme.

static sg_array *place_in_two_passes(sg_array *array, const reduction *r) {
    sg_array *compared[] = {array, plain(array, r)};
    sg_operand choice[] = {sg_array_operand(sg_array_applied(sg_formula_new("is_same", ""), SG_BOOL,
                                                             &array->shape, compared, 2)),
                           sg_array_operand(sg_array_counting(&array->shape)),
                           sg_integer_operand(array->size)};
    return sg_reduce_axes(sg_apply(SG_DO_WHERE, choice), r->is_reduced, SG_DO_MINIMUM, r->op);
}

// A value and its position share 64 bits.
static sg_array *place_in_one_pass(sg_array *array, const reduction *r) {
    sg_formula *key = sg_formula_new(r->combine == SG_DO_MINIMUM ? "argmin_key" : "argmax_key", "");
    sg_array *operands[] = {array, sg_array_counting(&array->shape)};
    sg_array *keys = sg_array_applied(key, SG_I64, &array->shape, operands, 2);
    return sg_apply_to(SG_DO_AND,
                       sg_array_operand(sg_reduce_axes(keys, r->is_reduced, SG_DO_MINIMUM, r->op)),
                       sg_integer_operand(UINT32_MAX));
}

// Positions in the whole array cost nothing to count, so only the results are divided.
static sg_array *place_of_extreme(sg_array *array, const reduction *r) {
    bool fits = array->element->size <= sizeof(uint32_t) && array->size <= UINT32_MAX;
    sg_array *places = (fits ? place_in_one_pass : place_in_two_passes)(array, r);
    if (r->count == array->size)
        return places;
    int64_t inner = 1;
    for (int axis = array->shape.ndim - 1; !r->is_reduced[axis]; axis--)
        inner *= array->shape.axes[axis];
    if (inner > 1)
        places =
            sg_apply_to(SG_DO_FLOOR_DIVIDE, sg_array_operand(places), sg_integer_operand(inner));
    return sg_apply_to(SG_DO_REMAINDER, sg_array_operand(places), sg_integer_operand(r->count));
}

static sg_array *without_reduced_axes(sg_array *array, const reduction *r) {
    sg_shape shape = {0};
    for (int axis = 0; axis < array->shape.ndim; axis++)
        if (!r->is_reduced[axis])
            shape.axes[shape.ndim++] = array->shape.axes[axis];
    return sg_reshaped(array, &shape);
}

typedef sg_array *method(sg_array *array, const reduction *r);

// `r` has its name, its operation and its ddof.
static sg_array *run(method *compute, reduction r, sg_array *array, const sg_axes *axes,
                     bool keepdims) {
    if (compute == plain && !axes && !keepdims) // which a filter may be fused into
        return sg_reduce(array, r.combine, r.op);
    const sg_shape *shape = &sg_expect_numbers(sg_shaped(array), r.op)->shape;
    r.count = 1;
    for (int i = 0; i < (axes ? axes->count : shape->ndim); i++) {
        int axis = axes ? axes->items[i] : i;
        r.is_reduced[axis] = true;
        r.count *= shape->axes[axis];
    }
    sg_array *result = compute(array, &r);
    return keepdims ? result : without_reduced_axes(result, &r);
}

sg_array *sg_sum(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(plain, (reduction){.op = "sum", .combine = SG_DO_ADD}, array, axes, keepdims);
}

sg_array *sg_prod(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(plain, (reduction){.op = "prod", .combine = SG_DO_MULTIPLY}, array, axes, keepdims);
}

sg_array *sg_min(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(plain, (reduction){.op = "min", .combine = SG_DO_MINIMUM}, array, axes, keepdims);
}

sg_array *sg_max(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(plain, (reduction){.op = "max", .combine = SG_DO_MAXIMUM}, array, axes, keepdims);
}

sg_array *sg_any(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(truth, (reduction){.op = "any", .combine = SG_DO_OR}, array, axes, keepdims);
}

sg_array *sg_all(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(truth, (reduction){.op = "all", .combine = SG_DO_AND}, array, axes, keepdims);
}

sg_array *sg_mean(sg_array *array, const sg_axes *axes, bool keepdims) {
    return run(mean, (reduction){.op = "mean", .combine = SG_DO_ADD}, array, axes, keepdims);
}

sg_array *sg_var(sg_array *array, const sg_axes *axes, bool keepdims, int64_t ddof) {
    return run(variance, (reduction){.op = "var", .combine = SG_DO_ADD, .ddof = ddof}, array, axes,
               keepdims);
}

sg_array *sg_std(sg_array *array, const sg_axes *axes, bool keepdims, int64_t ddof) {
    return run(deviation, (reduction){.op = "std", .combine = SG_DO_ADD, .ddof = ddof}, array, axes,
               keepdims);
}

sg_array *sg_argmin(sg_array *array, int axis, bool keepdims) {
    sg_axes axes = {1, {axis}};
    return run(place_of_extreme, (reduction){.op = "argmin", .combine = SG_DO_MINIMUM}, array,
               axis == SG_NO_AXIS ? NULL : &axes, keepdims);
}

sg_array *sg_argmax(sg_array *array, int axis, bool keepdims) {
    sg_axes axes = {1, {axis}};
    return run(place_of_extreme, (reduction){.op = "argmax", .combine = SG_DO_MAXIMUM}, array,
               axis == SG_NO_AXIS ? NULL : &axes, keepdims);
}

sg_array *sg_cumsum(sg_array *array, int axis) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "cumsum"));
    if (!sg_is_float(dtype))
        dtype = sg_dtypes[dtype].kind == 'u' ? SG_U64 : SG_I64;
    if (axis == SG_NO_AXIS || array->shape.ndim <= 1)
        return sg_running_sum(array, dtype, "cumsum");
    return sg_running_sum_along(array, dtype, axis);
}
