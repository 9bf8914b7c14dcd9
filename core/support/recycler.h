// Small blocks that were freed, kept for the next request of their size. A call on a small array
// makes and frees a few, and the C library takes longer over that than the call over its work.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Blocks are sorted by their size in grains.
enum { SG_GRAIN = 64, SG_LARGEST_RECYCLED = 4096 };

typedef struct {
    struct sg_freed_block *first;
    size_t bytes;
} sg_freed_blocks;

// A zeroed sg_recycler is empty and ready. It has no lock of its own.
typedef struct {
    sg_freed_blocks by_grains[SG_LARGEST_RECYCLED / SG_GRAIN + 1];
} sg_recycler;

// In both, `size` is a multiple of SG_GRAIN, and is not 0.
void *sg_reuse(sg_recycler *recycler, size_t size);               // NULL if it has none
bool sg_recycle(sg_recycler *recycler, void *block, size_t size); // false if it is to be freed
