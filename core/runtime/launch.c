#include "runtime/launch.h"

#include "backend/issue.h"
#include "cpu/cpu.h"
#include "runtime/graph.h"
#include "runtime/placement.h"
#include "runtime/report.h"
#include "support/os.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

#include <inttypes.h>
#include <string.h>

sg_request *sg_request_new(sg_program *program, const char *op, sg_setting_id floor,
                           uint64_t length) {
    sg_request *request = SG_SCRATCH(sg_request, 1);
    *request = (sg_request){.op = op, .floor = floor, .length = length};
    request->launch.program = program;
    request->launch.arguments = SG_SCRATCH(sg_bits, program->ir.arguments.count);
    request->launch.buffers = SG_SCRATCH(sg_span, program->ir.buffer_count + 1); // for counts
    return request;
}

void sg_add_span(sg_request *request, sg_storage *storage, uint64_t offset, uint64_t size) {
    request->launch.buffers[request->buffer_count++] = (sg_span){storage, offset, size, NULL};
}

void sg_add_argument(sg_request *request, sg_bits bits) {
    request->launch.arguments[request->argument_count++] = bits;
}

// All buffers are brought over before any gives up its other copy, so a failure loses nothing.
void sg_bring_buffers(sg_launch *launch, const sg_device *device) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < sg_span_count(launch); i++) {
            sg_span *span = &launch->buffers[i];
            bool writes = pass && sg_writes_span(launch, i);
            span->memory = device ? sg_storage_on_device(span->storage, device, writes)
                                  : sg_storage_on_host(span->storage, writes);
        }
    }
}

typedef struct {
    sg_launch *launch;
    const sg_device *device;
} delivery;

static void deliver(void *context) {
    sg_bring_buffers(((delivery *)context)->launch, ((delivery *)context)->device);
}

// Brings the buffers to where the launch is placed, or to the CPU if the device has no room.
static sg_placement make_ready(sg_request *request) {
    sg_placement placement = sg_place(request);
    if (placement.device && sg_setting(SG_SETTING_BACKEND) != SG_BACKEND_GPU) {
        if (sg_try(deliver, &(delivery){&request->launch, placement.device}))
            return placement;
        if (sg_last_error()->kind != SG_GPU_MEMORY_ERROR)
            sg_raise_again();
        sg_record_issue(SG_GPU_MEMORY_ERROR, sg_last_error()->message,
                        sg_format("%s ran on the CPU", request->op));
        placement =
            (sg_placement){.backend = &sg_interpreter, .reason = "the GPU ran out of memory"};
    }
    sg_bring_buffers(&request->launch, placement.device);
    return placement;
}

// Makes an indirect launch a direct one, by the rules of vulkan/grid.glsl. False if nothing runs.
static bool resolve_counts(sg_request *request) {
    sg_launch *launch = &request->launch;
    const sg_span *counts = &launch->buffers[launch->program->ir.buffer_count];
    size_t size = sg_size_of(launch->count_type);
    char bytes[3 * sizeof(sg_bits)];
    sg_storage_read(counts->storage, counts->offset, bytes, counts->size);
    double threads[3];
    for (size_t axis = 0; axis < 3; axis++) {
        sg_bits bits = axis >= launch->count_axes;
        memcpy(&bits, bytes + axis * size, axis < launch->count_axes ? size : 0);
        bool is_negative = sg_is_signed(launch->count_type) && bits >> (8 * size - 1);
        threads[axis] = is_negative ? 0 : (double)bits * launch->threads[axis];
    }
    double total = threads[0] * threads[1] * threads[2];
    if (total > INT32_MAX)
        sg_report_too_many_groups(&launch->program->ir);
    if (total == 0 || total > INT32_MAX)
        return false;
    for (int axis = 0; axis < 3; axis++)
        launch->threads[axis] = (uint32_t)threads[axis];
    launch->count_axes = 0;
    launch->likely_threads = 0;
    request->length = (uint64_t)total;
    return true;
}

static bool counts_are_on_host(const sg_launch *launch) {
    return launch->buffers[launch->program->ir.buffer_count].storage->host_is_current;
}

static void hand_back_shared(const sg_launch *launch) {
    for (uint32_t i = 0; i < sg_span_count(launch); i++) {
        const sg_span *span = &launch->buffers[i];
        if (span->storage->is_shared)
            sg_storage_hand_back(span->storage, span->offset,
                                 sg_writes_span(launch, i) ? span->size : 0);
    }
}

