// Batches of commands: submitting them, waiting for them, and what their launches report back.
#include "backend/issue.h"
#include "support/interrupt.h"
#include "support/os.h"
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/context.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = SG_VK_BATCHES, MOST_LAUNCHES = SG_VK_MOST_LAUNCHES };

// A batch with this much work, in instructions, is started when the call ends. Until then small
// launches join it, such as a sum's last passes. A large one does not, which keeps a submission far
// below the two seconds at which some systems reset a GPU.
static const double WORK_TO_SUBMIT = 1 << 26;

// Waking from a wait takes about 25 microseconds, which matters only for short work.
static const double SPIN_SECONDS = 2e-3;

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;    // null where there is a timeline
    sg_block *faults; // an sg_glsl_faults for each launch
    struct {
        sg_object *object;
        sg_vk_reporter *report;
    } kept[MOST_LAUNCHES];
    uint32_t launches, reported;
    double work;
} batch;

static batch batches[BATCHES];
// Batch numbers. Those before `oldest_running` are done, and those before `oldest_kept` have
// reported.
static uint64_t recording = 1, oldest_running = 1, oldest_kept = 1;
static bool has_commands, has_first_run, had_first_run; // the last is of the batch before
static struct {
    VkCommandBuffer commands;
    VkPipeline pipeline;
} bound;

static batch *batch_numbered(uint64_t number) {
    return &batches[number % BATCHES];
}

// Waiting

// If a report raises, the next call goes on from the launch after it.
static void retire_oldest(void) {
    batch *b = batch_numbered(oldest_kept);
    while (b->reported < b->launches) {
        uint32_t at = b->reported++;
        sg_defer(sg_release, b->kept[at].object);
        b->kept[at].report(b->kept[at].object, (sg_glsl_faults *)b->faults->mapped + at);
    }
    oldest_kept++;
}

static VkResult wait_in_driver(uint64_t number, double seconds) {
    uint64_t nanoseconds = seconds < 1e9 ? (uint64_t)(SG_MAX_OF(seconds, 0) * 1e9) : UINT64_MAX;
    VkSemaphoreWaitInfo wait = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                .semaphoreCount = 1,
                                .pSemaphores = &sg_vk.timeline,
                                .pValues = &number};
    return sg_vk.timeline ? sg_vk.WaitSemaphores(sg_vk.device, &wait, nanoseconds)
                          : sg_vk.WaitForFences(sg_vk.device, 1, &batch_numbered(number)->fence,
                                                VK_TRUE, nanoseconds);
}

static bool is_done_by(uint64_t number, double deadline) {
    VkResult result = wait_in_driver(number, 0);
    double now = sg_seconds();
    if (result == VK_TIMEOUT && now < deadline) {
        sg_will_block();
        // A software device needs the core.
        bool spins = sg_vk.adapter->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
        for (double until = SG_MIN_OF(now + SPIN_SECONDS, deadline);
             spins && result == VK_TIMEOUT && sg_seconds() < until;)
            result = wait_in_driver(number, 0);
        if (result == VK_TIMEOUT)
            result = wait_in_driver(number, deadline - sg_seconds());
    }
    sg_vk_check(result, "waiting for its work");
    return result == VK_SUCCESS;
}

// After Ctrl-C the work runs on.
static bool is_done_unless_interrupted(uint64_t number, double deadline) {
    while (!is_done_by(number, fmin(deadline, sg_seconds() + SG_WAIT_SLICE_SECONDS))) {
        if (sg_seconds() >= deadline)
            return false;
        sg_will_take_long();
        sg_raise_if_interrupted();
    }
    return true;
}

// All the waiting comes before any report, so that one which raises leaves no work running.
bool sg_vk_reach(uint64_t batch_number, double most_seconds) {
    sg_vk_expect_device();
    if (batch_number >= recording)
        sg_vk_flush();
    uint64_t last = SG_MIN_OF(batch_number, recording - 1);
    double deadline = sg_seconds() + most_seconds;
    while (oldest_running <= last && is_done_unless_interrupted(oldest_running, deadline))
        oldest_running++;
    while (oldest_kept < oldest_running)
        retire_oldest();
    sg_vk_raise_validation_message();
    return oldest_running > last;
}

bool sg_vk_is_known_done(uint64_t batch_number) {
    return batch_number < oldest_running;
}

void sg_vk_wait(uint64_t batch_number) {
    sg_vk_reach(batch_number, INFINITY);
}

void sg_vk_finish(void) {
    sg_vk_wait(recording);
}

void sg_vk_drop_work(void) {
    for (batch *b = batches; b < batches + BATCHES; b++)
        while (b->reported < b->launches)
            sg_release(b->kept[b->reported++].object);
    oldest_running = oldest_kept = recording;
    has_commands = has_first_run = false;
}

void sg_vk_forget_batches(void) {
    for (batch *b = batches; b < batches + BATCHES; b++) {
        if (b->faults)
            sg_vk_release(b->faults);
        *b = (batch){0};
    }
}

// Recording

static void create_batch(batch *b) {
    const char *doing = "making a command buffer";
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    sg_vk.adapter->queue_family};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!b->faults)
        b->faults = sg_vk_allocate(MOST_LAUNCHES * sizeof(sg_glsl_faults), SG_SHARED);
    if (!b->pool)
        sg_vk_check(sg_vk.CreateCommandPool(sg_vk.device, &pool, NULL, &b->pool), doing);
    if (!b->fence && !sg_vk.timeline)
        sg_vk_check(sg_vk.CreateFence(sg_vk.device, &fence, NULL, &b->fence), doing);
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                            b->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    sg_vk_check(sg_vk.AllocateCommandBuffers(sg_vk.device, &commands, &b->commands), doing);
}

