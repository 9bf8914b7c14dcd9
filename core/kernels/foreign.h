// Kernels that are foreign shaders: what they do differently with a call's arguments.
#pragma once

#include "backend/foreign.h"
#include "kernels/arguments.h"
#include "runtime/launch.h"

sg_kernel *sg_foreign_kernel(sg_program *program);

sg_arguments sg_check_foreign_arguments(const sg_kernel *kernel, const sg_value *given);
// Raises unless a buffer of `size` bytes suits the program's buffer number `position`.
void sg_check_bound_size(const sg_program *program, uint32_t position, uint64_t size);

// After sg_prepare_arrays(). An array that no device could bind where it lies is copied.
sg_request *sg_foreign_request(sg_arguments *arguments, uint64_t length);
