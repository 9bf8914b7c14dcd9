// Memory for array data, aligned to 64 bytes and not zeroed. These need the lock.
#pragma once

#include <stddef.h>

void *sg_pages_allocate(size_t size);        // NULL on failure
void sg_pages_free(void *data, size_t size); // The size is the one asked for. NULL is ignored.
