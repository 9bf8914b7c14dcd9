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
//
// A submission takes the host longer than the least of such work takes a GPU. So the device gets
// its first work at once, and then the amount grows, until the host next waits.
static const double LEAST_WORK_TO_SUBMIT = 0x1p26, MOST_WORK_TO_SUBMIT = 0x1p32;
static double work_to_submit = 0x1p26;

// The batches that sg_vk_wait_for_room() frees: the one being recorded, and one to follow it.
enum { ROOM = 2 };

typedef struct {
    sg_object *object;
    sg_vk_reporter *report;
    sg_glsl_faults *faults;
    const void *thread; // that launched it
} kept_launch;

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    sg_vk_fence fence;
    sg_block *faults; // an sg_glsl_faults for each launch, and then the proof
    kept_launch kept[MOST_LAUNCHES];
    uint32_t launches, reported;
    double work, seconds;
} batch;

static batch batches[BATCHES];
// Batch numbers. Those before `oldest_running` are done, and those before `oldest_kept` have
// reported.
static uint64_t recording = 1, oldest_running = 1, oldest_kept = 1;
static bool has_commands;
static bool drops_work; // as a hung device does, since the fault setting asked
// Whether some pipeline runs for the first time in the batch being recorded, and in the one before.
static bool has_first_run, had_first_run;
static struct {
    VkCommandBuffer commands;
    VkPipeline pipeline;
} bound;

static batch *batch_numbered(uint64_t number) {
    return &batches[number % BATCHES];
}

// The proof. A wait may succeed although the system has killed the work, so a batch's last command
// writes its number where the host can see it.

enum { PROOF_AT = MOST_LAUNCHES * sizeof(sg_glsl_faults) };

static volatile uint32_t *proof_of(const batch *b) {
    return (volatile uint32_t *)(b->faults->mapped + PROOF_AT);
}

static void add_proof(const batch *b) {
    *proof_of(b) = ~(uint32_t)recording;
    sg_vk_barrier(b->commands);
    sg_vk.CmdFillBuffer(b->commands, b->faults->buffer, b->faults->offset + PROOF_AT,
                        sizeof(uint32_t), (uint32_t)recording);
}

// Another call may have seen the batch end first, and its place may be in use again.
static void check_proof(uint64_t number) {
    if (number < oldest_running || *proof_of(batch_numbered(number)) == (uint32_t)number ||
        sg_vk.runs_nothing)
        return;
    sg_vk_lose("running work, which did not reach its end",
               !drops_work || getenv("SEENGPU_TEST_REOPEN"));
}

// Waiting

static void report_launch(void *context) {
    const kept_launch *launch = context;
    launch->report(launch->object, launch->faults);
}

// If a report raises, the next call goes on from the launch after it.
static void retire_oldest(void) {
    batch *b = batch_numbered(oldest_kept);
    while (b->reported < b->launches) {
        kept_launch *launch = &b->kept[b->reported++];
        sg_defer(sg_release, launch->object);
        sg_vk_report_to(launch->thread, report_launch, launch);
    }
    oldest_kept++;
}

// After Ctrl-C the work runs on.
static void await_batches(uint64_t last, double deadline, sg_vk_waiter *waiter) {
    while (oldest_running <= last) {
        uint64_t number = oldest_running;
        double slice_end = fmin(deadline, sg_seconds() + SG_WAIT_SLICE_SECONDS);
        VkResult result = sg_vk_await(number, &batch_numbered(number)->fence, slice_end, waiter);
        sg_vk_expect_device(); // which another call may have lost meanwhile
        sg_vk_check(result, "waiting for its work");
        if (result == VK_SUCCESS) {
            check_proof(number);
            oldest_running = SG_MAX_OF(oldest_running, number + 1);
            continue;
        }
        if (sg_seconds() >= deadline)
            return;
        if (sg_vk_stop_waiting_for_failed_cuda())
            sg_vk_lose("waiting for CUDA's work, which has failed", false);
        sg_will_take_long();
        sg_raise_if_interrupted();
    }
}

// All the waiting comes before any report, so that one which raises leaves no work running.
static bool reach(uint64_t batch_number, double most_seconds, sg_vk_waiter *waiter) {
    sg_vk_expect_device();
    if (batch_number >= recording)
        sg_vk_flush();
    if (batch_number + 1 >= recording)
        work_to_submit = LEAST_WORK_TO_SUBMIT;
    uint64_t last = SG_MIN_OF(batch_number, recording - 1);
    await_batches(last, sg_seconds() + most_seconds, waiter);
    if (waiter && waiter->has_failure)
        sg_raise_at(waiter->failure.kind, waiter->failure.line, waiter->failure.column,
                    waiter->failure.message);
    while (oldest_kept < oldest_running)
        retire_oldest();
    sg_vk_raise_validation_message();
    return oldest_running > last;
}

bool sg_vk_reach(uint64_t batch_number, double most_seconds) {
    sg_vk_waiter waiter; // not cleared, as its message is long
    waiter.thread = sg_vk_this_thread();
    waiter.has_failure = false;
    return reach(batch_number, most_seconds, &waiter);
}

bool sg_vk_is_known_done(uint64_t batch_number) {
    return batch_number < oldest_running;
}

void sg_vk_wait(uint64_t batch_number) {
    reach(batch_number, INFINITY, NULL);
}

void sg_vk_finish(void) {
    sg_vk_reach(recording, INFINITY);
}

