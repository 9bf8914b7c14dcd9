// What laziness has to respect: memory that the host shares, and graphs.
#pragma once

#include "graph/array.h"
#include "runtime/graph.h"

// While a graph is recorded, these run around each call from a host. The first two take its
// arguments, and the last its result. They count the expressions that wait to be used.
void sg_evaluate_if_from_outside(sg_array *array);
void sg_note_use(sg_array *array);
void sg_note_use_if_computed(sg_array *array);
void sg_await_use(sg_array *made);

sg_graph *sg_finish_graph(void); // ends the recording, even if it raises
void sg_run_graph(sg_graph *graph, uint64_t times);
