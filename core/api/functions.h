// The functions of the host table, and what their files share.
#pragma once

#include "api/seen_gpu_host.h"
#include "graph/array.h"

#define X(name) sg_value sg_host_##name(const sg_value *arguments);
#include "api/functions.def"
#undef X

// The array in an argument, which is an error if it is closed or something else.
sg_array *sg_host_array(const sg_value *value);
sg_array *sg_host_chain(const sg_value *value); // the same, but a filter is not run
