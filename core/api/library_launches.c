// The C library: a launch's arguments as the values that a script would pass.
#include "api/library.h"
#include "api/read.h"
#include "kernels/binding.h"
#include "kernels/foreign.h"
#include "runtime/placement.h"

_Static_assert((int)SEEN_GPU_BOOL == SG_BOOL && (int)SEEN_GPU_UINT8 == SG_U8 &&
                   (int)SEEN_GPU_FLOAT64 == SG_F64,
               "seen_gpu_type follows sg_dtype");

// The same shape, made of other numbers.
static const sg_type *retyped(const sg_type *type, sg_dtype dtype) {
    if (type->kind == SG_TYPE_STRUCT && dtype)
        sg_raise(SG_TYPE_ERROR, "%s is a struct, so its type must be SEEN_GPU_DECLARED",
                 type->name);
    if (!type->element)
        return type->kind == SG_TYPE_STRUCT ? type : sg_scalar_type(dtype ? dtype : type->dtype);
    return sg_compound_type(sg_scratch(), type->kind, retyped(type->element, dtype), type->count);
}

static sg_value value_of(const seen_gpu_argument *given, const sg_type *declared) {
    if (!sg_is_value_type(declared))
        sg_raise(SG_TYPE_ERROR, "%s takes a buffer, not a value", sg_type_name(declared));
    const sg_type *type = retyped(declared, (sg_dtype)given->type);
    if (given->size != type->size)
        sg_raise(SG_VALUE_ERROR, "a value of %s takes %u bytes, not %zu", sg_type_name(type),
                 type->size, given->size);
    return sg_value_from_memory(type, given->value);
}

// An array whose last axes make one item.
static sg_array *array_of(const seen_gpu_argument *given, const sg_type *item, size_t width) {
    const sg_array *bytes = sg_expect_handle(given->buffer, &sg_array_class, "the buffer");
    size_t total = (size_t)bytes->size;
    size_t size = given->size ? given->size : total - SG_MIN_OF(given->offset, total);
    sg_array *array = sg_buffer_range(given->buffer, given->offset, size, sg_innermost_type(item));
    if (given->offset % item->alignment || size % item->size)
        sg_raise(SG_VALUE_ERROR,
                 "%zu bytes from offset %zu are not whole elements of %u bytes, aligned to %u",
                 size, given->offset, item->size, item->alignment);
    size_t count = size / item->size;
    if (width && (count % width || width > INT32_MAX))
        sg_raise(SG_VALUE_ERROR, "%zu pixels are not whole rows of %zu", count, width);
    array->shape = width ? (sg_shape){2, {(int64_t)(count / width), (int64_t)width}}
                         : (sg_shape){1, {(int64_t)count}};
    for (; item->element; item = item->element) {
        if (array->shape.ndim == SG_MAX_AXES)
            sg_raise(SG_VALUE_ERROR, "an array has at most %d axes", SG_MAX_AXES);
        array->shape.axes[array->shape.ndim++] = item->count;
    }
    sg_packed_strides(&array->shape, item->size, array->strides);
    return array;
}

typedef struct {
    seen_gpu_pipeline *pipeline;
    uint32_t threads[3];
    const seen_gpu_argument *given;
    size_t count;
    const sg_kernel *kernel;
    sg_value values;
    uint32_t at;
} launch;

static const sg_type *item_type(const launch *l, sg_dtype given) {
    const sg_type *type = l->kernel->signature->parameters[l->at].type;
    if (!l->kernel->foreign)
        return retyped(sg_is_value_type(type) ? type : type->element, given);
    sg_dtype own = l->kernel->foreign->foreign->parameters.items[l->at].dtype;
    return sg_scalar_type(given ? given : own ? own : SG_U8);
}

static sg_value convert(const launch *l) {
    const seen_gpu_argument *given = &l->given[l->at];
    const sg_type *type = l->kernel->signature->parameters[l->at].type;
    if (!given->buffer == !given->value)
        sg_raise(SG_VALUE_ERROR, "it must have either a buffer or a value");
    if ((unsigned)given->type > SEEN_GPU_FLOAT64)
        sg_raise(SG_VALUE_ERROR, "%d is not a seen_gpu_type", (int)given->type);
    if (given->value)
        return value_of(given, type);
    if ((type->kind == SG_TYPE_IMAGE) != (given->width > 0))
        sg_raise(SG_VALUE_ERROR, "an Image needs a width, and nothing else has one; this is %s",
                 sg_type_name(type));
    return sg_object_value(array_of(given, item_type(l, (sg_dtype)given->type), given->width));
}

static void convert_all(void *data) {
    for (launch *l = data; l->at < l->count; l->at++)
        l->values.items[l->at] = convert(l);
}

static void run_launch(void *data) {
    launch *l = data;
    sg_kernel *kernel = sg_expect_handle(l->pipeline, &sg_kernel_class, "the pipeline");
    const sg_signature *signature = kernel->signature;
    const char *why_not = sg_what_needs_a_host(signature);
    if (why_not)
        sg_raise(SG_TYPE_ERROR, "%s cannot be launched from C: %s", signature->name, why_not);
    if (l->count != signature->parameter_count)
        sg_refuse_argument_count(signature, l->count);
    if (l->count)
        sg_expect_pointer(l->given, "the list of arguments");
    l->kernel = kernel;
    l->values = sg_sequence(l->count);
    if (!sg_try(convert_all, l))
        sg_raise(sg_last_error()->kind, "%s: argument '%s': %s", signature->name,
                 signature->parameters[l->at].name, sg_last_error()->message);
    if (kernel->foreign)
        sg_expect_device("a SPIR-V pipeline");
    sg_value grid = sg_shape_value(&(sg_shape){3, {l->threads[0], l->threads[1], l->threads[2]}});
    sg_call_kernel(kernel, SG_THREADS, &grid, &l->values, &(sg_value){.kind = SG_NIL});
}

seen_gpu_status seen_gpu_launch(seen_gpu_context *context, seen_gpu_pipeline *pipeline, uint32_t x,
                                uint32_t y, uint32_t z, const seen_gpu_argument *arguments,
                                size_t count) {
    launch l = {.pipeline = pipeline, .threads = {x, y, z}, .given = arguments, .count = count};
    return sg_library_call(context, run_launch, &l);
}
