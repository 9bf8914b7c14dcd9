// Batches of commands, the barriers between them, and what launches report back.
#include "support/os.h"
#include "vulkan/context.h"

#include <string.h>

enum { BATCHES = 8, MOST_LAUNCHES = 256 };

// A batch with this much work, in instructions, is worth starting now. It also keeps a submission
// far below the two seconds at which some systems reset a GPU.
static const double WORK_TO_SUBMIT = 1 << 26;

// Waking from a wait takes about 25 microseconds, which matters only for short work.
static const double SPIN_SECONDS = 2e-3;

typedef struct {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    sg_block *faults;                    // an sg_glsl_faults for each launch
    sg_program *programs[MOST_LAUNCHES]; // kept until the batch is done
    uint32_t launches, reported;
    double work;
} batch;

static batch batches[BATCHES];
static uint64_t recording = 1, oldest_running = 1; // batch numbers
static bool has_commands;
static uint64_t stretch = 1; // counts the barriers

static batch *batch_numbered(uint64_t number) {
    return &batches[number % BATCHES];
}

static void report_faults(const sg_ir *ir, const sg_glsl_faults *faults) {
    sg_report_fault(ir, &(sg_fault){faults->range.site, faults->range.index, faults->range.limit});
    if (faults->cut_loop)
        sg_raise(SG_GPU_ERROR,
                 "kernel '%s': the driver of %s cut a long loop short, so the results are wrong; "
                 "run it with backend 'cpu'",
                 ir->name, sg_vk.adapter->properties.deviceName);
    sg_report_fault(ir, &(sg_fault){.site = faults->failed_assertion});
}

// If a report raises, the next call goes on from the launch after it.
static void retire_oldest(void) {
    batch *b = batch_numbered(oldest_running);
    while (b->reported < b->launches) {
        sg_glsl_faults faults = ((const sg_glsl_faults *)b->faults->mapped)[b->reported];
        sg_program *program = b->programs[b->reported++];
        sg_defer(sg_release, program);
        report_faults(&program->ir, &faults);
    }
    oldest_running++;
}

static void wait_for_fence(VkFence fence) {
    VkResult result = sg_vk.GetFenceStatus(sg_vk.device, fence);
    if (result == VK_NOT_READY)
        sg_will_block();
    bool spins =
        sg_vk.adapter->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU; // that needs the core
    for (double start = sg_seconds();
         spins && result == VK_NOT_READY && sg_seconds() - start < SPIN_SECONDS;)
        result = sg_vk.GetFenceStatus(sg_vk.device, fence);
    if (result == VK_NOT_READY)
        result = sg_vk.WaitForFences(sg_vk.device, 1, &fence, VK_TRUE, UINT64_MAX);
    sg_vk_check(result, "waiting for its work");
}

void sg_vk_wait(uint64_t batch_number) {
    if (batch_number >= recording)
        sg_vk_flush();
    while (oldest_running <= batch_number && oldest_running < recording) {
        wait_for_fence(batch_numbered(oldest_running)->fence);
        retire_oldest();
    }
    sg_vk_raise_validation_message();
}

void sg_vk_finish(void) {
    sg_vk_wait(recording);
}

static void create_batch(batch *b) {
    const char *doing = "making a command buffer";
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                    VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    sg_vk.adapter->queue_family};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!b->faults)
        b->faults = sg_vk_allocate(MOST_LAUNCHES * sizeof(sg_glsl_faults), SG_ON_HOST);
    if (!b->pool)
        sg_vk_check(sg_vk.CreateCommandPool(sg_vk.device, &pool, NULL, &b->pool), doing);
    if (!b->fence)
        sg_vk_check(sg_vk.CreateFence(sg_vk.device, &fence, NULL, &b->fence), doing);
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                            b->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    sg_vk_check(sg_vk.AllocateCommandBuffers(sg_vk.device, &commands, &b->commands), doing);
}

VkCommandBuffer sg_vk_commands(void) {
    batch *b = batch_numbered(recording);
    if (has_commands)
        return b->commands;
    if (sg_vk.is_forked)
        sg_raise(SG_GPU_ERROR, "this array is on the GPU of the process that this one was forked "
                               "from; read it before the fork");
    if (recording > BATCHES)
        sg_vk_wait(recording - BATCHES);
    // All at once, while no block of the pool can have been used by a command.
    for (int i = 0; i < BATCHES; i++)
        if (!batches[i].commands)
            create_batch(&batches[i]);
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    sg_vk_check(sg_vk.ResetFences(sg_vk.device, 1, &b->fence), "starting a batch");
    sg_vk_check(sg_vk.ResetCommandPool(sg_vk.device, b->pool, 0), "starting a batch");
    sg_vk_check(sg_vk.BeginCommandBuffer(b->commands, &begin), "starting a batch");
    b->launches = b->reported = 0;
    b->work = 0;
    has_commands = true;
    return b->commands;
}

uint64_t sg_vk_batch_number(void) {
    return recording;
}

static const VkPipelineStageFlags OUR_STAGES =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
static const VkAccessFlags OUR_WRITES = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;

static void barrier_before(VkPipelineStageFlags stages, VkAccessFlags access) {
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, OUR_WRITES, access};
    sg_vk.CmdPipelineBarrier(sg_vk_commands(), OUR_STAGES, stages, 0, 1, &barrier, 0, NULL, 0,
                             NULL);
}

void sg_vk_barrier(void) {
    barrier_before(OUR_STAGES,
                   OUR_WRITES | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT);
    stretch++;
}

bool sg_vk_must_wait(const sg_block *block, bool writes) {
    return block->written_in == stretch || (writes && block->read_in == stretch);
}

void sg_vk_note_use(sg_block *block, bool writes) {
    *(writes ? &block->written_in : &block->read_in) = stretch;
}

void sg_vk_flush(void) {
    if (!has_commands || sg_vk.is_forked)
        return;
    batch *b = batch_numbered(recording);
    barrier_before(VK_PIPELINE_STAGE_HOST_BIT,
                   VK_ACCESS_HOST_READ_BIT); // a fence alone does not make writes visible
    has_commands = false;
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &b->commands};
    sg_vk_check(sg_vk.EndCommandBuffer(b->commands), "submitting work");
    sg_vk_check(sg_vk.QueueSubmit(sg_vk.queue, 1, &submit, b->fence), "submitting work");
    sg_counters.submissions++;
    recording++;
}

VkDeviceAddress sg_vk_begin_launch(sg_program *program) {
    sg_vk_commands();
    batch *b = batch_numbered(recording);
    size_t offset = b->launches * sizeof(sg_glsl_faults);
    memset(b->faults->mapped + offset, 0, sizeof(sg_glsl_faults));
    b->programs[b->launches++] = sg_retain(program);
    return b->faults->address + offset;
}

void sg_vk_end_launch(double work) {
    batch *b = batch_numbered(recording);
    if ((b->work += work) >= WORK_TO_SUBMIT || b->launches == MOST_LAUNCHES)
        sg_vk_flush();
}
