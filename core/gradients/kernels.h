// The backward side of a kernel's launch.
#pragma once

#include "gradients/rules.h"
#include "kernels/tracing.h"

// The arrays have an item for each of the kernel's buffers.
typedef struct {
    sg_differentiable *kernel;
    const sg_bits *threads, *arguments;
    sg_array *const *old_values;       // for those that the derivative needs
    const sg_tape_step *const *wanted; // what has the shape and type of each wanted one, or NULL
    const sg_cotangent *seeds;
    sg_cotangent *of_old_values; // An owned one that is there already is added to.
} sg_launch_pull;

void sg_pull_launch(const sg_launch_pull *pull);
