#include "runtime/progress.h"

#include "runtime/costs.h"
#include "runtime/recovery.h"
#include "vulkan/vulkan.h"

static void call_with_device(void *function) {
    (*(void (**)(void))function)();
}

static void mark(void *result) {
    *(uint64_t *)result = sg_vulkan_opened()->mark();
}

uint64_t sg_mark_work(void) {
    uint64_t result = 0;
    if (sg_vulkan_opened())
        sg_outlives_device(mark, &result);
    return result;
}

typedef struct {
    uint64_t mark;
    double most_seconds;
    bool is_reached;
} waiting;

static void reach(void *context) {
    waiting *w = context;
    if (!sg_vulkan_opened())
        sg_raise(SG_GPU_LOST_ERROR, "the fence is on a GPU that was lost, or that belongs to the "
                                    "process that this one was forked from");
    w->is_reached = sg_vulkan_opened()->reach(w->mark, w->most_seconds);
}

bool sg_reach_mark(uint64_t mark, double most_seconds) {
    waiting w = {mark, most_seconds, true};
    double start = sg_begin_wait();
    if (mark)
        sg_outlives_device(reach, &w);
    if (w.is_reached)
        sg_end_wait(start, 0);
    return w.is_reached;
}

static void ask_device(void (*function)(void)) {
    sg_outlives_device(call_with_device, (void *)&function);
}

void sg_start_work(void) {
    if (sg_vulkan_opened())
        ask_device(sg_vulkan_opened()->flush);
}

void sg_finish_work(void) {
    double start = sg_begin_wait();
    if (sg_vulkan_opened())
        ask_device(sg_vulkan_opened()->finish);
    sg_end_wait(start, 0);
}

void sg_start_large_work(void) {
    if (sg_vulkan_opened())
        ask_device(sg_vulkan_opened()->flush_if_large);
}