static sg_placement at_best_tier(const sg_launch *launch, sg_placement on_cpu) {
    const char *why_not_native;
    on_cpu.backend = sg_choose_tier(launch->program, &why_not_native);
    if (why_not_native)
        on_cpu.reason = sg_format("%s; no native code, as %s", on_cpu.reason, why_not_native);
    return on_cpu;
}

static void run_on_cpu(const sg_launch *launch, sg_placement placement) {
    if (!launch->timer && !placement.experience) {
        placement.backend->run(launch);
        return;
    }
    double start = sg_seconds();
    placement.backend->run(launch);
    double seconds = sg_seconds() - start;
    if (launch->timer)
        launch->timer->seconds = seconds;
    if (placement.experience)
        sg_note_cpu_seconds(placement.experience, seconds);
}

void sg_run_now(const sg_request *given) {
    sg_request request = *given;
    sg_launch *launch = &request.launch;
    if (launch->count_axes && (counts_are_on_host(launch) || !sg_place(&request).device) &&
        !resolve_counts(&request))
        return;
    sg_placement placement = make_ready(&request);
    if (launch->count_axes && !placement.device && !resolve_counts(&request))
        return;
    if (placement.backend == &sg_interpreter)
        placement = at_best_tier(launch, placement);
    launch->timer =
        sg_report_add(request.op, placement.backend->name, request.length, placement.reason);
    sg_current_frame()->ran_users_kernel |= request.floor == SG_SETTING_MIN_LEN_KERNEL;
    if (!placement.device) {
        run_on_cpu(launch, placement);
        return;
    }
    placement.backend->run(launch);
    hand_back_shared(launch);
    if (launch->program->ir.asserts) // so that it raises at the call, as on the CPU
        placement.device->finish();
}

void sg_run(sg_request *request, uint64_t x, uint64_t y, uint64_t z) {
    sg_launch *launch = &request->launch;
    if (SG_MAX_OF(x, SG_MAX_OF(y, z)) > INT32_MAX)
        sg_raise(SG_VALUE_ERROR,
                 "%s: a grid of %" PRIu64 " x %" PRIu64 " x %" PRIu64
                 " is past the limit of 2^31 - 1 invocations an axis",
                 request->op, x, y, z);
    if ((double)x * (double)y * (double)z >= 0x1p62)
        sg_raise(SG_VALUE_ERROR, "%s: a grid has fewer than 2^62 invocations", request->op);
    if (!x || !y || !z)
        return;
    launch->threads[0] = (uint32_t)x;
    launch->threads[1] = (uint32_t)y;
    launch->threads[2] = (uint32_t)z;
    for (uint32_t i = 0; i < sg_span_count(launch); i++)
        if (sg_writes_span(launch, i))
            sg_storage_expect_writable(launch->buffers[i].storage);
    (sg_recording_number() ? sg_record_launch : sg_run_now)(request);
}

void sg_run_indirect(sg_request *request, sg_span counts, sg_dtype type, int axes) {
    sg_launch *launch = &request->launch;
    const uint32_t *workgroup = launch->program->ir.workgroup;
    launch->buffers[request->buffer_count++] = counts;
    launch->count_type = (uint8_t)type;
    launch->count_axes = (uint8_t)axes;
    launch->likely_threads = request->length;
    sg_run(request, workgroup[0], workgroup[1], workgroup[2]);
}

uint64_t sg_mark_work(void) {
    return sg_vulkan_opened() ? sg_vulkan_opened()->mark() : 0;
}

bool sg_reach_mark(uint64_t mark, double most_seconds) {
    if (mark && !sg_vulkan_opened())
        sg_raise(SG_GPU_ERROR,
                 "the fence is on a GPU that was lost, or that belongs to the process "
                 "that this one was forked from");
    double start = sg_begin_wait();
    bool is_reached = !mark || sg_vulkan_opened()->reach(mark, most_seconds);
    if (is_reached)
        sg_end_wait(start, 0);
    return is_reached;
}

void sg_start_work(void) {
    if (sg_vulkan_opened())
        sg_vulkan_opened()->flush();
}

void sg_finish_work(void) {
    double start = sg_begin_wait();
    if (sg_vulkan_opened())
        sg_vulkan_opened()->finish();
    sg_end_wait(start, 0);
}

void sg_start_large_work(void) {
    if (sg_vulkan_opened())
        sg_vulkan_opened()->flush_if_large();
}
