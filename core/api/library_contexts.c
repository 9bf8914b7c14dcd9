// The C library: contexts, and the way into the core that every function takes.
#include "api/library.h"
#include "graph/sharing.h"
#include "runtime/placement.h"
#include "runtime/progress.h"
#include "runtime/recovery.h"
#include "support/os.h"

#include <stdio.h>
#include <stdlib.h>

struct seen_gpu_context {
    sg_object object;
    sg_scope *scope; // or NULL
    seen_gpu_listener *listener;
    void *user_data;
};

static void destroy_context(sg_object *object) {
    sg_release(((seen_gpu_context *)object)->scope);
}

static const sg_class context_class = {"context", destroy_context};

// Errors

static _Thread_local char message[sizeof(((sg_error *)0)->message)];

const char *seen_gpu_error_message(void) {
    return message;
}

seen_gpu_status sg_library_fail(seen_gpu_status status, const char *text) {
    snprintf(message, sizeof message, "%s", text);
    return status;
}

static seen_gpu_status status_of(sg_error_kind kind) {
    switch (kind) {
    case SG_TYPE_ERROR:
    case SG_VALUE_ERROR:
    case SG_INDEX_ERROR:
    case SG_AXIS_ERROR:
    case SG_LINALG_ERROR:
    case SG_FALLBACK_ERROR:
    case SG_UNSUPPORTED_ERROR:
    case SG_OVERFLOW_ERROR: return SEEN_GPU_ERROR_ARGUMENT;
    case SG_COMPILE_ERROR: return SEEN_GPU_ERROR_COMPILE;
    case SG_CHECK_ERROR:
    case SG_ASSERT_ERROR: return SEEN_GPU_ERROR_CHECK;
    case SG_MEMORY_ERROR: return SEEN_GPU_ERROR_HOST_MEMORY;
    case SG_GPU_MEMORY_ERROR: return SEEN_GPU_ERROR_DEVICE_MEMORY;
    case SG_GPU_LOST_ERROR: return SEEN_GPU_ERROR_DEVICE_LOST;
    case SG_NO_GPU_ERROR: return SEEN_GPU_ERROR_NO_DEVICE;
    default: return SEEN_GPU_ERROR_OTHER;
    }
}

void sg_expect_pointer(const void *pointer, const char *what) {
    if (!pointer)
        sg_raise(SG_VALUE_ERROR, "%s is NULL", what);
}

void *sg_expect_handle(void *handle, const sg_class *class, const char *what) {
    sg_expect_pointer(handle, what);
    if (((sg_object *)handle)->class != class)
        sg_raise(SG_TYPE_ERROR, "%s is a handle of another kind", what);
    if (class == &sg_array_class) { // a body takes all its buffers before it starts its work
        sg_hold(handle);
        sg_wait_for_related_calls();
    }
    return handle;
}

// Calls

typedef struct {
    seen_gpu_context *context;
    void (*body)(void *);
    void *arguments;
    seen_gpu_listener *listener; // the context's, as they were under the lock
    void *user_data;
} call;

static void run_call(void *data) {
    call *c = data;
    const seen_gpu_context *context = sg_expect_handle(c->context, &context_class, "the context");
    c->listener = context->listener;
    c->user_data = context->user_data;
    if (context->scope)
        sg_hold(context->scope); // the body may replace it
    sg_current_frame()->scope = context->scope;
    sg_retry_lost_device();
    c->body(c->arguments);
    sg_start_large_work();
}

static void tell(const call *c, const sg_notice *notice) {
    static const seen_gpu_notice kinds[] = {[SG_WARNING] = SEEN_GPU_NOTICE_WARNING,
                                            [SG_OUTPUT] = SEEN_GPU_NOTICE_OUTPUT,
                                            [SG_ISSUE] = SEEN_GPU_NOTICE_ISSUE};
    if (c->listener)
        c->listener(c->user_data, kinds[notice->kind], notice->text);
    else if (notice->kind == SG_OUTPUT)
        fputs(notice->text, stdout);
    else if (notice->kind == SG_WARNING)
        fprintf(stderr, "seengpu: warning: %s\n", notice->text);
}

