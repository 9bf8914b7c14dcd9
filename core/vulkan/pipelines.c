// A program's pipelines, with the driver's compiled form of each kept in the disk cache.
#include "ir/analysis.h"
#include "support/cache.h"
#include "support/lock.h"
#include "support/settings.h"
#include "support/text.h"
#include "vulkan/context.h"

#include <stdlib.h>
#include <string.h>

static void destroy_pipeline(sg_compiled *compiled) {
    const sg_pipeline *pipeline = (sg_pipeline *)compiled;
    if (!sg_vk.is_forked)
        sg_vk.DestroyPipeline(pipeline->device, pipeline->handle, NULL);
}

static void destroy_module(void *module) {
    sg_vk.DestroyShaderModule(sg_vk.device, *(VkShaderModule *)module, NULL);
}

static void destroy_cache(void *cache) {
    sg_vk.DestroyPipelineCache(sg_vk.device, *(VkPipelineCache *)cache, NULL);
}

static sg_uint128 cache_key(sg_spirv spirv, uint32_t subgroup_size) {
    const VkPhysicalDeviceProperties *device = &sg_vk.adapter->properties;
    const uint32_t facts[] = {device->vendorID, device->deviceID, device->driverVersion,
                              subgroup_size};
    sg_uint128 key =
        sg_digest(sg_digest(0, facts, sizeof facts), device->pipelineCacheUUID, VK_UUID_SIZE);
    return sg_digest(key, spirv.words, spirv.size);
}

static void save_cache(VkPipelineCache cache, sg_uint128 key) {
    size_t size = 0;
    if (sg_vk.GetPipelineCacheData(sg_vk.device, cache, &size, NULL) != VK_SUCCESS)
        return;
    void *data = SG_SCRATCH(char, size);
    if (sg_vk.GetPipelineCacheData(sg_vk.device, cache, &size, data) == VK_SUCCESS)
        sg_cache_put(key, data, size);
}

typedef struct {
    VkPipelineCache cache;
    const VkComputePipelineCreateInfo *info;
    VkPipeline pipeline;
    VkResult result;
} creation;

static void create(void *context) {
    creation *c = context;
    c->result =
        sg_vk.CreateComputePipelines(sg_vk.device, c->cache, 1, c->info, NULL, &c->pipeline);
}

VkPipeline sg_vk_create_pipeline_in(VkPipelineLayout layout, sg_spirv spirv, const char *entry,
                                    uint32_t subgroup_size) {
    const char *doing = "compiling a kernel";
    VkShaderModule *module = SG_SCRATCH(VkShaderModule, 1);
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = spirv.size,
                                     .pCode = spirv.words};
    sg_vk_check(sg_vk.CreateShaderModule(sg_vk.device, &code, NULL, module), doing);
    sg_defer(destroy_module, module);

    sg_uint128 key = cache_key(spirv, subgroup_size);
    VkPipelineCache *cache = SG_SCRATCH(VkPipelineCache, 1);
    VkPipelineCacheCreateInfo saved = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    saved.pInitialData = sg_cache_get(key, &saved.initialDataSize);
    sg_vk_check(sg_vk.CreatePipelineCache(sg_vk.device, &saved, NULL, cache), doing);
    sg_defer(destroy_cache, cache);

    VkPipelineShaderStageRequiredSubgroupSizeCreateInfoEXT size = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO_EXT,
        .requiredSubgroupSize = subgroup_size};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .pNext = subgroup_size ? &size : NULL,
                  .flags = subgroup_size
                               ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT_EXT
                               : 0,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = *module,
                  .pName = entry},
        .layout = layout,
    };
    creation made = {.cache = *cache, .info = &info};
    sg_park(create, &made);
    // Drivers give many codes for a shader that they cannot compile, those for memory too.
    if (made.result < VK_SUCCESS && made.result != VK_ERROR_DEVICE_LOST)
        sg_raise(SG_GPU_ERROR, "the driver failed to compile it (error %d)", made.result);
    sg_vk_check(made.result, doing);
    if (!saved.pInitialData)
        save_cache(*cache, key);
    return made.pipeline;
}

VkPipeline sg_vk_create_pipeline(sg_spirv spirv, uint32_t subgroup_size) {
    return sg_vk_create_pipeline_in(sg_vk.layout, spirv, "main", subgroup_size);
}

