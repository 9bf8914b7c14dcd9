// Pooled device memory. Allocating from the driver takes from 0.2 ms to 300 ms, so blocks are cut
// from slabs of one size class each and kept for reuse.
#include "backend/foreign.h"
#include "support/text.h"
#include "vulkan/context.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Classes are a quarter of a power of two apart, so at most a fifth of a large block is waste.
// Those in use are multiples of SG_BINDING_ALIGNMENT, so a foreign shader can bind any block.
enum { CLASSES = 4 * 64, SLAB_BYTES = 8 << 20, MOST_BLOCKS = 256 };

typedef struct sg_slab {
    struct sg_slab *next;
    VkDevice device;
    VkBuffer buffer;
    VkDeviceMemory memory;
    sg_block **free_list;
    uint64_t block_size;
    uint32_t count, in_use;
    bool is_coherent;
    uint64_t exported_size; // 0 unless CUDA may be given it
    sg_cuda_gpu *cuda_gpu;  // NULL until it has been
    sg_cuda_memory in_cuda;
    sg_block blocks[];
} sg_slab;

static sg_slab *slabs;
static sg_block *free_lists[SG_PLACE_COUNT][CLASSES];
static uint64_t bytes_held, bytes_in_use, blocks_made;

static const VkExternalMemoryHandleTypeFlagBits AS_DESCRIPTOR =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

static uint32_t size_class(uint64_t *size) {
    uint64_t at_least = sg_round_up(SG_MAX_OF(*size, 1), SG_BINDING_ALIGNMENT);
    int shift = 61 - __builtin_clzll(at_least - 1);
    uint64_t quarters = ((at_least - 1) >> shift) + 1; // 5 to 8
    *size = quarters << shift;
    return 4 * (uint32_t)shift + (uint32_t)quarters - 5;
}

int sg_vk_find_memory_type(uint32_t allowed, VkMemoryPropertyFlags needed) {
    const VkPhysicalDeviceMemoryProperties *memory = &sg_vk.adapter->memory;
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++)
        if ((allowed >> i & 1) && (memory->memoryTypes[i].propertyFlags & needed) == needed)
            return (int)i;
    return -1;
}

// Vulkan lists the fastest types first, and promises a device-local one and a coherent one.
static uint32_t memory_type(uint32_t allowed, sg_vk_place place) {
    const VkMemoryPropertyFlags visible = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
                                coherent = visible | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                cached = visible | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    int best = sg_vk_find_memory_type(
        allowed, place == SG_ON_DEVICE ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : coherent | cached);
    if (best < 0 && place >= SG_STAGE)
        best = sg_vk_find_memory_type(allowed, cached);
    return (uint32_t)(best >= 0 ? best : sg_vk_find_memory_type(allowed, coherent));
}

static void destroy_slab(sg_slab *slab) {
    if (slab->cuda_gpu)
        sg_cuda_drop_memory(slab->cuda_gpu, slab->in_cuda);
    sg_vk.DestroyBuffer(slab->device, slab->buffer, NULL);
    sg_vk.FreeMemory(slab->device, slab->memory, NULL);
    free(slab);
}

static VkResult back_slab(sg_slab *slab, sg_vk_place place, void **mapped) {
    bool is_exported = place == SG_ON_DEVICE && sg_vk.adapter->can_lend;
    VkExternalMemoryBufferCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL, AS_DESCRIPTOR};
    VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, NULL,
                                           AS_DESCRIPTOR};
    VkBufferCreateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = is_exported ? &external : NULL,
        .size = slab->block_size * slab->count,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT};
    VkResult result = sg_vk.CreateBuffer(sg_vk.device, &buffer, NULL, &slab->buffer);
    if (result != VK_SUCCESS)
        return result;
    VkMemoryRequirements needs;
    sg_vk.GetBufferMemoryRequirements(sg_vk.device, slab->buffer, &needs);
    slab->exported_size = is_exported ? needs.size : 0;
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .pNext = is_exported ? &exported : NULL,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size,
                                   memory_type(needs.memoryTypeBits, place)};
    const VkPhysicalDeviceMemoryProperties *offered = &sg_vk.adapter->memory;
    if (needs.size >
        offered->memoryHeaps[offered->memoryTypes[memory.memoryTypeIndex].heapIndex].size)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    slab->is_coherent = offered->memoryTypes[memory.memoryTypeIndex].propertyFlags &
                            VK_MEMORY_PROPERTY_HOST_COHERENT_BIT &&
                        !sg_vk_pretends("incoherent");
    result = sg_vk.AllocateMemory(sg_vk.device, &memory, NULL, &slab->memory);
    if (result == VK_SUCCESS)
        result = sg_vk.BindBufferMemory(sg_vk.device, slab->buffer, slab->memory, 0);
    if (result == VK_SUCCESS && place != SG_ON_DEVICE)
        result = sg_vk.MapMemory(sg_vk.device, slab->memory, 0, VK_WHOLE_SIZE, 0, mapped);
    return result;
}

