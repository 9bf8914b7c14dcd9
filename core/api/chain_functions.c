#include "api/functions.h"
#include "array/algorithms.h"
#include "array/chain.h"
#include "runtime/report.h"

// (array, op's name, op's number)
sg_value sg_host_map_op(const sg_value *arguments) {
    return sg_object_value(sg_map_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]));
}

// (array, op's name, op's number)
sg_value sg_host_filter_op(const sg_value *arguments) {
    return sg_object_value(
        sg_filter_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]));
}

// (array, op's name, initial value)
sg_value sg_host_reduce_op(const sg_value *arguments) {
    return sg_reduce_op(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2]);
}

// (array, a host function's result for each element)
sg_value sg_host_gather_results(const sg_value *arguments) {
    return sg_object_value(sg_gather_results(sg_host_array(&arguments[0]), &arguments[1]));
}

// (array, whether to keep each element)
sg_value sg_host_filter(const sg_value *arguments) {
    return sg_object_value(sg_filter(sg_host_array(&arguments[0]), sg_host_array(&arguments[1])));
}

// (op, length, reason)
sg_value sg_host_report_host(const sg_value *arguments) {
    sg_report_add(sg_expect_string(&arguments[0], "op"), "host",
                  (uint64_t)sg_expect_integer(&arguments[1], "length"),
                  sg_expect_string(&arguments[2], "reason"));
    return sg_nil();
}
