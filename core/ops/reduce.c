// Reducing axes by one operation, in the order of shaders/reduce.seen.
#include "graph/fusion.h"
#include "graph/views.h"
#include "ir/fold.h"
#include "ops/ops.h"

#include <string.h>

// As in shaders/reduce.seen.
enum { LANES = 256, BLOCK = 16384, PIECE = 64, TEAM = 16 };

// A shorter row would leave most of a team, or of a workgroup, idle.
enum { SHORTEST_FOR_TEAM = 32, SHORTEST_BLOCKED_ROW = 2048 };

static bool is_extreme(sg_operation combine) {
    return combine == SG_DO_MINIMUM || combine == SG_DO_MAXIMUM;
}

static sg_dtype total_type(sg_dtype dtype, sg_operation combine) {
    if (sg_is_float(dtype) || (combine != SG_DO_ADD && combine != SG_DO_MULTIPLY))
        return dtype;
    return sg_dtypes[dtype].kind == 'u' ? SG_U64 : SG_I64;
}

static sg_bits identity_of(sg_operation combine, sg_dtype dtype) {
    switch (combine) {
    case SG_DO_MULTIPLY: return sg_identity(SG_OP_MUL, dtype);
    case SG_DO_MINIMUM: return sg_identity(SG_OP_MIN, dtype);
    case SG_DO_MAXIMUM: return sg_identity(SG_OP_MAX, dtype);
    default: return combine == SG_DO_AND;
    }
}

// The elements in C order, as three axes. The middle one is reduced.
typedef struct {
    int64_t outer, length, inner;
} extents;

// A kernel that gives each part of the middle axis to so many lanes.
typedef struct {
    const char *kernel;
    int64_t part, lanes;
} method;

static method method_for(const extents *of) {
    if (of->inner == 1 && (of->outer == 1 || of->length >= SHORTEST_BLOCKED_ROW))
        return (method){"reduce_blocks", BLOCK, LANES};
    if (of->inner == 1 && of->length >= SHORTEST_FOR_TEAM)
        return (method){"reduce_rows", of->length, TEAM};
    return (method){"reduce_pieces", PIECE, 1};
}

// Combines each part of the middle axis, and shortens it to their count.
static sg_array *shorten(sg_array *array, extents *of, sg_operation combine, const char *op) {
    sg_dtype dtype = total_type(sg_dtype_of_array(array), combine);
    method m = method_for(of);
    int64_t parts = (int64_t)sg_divide_up((uint64_t)of->length, (uint64_t)m.part);
    int64_t most = SG_LONGEST_LAUNCH / m.lanes;
    sg_array *totals = sg_array_of(dtype, of->outer * parts * of->inner);
    sg_template template = {"shaders/reduce.seen", m.kernel, dtype, combine};
    for (int64_t first = 0; first < totals->size; first += most) {
        sg_fusion *fusion = sg_fusion_new(&array->shape);
        sg_fuse(fusion, "element", array);
        sg_request *request = sg_fused_request(fusion, template, op, SG_SETTING_MIN_LEN_REDUCE);
        sg_add_array(request, totals);
        const int64_t numbers[] = {first, of->length, parts, of->inner};
        for (size_t i = 0; i < SG_COUNT(numbers); i++)
            sg_add_argument(request, (sg_bits)numbers[i]);
        sg_add_argument(request, identity_of(combine, dtype));
        sg_run_fused(fusion, request, (uint64_t)(SG_MIN_OF(totals->size - first, most) * m.lanes));
    }
    of->length = parts;
    return totals;
}

// Reduces the axes from `first` up to `end`.
static sg_array *reduce_run(sg_array *array, int first, int end, sg_operation combine,
                            const char *op) {
    sg_shape shape = array->shape;
    extents of = {1, 1, 1};
    for (int axis = 0; axis < shape.ndim; axis++) {
        *(axis < first ? &of.outer : axis < end ? &of.length : &of.inner) *= shape.axes[axis];
        shape.axes[axis] = axis >= first && axis < end ? 1 : shape.axes[axis];
    }
    do
        array = shorten(array, &of, combine, op);
    while (of.length > 1);
    return sg_reshaped(array, &shape);
}

static sg_array *reduce_nothing(const sg_array *array, const bool *is_reduced, sg_operation combine,
                                const char *op) {
    sg_shape shape = array->shape;
    for (int axis = 0; axis < shape.ndim; axis++) {
        if (is_reduced[axis] && !shape.axes[axis] && is_extreme(combine))
            sg_refuse_nothing(array, op);
        shape.axes[axis] = is_reduced[axis] ? 1 : shape.axes[axis];
    }
    sg_dtype dtype = total_type(sg_dtype_of_array(array), combine);
    return sg_array_filled(dtype, &shape, identity_of(combine, dtype));
}

void sg_refuse_nothing(const sg_array *array, const char *op) {
    sg_raise(SG_VALUE_ERROR, "%s: the array is empty (shape %s), and there is no %s of nothing", op,
             sg_shape_text(&array->shape), op);
}

sg_array *sg_reduce_axes(sg_array *array, const bool *is_reduced, sg_operation combine,
                         const char *op) {
    if (!sg_expect_numbers(array, op)->size)
        return reduce_nothing(array, is_reduced, combine, op);
    sg_array *totals = array;
    for (int end = array->shape.ndim, first; end > 0; end = first - 1) {
        for (first = end; first > 0 && is_reduced[first - 1];)
            first--;
        if (first < end)
            totals = reduce_run(totals, first, end, combine, op);
    }
    return totals == array ? reduce_run(array, 0, 0, combine, op) : totals;
}

// Dropped elements count as the identity, where the order of the rest does not matter. Null if the
// filter must run after all.
static sg_array *reduce_filtered(sg_array *array, sg_operation combine, const char *op) {
    sg_array *values = array->uses[0].operand;
    sg_dtype dtype = sg_dtype_of_array(values);
    if (!values->size || (sg_is_float(dtype) && !is_extreme(combine)))
        return NULL;
    sg_bits identity = identity_of(combine, dtype), found = 0;
    sg_operand choice[] = {sg_array_operand(array->uses[1].operand), sg_array_operand(values),
                           sg_array_operand(sg_array_filled(dtype, &(sg_shape){0}, identity))};
    sg_array *total = sg_reduce(sg_apply(SG_DO_WHERE, choice), combine, op);
    if (!is_extreme(combine))
        return total;
    sg_read_packed(total, &found);
    return found == identity ? NULL : total; // then there may have been no element
}

sg_array *sg_reduce(sg_array *array, sg_operation combine, const char *op) {
    sg_array *total = array->form == SG_FILTERED ? reduce_filtered(array, combine, op) : NULL;
    if (total)
        return total;
    bool is_reduced[SG_MAX_AXES];
    memset(is_reduced, true, sizeof is_reduced);
    return sg_reshaped(sg_reduce_axes(sg_shaped(array), is_reduced, combine, op), &(sg_shape){0});
}
