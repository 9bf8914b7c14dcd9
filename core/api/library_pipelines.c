// The C library: making pipelines, and dispatching SPIR-V ones on plain bytes.
#include "api/library.h"
#include "kernels/foreign.h"
#include "runtime/placement.h"
#include "support/text.h"
#include "vulkan/vulkan.h"

#include <string.h>

typedef struct {
    const void *code;
    size_t size;
    const char *name;
    void *made;
} creation;

static seen_gpu_status make(seen_gpu_context *context, void (*body)(void *), creation c,
                            seen_gpu_pipeline **pipeline) {
    if (!pipeline)
        return sg_library_fail(SEEN_GPU_ERROR_ARGUMENT, "the place for the pipeline is NULL");
    seen_gpu_status status = sg_library_make(context, body, &c, &c.made);
    *pipeline = c.made;
    return status;
}

static void load(void *data) {
    creation *c = data;
    sg_expect_pointer(c->code, "the SPIR-V");
    const sg_device *device = sg_expect_device("seen_gpu_create_pipeline");
    sg_program *program = sg_vulkan_load_spirv(NULL, c->code, c->size);
    const char *refusal = sg_vulkan_prepare_foreign(program);
    if (refusal)
        sg_raise(SG_GPU_ERROR, "the shader cannot run on %s: %s", device->name, refusal);
    c->made = sg_retain(sg_foreign_kernel(program));
}

seen_gpu_status seen_gpu_create_pipeline(seen_gpu_context *context, const void *spirv, size_t size,
                                         seen_gpu_pipeline **pipeline) {
    return make(context, load, (creation){.code = spirv, .size = size}, pipeline);
}

// A vertex or fragment function is no kernel here, as C could do nothing with it.
static const sg_signature *find_kernel(const sg_module *module, const char *name) {
    uint32_t count, matches = 0;
    const sg_signature *kernels = sg_module_kernels(module, &count), *found = NULL;
    sg_text names = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (kernels[i].stage != SG_COMPUTE)
            continue;
        sg_text_add(&names, "%s%s", names.length ? ", " : "", kernels[i].name);
        if (!name || strcmp(name, kernels[i].name) == 0) {
            found = &kernels[i];
            matches++;
        }
    }
    if (matches == 1)
        return found;
    sg_raise(SG_VALUE_ERROR, "%s; the source has %s",
             name ? sg_format("there is no kernel '%.60s'", name) : "the kernel must be named",
             names.length ? names.data : "none");
}

static void compile(void *data) {
    creation *c = data;
    sg_expect_pointer(c->code, "the source");
    sg_module *module = sg_module_compile("<source>", c->code, strlen(c->code), &(sg_value){0});
    c->made =
        sg_retain(sg_kernel_new(module, find_kernel(module, c->name), sg_setting(SG_SETTING_MATH)));
}

seen_gpu_status seen_gpu_compile(seen_gpu_context *context, const char *source, const char *kernel,
                                 seen_gpu_pipeline **pipeline) {
    return make(context, compile, (creation){.code = source, .name = kernel}, pipeline);
}

void seen_gpu_destroy_pipeline(seen_gpu_pipeline *pipeline) {
    sg_library_drop(pipeline);
}

typedef struct {
    seen_gpu_pipeline *pipeline;
    uint32_t *size;
} question;

static void find_workgroup(void *data) {
    const question *q = data;
    const sg_kernel *kernel = sg_expect_handle(q->pipeline, &sg_kernel_class, "the pipeline");
    sg_expect_pointer(q->size, "the place for the size");
    memcpy(q->size, kernel->signature->workgroup, sizeof kernel->signature->workgroup);
}

seen_gpu_status seen_gpu_workgroup_size(seen_gpu_context *context, seen_gpu_pipeline *pipeline,
                                        uint32_t size[3]) {
    return sg_library_call(context, find_workgroup, &(question){pipeline, size});
}

typedef struct {
    seen_gpu_pipeline *pipeline;
    uint32_t groups[3];
    seen_gpu_buffer *const *buffers;
    size_t buffer_count;
    const void *push_constants;
    size_t push_size;
} dispatch;

static void add_buffers(sg_request *request, const dispatch *d) {
    const sg_program *program = request->launch.program;
    if (d->buffer_count != program->ir.buffer_count)
        sg_raise(SG_TYPE_ERROR, "the shader takes %u buffers, not %zu", program->ir.buffer_count,
                 d->buffer_count);
    for (uint32_t i = 0; i < d->buffer_count; i++) {
        sg_expect_pointer(d->buffers, "the list of buffers");
        const sg_array *bytes = sg_expect_handle(d->buffers[i], &sg_array_class, "a buffer");
        sg_check_bound_size(program, i, bytes->storage->size);
        sg_add_span(request, bytes->storage, 0, bytes->storage->size);
    }
}

// A struct of C may end in padding.
static void add_push_constants(sg_request *request, const dispatch *d) {
    enum { MOST_PADDING = 15 };
    size_t size = request->launch.program->foreign->push_bytes;
    if (d->push_size < size || d->push_size > (size ? size + MOST_PADDING : 0))
        sg_raise(SG_VALUE_ERROR, "the shader takes %zu bytes of push constants, not %zu", size,
                 d->push_size);
    if (!size)
        return;
    sg_expect_pointer(d->push_constants, "the address of the push constants");
    memcpy(request->launch.arguments, d->push_constants, size);
}

static void run_dispatch(void *data) {
    const dispatch *d = data;
    const sg_kernel *kernel = sg_expect_handle(d->pipeline, &sg_kernel_class, "the pipeline");
    if (!kernel->foreign)
        sg_raise(SG_TYPE_ERROR, "%s is a kernel from source: run it with seen_gpu_launch",
                 kernel->signature->name);
    uint64_t threads[3];
    for (int axis = 0; axis < 3; axis++)
        threads[axis] = (uint64_t)d->groups[axis] * kernel->signature->workgroup[axis];
    sg_request *request = sg_users_request_new(kernel->foreign, kernel->signature->name,
                                               threads[0] * threads[1] * threads[2]);
    add_buffers(request, d);
    add_push_constants(request, d);
    sg_expect_device("seen_gpu_dispatch");
    sg_run(request, threads[0], threads[1], threads[2]);
}

seen_gpu_status seen_gpu_dispatch(seen_gpu_context *context, seen_gpu_pipeline *pipeline,
                                  uint32_t x, uint32_t y, uint32_t z,
                                  seen_gpu_buffer *const *buffers, size_t buffer_count,
                                  const void *push_constants, size_t push_constant_size) {
    dispatch d = {pipeline, {x, y, z}, buffers, buffer_count, push_constants, push_constant_size};
    return sg_library_call(context, run_dispatch, &d);
}
