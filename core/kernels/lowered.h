// map, filter and reduce with a host's function, given by its description (lower/lower.h).
//
// If it is not lowered, each reports why and gives NULL or nil, and the host runs it. Under
// lowering = strict that raises instead.
#pragma once

#include "lower/lower.h"
#include "ops/chain.h"

sg_array *sg_map_lowered(sg_host host, const sg_value *function, const sg_zip *zip);
sg_array *sg_filter_lowered(sg_host host, const sg_value *function, sg_array *array);
sg_value sg_reduce_lowered(sg_host host, const sg_value *function, sg_array *array,
                           const sg_value *initial);