VkCommandBuffer sg_vk_commands(void) {
    batch *b = batch_numbered(recording);
    sg_vk_expect_device();
    if (has_commands)
        return b->commands;
    if (recording > BATCHES)
        sg_vk_wait(recording - BATCHES);
    if (had_first_run) // or a script that keeps compiling would hold a thousand old pipelines
        sg_vk_reach(recording - 1, 0);
    if (!b->commands)
        create_batch(b);
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (b->fence)
        sg_vk_check(sg_vk.ResetFences(sg_vk.device, 1, &b->fence), "starting a batch");
    sg_vk_check(sg_vk.ResetCommandPool(sg_vk.device, b->pool, 0), "starting a batch");
    sg_vk_check(sg_vk.BeginCommandBuffer(b->commands, &begin), "starting a batch");
    b->launches = b->reported = 0;
    b->work = 0;
    has_commands = true;
    sg_vk_forget_binding();
    return b->commands;
}

uint64_t sg_vk_batch_number(void) {
    return recording;
}

VkDeviceAddress sg_vk_begin_launch(void *object, sg_vk_reporter *report, double work) {
    if (work >= WORK_TO_SUBMIT || batch_numbered(recording)->launches == MOST_LAUNCHES)
        sg_vk_flush_if_large();
    sg_vk_commands();
    batch *b = batch_numbered(recording);
    b->work += work;
    size_t offset = b->launches * sizeof(sg_glsl_faults);
    memset(b->faults->mapped + offset, 0, sizeof(sg_glsl_faults));
    b->kept[b->launches].object = sg_retain(object);
    b->kept[b->launches++].report = report;
    return b->faults->address + offset;
}

void sg_vk_bind(VkCommandBuffer commands, VkPipeline pipeline) {
    if (bound.commands != commands || bound.pipeline != pipeline)
        sg_vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    bound.commands = commands;
    bound.pipeline = pipeline;
}

void sg_vk_forget_binding(void) {
    bound.commands = NULL;
}

// Submitting

static VkResult submit(const batch *b) {
    // The device is sound, so it is only opened anew if a test asks for that too.
    if (sg_fault_is_due(SG_FAULT_LOST))
        sg_vk_lose("submitting work, as the fault setting asked", getenv("SEENGPU_TEST_REOPEN"));
    if (sg_fault_is_due(SG_FAULT_SUBMIT))
        return VK_ERROR_UNKNOWN;
    VkTimelineSemaphoreSubmitInfo value = {.sType =
                                               VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                           .signalSemaphoreValueCount = 1,
                                           .pSignalSemaphoreValues = &recording};
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .pNext = sg_vk.timeline ? &value : NULL,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &b->commands,
                         .signalSemaphoreCount = sg_vk.timeline ? 1 : 0,
                         .pSignalSemaphores = &sg_vk.timeline};
    return sg_vk.QueueSubmit(sg_vk.queue, 1, &info, b->fence);
}

// A submission that fails without losing the device has changed nothing, so it can be repeated.
static VkResult submit_patiently(const batch *b) {
    VkResult failure = submit(b);
    if (failure == VK_SUCCESS || failure == VK_ERROR_DEVICE_LOST)
        return failure;
    sg_will_block();
    sg_vk.DeviceWaitIdle(sg_vk.device);
    VkResult result = submit(b);
    if (result != VK_SUCCESS)
        return result;
    sg_note_driver_code(failure);
    sg_record_issue(SG_GPU_ERROR, sg_format("a submission failed with error %d", failure),
                    "it succeeded the second time");
    return result;
}

void sg_vk_note_first_run(void) {
    has_first_run = true;
}

// A software driver compiles a pipeline when it first runs, and its compiler then sets exit
// handlers that come before ours. An exit in the middle of that would crash.
static void wait_for_first_runs(void) {
    if (has_first_run && sg_vk.adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        is_done_by(recording - 1, INFINITY);
    had_first_run = has_first_run;
    has_first_run = false;
}

void sg_vk_flush(void) {
    if (!has_commands || sg_vk.is_forked || sg_vk.is_lost)
        return;
    batch *b = batch_numbered(recording);
    sg_vk_barrier_for_host(b->commands); // a fence alone does not make writes visible
    has_commands = false;
    VkResult result = sg_vk.EndCommandBuffer(b->commands);
    if (result == VK_SUCCESS)
        result = submit_patiently(b);
    // Arrays now lack the work of this batch, so nothing on the device can be trusted.
    if (result != VK_SUCCESS)
        sg_vk_lose(sg_format("submitting work (error %d)", result), result == VK_ERROR_DEVICE_LOST);
    sg_counters.submissions++;
    recording++;
    wait_for_first_runs();
}

void sg_vk_flush_if_large(void) {
    const batch *b = batch_numbered(recording);
    if (b->work >= WORK_TO_SUBMIT || b->launches == MOST_LAUNCHES)
        sg_vk_flush();
}

uint64_t sg_vk_mark(void) {
    sg_vk_flush();
    return recording - 1;
}
