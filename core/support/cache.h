// The disk cache. It is disposable: anything wrong with it is a miss, never an error.
#pragma once

#include "support/table.h"

// The entry's bytes in scratch memory, aligned for any type, or NULL.
const void *sg_cache_get(sg_uint128 key, size_t *size);
void sg_cache_put(sg_uint128 key, const void *data, size_t size);
