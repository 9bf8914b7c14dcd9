// The reductions that arrays have as methods, made of plain ones.
#include "array/algorithms.h"
#include "array/read.h"
#include "array/views.h"

#include <string.h>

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
    return sg_apply_to(SG_DO_DIVIDE, sg_operand(plain(floats, r)), sg_integer(divisor));
}

static sg_array *mean(sg_array *array, const reduction *r) {
    return sum_over(array, r, r->count);
}

static sg_array *variance(sg_array *array, const reduction *r) {
    sg_value deviations =
        sg_operand(sg_apply_to(SG_DO_SUBTRACT, sg_operand(array), sg_operand(mean(array, r))));
    return sum_over(sg_apply(SG_DO_SQUARE, &deviations), r, SG_MAX_OF(r->count - r->ddof, 0));
}

static sg_array *deviation(sg_array *array, const reduction *r) {
    return sg_apply(SG_DO_SQRT, (sg_value[]){sg_operand(variance(array, r))});
}

// Each of these two gives the least position in C order, among the reduced axes, of the extreme.

static sg_array *place_in_two_passes(sg_array *array, const reduction *r) {
    sg_array *compared[] = {array, plain(array, r)};
    sg_value choice[] = {sg_operand(sg_array_applied(sg_formula_new("is_same", ""), SG_BOOL,
                                                     &array->shape, compared, 2)),
                         sg_operand(sg_array_counting(&array->shape)), sg_integer(array->size)};
    return sg_reduce_axes(sg_apply(SG_DO_WHERE, choice), r->is_reduced, SG_DO_MINIMUM, r->op);
}

// A value and its position share 64 bits.
static sg_array *place_in_one_pass(sg_array *array, const reduction *r) {
    sg_formula *key = sg_formula_new(r->combine == SG_DO_MINIMUM ? "argmin_key" : "argmax_key", "");
    sg_array *operands[] = {array, sg_array_counting(&array->shape)};
    sg_array *keys = sg_array_applied(key, SG_I64, &array->shape, operands, 2);
    return sg_apply_to(SG_DO_AND,
                       sg_operand(sg_reduce_axes(keys, r->is_reduced, SG_DO_MINIMUM, r->op)),
                       sg_integer(UINT32_MAX));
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
        places = sg_apply_to(SG_DO_FLOOR_DIVIDE, sg_operand(places), sg_integer(inner));
    return sg_apply_to(SG_DO_REMAINDER, sg_operand(places), sg_integer(r->count));
}

typedef struct {
    const char *name;
    sg_array *(*compute)(sg_array *, const reduction *);
    sg_operation combine;
} statistic;

static const statistic statistics[] = {
    {"sum", plain, SG_DO_ADD},
    {"prod", plain, SG_DO_MULTIPLY},
    {"min", plain, SG_DO_MINIMUM},
    {"max", plain, SG_DO_MAXIMUM},
    {"any", truth, SG_DO_OR},
    {"all", truth, SG_DO_AND},
    {"mean", mean, SG_DO_ADD},
    {"var", variance, SG_DO_ADD},
    {"std", deviation, SG_DO_ADD},
    {"argmin", place_of_extreme, SG_DO_MINIMUM},
    {"argmax", place_of_extreme, SG_DO_MAXIMUM},
};

static const statistic *find_statistic(const sg_value *name) {
    const char *wanted = sg_expect_string(name, "the reduction");
    for (size_t i = 0; i < SG_COUNT(statistics); i++)
        if (strcmp(statistics[i].name, wanted) == 0)
            return &statistics[i];
    sg_raise_expected("the reduction", "one of an array's methods", name);
}

static reduction plan(const statistic *s, const sg_shape *shape, const sg_value *axis,
                      const sg_value *ddof) {
    reduction r = {.op = s->name, .combine = s->combine, .count = 1};
    r.ddof = ddof->kind == SG_NIL ? 0 : sg_expect_integer(ddof, "ddof");
    if (r.ddof < 0)
        sg_raise_expected("ddof", "0 or more", ddof);
    if (s->compute == place_of_extreme && axis->kind != SG_NIL)
        sg_expect_integer(axis, "axis");
    int axes[SG_MAX_AXES] = {0, 1, 2, 3, 4, 5, 6, 7};
    int count = axis->kind == SG_NIL ? shape->ndim : sg_expect_axes(axis, shape->ndim, axes);
    for (int i = 0; i < count; i++) {
        r.is_reduced[axes[i]] = true;
        r.count *= shape->axes[axes[i]];
    }
    return r;
}

static sg_array *without_reduced_axes(sg_array *array, const reduction *r) {
    sg_shape shape = {0};
    for (int axis = 0; axis < array->shape.ndim; axis++)
        if (!r->is_reduced[axis])
            shape.axes[shape.ndim++] = array->shape.axes[axis];
    return sg_reshaped(array, &shape);
}

sg_value sg_statistic(sg_array *array, const sg_value *name, const sg_value *axis,
                      const sg_value *keepdims, const sg_value *ddof) {
    const statistic *s = find_statistic(name);
    bool keeps_axes = keepdims->kind != SG_NIL && sg_expect_boolean(keepdims, "keepdims");
    bool gives_number = axis->kind == SG_NIL && !keeps_axes;
    if (gives_number && s->compute == plain) // which a filter may be fused into
        return sg_only_value(sg_reduce(array, s->combine, s->name));
    reduction r = plan(s, &sg_expect_numbers(sg_shaped(array), s->name)->shape, axis, ddof);
    sg_array *result = s->compute(array, &r);
    if (!gives_number)
        return sg_object_value(keeps_axes ? result : without_reduced_axes(result, &r));
    sg_value number = sg_only_value(result);
    if (s->compute == place_of_extreme)
        number.integer += sg_current_frame()->first_position;
    return number;
}
