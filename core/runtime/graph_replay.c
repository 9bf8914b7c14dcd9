// Running a graph: as one replay if all its steps belong on a device, or else step by step.
#include "backend/issue.h"
#include "runtime/graph.h"
#include "runtime/placement.h"
#include "runtime/report.h"
#include "vulkan/vulkan.h"

#include <string.h>

enum { REPORTED_STEPS = 256 }; // all that the report holds

#define FOR_EACH_USED(buffer, graph)                                         \
    for (sg_graph_buffer *buffer = (graph)->buffers.items;                   \
         buffer < (graph)->buffers.items + (graph)->buffers.count; buffer++) \
        if (buffer->is_used)

void sg_allow_contents(sg_graph *graph) {
    FOR_EACH_USED(buffer, graph) {
        if (buffer->storage->made_in == graph->number)
            buffer->storage->awaits_graph = false;
    }
}

static void restore_initial_contents(const sg_graph *graph) {
    FOR_EACH_USED(buffer, graph) {
        sg_storage *storage = buffer->storage;
        if (!buffer->initial || !storage->size)
            continue;
        if (storage->block && sg_vulkan_opened())
            storage->device->upload(sg_storage_on_device(storage, storage->device, true), 0,
                                    buffer->initial, storage->size);
        else
            memcpy(sg_storage_on_host(storage, true), buffer->initial, storage->size);
    }
}

static void run_steps(const sg_graph *graph) {
    for (uint32_t i = 0; i < graph->steps.count; i++) {
        sg_current_frame()->scope = graph->steps.items[i].settings;
        sg_run_now(&graph->steps.items[i].request);
    }
}

// An array with no contents yet would make a small step stay on the CPU, away from the rest.
static void put_temporaries_with_the_data(const sg_graph *graph) {
    const sg_device *device = NULL;
    FOR_EACH_USED(buffer, graph) {
        if (buffer->storage->block && !buffer->storage->host_is_current)
            device = sg_vulkan_opened();
    }
    FOR_EACH_USED(buffer, graph) {
        if (device && !buffer->storage->host_is_current)
            sg_storage_on_device(buffer->storage, device, false);
    }
}

// Places the steps in turn, moving their data as running them would, until one stays on the CPU.
static const sg_device *device_for_all(sg_graph *graph) {
    const sg_device *device = NULL;
    put_temporaries_with_the_data(graph);
    for (uint32_t i = 0; i < graph->steps.count; i++) {
        sg_request *request = &graph->steps.items[i].request;
        sg_current_frame()->scope = graph->steps.items[i].settings;
        // A failed assertion has to stop the steps after it.
        if (request->launch.program->ir.asserts || !(device = sg_place_step(request).device))
            return NULL;
        sg_bring_buffers(&request->launch, device);
    }
    return device;
}

static void record_replay(sg_graph *graph) {
    sg_launch *launches = SG_SCRATCH(sg_launch, graph->steps.count);
    for (uint32_t at = 0; at < graph->steps.count; at++) {
        const sg_graph_step *step = &graph->steps.items[at];
        launches[at] = step->request.launch;
        for (uint32_t i = 0; i < sg_span_count(&launches[at]); i++)
            launches[at].buffers[i].memory = graph->buffers.items[step->buffers[i]].block;
    }
    graph->replay = sg_retain(graph->device->record(launches, graph->steps.count));
}

// An array that has left the device since the last run is likely to come back to another block.
static void prepare_replay(void *context) {
    sg_graph *graph = context;
    if (!graph->device || !sg_vulkan_opened())
        graph->device = device_for_all(graph);
    if (!graph->device)
        return;
    FOR_EACH_USED(buffer, graph) {
        buffer->block = sg_storage_on_device(buffer->storage, graph->device, false);
        uint64_t identity = graph->device->identity_of(buffer->block);
        if (identity != buffer->identity) {
            sg_release(graph->replay);
            graph->replay = NULL;
        }
        buffer->identity = identity;
    }
    if (!graph->replay)
        record_replay(graph);
}

// Where the device has no room for all of it, the steps are placed one by one.
static bool has_replay(sg_graph *graph) {
    if (sg_try(prepare_replay, graph))
        return graph->device;
    if (sg_last_error()->kind != SG_GPU_MEMORY_ERROR ||
        sg_setting(SG_SETTING_BACKEND) == SG_BACKEND_GPU)
        sg_raise_again();
    sg_record_issue(SG_GPU_MEMORY_ERROR, sg_last_error()->message, "the graph ran step by step");
    graph->device = NULL;
    return false;
}

static sg_timer *report_step(const sg_graph *graph, uint32_t at) {
    const sg_request *request = &graph->steps.items[at].request;
    return sg_report_add(request->op, graph->device->backend.name, request->length,
                         "its graph runs on the GPU");
}

// A replay has no timers in it.
static void run_timed_on_device(const sg_graph *graph) {
    for (uint32_t i = 0; i < graph->steps.count; i++) {
        sg_launch launch = graph->steps.items[i].request.launch;
        sg_bring_buffers(&launch, graph->device);
        launch.timer = report_step(graph, i);
        graph->device->backend.run(&launch);
    }
}

static void replay_on_device(const sg_graph *graph, uint64_t times) {
    bool restores = false, is_timed = sg_is_profiling();
    FOR_EACH_USED(buffer, graph) {
        sg_storage_on_device(buffer->storage, graph->device, buffer->is_written);
        restores |= buffer->initial != NULL;
    }
    for (uint32_t i = graph->steps.count - SG_MIN_OF(graph->steps.count, REPORTED_STEPS);
         !is_timed && i < graph->steps.count; i++)
        report_step(graph, i);
    for (; times; times--) {
        if (restores)
            restore_initial_contents(graph);
        if (is_timed)
            run_timed_on_device(graph);
        else
            graph->device->replay(graph->replay);
    }
    FOR_EACH_USED(buffer, graph) {
        if (buffer->storage->is_shared)
            sg_storage_hand_back(buffer->storage, 0,
                                 buffer->is_written ? buffer->storage->size : 0);
    }
}

void sg_replay(sg_graph *graph, uint64_t times) {
    if (!graph->steps.count) // and so no settings
        return;
    sg_current_frame()->scope = graph->steps.items[0].settings;
    sg_current_frame()->ran_users_kernel = true;
    if (has_replay(graph)) {
        replay_on_device(graph, times);
    } else {
        for (; times; times--) {
            restore_initial_contents(graph);
            run_steps(graph);
        }
    }
    sg_start_work();
}
