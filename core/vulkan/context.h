// What the Vulkan back end's files share. There is one device for the process, and it stays open.
#pragma once

#include "emit/glsl.h"
#include "vulkan/vulkan.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#define SG_VK_INSTANCE_FUNCTIONS(X)                                                              \
    X(EnumeratePhysicalDevices)                                                                  \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceFeatures2) \
        X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceQueueFamilyProperties)           \
            X(EnumerateDeviceExtensionProperties) X(CreateDevice) X(GetDeviceProcAddr)

#define SG_VK_DEVICE_FUNCTIONS(X)                                                                 \
    X(GetDeviceQueue)                                                                             \
    X(DeviceWaitIdle) X(QueueSubmit) X(AllocateMemory) X(FreeMemory) X(MapMemory) X(CreateBuffer) \
        X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory)                       \
            X(GetBufferDeviceAddress) X(CreateCommandPool) X(ResetCommandPool)                    \
                X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer)               \
                    X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdUpdateBuffer) X(CmdBindPipeline)  \
                        X(CmdPushConstants) X(CmdDispatch) X(CreateFence) X(ResetFences)          \
                            X(GetFenceStatus) X(WaitForFences) X(CreateShaderModule)              \
                                X(DestroyShaderModule) X(CreatePipelineLayout)                    \
                                    X(CreatePipelineCache) X(DestroyPipelineCache)                \
                                        X(GetPipelineCacheData) X(CreateComputePipelines)         \
                                            X(DestroyPipeline)

// Its own header has it only among the beta extensions.
#define SG_VK_PORTABILITY_SUBSET "VK_KHR_portability_subset"
#define SG_VK_ONLY_SOFTWARE "the Vulkan device is a software one, which backend auto does not use"

// A physical device, and what it offers.
typedef struct {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceVulkan11Properties properties11;
    VkPhysicalDeviceVulkan12Properties properties12;
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT subgroup_sizes;
    VkPhysicalDeviceMemoryProperties memory;
    uint32_t features; // as it claims them
    uint32_t queue_family;
    bool is_portability_subset;
    const char *why_unusable; // or NULL
} sg_adapter;

typedef struct {
#define X(name) PFN_vk##name name;
    SG_VK_INSTANCE_FUNCTIONS(X)
    SG_VK_DEVICE_FUNCTIONS(X)
#undef X
    VkInstance instance;
    const sg_adapter *adapter;
    VkDevice device;
    VkQueue queue;
    VkPipelineLayout layout; // every pipeline's: push constants and nothing else
    sg_glsl_target target;   // as tested
    bool has_loader;
    bool is_forked; // this is a child process, which must not touch any of it
} sg_vulkan;

extern sg_vulkan sg_vk;

// instance.c

const char *sg_vk_start(void);                        // why Vulkan cannot be started, or NULL
void sg_vk_check(VkResult result, const char *doing); // raises unless it is a success
void sg_vk_raise_validation_message(void);            // if the validation layer has had one

// adapters.c

const sg_adapter *sg_vk_choose_adapter(const char **why_not);
uint64_t sg_vk_local_memory(const sg_adapter *adapter);

// memory.c

typedef enum { SG_ON_DEVICE, SG_ON_HOST } sg_vk_place; // host memory is mapped and coherent

typedef struct sg_block {
    struct sg_slab *slab;
    struct sg_block *next_free;
    VkBuffer buffer;
    VkDeviceSize offset;
    VkDeviceAddress address;
    char *mapped;                 // or NULL
    uint64_t read_in, written_in; // the latest stretch between barriers that did so
} sg_block;

sg_block *sg_vk_allocate(uint64_t size, sg_vk_place place);
void sg_vk_release(void *block); // it may be reused at once: barriers order the uses

// commands.c. Commands gather in a batch, which is submitted when it is large or is waited for.

VkCommandBuffer sg_vk_commands(void);
uint64_t sg_vk_batch_number(void); // of the batch being recorded
// A command is preceded by a barrier if it must wait for any of its blocks, and then notes their
// use.
bool sg_vk_must_wait(const sg_block *block, bool writes);
void sg_vk_barrier(void);
void sg_vk_note_use(sg_block *block, bool writes);
VkDeviceAddress sg_vk_begin_launch(sg_program *program); // gives the address for its faults
void sg_vk_end_launch(double work);
void sg_vk_flush(void);
void sg_vk_wait(uint64_t batch_number);
void sg_vk_finish(void);

// transfers.c

void sg_vk_upload(void *block, uint64_t offset, const void *data, uint64_t size);
void sg_vk_download(void *block, uint64_t offset, void *data, uint64_t size);

// spirv.c

typedef struct {
    const uint32_t *words; // in scratch memory
    size_t size;           // in bytes
} sg_spirv;

sg_spirv sg_vk_compile_glsl(const char *text);
sg_spirv sg_vk_add_float_controls(sg_spirv spirv, bool has_float64);

// pipelines.c

typedef struct {
    sg_compiled compiled;
    VkPipeline handle; // null if it is refused
    sg_glsl shader;    // without its text
} sg_pipeline;

const sg_pipeline *sg_vk_pipeline(const sg_launch *launch, uint32_t features);

// launches.c

const char *sg_vk_refusal(const sg_launch *launch);
void sg_vk_run(const sg_launch *launch);
void sg_vk_dispatch(const sg_launch *launch, const sg_pipeline *pipeline);

// probe.c

void sg_vk_test_device(void); // corrects sg_vk.target
