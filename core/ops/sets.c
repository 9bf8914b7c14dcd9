// Distinct elements, and arrays as sets.
#include "graph/bounds.h"
#include "graph/scan.h"
#include "ops/compose.h"
#include "ops/compositions.h"

// For each row of a sorted array, whether it differs from the one before.
static sg_array *starts_run(sg_array *sorted, bool equal_nan) {
    sg_array *before = sg_roll(sorted, 1, 0), *differs = SG_DO2(NOT_EQUAL, sorted, before);
    if (equal_nan && sg_is_inexact(sg_dtype_of_array(sorted))) // Only NaN follows a NaN.
        differs = SG_DO2(GREATER, differs, SG_DO1(ISNAN, before));
    if (sorted->shape.ndim > 1)
        differs = sg_any(differs, SG_AXIS(1), false);
    return SG_DO2(OR, differs, SG_DO2(EQUAL, sg_positions(sg_length(sorted, 0)), 0));
}

static sg_array *order_of_rows(sg_array *rows) {
    if (rows->shape.ndim == 1)
        return sg_argsort(rows, 0);
    return sg_length(rows, 1) ? sg_lexsort(sg_unstack(sg_flip(rows, SG_AXIS(1)), 1), 0)
                              : sg_positions(sg_length(rows, 0));
}

static sg_array *inverse_of(sg_array *order, sg_array *is_start, int64_t count) {
    sg_array *inverse = sg_array_of(SG_I64, order->size);
    sg_put(inverse, order, SG_DO2(SUBTRACT, sg_cumsum(is_start, 0), 1));
    return sg_with_bounds(inverse, (sg_bounds){0, count - 1});
}

// The slices along the axis, each as a row.
static sg_array *as_rows(sg_array *array, int axis) {
    sg_axes others = {0};
    for (int other = 0; other < array->shape.ndim; other++)
        if (other != axis)
            others.items[others.count++] = other;
    return sg_as_lines(array, &others);
}

// Many integers from a narrow range are marked in a table, which takes no sorting. False for
// others.
static bool find_in_table(sg_array *array, int wanted, sg_uniques *found) {
    enum { FEWEST = 1 << 14 };
    sg_dtype dtype = sg_dtype_of_array(array);
    if (!sg_is_integer(dtype) || array->size < FEWEST || wanted & SG_WITH_INDICES)
        return false;
    sg_array *ends[] = {sg_min(sg_evaluate(array), NULL, false), sg_max(array, NULL, false)};
    sg_evaluate_all(ends, SG_COUNT(ends));
    sg_int128 span = sg_number_in(ends[1]).integer - sg_number_in(ends[0]).integer + 1;
    if (span > SG_MIN_OF(array->size, INT32_MAX / 2))
        return false;
    sg_array *offsets =
        SG_DO2(SUBTRACT, sg_astype(array, SG_I32), sg_astype(ends[0], SG_I32)); // It may wrap.
    sg_array *places = sg_with_bounds(sg_ravel(offsets), (sg_bounds){0, (int64_t)span - 1});
    sg_array *table = wanted & SG_WITH_COUNTS
                          ? sg_bincount(places, NULL, (int64_t)span)
                          : sg_array_filled(SG_I32, &(sg_shape){1, {(int64_t)span}}, 0);
    if (!(wanted & SG_WITH_COUNTS))
        sg_put(table, places, sg_constant(SG_I32, 1));
    sg_array *present = sg_positions_where(table);
    found->values = SG_DO2(ADD, sg_astype(present, dtype), ends[0]);
    found->counts = sg_pick(table, present, 0);
    if (wanted & SG_WITH_INVERSE) {
        sg_array *ranks = SG_DO2(SUBTRACT, sg_cumsum(sg_astype(table, SG_BOOL), 0), 1);
        found->inverse =
            sg_with_bounds(sg_pick(ranks, offsets, 0), (sg_bounds){0, present->size - 1});
    }
    return true;
}

sg_uniques sg_unique(sg_array *array, int axis, int wanted, bool equal_nan) {
    bool is_flat = axis == SG_NO_AXIS || array->shape.ndim == 1;
    sg_uniques found = {0};
    if (is_flat && find_in_table(sg_expect_numbers(array, "unique"), wanted, &found))
        return found;
    sg_array *rows = is_flat ? sg_ravel(array) : as_rows(array, axis);
    bool needs_order = !is_flat || wanted & (SG_WITH_INDICES | SG_WITH_INVERSE);
    sg_array *order = needs_order ? order_of_rows(rows) : NULL;
    sg_array *sorted = sg_evaluate(order ? sg_pick(rows, order, 0) : sg_sort(rows, 0));
    sg_array *is_start = starts_run(sorted, equal_nan && is_flat);
    if (is_flat && !wanted)
        return (sg_uniques){.values = sg_filter(sorted, is_start)};

    sg_array *starts = sg_positions_where(is_start);
    found.indices = order ? sg_pick(order, starts, 0) : NULL;
    found.values = is_flat ? sg_pick(sorted, starts, 0) : sg_pick(array, found.indices, axis);
    sg_array *end = sg_constant(SG_I64, (double)is_start->size);
    found.counts = sg_diff(sg_with_ends(starts, NULL, end, 0), 1, 0);
    if (wanted & SG_WITH_INVERSE)
        found.inverse = sg_reshaped(inverse_of(order, is_start, starts->size),
                                    is_flat ? &array->shape : &order->shape);
    return found;
}

// Compared with each member in turn.
static sg_array *is_in_few(sg_array *array, sg_array *members) {
    sg_array *is_in = sg_array_filled(SG_BOOL, &array->shape, false);
    for (int64_t i = 0; i < members->size; i++)
        is_in = SG_DO2(OR, is_in, SG_DO2(EQUAL, array, sg_slice_at(members, 0, i)));
    return is_in;
}

static sg_array *is_in_sorted(sg_array *array, sg_array *members) {
    sg_array *places = SG_DO2(MINIMUM, sg_searchsorted(members, array, false), members->size - 1);
    return SG_DO2(EQUAL, array, sg_pick(members, places, 0));
}

sg_array *sg_isin(sg_array *array, sg_array *set, bool inverts) {
    enum { FEW = 8 };
    set = sg_ravel(set);
    sg_array *is_in =
        set->size <= FEW ? is_in_few(array, set) : is_in_sorted(array, sg_sort(set, 0));
    return inverts ? SG_DO1(INVERT, is_in) : is_in;
}

sg_array *sg_union(sg_array *a, sg_array *b) {
    return sg_unique(sg_join_two(sg_ravel(a), sg_ravel(b), 0), SG_NO_AXIS, 0, true).values;
}

sg_array *sg_uniques_in(sg_array *a, sg_array *b, bool inverts) {
    sg_array *values = sg_unique(a, SG_NO_AXIS, 0, true).values;
    return sg_filter(values, sg_isin(values, b, inverts));
}