static const char *past_limits(const sg_glsl *shader) {
    const VkPhysicalDeviceLimits *limits = &sg_vk.adapter->properties.limits;
    uint32_t invocations = shader->local_size[0] * shader->local_size[1];
    uint32_t most =
        SG_MIN_OF(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);
    if (invocations > most)
        return sg_format("its workgroups have %u invocations, and the device allows %u",
                         invocations, most);
    if (shader->shared_bytes > limits->maxComputeSharedMemorySize)
        return sg_format("it needs %u bytes of shared memory, and the device has %u",
                         shader->shared_bytes, limits->maxComputeSharedMemorySize);
    return NULL;
}

// lavapipe ignores branches and loops that are nested past 80, and takes minutes to compile large
// local arrays.
static const char *past_lavapipe(const sg_ir *ir) {
    enum { DEEPEST = 64, MOST_LOCAL_BYTES = 16 << 10 };
    if (sg_vk.adapter->properties12.driverID != VK_DRIVER_ID_MESA_LLVMPIPE)
        return NULL;
    for (uint32_t at = 0, depth = 0; at < ir->code.count; at++) {
        depth += sg_opens(ir->code.items[at].op) - (ir->code.items[at].op == SG_OP_END);
        if (depth > DEEPEST)
            return sg_format("it nests deeper than the %d that the driver can", DEEPEST);
    }
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < ir->memories.count; i++)
        if (ir->memories.items[i].space == SG_IN_LOCAL)
            bytes += (uint64_t)ir->memories.items[i].length * ir->memories.items[i].element_size;
    return bytes > MOST_LOCAL_BYTES ? "its local arrays are too large for the driver" : NULL;
}

typedef struct {
    const sg_ir *ir;
    sg_glsl shader;
    VkPipeline handle;
} building;

static void build(void *context) {
    building *b = context;
    sg_spirv spirv = sg_vk_compile_glsl(b->shader.text);
    if (!b->ir->is_fast)
        spirv = sg_vk_add_float_controls(spirv, b->shader.features & SG_HAS_FLOAT64);
    b->handle = sg_vk_create_pipeline(spirv, b->shader.subgroup_size);
}

// Gives why it cannot be built, or NULL.
static const char *try_to_build(building *b) {
    if (sg_try(build, b))
        return NULL;
    sg_error_kind kind = sg_last_error()->kind;
    if (kind != SG_GPU_ERROR && kind != SG_GPU_MEMORY_ERROR)
        sg_raise_again();
    return sg_format("%s", sg_last_error()->message);
}

sg_glsl_target sg_vk_target_with(uint32_t features) {
    sg_glsl_target target = sg_vk.target;
    target.features = features;
    if (!(features & SG_HAS_SUBNORMALS))
        target.flushed[0] = target.flushed[1] = UINT64_MAX;
    return target;
}

static sg_pipeline *compile(sg_program *program, uint32_t features, sg_glsl_shape shape) {
    const sg_ir *ir = &program->ir;
    sg_glsl_target target = sg_vk_target_with(features);
    target.misuses_known_bits &= program->has_loops;
    target.cuts_loops &= program->has_loops || ir->memories.count > ir->buffer_count;
    if (sg_workgroup_size(ir) >
        sg_vk.adapter->subgroup_sizes.maxComputeWorkgroupSubgroups * ir->subgroup_size)
        target.subgroup_sizes = 0;
    sg_glsl shader = sg_emit_glsl(ir, &target, shape);
    sg_pipeline *pipeline = SG_NEW(&program->arena, sg_pipeline, 1);
    const char *refusal = shader.refusal ? shader.refusal : past_limits(&shader);
    refusal = refusal ? refusal : past_lavapipe(ir);
    building built = {ir, shader, VK_NULL_HANDLE};
    if (!refusal && sg_vulkan_opened() && sg_fault_is_due(SG_FAULT_COMPILE))
        refusal = "the driver failed to compile it, as the fault setting asked";
    if (!refusal && try_to_build(&built)) { // NVIDIA's optimiser fails on some divisions by a sign
        target.hides_integers = true;
        built.shader = shader = sg_emit_glsl(ir, &target, shape);
        refusal = try_to_build(&built);
    }
    if (refusal) {
        pipeline->shader.refusal = sg_copy(&program->arena, refusal, strlen(refusal));
        return pipeline;
    }
    pipeline->handle = built.handle;
    pipeline->shader = shader;
    pipeline->shader.text = NULL;
    pipeline->shader.buffer_offsets =
        sg_copy(&program->arena, shader.buffer_offsets, ir->buffer_count * sizeof(int32_t));
    pipeline->shader.argument_offsets =
        sg_copy(&program->arena, shader.argument_offsets, ir->arguments.count * sizeof(int32_t));
    pipeline->device = sg_vk.device;
    pipeline->compiled.destroy = destroy_pipeline;
    return pipeline;
}

