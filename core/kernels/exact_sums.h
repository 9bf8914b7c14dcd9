// Launching a user's kernel so that its float atomic adds give exact sums.
#pragma once

#include "graph/array.h"
#include "runtime/launch.h"

// In place of sg_start(), which it calls if the kernel has no such adds. `buffers` are the arrays
// of the request's spans.
void sg_start_with_exact_sums(const sg_request *request, sg_array *const *buffers);
