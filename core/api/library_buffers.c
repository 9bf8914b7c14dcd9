// The C library: buffers.
#include "api/library.h"
#include "graph/writes.h"
#include "runtime/costs.h"
#include "support/copy.h"

#include <string.h>

typedef struct {
    size_t size;
    void *made;
} creation;

static void create(void *data) {
    creation *c = data;
    if (c->size > INT64_MAX / 4)
        sg_raise(SG_MEMORY_ERROR, "out of host memory for a buffer of %zu bytes", c->size);
    sg_array *array = sg_array_of(SG_U8, (int64_t)c->size);
    memset(sg_storage_on_host(array->storage, true), 0, c->size);
    c->made = sg_retain(array);
}

seen_gpu_status seen_gpu_create_buffer(seen_gpu_context *context, size_t size,
                                       seen_gpu_buffer **buffer) {
    if (!buffer)
        return sg_library_fail(SEEN_GPU_ERROR_ARGUMENT, "the place for the buffer is NULL");
    creation c = {.size = size};
    seen_gpu_status status = sg_library_make(context, create, &c, &c.made);
    *buffer = c.made;
    return status;
}

void seen_gpu_destroy_buffer(seen_gpu_buffer *buffer) {
    sg_library_drop(buffer);
}

sg_array *sg_buffer_range(seen_gpu_buffer *buffer, size_t offset, size_t size,
                          const sg_type *element) {
    sg_array *bytes = sg_expect_handle(buffer, &sg_array_class, "the buffer");
    size_t total = (size_t)bytes->size;
    if (offset > total || size > total - offset)
        sg_raise(SG_INDEX_ERROR, "%zu bytes from offset %zu are past the end of a buffer of %zu",
                 size, offset, total);
    sg_array *view = sg_array_view(bytes);
    view->element = element;
    view->offset = (int64_t)offset;
    view->size = view->shape.axes[0] = (int64_t)(size / element->size);
    view->strides[0] = element->size;
    return view;
}

typedef struct {
    seen_gpu_buffer *buffer;
    size_t offset;
    void *data;
    size_t size;
} transfer;

static sg_storage *storage_for(const transfer *t) {
    if (t->size)
        sg_expect_pointer(t->data, "the data");
    return sg_buffer_range(t->buffer, t->offset, t->size, sg_scalar_type(SG_U8))->storage;
}

// By a launch, so that the rest of the buffer can stay on the device.
static void write_words(const transfer *t) {
    sg_array *target = sg_buffer_range(t->buffer, t->offset, t->size, sg_scalar_type(SG_U32));
    sg_array *words = sg_array_of(SG_U32, target->size);
    sg_storage_fill(words->storage, t->data);
    sg_assign(target, words);
}

static void write_bytes(void *data) {
    const transfer *t = data;
    sg_storage *storage = storage_for(t);
    if (!t->size)
        return;
    if (t->size == storage->size)
        sg_storage_refill(storage, t->data);
    else if (sg_is_only_on_device(storage) && (t->offset | t->size) % sizeof(uint32_t) == 0)
        write_words(t);
    else
        sg_copy_bytes(sg_storage_on_host(storage, true) + t->offset, t->data, t->size);
}

seen_gpu_status seen_gpu_write_buffer(seen_gpu_context *context, seen_gpu_buffer *buffer,
                                      size_t offset, const void *data, size_t size) {
    return sg_library_call(context, write_bytes, &(transfer){buffer, offset, (void *)data, size});
}

static void read_bytes(void *data) {
    const transfer *t = data;
    sg_storage_read(storage_for(t), t->offset, t->data, t->size);
}

seen_gpu_status seen_gpu_read_buffer(seen_gpu_context *context, seen_gpu_buffer *buffer,
                                     size_t offset, void *data, size_t size) {
    return sg_library_call(context, read_bytes, &(transfer){buffer, offset, data, size});
}
