// A call takes a set of blocks at its first launch, and leaves it for a later call.
#include "cpu/thread_memory.h"

#include "support/frame.h"
#include "support/pages.h"
#include "support/pool.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_KEPT_BLOCK = 4 << 20, MOST_SPARE_SETS = 4 };

typedef struct {
    char *data;
    size_t size;
} block;

static block *spare_sets[MOST_SPARE_SETS];
static int spare_count;
static _Thread_local block *own_set; // of SG_MOST_THREADS blocks

static void free_block(block *b) {
    sg_pages_free(b->data, b->size);
    *b = (block){0};
}

static void leave_set(void *set) {
    block *blocks = set;
    own_set = NULL;
    if (spare_count < MOST_SPARE_SETS) {
        spare_sets[spare_count++] = blocks;
        return;
    }
    for (int thread = 0; thread < SG_MOST_THREADS; thread++)
        free_block(&blocks[thread]);
    free(blocks);
}

static block *take_set(void) {
    block *blocks =
        spare_count ? spare_sets[--spare_count] : calloc(SG_MOST_THREADS, sizeof(block));
    if (!blocks)
        sg_raise(SG_MEMORY_ERROR, "out of host memory");
    sg_defer(leave_set, blocks);
    return blocks;
}

char *sg_thread_memory(int thread, size_t size) {
    if (!own_set)
        own_set = take_set();
    block *b = &own_set[thread];
    if (b->size < size) {
        free_block(b);
        if (!(b->data = sg_pages_allocate(size)))
            sg_raise(SG_MEMORY_ERROR, "out of host memory for a kernel's %zu bytes of variables",
                     size);
        b->size = size;
        memset(b->data, 0, size);
    }
    return b->data;
}

void sg_trim_thread_memory(void) {
    block *blocks = own_set;
    for (int thread = 0; blocks && thread < SG_MOST_THREADS && blocks[thread].data; thread++)
        if (blocks[thread].size > LARGEST_KEPT_BLOCK)
            free_block(&blocks[thread]);
}
