#include "runtime/placement.h"

#include "cpu/cpu.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

// Rough speeds, enough to tell which side is faster by a wide margin.
static const double INSTRUCTIONS_PER_CORE_SECOND = 1e10;
static const double BUS_BYTES_PER_SECOND = 8e9;
static const double GPU_LAUNCH_SECONDS = 5e-5;
static const double DEVICE_OPENING_SECONDS = 0.25;

// The CPU time so far that a GPU might have saved. Once it would have paid for opening one, that is
// done, so small work never starts Vulkan.
static double seconds_forgone;

typedef struct {
    uint64_t only_on_host, only_on_device, on_both;
} whereabouts;

static whereabouts find_data(const sg_launch *launch) {
    whereabouts bytes = {0};
    for (uint32_t i = 0; i < launch->program->ir.buffer_count; i++) {
        const sg_storage *storage = launch->buffers[i].storage;
        if (storage->block)
            *(storage->host_is_current ? &bytes.on_both : &bytes.only_on_device) += storage->size;
        else if (storage->host_is_current)
            bytes.only_on_host += storage->size;
    }
    return bytes;
}

static double cpu_seconds(const sg_launch *launch) {
    double invocations = (double)launch->threads[0] * launch->threads[1] * launch->threads[2];
    return invocations * (double)launch->program->cost / INSTRUCTIONS_PER_CORE_SECOND /
           sg_cpu_threads();
}

// Why `auto` keeps the launch on the CPU, or NULL.
static const char *why_cpu_is_faster(const sg_launch *launch, whereabouts bytes) {
    if (bytes.only_on_device + bytes.on_both > bytes.only_on_host)
        return NULL;
    // Data that is moved is usually used again, so a launch pays for only part of the trip.
    double saved = cpu_seconds(launch) - GPU_LAUNCH_SECONDS -
                   (double)bytes.only_on_host / BUS_BYTES_PER_SECOND / 4;
    if (saved <= 0)
        return "the CPU is expected to be faster";
    if (!sg_vulkan_opened() && (seconds_forgone += saved) < DEVICE_OPENING_SECONDS)
        return "the work so far would not repay opening a GPU";
    return NULL;
}

static sg_placement on_cpu(const char *reason) {
    return (sg_placement){&sg_interpreter, NULL, reason};
}

static sg_placement on_gpu_if_able(const sg_request *request, int64_t backend, const char *reason) {
    const char *why_not;
    const sg_device *device = sg_vulkan_open(backend != SG_BACKEND_AUTO, &why_not);
    if (device && !(why_not = device->backend.refusal(&request->launch)))
        return (sg_placement){&device->backend, device, reason};
    if (backend == SG_BACKEND_GPU)
        sg_raise(SG_GPU_ERROR, "backend is gpu, but %s cannot run there: %s", request->op, why_not);
    return on_cpu(why_not);
}

sg_placement sg_place(const sg_request *request) {
    int64_t backend = sg_setting(SG_SETTING_BACKEND);
    if (sg_checker_is_on())
        return on_cpu("the checker is on");
    if (request->launch.program->ir.prints)
        return on_cpu("the kernel prints");
    if (backend == SG_BACKEND_CPU)
        return on_cpu("backend is cpu");
    if (backend == SG_BACKEND_GPU)
        return on_gpu_if_able(request, backend, "backend is gpu");
    whereabouts bytes = find_data(&request->launch);
    if (!bytes.only_on_device &&
        request->length <
            (uint64_t)SG_MAX_OF(sg_setting(SG_SETTING_MIN_LEN), sg_setting(request->floor)))
        return on_cpu("below min_len");
    if (backend == SG_BACKEND_PREFER_GPU)
        return on_gpu_if_able(request, backend, "backend is prefer_gpu");
    const char *why_cpu = why_cpu_is_faster(&request->launch, bytes);
    if (why_cpu)
        return on_cpu(why_cpu);
    return on_gpu_if_able(request, backend,
                          bytes.only_on_device + bytes.on_both
                              ? "the data is on the GPU"
                              : "the GPU is expected to be faster");
}
