#include "support/recycler.h"

// AddressSanitizer has to see each block freed, so under it none is kept.
#if defined(__SANITIZE_ADDRESS__)
enum { MOST_BYTES_OF_ONE_SIZE = 0 };
#else
enum { MOST_BYTES_OF_ONE_SIZE = 64 << 10 }; // A recycler then holds 4 MiB at most.
#endif

typedef struct sg_freed_block {
    struct sg_freed_block *next;
} freed_block;

static sg_freed_blocks *blocks_of_size(sg_recycler *recycler, size_t size) {
    return size <= SG_LARGEST_RECYCLED ? &recycler->by_grains[size / SG_GRAIN] : NULL;
}

void *sg_reuse(sg_recycler *recycler, size_t size) {
    sg_freed_blocks *blocks = blocks_of_size(recycler, size);
    if (!blocks || !blocks->first)
        return NULL;
    freed_block *block = blocks->first;
    blocks->first = block->next;
    blocks->bytes -= size;
    return block;
}

bool sg_recycle(sg_recycler *recycler, void *block, size_t size) {
    sg_freed_blocks *blocks = blocks_of_size(recycler, size);
    if (!blocks || blocks->bytes + size > MOST_BYTES_OF_ONE_SIZE)
        return false;
    freed_block *freed = block;
    freed->next = blocks->first;
    blocks->first = freed;
    blocks->bytes += size;
    return true;
}
