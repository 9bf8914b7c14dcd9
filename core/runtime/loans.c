#include "runtime/loans.h"

#include "backend/issue.h"
#include "cuda/cuda.h"
#include "runtime/costs.h"
#include "runtime/graph.h"
#include "runtime/placement.h"
#include "runtime/recovery.h"
#include "support/lock.h"
#include "support/settings.h"
#include "vulkan/vulkan.h"

// The GPU takes longer to change over from CUDA to Vulkan than this much takes to reach the host.
enum { LEAST_COPIED_ON_DEVICE = 64 << 10 };

const sg_device *sg_device_for_cuda(int *cuda_number, const char **why_not) {
    *why_not = "backend is cpu";
    if (sg_setting(SG_SETTING_BACKEND) == SG_BACKEND_CPU)
        return NULL;
    const sg_device *device = sg_vulkan_open(sg_software_will_do(), NULL, why_not);
    return device && !(*why_not = device->lending->connect(cuda_number)) ? device : NULL;
}

static uint64_t address_on(const sg_device *device, sg_storage *storage) {
    sg_working_set set = sg_new_working_set();
    sg_add_to_working_set(&set, storage);
    sg_make_room(set, device);
    return device->lending->address_of(sg_storage_on_device(storage, device));
}

// Loans

// If CUDA does the upload, the GPU need not change over to Vulkan and back.
static void upload_by_cuda(sg_storage *on_host, const sg_device *device) {
    sg_storage *fresh = sg_storage_new(on_host->size);
    device->lending->copy(address_on(device, fresh), (uintptr_t)on_host->host, fresh->size);
    sg_storage_written_on_device(fresh, sg_no_version());
    sg_storage_swap_contents(on_host, fresh);
}

uint64_t sg_begin_loan(sg_storage *storage, const sg_device *device) {
    if (storage->host_is_current && !storage->block && storage->size &&
        storage->size < LEAST_COPIED_ON_DEVICE)
        upload_by_cuda(storage, device);
    uint64_t address = address_on(device, storage);
    device->lending->lead();
    sg_storage_written_on_device(storage, sg_no_version());
    storage->kind = SG_STORAGE_LENT;
    storage->loan.block = storage->block;
    storage->loan.count++;
    return address;
}

void sg_end_loan(sg_storage *lent) {
    if (--lent->loan.count)
        return;
    lent->device->lending->follow();
    if (!lent->block) // The device was lost.
        lent->device->release(lent->loan.block);
    lent->kind = SG_STORAGE_ORDINARY;
    lent->write_count++;
}

static void give_to_cuda(void *context) {
    sg_storage *lent = context;
    if (!lent->block)
        return;
    sg_storage_on_device(lent, lent->device); // which uploads what the host has written
    lent->device->lending->lead();
}

static void give_in_own_lifetime(void *lent) {
    sg_with_own_lifetime(give_to_cuda, lent);
}

static void end_recall(void *context) {
    sg_storage *lent = context;
    if (!sg_try_without_parking(give_in_own_lifetime, lent)) {
        sg_record_issue(sg_last_error()->kind, sg_last_error()->message,
                        "an array that is shared with CUDA has lost its contents");
        sg_storage_lose_device_copy(lent);
    }
    sg_storage_written_on_device(lent, sg_no_version());
    lent->loan.is_recalled = false;
    sg_end_loan(lent);
    sg_release(lent);
}

// The recall counts as a loan, so that the others' ending changes nothing in the middle of a call.
void sg_recall_for_this_call(sg_storage *lent) {
    if (lent->loan.is_recalled)
        return;
    lent->loan.is_recalled = true;
    lent->loan.count++;
    sg_defer(end_recall, sg_retain(lent));
    lent->device->lending->follow();
}

// Copies

static const sg_device *device_for_copy(int64_t gpu, const char **why_not) {
    int ours;
    const sg_device *device = sg_device_for_cuda(&ours, why_not);
    if (device && ours != gpu)
        *why_not = "the tensor is on another GPU";
    return device && ours == gpu ? device : NULL;
}

static void copy_with_host(int64_t gpu, uint64_t to, uint64_t from, uint64_t size) {
    const char *why_not;
    sg_cuda_gpu *found = sg_cuda_gpu_numbered(gpu, &why_not);
    if (!found)
        sg_raise(SG_NO_GPU_ERROR, "a CUDA tensor cannot be copied, as %s", why_not);
    sg_cuda_copy_now(found, to, from, size);
}

typedef struct {
    sg_storage *storage;
    const sg_device *device;
    uint64_t address;
} filling;

static void fill_on_device(void *context) {
    const filling *f = context;
    f->device->lending->copy(address_on(f->device, f->storage), f->address, f->storage->size);
    sg_storage_written_on_device(f->storage, sg_no_version());
}

const char *sg_fill_from_cuda(sg_storage *fresh, int64_t gpu, uint64_t address) {
    bool is_small =
        fresh->size < LEAST_COPIED_ON_DEVICE && sg_setting(SG_SETTING_BACKEND) != SG_BACKEND_GPU;
    const char *why_not = is_small ? "it is small" : "a graph is being recorded";
    const sg_device *device = is_small || sg_recording() ? NULL : device_for_copy(gpu, &why_not);
    if (device && sg_try(fill_on_device, &(filling){fresh, device, address}))
        return NULL;
    if (device && !sg_can_survive_last_error())
        sg_raise_again();
    why_not = device ? "the GPU has no room for it, or was lost" : why_not;
    copy_with_host(gpu, (uintptr_t)sg_storage_on_host(fresh, true), address, fresh->size);
    return why_not;
}

const char *sg_copy_to_cuda(sg_storage *storage, int64_t gpu, uint64_t address) {
    const char *why_not = "it was written on the CPU";
    const sg_device *device = sg_is_only_on_device(storage) ? device_for_copy(gpu, &why_not) : NULL;
    if (device)
        device->lending->copy(address, address_on(device, storage), storage->size);
    else
        copy_with_host(gpu, address, (uintptr_t)sg_storage_on_host(storage, false), storage->size);
    return device ? NULL : why_not;
}
