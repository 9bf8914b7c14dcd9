// Sharing blocks with CUDA, on the same GPU. Two timeline semaphores order the two sides' work.
// Each side only waits for work that the other has already been given, so they cannot deadlock.
#include "backend/issue.h"
#include "support/settings.h"
#include "vulkan/context.h"

#include <string.h>

static const VkExternalSemaphoreHandleTypeFlagBits AS_DESCRIPTOR =
    VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT;

typedef struct {
    VkSemaphore ours;
    void *cudas;
    uint64_t value; // the last that CUDA has been told to signal, or to wait for
} timeline;

static struct {
    sg_cuda_gpu *gpu; // NULL until the rest is ready
    timeline to_cuda; // Each batch signals its number.
    timeline from_cuda;
    bool must_follow; // CUDA may be using a block that the next batch uses.
} link;

// The tests stand in for CUDA by writing to mapped blocks, which needs no semaphore.
static bool is_pretended(void) {
    return sg_vk_pretends("lends_to_host");
}

// Connecting

static timeline shared_timeline(sg_cuda_gpu *gpu, uint64_t value) {
    const char *doing = "sharing a semaphore with CUDA";
    VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, NULL,
                                            AS_DESCRIPTOR};
    VkSemaphoreTypeCreateInfo type = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, &exported,
                                      VK_SEMAPHORE_TYPE_TIMELINE, value};
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    VkSemaphoreGetFdInfoKHR wanted = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR,
                                      .handleType = AS_DESCRIPTOR};
    int descriptor;
    sg_vk_check(sg_vk.CreateSemaphore(sg_vk.device, &info, NULL, &wanted.semaphore), doing);
    sg_vk_check(sg_vk.GetSemaphoreFdKHR(sg_vk.device, &wanted, &descriptor), doing);
    return (timeline){wanted.semaphore, sg_cuda_import_timeline(gpu, descriptor), value};
}

static const char *connect(int *cuda_number) {
    const char *why_not;
    *cuda_number = link.gpu ? sg_cuda_number_of(link.gpu) : 0;
    if (is_pretended())
        return NULL;
    if (!sg_vk.adapter->can_lend)
        return "the Vulkan device is not an NVIDIA GPU that can export memory";
    if (sg_setting(SG_SETTING_HOST_BUFFERS))
        return "host_buffers is on";
    if (link.gpu)
        return NULL;
    sg_cuda_gpu *gpu = sg_cuda_gpu_with_uuid(sg_vk.adapter->properties11.deviceUUID, &why_not);
    if (!gpu)
        return why_not;
    sg_vk_wait(sg_vk_batch_number()); // as earlier batches do not signal
    link.to_cuda = shared_timeline(gpu, sg_vk_mark());
    link.from_cuda = shared_timeline(gpu, 0);
    link.gpu = gpu;
    *cuda_number = sg_cuda_number_of(gpu);
    return NULL;
}

void sg_vk_forget_cuda(void) {
    link.gpu = NULL;
    link.must_follow = false;
}

static uint64_t address_of(void *block) {
    return is_pretended() ? (uintptr_t)((sg_block *)block)->mapped
                          : sg_vk_address_in_cuda(block, link.gpu);
}

// Order

// False if all of the device's work is done, or is already waited for.
static bool make_stream_follow_device(void) {
    uint64_t last = sg_vk_mark();
    if (last == link.to_cuda.value || sg_vk_is_known_done(last))
        return false;
    sg_cuda_await(link.gpu, link.to_cuda.cudas, last);
    link.to_cuda.value = last;
    return true;
}

static void make_device_follow_stream(void) {
    sg_cuda_signal(link.gpu, link.from_cuda.cudas, link.from_cuda.value + 1);
    link.from_cuda.value++;
}

static void follow(void) {
    link.must_follow = true;
}

static void lead(void) {
    sg_vk_expect_device();
    if (is_pretended())
        sg_vk_wait(sg_vk_batch_number());
    else if (make_stream_follow_device())
        sg_cuda_lead_others(link.gpu);
}

static void copy(uint64_t to, uint64_t from, uint64_t size) {
    if (is_pretended()) {
        lead();
        memcpy((void *)(uintptr_t)to, (const void *)(uintptr_t)from, size); // NOLINT(performance-*)
        return;
    }
    make_stream_follow_device();
    sg_cuda_follow_others(link.gpu);
    sg_cuda_copy(link.gpu, to, from, size);
    make_device_follow_stream();
    sg_cuda_lead_others(link.gpu);
    link.must_follow = false;
}

const sg_lending sg_vk_lending = {connect, address_of, follow, lead, copy};

// Batches

static void follow_now(void *unused) {
    (void)unused;
    sg_cuda_follow_others(link.gpu);
    make_device_follow_stream();
}

sg_vk_cuda_order sg_vk_order_with_cuda(void) {
    if (!link.gpu)
        return (sg_vk_cuda_order){0};
    if (link.must_follow && !sg_try(follow_now, NULL))
        sg_record_issue(SG_GPU_ERROR, sg_last_error()->message, "its work is not waited for");
    link.must_follow = false;
    return (sg_vk_cuda_order){link.from_cuda.ours, link.to_cuda.ours, link.from_cuda.value};
}

bool sg_vk_stop_waiting_for_failed_cuda(void) {
    uint64_t reached = UINT64_MAX;
    if (link.gpu)
        sg_vk.GetSemaphoreCounterValue(sg_vk.device, link.from_cuda.ours, &reached);
    if (reached >= link.from_cuda.value || !sg_cuda_has_failed(link.gpu))
        return false;
    VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                    link.from_cuda.ours, link.from_cuda.value};
    sg_vk.SignalSemaphore(sg_vk.device, &signal);
    return true;
}