// Other calls may fill the room again while this one is parked.
void sg_vk_wait_for_room(void) {
    while (recording + ROOM > oldest_running + BATCHES)
        sg_vk_reach(oldest_running, INFINITY);
}

void sg_vk_drop_work(void) {
    for (batch *b = batches; b < batches + BATCHES; b++)
        while (b->reported < b->launches)
            sg_release(b->kept[b->reported++].object);
    oldest_running = oldest_kept = recording;
    has_commands = has_first_run = drops_work = false;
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
        b->faults = sg_vk_allocate(PROOF_AT + sizeof(uint32_t), SG_SHARED);
    if (!b->pool)
        sg_vk_check(sg_vk.CreateCommandPool(sg_vk.device, &pool, NULL, &b->pool), doing);
    if (!b->fence.handle && !sg_vk.timeline)
        sg_vk_check(sg_vk.CreateFence(sg_vk.device, &fence, NULL, &b->fence.handle), doing);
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
        reach(recording - 1, 0, NULL);
    if (!b->commands)
        create_batch(b);
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (b->fence.handle)
        sg_vk_check(sg_vk_reset_fence(&b->fence), "starting a batch");
    sg_vk_check(sg_vk.ResetCommandPool(sg_vk.device, b->pool, 0), "starting a batch");
    sg_vk_check(sg_vk.BeginCommandBuffer(b->commands, &begin), "starting a batch");
    SG_ASSERT(b->reported == b->launches); // Its last round has let go of all that it kept.
    b->launches = b->reported = 0;
    b->work = b->seconds = 0;
    has_commands = true;
    sg_vk_forget_binding();
    return b->commands;
}

uint64_t sg_vk_batch_number(void) {
    return recording;
}

VkDeviceAddress sg_vk_begin_launch(void *object, sg_vk_reporter *report, double work) {
    if (work >= work_to_submit || batch_numbered(recording)->launches == MOST_LAUNCHES)
        sg_vk_flush_if_large();
    sg_vk_commands();
    batch *b = batch_numbered(recording);
    SG_ASSERT(b->launches < MOST_LAUNCHES);
    b->work += work;
    size_t offset = b->launches * sizeof(sg_glsl_faults);
    sg_glsl_faults *faults = memset(b->faults->mapped + offset, 0, sizeof *faults);
    b->kept[b->launches++] = (kept_launch){sg_retain(object), report, faults, sg_vk_this_thread()};
    return b->faults->address + offset;
}

void sg_vk_make_time_for(double seconds) {
    const batch *b = batch_numbered(recording);
    if (has_commands && b->seconds && b->seconds + seconds > sg_vk.kind->submission_seconds)
        sg_vk_flush();
}

void sg_vk_note_time(double seconds) {
    batch_numbered(recording)->seconds += seconds;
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
    drops_work |= sg_fault_is_due(SG_FAULT_HANG);
    sg_vk_cuda_order cuda = sg_vk_order_with_cuda();
    const VkSemaphore signalled[] = {sg_vk.timeline ? sg_vk.timeline : cuda.signalled,
                                     cuda.signalled};
    const VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    uint32_t waits = cuda.awaited != VK_NULL_HANDLE;
    uint32_t signals = waits + (sg_vk.timeline != VK_NULL_HANDLE);
    VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = waits,
        .pWaitSemaphoreValues = &cuda.awaited_value,
        .signalSemaphoreValueCount = signals,
        .pSignalSemaphoreValues = (const uint64_t[]){recording, recording}};
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .pNext = signals ? &values : NULL,
                         .waitSemaphoreCount = waits,
                         .pWaitSemaphores = &cuda.awaited,
                         .pWaitDstStageMask = &all_stages,
                         .commandBufferCount = drops_work ? 0 : 1,
                         .pCommandBuffers = &b->commands,
                         .signalSemaphoreCount = signals,
                         .pSignalSemaphores = signalled};
    return sg_vk.QueueSubmit(sg_vk.queue, 1, &info, b->fence.handle);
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
// handlers that come before ours. An exit in the middle of that would crash, so the call waits as
// it ends. A failure is left for the next wait to find.
static void await_first_run(void *context) {
    uint64_t number = *(const uint64_t *)context;
    if (sg_vk_is_known_done(number) || sg_vk.is_lost)
        return;
    sg_vk_waiter nobody = {.thread = NULL}; // so that no launch is reported to it
    sg_vk_await(number, &batch_numbered(number)->fence, INFINITY, &nobody);
}

static void note_submitted_first_runs(void) {
    had_first_run = has_first_run;
    has_first_run = false;
    uint64_t number = recording - 1;
    if (had_first_run && sg_vk.adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        sg_defer(await_first_run, sg_copy(&sg_current_frame()->arena, &number, sizeof number));
}

void sg_vk_flush(void) {
    if (!has_commands || sg_vk.is_forked || sg_vk.is_lost)
        return;
    batch *b = batch_numbered(recording);
    add_proof(b);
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
    note_submitted_first_runs();
}

void sg_vk_flush_if_large(void) {
    const batch *b = batch_numbered(recording);
    if (!has_commands || (b->work < work_to_submit && b->launches < MOST_LAUNCHES))
        return;
    sg_vk_flush();
    work_to_submit = fmin(4 * work_to_submit, MOST_WORK_TO_SUBMIT);
}

uint64_t sg_vk_mark(void) {
    sg_vk_flush();
    return recording - 1;
}
