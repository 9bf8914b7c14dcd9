#include "runtime/placement.h"

#include "cpu/cpu.h"
#include "cpu/routines.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

// Rough speeds, enough to tell which side is faster by a wide margin.
static const double INSTRUCTIONS_PER_CORE_SECOND = 1e10;
static const double BUS_BYTES_PER_SECOND = 8e9;
static const double GPU_LAUNCH_SECONDS = 5e-5;
static const double DEVICE_OPENING_SECONDS = 0.25;
enum { USES_OF_MOVED_DATA = 4 };

// The CPU time so far that a GPU might have saved. Once it would have paid for opening one, that is
// done, so small work never starts Vulkan.
static double seconds_forgone;

// Where the algorithm that is running was placed. Its launches follow it.
static struct {
    sg_placement placement; // with no back end if none is running
    const char *refusal;
} current;

typedef struct {
    sg_setting_id floor;
    uint64_t length;
    double core_seconds;
    uint64_t only_on_host, only_on_device, on_both; // bytes
} demand;

static void add_data(demand *d, const sg_storage *storage) {
    // Unmapped shared memory does not stay on a device, so it pays for whole trips both ways.
    if (storage->is_shared && !storage->is_mapped)
        d->only_on_host += storage->size * 2 * USES_OF_MOVED_DATA;
    else if (storage->block)
        *(storage->host_is_current ? &d->on_both : &d->only_on_device) += storage->size;
    else if (storage->host_is_current)
        d->only_on_host += storage->size;
}

static demand demand_of(const sg_request *request) {
    const sg_launch *launch = &request->launch;
    double invocations = (double)launch->threads[0] * launch->threads[1] * launch->threads[2];
    demand d = {.floor = request->floor,
                .length = request->length,
                .core_seconds =
                    invocations * (double)launch->program->cost / INSTRUCTIONS_PER_CORE_SECOND};
    for (uint32_t i = 0; i < launch->program->ir.buffer_count; i++)
        add_data(&d, launch->buffers[i].storage);
    return d;
}

// Why `auto` keeps the work on the CPU, or NULL.
static const char *why_cpu_is_faster(const demand *d) {
    if (d->only_on_device + d->on_both > d->only_on_host)
        return NULL;
    // Data that is moved is usually used again, so a launch pays for only part of the trip.
    double saved = d->core_seconds / sg_cpu_threads() - GPU_LAUNCH_SECONDS -
                   (double)d->only_on_host / BUS_BYTES_PER_SECOND / USES_OF_MOVED_DATA;
    if (saved <= 0)
        return "the CPU is expected to be faster";
    if (!sg_vulkan_opened() && (seconds_forgone += saved) < DEVICE_OPENING_SECONDS)
        return "the work so far would not repay opening a GPU";
    return NULL;
}

static sg_placement on_cpu(const char *reason) {
    return (sg_placement){&sg_interpreter, NULL, reason};
}

static sg_placement on_gpu_if_any(int64_t backend, const char *reason) {
    const char *why_not;
    const sg_device *device = sg_vulkan_open(backend != SG_BACKEND_AUTO, &why_not);
    return device ? (sg_placement){&device->backend, device, reason} : on_cpu(why_not);
}

static sg_placement choose_side(const demand *d) {
    int64_t backend = sg_setting(SG_SETTING_BACKEND);
    if (backend == SG_BACKEND_CPU)
        return on_cpu("backend is cpu");
    if (backend == SG_BACKEND_GPU)
        return on_gpu_if_any(backend, "backend is gpu");
    if (!d->only_on_device &&
        d->length < (uint64_t)SG_MAX_OF(sg_setting(SG_SETTING_MIN_LEN), sg_setting(d->floor)))
        return on_cpu("below min_len");
    if (backend == SG_BACKEND_PREFER_GPU)
        return on_gpu_if_any(backend, "backend is prefer_gpu");
    const char *why_cpu = why_cpu_is_faster(d);
    if (why_cpu)
        return on_cpu(why_cpu);
    return on_gpu_if_any(backend, d->only_on_device + d->on_both
                                      ? "the data is on the GPU"
                                      : "the GPU is expected to be faster");
}

sg_placement sg_place(const sg_request *request) {
    sg_placement placement = current.placement;
    if (request->launch.program->routine)
        return (sg_placement){&sg_routines, NULL,
                              placement.backend ? placement.reason : "it was recorded on the CPU"};
    if (sg_checker_is_on())
        return on_cpu("the checker is on");
    if (request->launch.program->ir.prints)
        return on_cpu("the kernel prints");
    if (!placement.backend) {
        demand d = demand_of(request);
        placement = choose_side(&d);
    }
    const char *why_not =
        placement.device ? placement.backend->refusal(&request->launch) : placement.reason;
    if (!why_not)
        return placement;
    if (sg_setting(SG_SETTING_BACKEND) == SG_BACKEND_GPU)
        sg_raise(SG_GPU_ERROR, "backend is gpu, but %s cannot run there: %s", request->op, why_not);
    if (current.placement.device)
        sg_raise(SG_GPU_ERROR, "%s", current.refusal = why_not); // for sg_run_work()
    return on_cpu(why_not);
}

static void run_current_form(void *data) {
    const sg_work *work = data;
    work->run(work->context, !current.placement.device);
}

// Gives the device's refusal, if that stopped it.
static const char *run_at(const sg_work *work, sg_placement placement) {
    current.placement = placement;
    current.refusal = NULL;
    bool is_done = sg_try(run_current_form, (void *)work);
    current.placement = (sg_placement){0};
    if (!is_done && !current.refusal)
        sg_raise_again();
    return current.refusal;
}

void sg_run_work(const sg_work *work) {
    if (current.placement.backend) {
        run_current_form((void *)work);
        return;
    }
    if (sg_checker_is_on() || sg_setting(SG_SETTING_CPU_TIER) == SG_TIER_INTERPRETER ||
        sg_setting(SG_SETTING_BACKEND) == SG_BACKEND_GPU) {
        work->run(work->context, false);
        return;
    }
    demand d = {.floor = work->floor, .length = work->length, .core_seconds = work->core_seconds};
    for (uint32_t i = 0; i < work->inputs.count; i++)
        add_data(&d, work->inputs.items[i]);
    const char *refusal = run_at(work, choose_side(&d));
    if (refusal)
        run_at(work, on_cpu(refusal));
}
