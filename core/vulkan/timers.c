// Timing launches with the device's own clock.
#include "vulkan/context.h"

// More than all the batches hold, so a pair of queries is free again when its turn comes round.
enum { PAIRS = 2 * SG_VK_BATCHES * SG_VK_MOST_LAUNCHES };

static VkQueryPool pool;
static uint32_t started;

void sg_vk_forget_timers(void) {
    pool = VK_NULL_HANDLE;
}

bool sg_vk_prepare_timers(void) {
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = 2 * PAIRS};
    if (!pool && sg_vk.adapter->timestamp_bits)
        sg_vk_check(sg_vk.CreateQueryPool(sg_vk.device, &info, NULL, &pool), "making timers");
    return pool;
}

void sg_vk_start_timer(VkCommandBuffer commands, sg_timer *timer) {
    timer->place = 2 * (started++ % PAIRS);
    sg_vk.CmdResetQueryPool(commands, pool, timer->place, 2);
    sg_vk_barrier(commands); // so that the launch runs alone
    sg_vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, timer->place);
}

static void read_timer(sg_object *object, sg_glsl_faults *unused) {
    (void)unused;
    sg_timer *timer = (sg_timer *)object;
    uint64_t ticks[2], mask = UINT64_MAX >> (64 - sg_vk.adapter->timestamp_bits);
    VkResult result = sg_vk.GetQueryPoolResults(sg_vk.device, pool, timer->place, 2, sizeof ticks,
                                                ticks, sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
    sg_vk_check(result, "reading a timer");
    if (result == VK_SUCCESS)
        timer->seconds = (double)((ticks[1] - ticks[0]) & mask) *
                         sg_vk.adapter->properties.limits.timestampPeriod * 1e-9;
}

void sg_vk_stop_timer(VkCommandBuffer commands, sg_timer *timer) {
    sg_vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool, timer->place + 1);
    sg_vk_begin_launch(timer, read_timer, 0);
}

// Stamps are read in the order in which they were taken, so their clock may wrap between any two.
static void read_stamp(sg_object *object, sg_glsl_faults *unused) {
    (void)unused;
    static uint64_t last, elapsed;
    static bool has_last;
    sg_timer *stamp = (sg_timer *)object;
    uint64_t ticks, mask = UINT64_MAX >> (64 - sg_vk.adapter->timestamp_bits);
    VkResult result = sg_vk.GetQueryPoolResults(sg_vk.device, pool, stamp->place, 1, sizeof ticks,
                                                &ticks, sizeof ticks, VK_QUERY_RESULT_64_BIT);
    sg_vk_check(result, "reading its clock");
    if (result != VK_SUCCESS)
        return;
    elapsed += has_last ? (ticks - last) & mask : 0;
    last = ticks;
    has_last = true;
    stamp->seconds = (double)elapsed * sg_vk.adapter->properties.limits.timestampPeriod * 1e-9;
}

sg_timer *sg_vulkan_stamp(void) {
    static const sg_class class = {"timer", NULL};
    if (!sg_vk_prepare_timers())
        return NULL;
    sg_timer *stamp = sg_object_new(&class, sizeof *stamp);
    stamp->seconds = -1;
    sg_vk_begin_launch(stamp, read_stamp, 0);
    sg_vk_start_timer(sg_vk_commands(), stamp);
    return stamp;
}
