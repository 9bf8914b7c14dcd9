// Recording a launch.
#include "ir/fold.h"
#include "support/settings.h"
#include "vulkan/context.h"

#include <string.h>

static const sg_pipeline *pipeline_for(const sg_launch *launch) {
    return sg_vk_pipeline(launch, sg_vk.target.features &
                                      ~(uint32_t)sg_setting(SG_SETTING_DISABLE_FEATURES));
}

const char *sg_vk_refusal(const sg_launch *launch) {
    return pipeline_for(launch)->shader.refusal;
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

static sg_block *put_on_device(const char *packed, uint32_t size) {
    sg_block *block = sg_vk_allocate(size, SG_ON_DEVICE);
    sg_defer(sg_vk_release, block);
    if (sg_vk_must_wait(block, true))
        sg_vk_barrier();
    sg_vk.CmdUpdateBuffer(sg_vk_commands(), block->buffer, block->offset, size, packed);
    sg_vk_barrier();
    return block;
}

static void order_after_earlier_uses(const sg_launch *launch) {
    const sg_ir *ir = &launch->program->ir;
    bool must_wait = false;
    for (uint32_t i = 0; i < ir->buffer_count; i++)
        must_wait |= sg_vk_must_wait(launch->buffers[i].memory, ir->memories.items[i].is_written);
    if (must_wait)
        sg_vk_barrier();
    for (uint32_t i = 0; i < ir->buffer_count; i++)
        sg_vk_note_use(launch->buffers[i].memory, ir->memories.items[i].is_written);
}

// A grid past the device's count of workgroups goes in pieces.
static void dispatch_grid(const sg_glsl *shader, sg_glsl_header *header, uint32_t push_bytes) {
    const uint32_t *most = sg_vk.adapter->properties.limits.maxComputeWorkGroupCount;
    uint32_t groups[3], *first = header->first_group;
    for (int axis = 0; axis < 3; axis++)
        groups[axis] = (uint32_t)sg_divide_up(header->threads[axis], shader->covers[axis]);
    for (int axis = 0; axis < 3;) {
        uint32_t count[3];
        for (int k = 0; k < 3; k++)
            count[k] = SG_MIN_OF(groups[k] - first[k], most[k]);
        sg_vk.CmdPushConstants(sg_vk_commands(), sg_vk.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                               push_bytes, header);
        sg_vk.CmdDispatch(sg_vk_commands(), count[0], count[1], count[2]);
        for (axis = 0; axis < 3 && (first[axis] += count[axis]) == groups[axis]; axis++)
            first[axis] = 0;
    }
}

void sg_vk_dispatch(const sg_launch *launch, const sg_pipeline *pipeline) {
    const sg_glsl *shader = &pipeline->shader;
    uint32_t push_bytes = sizeof(sg_glsl_header) + shader->argument_bytes;
    sg_glsl_header *header = sg_alloc(sg_scratch(), 1, push_bytes);
    char *packed = (char *)(header + 1);
    pack_arguments(launch, shader, packed);
    sg_block *arguments =
        shader->has_arguments_in_memory ? put_on_device(packed, shader->argument_bytes) : NULL;
    order_after_earlier_uses(launch);
    if (arguments) {
        sg_vk_note_use(arguments, false);
        memcpy(packed, &arguments->address, sizeof arguments->address);
        push_bytes = sizeof *header + sizeof arguments->address;
    }
    header->faults = sg_vk_begin_launch(launch->program);
    memcpy(header->threads, launch->threads, sizeof header->threads);
    sg_vk.CmdBindPipeline(sg_vk_commands(), VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    dispatch_grid(shader, header, push_bytes);
    sg_vk_end_launch((double)launch->program->cost * launch->threads[0] * launch->threads[1] *
                     launch->threads[2]);
}

void sg_vk_run(const sg_launch *launch) {
    sg_vk_dispatch(launch, pipeline_for(launch));
}
