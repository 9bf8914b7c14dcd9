// A view that a kernel reaches only by its axes is given where it lies, with its strides.
#pragma once

#include "kernels/arguments.h"

// Gives the stretch of the storage that holds the view, or NULL if it has to be packed.
sg_array *sg_span_of_view(const sg_arguments *all, const sg_argument *argument);
// The arguments that follow all others: the lengths of axes, and any strides.
void sg_add_axes_arguments(sg_request *request, const sg_arguments *all);
