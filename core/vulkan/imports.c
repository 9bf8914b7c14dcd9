// Uploads that the bus reads straight from the caller's memory. The driver pins it at about the
// speed at which three threads copy, so this is only for machines with fewer.
#include "support/pool.h"
#include "vulkan/context.h"

#include <math.h>

enum { MOST_THREADS = 2, PIECE_BYTES = 64 << 20, LEAST_BYTES = 32 << 20 };

static const VkExternalMemoryHandleTypeFlagBits HOST_MEMORY =
    VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT;

typedef struct {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint64_t used_until; // a batch number
} import;

// The wait is only for an error that comes while the bus is still reading.
static void release_import(void *data) {
    import *i = data;
    if (i->used_until)
        sg_vk.DeviceWaitIdle(sg_vk.device);
    sg_vk.DestroyBuffer(sg_vk.device, i->buffer, NULL);
    sg_vk.FreeMemory(sg_vk.device, i->memory, NULL);
    *i = (import){0};
}

static void finish_import(import *i) {
    sg_vk_reach(i->used_until, INFINITY);
    i->used_until = 0;
    release_import(i);
}

// A driver may refuse any memory, such as a mapped file's.
static bool make_import(import *i, const char *data, uint64_t size) {
    VkMemoryHostPointerPropertiesEXT offered = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    VkExternalMemoryBufferCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL, HOST_MEMORY};
    VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                 .pNext = &external,
                                 .size = size,
                                 .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    if (sg_vk.GetMemoryHostPointerPropertiesEXT(sg_vk.device, HOST_MEMORY, data, &offered) ||
        sg_vk.CreateBuffer(sg_vk.device, &buffer, NULL, &i->buffer))
        return false;
    VkMemoryRequirements needs;
    sg_vk.GetBufferMemoryRequirements(sg_vk.device, i->buffer, &needs);
    int type = sg_vk_find_memory_type(needs.memoryTypeBits & offered.memoryTypeBits,
                                      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VkImportMemoryHostPointerInfoEXT pointer = {
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, NULL, HOST_MEMORY, (void *)data};
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &pointer, size,
                                   (uint32_t)type};
    return type >= 0 && needs.size <= size &&
           !sg_vk.AllocateMemory(sg_vk.device, &memory, NULL, &i->memory) &&
           !sg_vk.BindBufferMemory(sg_vk.device, i->buffer, i->memory, 0);
}

sg_vk_range sg_vk_upload_by_import(sg_block *block, uint64_t offset, const char *data,
                                   uint64_t size) {
    uint64_t page = sg_vk.adapter->imports.minImportedHostPointerAlignment;
    if (size < LEAST_BYTES || !page || page > LEAST_BYTES || sg_cpu_threads() > MOST_THREADS)
        return (sg_vk_range){0};
    sg_will_block();
    uint64_t first = sg_round_up((uintptr_t)data, page) - (uintptr_t)data;
    uint64_t end = size - (size - first) % page, at = first;
    import *imports = SG_SCRATCH(import, 2); // one is pinned while the other is carried
    sg_defer(release_import, &imports[0]);
    sg_defer(release_import, &imports[1]);
    for (int turn = 0; at < end; turn++) {
        import *i = &imports[turn % 2];
        VkBufferCopy copy = {0, block->offset + offset + at, SG_MIN_OF(end - at, PIECE_BYTES)};
        finish_import(i);
        VkCommandBuffer commands = sg_vk_commands();
        if (!make_import(i, data + at, copy.size))
            break;
        sg_vk.CmdCopyBuffer(commands, i->buffer, block->buffer, 1, &copy);
        sg_vk_note_use(block, true);
        i->used_until = sg_vk_batch_number();
        sg_vk_flush();
        sg_counters.staged_bytes += copy.size;
        at += copy.size;
    }
    finish_import(&imports[0]);
    finish_import(&imports[1]);
    return (sg_vk_range){first, at};
}
