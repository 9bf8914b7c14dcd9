// Launching a user's kernel so that its float atomic adds give exact sums.
#pragma once

#include "kernels/arguments.h"
#include "runtime/launch.h"

// In place of sg_start(), which it calls if the kernel has no such adds.
void sg_start_with_exact_sums(const sg_request *request, const sg_arguments *arguments);
