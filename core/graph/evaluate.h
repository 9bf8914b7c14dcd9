// Making lazy arrays stored.
#pragma once

#include "graph/array.h"

sg_array *sg_evaluate(sg_array *array);                      // makes it stored, and returns it
void sg_evaluate_all(sg_array *const *arrays, size_t count); // in as few launches as can be
sg_array *sg_shaped(sg_array *array);                        // evaluates it only if it is a filter

// Stores those parts of the arrays that should not be fused into a launch of the caller's.
void sg_prepare(sg_array *const *arrays, int count);
// Computes the older part of a long chain of lazy arrays. That bounds memory and recursion.
void sg_bound_depth(sg_array *array);

sg_array *sg_lazy_copy(sg_array *array);         // of its present values
sg_array *sg_array_copy(sg_array *array);        // the same, stored
sg_array *sg_packed(sg_array *array);            // itself, stored, if it is packed; else a copy
void sg_read_packed(sg_array *array, void *out); // in C order

// One launch, after sg_prepare(). The source is broadcast. If it `replaces` what it reads, Ctrl-C
// waits for its end.
void sg_compute_into(const sg_array *target, sg_array *source, bool replaces);
