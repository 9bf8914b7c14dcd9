// Launches that are written once into secondary command buffers, which batches then only name.
#include "vulkan/context.h"

#include <string.h>

// A piece with this many instructions takes milliseconds on a discrete GPU. Each is submitted
// apart, to stay well below the two seconds at which some systems reset a slow one.
static const double WORK_OF_A_PIECE = 0x1p34;

typedef struct {
    sg_program *program;
    sg_block *workspace;
    sg_descriptors *descriptors;
} step;

typedef struct {
    VkCommandBuffer commands;
    double work, seconds;
} piece;

typedef struct {
    sg_object object;
    sg_arena arena;
    VkDevice device;
    VkCommandPool pool;
    sg_block *faults; // an sg_glsl_faults for each step, which all its runs share
    SG_LIST(step) steps;
    SG_LIST(piece) pieces;
} replay;

// Each batch that names it keeps it, so no command uses it now.
static void destroy_replay(sg_object *object) {
    replay *r = (replay *)object;
    if (r->pool && !sg_vk.is_forked)
        sg_vk.DestroyCommandPool(r->device, r->pool, NULL);
    for (uint32_t i = 0; i < r->steps.count; i++) {
        sg_release(r->steps.items[i].program);
        sg_release(r->steps.items[i].descriptors);
        if (r->steps.items[i].workspace)
            sg_vk_release(r->steps.items[i].workspace);
    }
    if (r->faults)
        sg_vk_release(r->faults);
    sg_arena_free(&r->arena);
}

static const char *const DOING = "recording a graph";

static VkCommandBuffer begin_piece(const replay *r) {
    VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                        r->pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY, 1};
    VkCommandBufferInheritanceInfo inherited = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                      VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, &inherited};
    VkCommandBuffer commands;
    sg_vk_check(sg_vk.AllocateCommandBuffers(sg_vk.device, &info, &commands), DOING);
    sg_vk_check(sg_vk.BeginCommandBuffer(commands, &begin), DOING);
    sg_vk_forget_binding();
    return commands;
}

// Takes launches from `next` on, and gives the first that it left.
static uint32_t add_piece(replay *r, const sg_launch *launches, uint32_t next) {
    piece p = {.commands = begin_piece(r)};
    for (; next < r->steps.count && p.work < WORK_OF_A_PIECE; next++) {
        if (p.seconds && p.seconds + launches[next].seconds > sg_vk.kind->submission_seconds)
            break;
        p.seconds += launches[next].seconds;
        sg_vk_slot slot = {p.commands, r->faults->address + next * sizeof(sg_glsl_faults),
                           r->steps.items[next].workspace, r->steps.items[next].descriptors};
        sg_vk_encode(&launches[next], sg_vk_pipeline_for(&launches[next]), slot);
        p.work += sg_vk_work_of(&launches[next]);
    }
    sg_vk_barrier(p.commands); // for whatever follows it, itself included
    sg_vk_check(sg_vk.EndCommandBuffer(p.commands), DOING);
    SG_PUSH(&r->arena, r->pieces, p);
    return next;
}

sg_object *sg_vk_record(const sg_launch *launches, uint32_t count) {
    static const sg_class class = {"replay", destroy_replay};
    replay *r = sg_object_new(&class, sizeof *r);
    r->device = sg_vk.device;
    for (uint32_t i = 0; i < count; i++) {
        SG_PUSH(&r->arena, r->steps, (step){0});
        r->steps.items[i].program = sg_retain(launches[i].program);
        r->steps.items[i].workspace =
            sg_vk_workspace(&launches[i], sg_vk_pipeline_for(&launches[i]));
        sg_descriptors *descriptors = sg_vk_descriptors(&launches[i]);
        r->steps.items[i].descriptors = descriptors ? sg_retain(descriptors) : NULL;
    }
    r->faults = sg_vk_allocate(count * sizeof(sg_glsl_faults), SG_SHARED);
    memset(r->faults->mapped, 0, count * sizeof(sg_glsl_faults));
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL, 0,
                                    sg_vk.adapter->queue_family};
    sg_vk_check(sg_vk.CreateCommandPool(sg_vk.device, &pool, NULL, &r->pool), DOING);
    // The barriers below make every earlier use of a block seem to have been waited for.
    sg_vk_barrier(sg_vk_commands());
    for (uint32_t next = 0; next < count;)
        next = add_piece(r, launches, next);
    return &r->object;
}

static void report_steps(sg_object *object, sg_glsl_faults *unused) {
    (void)unused;
    const replay *r = (const replay *)object;
    for (uint32_t i = 0; i < r->steps.count; i++)
        sg_vk_report_faults(&r->steps.items[i].program->object,
                            (sg_glsl_faults *)r->faults->mapped + i);
}

void sg_vk_replay(sg_object *recorded) {
    const replay *r = (const replay *)recorded;
    sg_vk_barrier(sg_vk_commands());
    for (uint32_t i = 0; i < r->pieces.count; i++) {
        sg_vk_make_time_for(r->pieces.items[i].seconds);
        sg_vk_begin_launch(recorded, report_steps, r->pieces.items[i].work);
        sg_vk_note_time(r->pieces.items[i].seconds);
        sg_vk.CmdExecuteCommands(sg_vk_commands(), 1, &r->pieces.items[i].commands);
        sg_vk_forget_binding();
    }
}
