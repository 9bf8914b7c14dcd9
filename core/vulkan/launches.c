// Recording a launch.
#include "ir/fold.h"
#include "support/settings.h"
#include "vulkan/context.h"

#include <string.h>

uint32_t sg_vk_features_in_use(void) {
    return sg_vk.target.features & ~(uint32_t)sg_setting(SG_SETTING_DISABLE_FEATURES);
}

const sg_pipeline *sg_vk_pipeline_for(const sg_launch *launch) {
    return sg_vk_pipeline(launch, sg_vk_features_in_use());
}

const char *sg_vk_refusal(const sg_launch *launch) {
    return launch->program->foreign ? sg_vk_foreign_refusal(launch)
                                    : sg_vk_pipeline_for(launch)->shader.refusal;
}

static void pack_arguments(const sg_launch *launch, const sg_glsl *shader, char *packed) {
    const sg_ir *ir = &launch->program->ir;
    for (uint32_t i = 0; i < ir->buffer_count; i++) {
        VkDeviceAddress address =
            ((const sg_block *)launch->buffers[i].memory)->address + launch->buffers[i].offset;
        if (shader->buffer_offsets[i] != SG_NOT_PASSED)
            memcpy(packed + shader->buffer_offsets[i], &address, sizeof address);
    }
    for (uint32_t i = 0; i < ir->arguments.count; i++) {
        sg_dtype dtype = ir->arguments.items[i];
        sg_bits bits = sg_size_of(dtype) < 4 ? sg_fold_cast(dtype, SG_I32, launch->arguments[i])
                                             : launch->arguments[i];
        if (shader->argument_offsets[i] != SG_NOT_PASSED)
            memcpy(packed + shader->argument_offsets[i], &bits, SG_MAX_OF(sg_size_of(dtype), 4));
    }
}

// A workspace holds the grid of an indirect launch, and then arguments that cannot be pushed.
enum { ARGUMENTS_AT = 64 };
_Static_assert(sizeof(sg_glsl_grid) <= ARGUMENTS_AT, "the grid does not fit");

sg_block *sg_vk_workspace(const sg_launch *launch, const sg_pipeline *pipeline) {
    if (launch->count_axes)
        sg_vk_grid_pipeline(); // now, as encoding must not raise half-way
    else if (!pipeline->shader.has_arguments_in_memory)
        return NULL;
    return sg_vk_allocate(ARGUMENTS_AT + pipeline->shader.argument_bytes, SG_ON_DEVICE);
}

static void fill_workspace(const sg_launch *launch, const sg_glsl *shader, const char *packed,
                           sg_vk_slot slot) {
    sg_vk_barrier(slot.commands);
    if (shader->has_arguments_in_memory)
        sg_vk.CmdUpdateBuffer(slot.commands, slot.workspace->buffer,
                              slot.workspace->offset + ARGUMENTS_AT, shader->argument_bytes,
                              packed);
    if (launch->count_axes)
        sg_vk_encode_grid(launch, shader, slot);
    if (launch->count_axes)
        sg_vk_barrier_for_indirect(slot.commands);
    else
        sg_vk_barrier(slot.commands);
    sg_vk_note_use(slot.workspace, false);
}

static void order_after_earlier_uses(const sg_launch *launch, VkCommandBuffer commands) {
    uint32_t count = launch->program->ir.buffer_count;
    bool must_wait = false;
    for (uint32_t i = 0; i < count; i++)
        must_wait |= sg_vk_must_wait(launch->buffers[i].memory, sg_writes_span(launch, i));
    if (must_wait)
        sg_vk_barrier(commands);
    for (uint32_t i = 0; i < count; i++)
        sg_vk_note_use(launch->buffers[i].memory, sg_writes_span(launch, i));
}

static void push(VkCommandBuffer commands, const sg_glsl_header *header, uint32_t bytes) {
    sg_vk.CmdPushConstants(commands, sg_vk.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, bytes, header);
}

static sg_tiling tiling_of(const sg_launch *launch, const sg_glsl *shader) {
    sg_tiling grid;
    for (int axis = 0; axis < 3; axis++) {
        grid.covers[axis] = shader->covers[axis];
        grid.groups[axis] = (uint32_t)sg_divide_up(launch->threads[axis], shader->covers[axis]);
    }
    return grid;
}

sg_tiling sg_vk_tiling_of(const sg_launch *launch) {
    return tiling_of(launch, &sg_vk_pipeline_for(launch)->shader);
}

static sg_piece piece_of(const sg_launch *launch, const sg_glsl *shader) {
    sg_piece piece = launch->piece;
    if (!piece.count[0])
        memcpy(piece.count, tiling_of(launch, shader).groups, sizeof piece.count);
    return piece;
}

// More workgroups than the device can count take several commands.
static void dispatch_piece(VkCommandBuffer commands, sg_piece piece, sg_glsl_header *header,
                           uint32_t push_bytes) {
    const uint32_t *most = sg_vk.adapter->properties.limits.maxComputeWorkGroupCount;
    uint32_t done[3], count[3] = {1, 1, 1};
    for (done[2] = 0; done[2] < piece.count[2]; done[2] += count[2]) {
        for (done[1] = 0; done[1] < piece.count[1]; done[1] += count[1]) {
            for (done[0] = 0; done[0] < piece.count[0]; done[0] += count[0]) {
                for (int axis = 0; axis < 3; axis++) {
                    count[axis] = SG_MIN_OF(piece.count[axis] - done[axis], most[axis]);
                    header->first_group[axis] = piece.first[axis] + done[axis];
                }
                push(commands, header, push_bytes);
                sg_vk.CmdDispatch(commands, count[0], count[1], count[2]);
            }
        }
    }
}

