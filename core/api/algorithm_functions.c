#include "api/arguments.h"
#include "api/functions.h"
#include "api/read.h"
#include "api/upload.h"

// (values, axis)
sg_value sg_host_cumsum(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "cumsum");
    int axis = sg_axis_or_none(&arguments[1], SG_MAX_OF(array->shape.ndim, 1), "cumsum: axis");
    return sg_object_value(sg_cumsum(array, axis));
}

// (values, axis)
sg_value sg_host_sort(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "sort");
    int axis = sg_axis_or_none(&arguments[1], array->shape.ndim, "sort: axis");
    return sg_object_value(sg_sort(array, axis));
}

// (values, axis)
sg_value sg_host_argsort(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "argsort");
    int axis = sg_axis_or_none(&arguments[1], SG_MAX_OF(array->shape.ndim, 1), "argsort: axis");
    return sg_object_value(sg_argsort(array, axis));
}

enum { DEFAULT_BINS = 10 };

// Two numbers, or NULL for nil.
static const sg_number *expect_range(const sg_value *range) {
    if (range->kind == SG_NIL)
        return NULL;
    sg_array *pair = sg_array_in(range);
    sg_value given = pair ? sg_to_values(pair, false) : sg_as_sequence(range);
    if (given.kind != SG_SEQUENCE || given.count != 2 || !sg_is_number(&given.items[0]) ||
        !sg_is_number(&given.items[1]))
        sg_raise_expected("histogram: range", "two numbers", range);
    sg_number *ends = SG_SCRATCH(sg_number, 2);
    for (int i = 0; i < 2; i++) {
        ends[i] = sg_expect_number(&given.items[i], "histogram: range");
        if (pair)
            ends[i].dtype = sg_dtype_of_array(pair);
    }
    return ends;
}

// (values, bins, range), giving the counts and the edges
sg_value sg_host_histogram(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "histogram"), *counts, *edges;
    const sg_value *bins = &arguments[1];
    if (bins->kind == SG_NIL || bins->kind == SG_STRING || sg_is_number(bins)) {
        int64_t count =
            bins->kind == SG_NIL ? DEFAULT_BINS : sg_expect_integer(bins, "histogram: bins");
        counts = sg_histogram(array, count, expect_range(&arguments[2]), &edges);
    } else {
        edges = sg_expect_array(bins, "histogram");
        counts = sg_histogram_by_edges(array, edges);
        edges = sg_array_copy(edges);
    }
    sg_value both = sg_sequence(2);
    both.items[0] = sg_object_value(counts);
    both.items[1] = sg_object_value(edges);
    return both;
}

// (values, weights, minlength)
sg_value sg_host_bincount(const sg_value *arguments) {
    sg_array *array = sg_expect_array(&arguments[0], "bincount");
    sg_array *weights =
        arguments[1].kind == SG_NIL ? NULL : sg_expect_array(&arguments[1], "bincount");
    int64_t minlength =
        arguments[2].kind == SG_NIL ? 0 : sg_expect_integer(&arguments[2], "bincount: minlength");
    return sg_object_value(sg_bincount(array, weights, minlength));
}

// (a, b)
sg_value sg_host_matmul(const sg_value *arguments) {
    sg_array *a = sg_expect_array(&arguments[0], "matmul");
    return sg_number_or_array(sg_matmul(a, sg_expect_array(&arguments[1], "matmul")));
}

// (a, b), for `a @= b`
sg_value sg_host_matmul_in_place(const sg_value *arguments) {
    sg_array *a = sg_host_array(&arguments[0]);
    sg_array *product = sg_matmul(a, sg_expect_array(&arguments[1], "matmul"));
    if (!sg_same_shape(&a->shape, &product->shape))
        sg_raise(SG_VALUE_ERROR, "@=: a product of shape %s cannot replace an array of shape %s",
                 sg_shape_text(&product->shape), sg_shape_text(&a->shape));
    sg_replace_values(a, product);
    return sg_nil();
}

// (a, b)
sg_value sg_host_dot(const sg_value *arguments) {
    sg_array *a = sg_expect_array(&arguments[0], "dot");
    return sg_number_or_array(sg_dot(a, sg_expect_array(&arguments[1], "dot")));
}