static const sg_pipeline *pipeline_of(sg_program *program, uint32_t features, sg_glsl_shape shape) {
    const bool flags[] = {shape.has_rows,         shape.has_short_rows,
                          shape.has_large_buffer, shape.is_indirect,
                          shape.is_small,         shape.is_in_range,
                          shape.is_misaligned,    shape.compares_normal_arguments};
    uint64_t key = features;
    for (size_t i = 0; i < SG_COUNT(flags); i++)
        key = 2 * key + flags[i];
    key |= (uint64_t)sg_vk.openings << 32;
    sg_pipeline *pipeline = sg_find_compiled(program, &sg_vk, key);
    if (!pipeline) { // Two calls may both compile it. Then the program keeps both.
        sg_will_block();
        pipeline = compile(program, features, shape);
        sg_keep_compiled(program, &pipeline->compiled, &sg_vk, key);
        sg_vk_note_compiled(program);
    }
    return pipeline;
}

// Below this, a proof costs more than the checks, and copies (emit/glsl_copies.c) only slow the
// compile.
static bool has_few_threads(const sg_launch *launch) {
    const uint32_t *threads = launch->threads;
    return (double)threads[0] * threads[1] * threads[2] < 0x1p18;
}

// SEENGPU_TEST_COPIES lets the tests reach the code for large launches with small ones.
static bool is_small(const sg_launch *launch) {
    static int is_testing = -1;
    if (is_testing < 0)
        is_testing = getenv("SEENGPU_TEST_COPIES") != NULL;
    return !is_testing && !launch->count_axes && !launch->program->ir.is_cooperative &&
           !launch->program->has_loops && has_few_threads(launch);
}

static bool has_short_rows(const sg_launch *launch) {
    enum { SHORTEST_LONG_ROW = 1024 };
    const sg_program *program = launch->program;
    return !program->ir.is_cooperative && !program->has_loops && !is_small(launch) &&
           (launch->count_axes || launch->threads[0] < SHORTEST_LONG_ROW);
}

static bool is_in_range(const sg_launch *launch) {
    return !launch->count_axes && !has_few_threads(launch) &&
           sg_can_drop_checks(
               &launch->program->ir,
               &(sg_launch_facts){.threads = launch->threads, .arguments = launch->arguments});
}

static bool is_misaligned(const sg_launch *launch) {
    uint64_t offsets = 0; // into blocks, which are aligned
    for (uint32_t i = 0; i < launch->program->ir.buffer_count; i++)
        offsets |= launch->buffers[i].offset;
    return offsets % SG_BUNDLE_BYTES;
}

const sg_pipeline *sg_vk_pipeline(const sg_launch *launch, uint32_t features) {
    sg_program *program = launch->program;
    if (program->foreign)
        return sg_vk_foreign_pipeline(program);
    sg_glsl_shape shape = {.has_rows = !program->ir.is_cooperative && launch->threads[1] > 1,
                           .has_short_rows = has_short_rows(launch),
                           .is_indirect = launch->count_axes,
                           .is_small = is_small(launch),
                           .is_in_range = is_in_range(launch)};
    shape.compares_normal_arguments = !launch->count_axes && !has_few_threads(launch) &&
                                      sg_compares_normal_arguments(&program->ir, launch->arguments);
    for (uint32_t i = 0; i < program->ir.buffer_count; i++)
        shape.has_large_buffer |= launch->buffers[i].size > SG_LARGEST_PLAIN_BUFFER;
    const sg_pipeline *pipeline = pipeline_of(program, features, shape);
    shape.is_misaligned = pipeline->shader.needs_alignment && is_misaligned(launch);
    return shape.is_misaligned ? pipeline_of(program, features, shape) : pipeline;
}