static void dispatch_indirect(sg_vk_slot slot, sg_glsl_header *header, uint32_t push_bytes) {
    memcpy(header->first_group, &slot.workspace->address, sizeof slot.workspace->address);
    push(slot.commands, header, push_bytes);
    sg_vk.CmdDispatchIndirect(slot.commands, slot.workspace->buffer, slot.workspace->offset);
}

static void encode_own(const sg_launch *launch, const sg_pipeline *pipeline, sg_vk_slot slot) {
    const sg_glsl *shader = &pipeline->shader;
    uint32_t push_bytes = sizeof(sg_glsl_header) + shader->argument_bytes;
    sg_glsl_header *header = sg_alloc(sg_scratch(), 1, push_bytes);
    char *packed = (char *)(header + 1);
    pack_arguments(launch, shader, packed);
    if (slot.workspace)
        fill_workspace(launch, shader, packed, slot);
    if (slot.workspace && shader->has_arguments_in_memory) {
        VkDeviceAddress address = slot.workspace->address + ARGUMENTS_AT;
        memcpy(packed, &address, sizeof address);
        push_bytes = sizeof *header + sizeof address;
    }
    order_after_earlier_uses(launch, slot.commands);
    header->faults = slot.faults;
    memcpy(header->threads, launch->threads, sizeof header->threads);
    sg_vk_bind(slot.commands, pipeline->handle);
    if (slot.workspace && launch->count_axes)
        dispatch_indirect(slot, header, push_bytes);
    else
        dispatch_piece(slot.commands, piece_of(launch, shader), header, push_bytes);
}

static void encode_foreign(const sg_launch *launch, const sg_pipeline *pipeline, sg_vk_slot slot) {
    if (slot.workspace)
        fill_workspace(launch, &pipeline->shader, NULL, slot);
    order_after_earlier_uses(launch, slot.commands);
    sg_vk_dispatch_foreign(launch, slot);
}

void sg_vk_encode(const sg_launch *launch, const sg_pipeline *pipeline, sg_vk_slot slot) {
    if (slot.descriptors)
        encode_foreign(launch, pipeline, slot);
    else
        encode_own(launch, pipeline, slot);
    sg_vk.launches++;
    sg_counters.dispatches++;
    if (!pipeline->has_run)
        sg_vk_note_first_run();
    ((sg_pipeline *)pipeline)->has_run = true;
}

double sg_vk_work_of(const sg_launch *launch) {
    double threads = (double)launch->threads[0] * launch->threads[1] * launch->threads[2];
    const sg_program *program = launch->program;
    uint64_t cost =
        program->has_user_loops || program->foreign ? program->cost : program->library_cost;
    return (double)cost * SG_MAX_OF(threads, (double)launch->likely_threads);
}

void sg_vk_report_faults(sg_object *program, sg_glsl_faults *faults) {
    static const sg_glsl_faults none;
    const sg_ir *ir = &((sg_program *)program)->ir;
    sg_glsl_faults met = *faults;
    if (memcmp(&met, &none, sizeof none) == 0)
        return;
    *faults = none;
    sg_report_fault(ir, &(sg_fault){met.range.site, met.range.index, met.range.limit});
    if (met.too_many_groups)
        sg_report_too_many_groups(ir);
    if (met.cut_loop)
        sg_raise(SG_GPU_ERROR,
                 "kernel '%s': the driver of %s cut a long loop short, so the results are wrong; "
                 "run it with backend 'cpu'",
                 ir->name, sg_vk.adapter->properties.deviceName);
    sg_report_fault(ir, &(sg_fault){.site = met.failed_assertion});
}

static void report_all_but_ranges(sg_object *program, sg_glsl_faults *faults) {
    faults->range.site = 0;
    sg_vk_report_faults(program, faults);
}

void sg_vk_dispatch(const sg_launch *launch, const sg_pipeline *pipeline) {
    sg_vk_slot slot = {.workspace = sg_vk_workspace(launch, pipeline)};
    if (slot.workspace)
        sg_defer(sg_vk_release, slot.workspace);
    bool is_timed = launch->timer && sg_vk_prepare_timers();
    double work = sg_vk_work_of(launch);
    sg_vk_make_time_for(launch->seconds);
    slot.descriptors = sg_vk_descriptors(launch);
    slot.faults = slot.descriptors
                      ? sg_vk_begin_launch(slot.descriptors, sg_vk_report_foreign, work)
                      : sg_vk_begin_launch(
                            launch->program,
                            launch->has_warned ? report_all_but_ranges : sg_vk_report_faults, work);
    slot.commands = sg_vk_commands();
    sg_vk_note_time(launch->seconds);
    if (is_timed)
        sg_vk_start_timer(slot.commands, launch->timer);
    sg_vk_encode(launch, pipeline, slot);
    if (is_timed)
        sg_vk_stop_timer(slot.commands, launch->timer);
}

void sg_vk_run(const sg_launch *launch) {
    sg_vk_dispatch(launch, sg_vk_pipeline_for(launch));
}
