#include "cpu/tiles.h"

#include "cpu/cpu.h"
#include "support/os.h"
#include "support/pool.h"

#include <string.h>

// Below this many lane-instructions for each thread, waking another costs more than it saves.
enum { WORK_PER_THREAD = 1 << 17, SHARES_PER_THREAD = 32, KEPT_BYTES = 4 << 20 };

// Lane-instructions that take a few milliseconds. Less work is not worth watching for Ctrl-C, and a
// thread looks for one after a few times as much.
enum { LONG_WORK = 1 << 24, LONGEST_SHARE = 1 << 27 };

void sg_cut_tiles(sg_tiles *tiles, const sg_launch *launch, uint32_t width) {
    const sg_ir *ir = &launch->program->ir;
    *tiles =
        (sg_tiles){.launch = launch, .width = width, .count = 1, .is_noting = ATOMIC_FLAG_INIT};
    for (int axis = 0; axis < 3; axis++) {
        uint32_t per_tile = ir->is_cooperative ? ir->workgroup[axis] : axis ? 1 : width;
        tiles->count *= tiles->along[axis] =
            (uint32_t)sg_divide_up(launch->threads[axis], per_tile);
    }
}

int sg_share_tiles(sg_tiles *tiles, double speed) {
    const sg_launch *launch = tiles->launch;
    double work = (double)launch->program->cost * launch->threads[0] * launch->threads[1] *
                  launch->threads[2] / speed;
    if (work >= LONG_WORK || launch->program->has_user_loops)
        sg_will_take_long();
    else if (work >= WORK_PER_THREAD || launch->program->has_loops)
        sg_will_block();
    tiles->stop = sg_stop_flag_in_force();
    double useful = SG_MIN_OF((double)tiles->count, work / WORK_PER_THREAD);
    int threads = useful < 2 ? 1 : (int)SG_MIN_OF(useful, sg_cpu_threads());
    double shares = SG_MAX_OF((double)threads * SHARES_PER_THREAD, work / LONGEST_SHARE);
    tiles->share = sg_divide_up(tiles->count, (uint64_t)SG_MIN_OF(shares, 0x1p62));
    return threads;
}

bool sg_take_tiles(sg_tiles *tiles, uint64_t *first, uint64_t *end) {
    if (tiles->next >= tiles->count || sg_is_set(tiles->stop) ||
        (tiles->deadline && sg_seconds() > tiles->deadline))
        return false;
    *first = atomic_fetch_add_explicit(&tiles->next, tiles->share, memory_order_relaxed);
    *end = SG_MIN_OF(*first + tiles->share, tiles->count);
    return *first < *end;
}

static void keep_earlier(sg_first_fault *kept, uint64_t tile, sg_fault fault) {
    if (fault.site && (!kept->fault.site || tile < kept->tile))
        *kept = (sg_first_fault){tile, fault};
}

void sg_note_faults(sg_tiles *tiles, uint64_t first, sg_fault range, sg_fault assertion) {
    if (!range.site && !assertion.site)
        return;
    while (atomic_flag_test_and_set(&tiles->is_noting))
        continue;
    keep_earlier(&tiles->range, first, range);
    keep_earlier(&tiles->assertion, first, assertion);
    atomic_flag_clear(&tiles->is_noting);
}

// Small blocks are kept from launch to launch.
static struct {
    char *data;
    size_t size;
} blocks[SG_MOST_THREADS];

static void free_block(int thread) {
    sg_pages_free(blocks[thread].data, blocks[thread].size);
    blocks[thread].data = NULL;
    blocks[thread].size = 0;
}

char *sg_thread_memory(int thread, size_t size) {
    if (blocks[thread].size < size) {
        free_block(thread);
        if (!(blocks[thread].data = sg_pages_allocate(size)))
            sg_raise(SG_MEMORY_ERROR, "out of host memory for a kernel's %zu bytes of variables",
                     size);
        blocks[thread].size = size;
        memset(blocks[thread].data, 0, size);
    }
    return blocks[thread].data;
}

void sg_finish_tiles(const sg_tiles *tiles) {
    for (int thread = 0; thread < SG_MOST_THREADS && blocks[thread].data; thread++)
        if (blocks[thread].size > KEPT_BYTES)
            free_block(thread);
    sg_report_fault(&tiles->launch->program->ir, &tiles->range.fault);
    sg_raise_if_interrupted();
    sg_report_fault(&tiles->launch->program->ir, &tiles->assertion.fault);
}