static VkResult add_slab(sg_block **free_list, uint64_t block_size, sg_vk_place place) {
    uint32_t count = (uint32_t)SG_MIN_OF(SG_MAX_OF(SLAB_BYTES / block_size, 1), MOST_BLOCKS);
    sg_slab *slab = calloc(1, sizeof *slab + count * sizeof slab->blocks[0]);
    if (!slab)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    *slab = (sg_slab){.next = slabs,
                      .device = sg_vk.device,
                      .free_list = free_list,
                      .block_size = block_size,
                      .count = count};
    void *mapped = NULL;
    VkResult result = back_slab(slab, place, &mapped);
    if (result != VK_SUCCESS) {
        destroy_slab(slab);
        return result;
    }
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = slab->buffer};
    VkDeviceAddress address = sg_vk.GetBufferDeviceAddress(sg_vk.device, &info);
    for (uint32_t i = count; i-- > 0;) {
        VkDeviceSize offset = i * block_size;
        slab->blocks[i] = (sg_block){slab,
                                     *free_list,
                                     slab->buffer,
                                     offset,
                                     address + offset,
                                     mapped ? (char *)mapped + offset : NULL,
                                     0,
                                     0,
                                     ++blocks_made};
        *free_list = &slab->blocks[i];
    }
    slabs = slab;
    bytes_held += count * block_size;
    return VK_SUCCESS;
}

static void destroy_unused_slabs(void) {
    for (sg_slab **link = &slabs; *link;) {
        sg_slab *slab = *link;
        if (slab->in_use) {
            link = &slab->next;
            continue;
        }
        for (sg_block **block = slab->free_list; *block;) {
            if ((*block)->slab == slab)
                *block = (*block)->next_free;
            else
                block = &(*block)->next_free;
        }
        *link = slab->next;
        bytes_held -= slab->count * slab->block_size;
        destroy_slab(slab);
    }
}

static void free_unused_slabs(void) {
    sg_vk_wait(sg_vk_batch_number());
    destroy_unused_slabs();
}

// Those still in use stay, as the host may have a view of one. Their blocks are never reused.
void sg_vk_forget_slabs(void) {
    static sg_block *retired;
    destroy_unused_slabs();
    for (sg_slab *slab = slabs; slab; slab = slab->next)
        slab->free_list = &retired;
    memset((void *)free_lists, 0, sizeof free_lists);
}

sg_block *sg_vk_allocate(uint64_t size, sg_vk_place place) {
    sg_block **free_list = &free_lists[place][size_class(&size)];
    if (!*free_list) {
        sg_will_block();
        // The pool keeps no more than an eighth of the device from other programs.
        if (bytes_held - bytes_in_use > sg_vk_local_memory(sg_vk.adapter) / 8)
            free_unused_slabs();
        if (add_slab(free_list, size, place) != VK_SUCCESS) {
            free_unused_slabs();
            sg_vk_check(add_slab(free_list, size, place),
                        sg_format("allocating %" PRIu64 " bytes", size));
        }
    }
    sg_block *block = *free_list;
    *free_list =
        block->next_free; // NOLINT(clang-analyzer-core.NullDereference): sg_vk_check raises
    block->slab->in_use++;
    bytes_in_use += size;
    return block;
}

void sg_vk_release(void *memory) {
    sg_block *block = memory;
    SG_ASSERT(block->slab->in_use > 0);
    block->next_free = *block->slab->free_list;
    *block->slab->free_list = block;
    block->slab->in_use--;
    bytes_in_use -= block->slab->block_size;
}

uint64_t sg_vk_size_of(const sg_block *block) {
    return block->slab->block_size;
}

uint64_t sg_vk_address_in_cuda(const sg_block *block, sg_cuda_gpu *gpu) {
    sg_slab *slab = block->slab;
    if (!slab->exported_size)
        sg_raise(SG_GPU_ERROR, "CUDA cannot reach an array that was made under host_buffers");
    if (!slab->cuda_gpu) {
        VkMemoryGetFdInfoKHR wanted = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL, slab->memory,
                                       AS_DESCRIPTOR};
        int descriptor;
        sg_will_block();
        sg_vk_check(sg_vk.GetMemoryFdKHR(slab->device, &wanted, &descriptor),
                    "sharing memory with CUDA");
        slab->in_cuda = sg_cuda_import_memory(gpu, descriptor, slab->exported_size);
        slab->cuda_gpu = gpu;
    }
    return slab->in_cuda.address + block->offset;
}

static void synchronise(const sg_block *block, uint64_t offset, uint64_t size,
                        PFN_vkFlushMappedMemoryRanges call) {
    VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, NULL, block->slab->memory,
                                 block->offset + offset, sg_round_up(size, SG_VK_ATOM)};
    if (!block->slab->is_coherent)
        sg_vk_check(call(block->slab->device, 1, &range), "sharing memory with the host");
}

void sg_vk_show_to_device(const sg_block *block, uint64_t offset, uint64_t size) {
    synchronise(block, offset, size, sg_vk.FlushMappedMemoryRanges);
}

void sg_vk_show_to_host(const sg_block *block, uint64_t offset, uint64_t size) {
    synchronise(block, offset, size, sg_vk.InvalidateMappedMemoryRanges);
}
