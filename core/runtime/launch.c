#include "runtime/launch.h"

#include "runtime/placement.h"
#include "runtime/report.h"
#include "vulkan/vulkan.h"

#include <inttypes.h>

sg_request *sg_request_new(sg_program *program, const char *op, sg_setting_id floor,
                           uint64_t length) {
    sg_request *request = SG_SCRATCH(sg_request, 1);
    *request = (sg_request){.op = op, .floor = floor, .length = length};
    request->launch.program = program;
    request->launch.arguments = SG_SCRATCH(sg_bits, program->ir.arguments.count);
    request->launch.buffers = SG_SCRATCH(sg_span, program->ir.buffer_count);
    return request;
}

void sg_add_span(sg_request *request, sg_storage *storage, uint64_t offset, uint64_t size) {
    request->launch.buffers[request->buffer_count++] = (sg_span){storage, offset, size, NULL};
}

void sg_add_argument(sg_request *request, sg_bits bits) {
    request->launch.arguments[request->argument_count++] = bits;
}

// All buffers are brought over before any gives up its other copy, so a failure loses nothing.
static void bring_buffers(sg_launch *launch, const sg_device *device) {
    const sg_ir *ir = &launch->program->ir;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < ir->buffer_count; i++) {
            sg_span *span = &launch->buffers[i];
            bool writes = pass && ir->memories.items[i].is_written;
            span->memory = device ? sg_storage_on_device(span->storage, device, writes)
                                  : sg_storage_on_host(span->storage, writes);
        }
    }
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
    sg_placement placement = sg_place(request);
    bring_buffers(launch, placement.device);
    sg_report_add(request->op, placement.backend->name, request->length, placement.reason);
    sg_current_frame()->ran_users_kernel |= request->floor == SG_SETTING_MIN_LEN_KERNEL;
    placement.backend->run(launch);
    if (placement.device &&
        launch->program->ir.asserts) // so that it raises at the call, as on the CPU
        placement.device->finish();
}

void sg_start_work(void) {
    if (sg_vulkan_opened())
        sg_vulkan_opened()->flush();
}

void sg_finish_work(void) {
    if (sg_vulkan_opened())
        sg_vulkan_opened()->finish();
}
