#include "support/pages.h"

#include "support/arena.h"
#include "support/os.h"
#include "support/poison.h"
#include "support/recycler.h"

#include <string.h>

// Large blocks come straight from the kernel, in huge pages where it has them. Faulting fresh pages
// in costs more than most kernels that fill them, so a few freed blocks are kept for reuse.
enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, SPARE_BLOCKS = 8, SPARE_BYTES = 512 << 20 };

static struct {
    void *data;
    size_t size;
} spares[SPARE_BLOCKS]; // oldest first
static size_t spare_count, spare_bytes;

static void *take_spare(size_t at) {
    void *data = spares[at].data;
    spare_bytes -= spares[at].size;
    memmove(&spares[at], &spares[at + 1], (--spare_count - at) * sizeof spares[0]);
    return data;
}

static void free_oldest_spare(void) {
    size_t size = spares[0].size;
    sg_unmap_pages(take_spare(0), size);
}

static void *take_huge_pages(size_t size) {
    for (size_t at = spare_count; at-- > 0;)
        if (spares[at].size == size)
            return take_spare(at);
    for (;; free_oldest_spare()) {
        void *data = sg_map_pages(size);
        if (data || !spare_count)
            return data;
    }
}

static sg_recycler freed_lines;

static void *take_lines(size_t size) {
    void *data = sg_reuse(&freed_lines, size);
    return data ? data : sg_aligned_allocate(CACHE_LINE, size);
}

static size_t size_taken_for(size_t size) {
    _Static_assert(CACHE_LINE % SG_GRAIN == 0, "lines can be recycled");
    return size >= HUGE_PAGE ? sg_round_up(size, HUGE_PAGE)
                             : sg_round_up(size ? size : 1, CACHE_LINE);
}

void *sg_pages_allocate(size_t size) {
    size_t taken = size_taken_for(size);
    char *data = size >= HUGE_PAGE ? take_huge_pages(taken) : take_lines(taken);
    if (data)
        SG_POISON(data + size, taken - size);
    return data;
}

void sg_pages_free(void *data, size_t size) {
    if (!data)
        return;
    if (size < HUGE_PAGE) {
        if (!sg_recycle(&freed_lines, data, size_taken_for(size)))
            sg_aligned_free(data);
        return;
    }
    size = size_taken_for(size);
    SG_UNPOISON(data, size);
    if (size > SPARE_BYTES) {
        sg_unmap_pages(data, size);
        return;
    }
    while (spare_count == SPARE_BLOCKS || spare_bytes + size > SPARE_BYTES)
        free_oldest_spare();
    spares[spare_count].data = data;
    spares[spare_count++].size = size;
    spare_bytes += size;
}