seen_gpu_status sg_library_call(seen_gpu_context *context, void (*body)(void *), void *arguments) {
    call c = {.context = context, .body = body, .arguments = arguments};
    sg_frame frame;
    sg_frame_open(&frame);
    uint64_t callers_mode = sg_float_mode_enter();
    bool succeeded = sg_frame_run(&frame, run_call, &c);
    sg_float_mode_leave(callers_mode);
    seen_gpu_status status = SEEN_GPU_OK;
    sg_error error; // a copy, as the listener may make calls that fail
    if (!succeeded) {
        error = *sg_last_error();
        status = status_of(error.kind);
    }
    for (const sg_notice *notice = frame.notices; notice; notice = notice->next)
        tell(&c, notice);
    sg_frame_close(&frame);
    return succeeded ? status : sg_library_fail(status, error.message);
}

seen_gpu_status sg_library_make(seen_gpu_context *context, void (*body)(void *), void *arguments,
                                void **made) {
    seen_gpu_status status = sg_library_call(context, body, arguments);
    if (status != SEEN_GPU_OK) { // which may be earlier work's failure, met after the body
        sg_library_drop(*made);
        *made = NULL;
    }
    return status;
}

void sg_library_drop(void *handle) {
    if (handle)
        sg_drop(handle);
}

// Contexts

const char *seen_gpu_version(void) {
    return SG_VERSION;
}

// So that a bad variable of the environment is reported here.
static void load_settings(void *unused) {
    (void)unused;
    sg_setting(SG_SETTING_BACKEND);
}

seen_gpu_status seen_gpu_init(seen_gpu_context **context) {
    if (!context)
        return sg_library_fail(SEEN_GPU_ERROR_ARGUMENT, "the place for the context is NULL");
    if (!(*context = calloc(1, sizeof **context)))
        return sg_library_fail(SEEN_GPU_ERROR_HOST_MEMORY, "out of host memory");
    (*context)->object.class = &context_class;
    void *made = sg_retain(*context);
    seen_gpu_status status = sg_library_make(*context, load_settings, NULL, &made);
    *context = made;
    return status;
}

void seen_gpu_destroy(seen_gpu_context *context) {
    sg_library_drop(context);
}

typedef struct {
    seen_gpu_context *context;
    const char *name, *value;
} change;

static void configure(void *data) {
    const change *c = data;
    sg_expect_pointer(c->name, "the setting's name");
    sg_value changes = sg_record(1);
    sg_record_add(&changes, c->name, c->value ? sg_setting_from_text(c->name, c->value) : sg_nil());
    if (!sg_setting_is_scoped(c->name)) {
        sg_configure(&changes);
        return;
    }
    sg_scope *scope = sg_retain(sg_scope_new(&changes));
    sg_release(c->context->scope);
    c->context->scope = scope;
}

seen_gpu_status seen_gpu_configure(seen_gpu_context *context, const char *name, const char *value) {
    return sg_library_call(context, configure, &(change){context, name, value});
}

static void set_listener(void *data) {
    const call *given = data;
    given->context->listener = given->listener;
    given->context->user_data = given->user_data;
}

seen_gpu_status seen_gpu_set_listener(seen_gpu_context *context, seen_gpu_listener *listener,
                                      void *user_data) {
    call given = {.context = context, .listener = listener, .user_data = user_data};
    return sg_library_call(context, set_listener, &given);
}

// The device

static void find_name(void *name) {
    sg_expect_pointer(name, "the place for the name");
    *(const char **)name = sg_expect_device("seen_gpu_device_name")->name;
}

seen_gpu_status seen_gpu_device_name(seen_gpu_context *context, const char **name) {
    return sg_library_call(context, find_name, (void *)name);
}

static void find_memory(void *data) {
    uint64_t *bytes = data;
    bytes[0] = sg_expect_device("seen_gpu_device_memory")->memory;
    bytes[1] = sg_device_bytes_in_use();
}

seen_gpu_status seen_gpu_device_memory(seen_gpu_context *context, uint64_t *total,
                                       uint64_t *in_use) {
    uint64_t bytes[2] = {0, 0};
    seen_gpu_status status = sg_library_call(context, find_memory, bytes);
    if (total)
        *total = bytes[0];
    if (in_use)
        *in_use = bytes[1];
    return status;
}
