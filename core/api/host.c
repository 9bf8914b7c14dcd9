#include "api/functions.h"
#include "array/create.h"
#include "array/flow.h"
#include "array/kernel.h"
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

typedef struct {
    const sg_host_function *function;
    const sg_value *arguments;
    sg_value *result;
} call;

static void run_call(void *context) {
    const call *c = context;
    sg_retry_lost_device();
    sg_before_call(c->arguments, SG_MOST_HOST_ARGUMENTS);
    *c->result = c->function->run(c->arguments);
    sg_after_call(c->arguments, SG_MOST_HOST_ARGUMENTS, c->result);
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
