#include "api/functions.h"
#include "array/algorithms.h"
#include "array/chain.h"
#include "array/create.h"
#include "array/read.h"

// (values, axis)
sg_value sg_host_cumsum(const sg_value *arguments) {
    return sg_object_value(sg_cumsum(sg_expect_array(&arguments[0], "cumsum"), &arguments[1]));
}

// (values, axis)
sg_value sg_host_sort(const sg_value *arguments) {
    return sg_object_value(sg_sort(sg_expect_array(&arguments[0], "sort"), &arguments[1]));
}

// (values, axis)
sg_value sg_host_argsort(const sg_value *arguments) {
    return sg_object_value(sg_argsort(sg_expect_array(&arguments[0], "argsort"), &arguments[1]));
}

// (values, bins, range), giving the counts and the edges
sg_value sg_host_histogram(const sg_value *arguments) {
    sg_array *edges, *counts = sg_histogram(sg_expect_array(&arguments[0], "histogram"),
                                            &arguments[1], &arguments[2], &edges);
    sg_value both = sg_sequence(2);
    both.items[0] = sg_object_value(counts);
    both.items[1] = sg_object_value(edges);
    return both;
}

// (values, weights, minlength)
sg_value sg_host_bincount(const sg_value *arguments) {
    return sg_object_value(
        sg_bincount(sg_expect_array(&arguments[0], "bincount"), &arguments[1], &arguments[2]));
}

static sg_value number_or_array(sg_array *array) {
    return array->shape.ndim ? sg_object_value(array) : sg_only_value(array);
}

// (a, b)
sg_value sg_host_matmul(const sg_value *arguments) {
    sg_array *a = sg_expect_array(&arguments[0], "matmul");
    return number_or_array(sg_matmul(a, sg_expect_array(&arguments[1], "matmul")));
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
    return number_or_array(sg_dot(a, sg_expect_array(&arguments[1], "dot")));
}
