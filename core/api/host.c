#include "api/functions.h"
#include "api/upload.h"
#include "graph/flow.h"
#include "graph/sharing.h"
#include "kernels/kernel.h"
#include "runtime/progress.h"
#include "runtime/recovery.h"
#include "support/os.h"
#include "support/settings.h"

#define X(name) {#name, sg_host_##name},
const sg_host_function sg_host_functions[] = {
#include "api/functions.def"
    {NULL, NULL}};
#undef X

_Static_assert(SG_COUNT(sg_host_functions) <= SG_MOST_HOST_FUNCTIONS, "too many functions");

const sg_class *const sg_host_classes[SG_HOST_CLASS_COUNT] = {
    &sg_array_class, &sg_kernel_class, &sg_struct_class, &sg_scope_class, &sg_graph_class};

int sg_host_class_of(const sg_object *object) {
    int position = 0;
    while (position < SG_HOST_CLASS_COUNT - 1 && sg_host_classes[position] != object->class)
        position++;
    return position;
}

static void for_each_array(const sg_value *values, size_t count, void (*visit)(sg_array *)) {
    for (const sg_value *value = values; value < values + count; value++) {
        if (sg_is_object(value, &sg_array_class))
            visit((sg_array *)value->object);
        else if (value->kind == SG_SEQUENCE || value->kind == SG_RECORD)
            for_each_array(value->items, value->count << (value->kind == SG_RECORD), visit);
    }
}

static void note_lent_buffer(const sg_host_buffer *buffer) {
    sg_shape shape = {.ndim = buffer->ndim};
    for (int axis = 0; axis < buffer->ndim; axis++)
        shape.axes[axis] = buffer->shape[axis];
    sg_reach reach = sg_reach_of(&shape, sg_size_of(buffer->dtype), buffer->strides);
    sg_frame *frame = sg_current_frame();
    sg_memory_range *range = SG_SCRATCH(sg_memory_range, 1);
    *range = (sg_memory_range){frame->lent_memory, (uintptr_t)buffer->data + (uintptr_t)reach.low,
                               (uintptr_t)(reach.high - reach.low)};
    frame->lent_memory = range;
}

// Calls that are given the same memory of the host's take turns, as do those with the same array.
static void note_lent_memory(const sg_value *values, size_t count) {
    for (const sg_value *value = values; value < values + count; value++) {
        if (value->kind == SG_BUFFER)
            note_lent_buffer(value->buffer);
        else if (value->kind == SG_SEQUENCE || value->kind == SG_RECORD)
            note_lent_memory(value->items, value->count << (value->kind == SG_RECORD));
    }
}

static void before_call(const sg_value *arguments) {
    if (sg_recording())
        for_each_array(arguments, SG_MOST_HOST_ARGUMENTS, sg_evaluate_if_from_outside);
}

// An expression that reads shared memory is evaluated before the host gets it.
static void after_call(const sg_value *arguments, const sg_value *result) {
    sg_array *made = sg_is_object(result, &sg_array_class) ? (sg_array *)result->object : NULL;
    if (made && made->reads_shared)
        sg_evaluate(made);
    if (!sg_recording())
        return;
    // Asking for an array's shape or type does not use it.
    for_each_array(arguments, SG_MOST_HOST_ARGUMENTS,
                   made || result->kind == SG_NIL ? sg_note_use : sg_note_use_if_computed);
    if (made)
        sg_await_use(made);
}

typedef struct {
    const sg_host_function *function;
    const sg_value *arguments;
    sg_value *result;
} call;

static void run_call(void *context) {
    const call *c = context;
    note_lent_memory(c->arguments, SG_MOST_HOST_ARGUMENTS);
    sg_wait_for_related_calls();
    sg_retry_lost_device();
    before_call(c->arguments);
    *c->result = c->function->run(c->arguments);
    after_call(c->arguments, c->result);
    sg_start_large_work();
}

bool sg_host_call(sg_frame *frame, const sg_host_function *function, const sg_value *arguments,
                  sg_value *result) {
    uint64_t hosts_mode = sg_float_mode_enter();
    bool succeeded = sg_frame_run(frame, run_call, &(call){function, arguments, result});
    sg_float_mode_leave(hosts_mode);
    return succeeded;
}

uint64_t sg_host_take_pressure(void) {
    return sg_take_bytes_allocated();
}

void *sg_host_take_returned(void) {
    return sg_take_returned_owner();
}
