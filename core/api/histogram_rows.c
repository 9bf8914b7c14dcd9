// The forms that NumPy's histograms take their bins in.
#include "api/numpy_rows.h"
#include "api/row_helpers.h"
#include "api/upload.h"
#include "ops/compose.h"

sg_array *sg_edges_given(sg_array *array, const sg_value *bins, const sg_number *range) {
    if (bins->kind == SG_STRING || sg_is_number(bins))
        return sg_equal_edges(array, sg_expect_integer(bins, "histogram: bins"), range);
    return sg_lazy_copy(sg_checked_edges(sg_expect_array(bins, "histogram")));
}

static sg_array *flat_weights(sg_array *weights, const sg_array *values) {
    if (weights && !sg_same_shape(&weights->shape, &values->shape))
        sg_raise(SG_VALUE_ERROR, "histogram: the values have shape %s, but the weights %s",
                 sg_shape_text(&values->shape), sg_shape_text(&weights->shape));
    return weights ? sg_ravel(weights) : NULL;
}

sg_arrays sg_histogram_of_values(sg_array *array, const sg_value *bins, const sg_number *range,
                                 bool as_density, sg_array *weights) {
    sg_array *counts, *edges, *values = sg_ravel(array);
    if (weights) {
        edges = sg_edges_given(array, bins, range);
        counts = sg_count_in_cells((sg_arrays){&values, 1}, (sg_arrays){&edges, 1},
                                   flat_weights(weights, array));
        counts = sg_astype(counts, sg_dtype_of_array(weights));
    } else {
        sg_value both = sg_histogram_given(array, bins, range);
        counts = sg_array_in(&both.items[0]);
        edges = sg_array_in(&both.items[1]);
    }
    return sg_pair_of(as_density ? sg_density(counts, (sg_arrays){&edges, 1}) : counts, edges);
}

static const sg_value *for_axis(const sg_value *given, size_t axis) {
    return given->kind == SG_SEQUENCE && given->count == 2 ? &given->items[axis] : given;
}

sg_arrays sg_histogram_of_points(sg_array *x, sg_array *y, const sg_value *bins,
                                 const sg_value *ranges, bool as_density, sg_array *weights) {
    sg_arrays coordinates = sg_pair_of(x, y), results = sg_new_arrays(3),
              edges = {results.items + 1, 2};
    for (size_t axis = 0; axis < 2; axis++) {
        const sg_value *range = for_axis(ranges, axis);
        sg_expect_axis_count(coordinates.items[axis], 1, 1, "histogram2d");
        edges.items[axis] = sg_edges_given(
            coordinates.items[axis], for_axis(bins, axis),
            range->kind == SG_NIL ? NULL : sg_expect_range(range, "histogram2d: a range"));
    }
    sg_array *counts = sg_count_in_cells(coordinates, edges, flat_weights(weights, x));
    results.items[0] = as_density ? sg_density(counts, edges) : sg_astype(counts, SG_F64);
    return results;
}
