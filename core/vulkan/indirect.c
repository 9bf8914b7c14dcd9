// Launches whose number of workgroups only the device knows.
#include "support/embedded.h"
#include "vulkan/context.h"

#include <string.h>

// As in grid.glsl.
typedef struct {
    VkDeviceAddress counts, grid, too_many_groups;
    uint32_t workgroup[3], covers[3], axes, is_wide, is_signed;
    uint32_t most_groups[3]; // zero unless the shader is foreign
} grid_request;

VkPipeline sg_vk_grid_pipeline(void) {
    static VkPipeline pipeline;
    static uint32_t made_in; // which opening of the device
    if (!pipeline || made_in != sg_vk.openings) {
        sg_will_block();
        pipeline =
            sg_vk_create_pipeline(sg_vk_compile_glsl(sg_embedded("core/vulkan/grid.glsl")), 0);
        made_in = sg_vk.openings;
    }
    return pipeline;
}

void sg_vk_encode_grid(const sg_launch *launch, const sg_glsl *shader, sg_vk_slot slot) {
    const sg_ir *ir = &launch->program->ir;
    const sg_span *counts = &launch->buffers[ir->buffer_count];
    grid_request request = {
        .counts = ((const sg_block *)counts->memory)->address + counts->offset,
        .grid = slot.workspace->address,
        .too_many_groups = slot.faults + offsetof(sg_glsl_faults, too_many_groups),
        .axes = launch->count_axes,
        .is_wide = sg_size_of(launch->count_type) == 8,
        .is_signed = sg_is_signed(launch->count_type),
    };
    memcpy(request.workgroup, ir->workgroup, sizeof request.workgroup);
    memcpy(request.covers, shader->covers, sizeof request.covers);
    if (launch->program->foreign)
        memcpy(request.most_groups, sg_vk.adapter->properties.limits.maxComputeWorkGroupCount,
               sizeof request.most_groups);
    sg_vk_bind(slot.commands, sg_vk_grid_pipeline());
    sg_vk.CmdPushConstants(slot.commands, sg_vk.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           sizeof request, &request);
    sg_vk.CmdDispatch(slot.commands, 1, 1, 1);
}
