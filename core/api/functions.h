// The functions of the host table, by the file that has them.
#pragma once

#include "api/seen_gpu_host.h"

#define SG_ARRAY_FUNCTIONS(X)                                                                      \
    X(upload)                                                                                      \
    X(frombytes) X(full) X(zeros) X(arange) X(operations) X(apply) X(astype) X(copy) X(update)     \
        X(shape) X(dtype) X(element) X(item) X(only_value) X(values) X(flat_values) X(tobytes)     \
            X(read_into) X(show) X(evaluate) X(map_op) X(filter_op) X(reduce_op) X(gather_results) \
                X(filter) X(report_host)

#define SG_KERNEL_FUNCTIONS(X) \
    X(compile) X(compile_file) X(kernel_info) X(struct_info) X(call_kernel) X(launch) X(dispatch)

#define SG_SYSTEM_FUNCTIONS(X) \
    X(configure)               \
    X(scope) X(settings) X(info) X(devices) X(memory) X(report) X(sync) X(counters) X(version)

#define SG_HOST_FUNCTIONS(X) SG_ARRAY_FUNCTIONS(X) SG_KERNEL_FUNCTIONS(X) SG_SYSTEM_FUNCTIONS(X)

#define X(name) sg_value sg_host_##name(const sg_value *arguments);
SG_HOST_FUNCTIONS(X)
#undef X
