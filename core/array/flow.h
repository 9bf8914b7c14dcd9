// What laziness has to respect: memory that the host shares, and graphs.
#pragma once

#include "array/array.h"
#include "runtime/graph.h"

// flow.c

// Around each call from a host. While a graph is recorded they evaluate the expressions that come
// from outside, and count those that wait to be used. An expression that reads shared memory is
// evaluated before the host gets it.
void sg_before_call(const sg_value *arguments, size_t count);
void sg_after_call(const sg_value *arguments, size_t count, const sg_value *result);

sg_graph *sg_finish_graph(void); // ends the recording, even if it raises
void sg_run_graph(sg_graph *graph, uint64_t times);

// shared.c

sg_array *sg_pinned(const sg_value *shape, const sg_value *dtype);
sg_array *sg_share(const sg_host_buffer *buffer);
const char *sg_memory_name(const sg_array *array);
