#include "runtime/storage.h"

#include "support/os.h"

#include <inttypes.h>
#include <string.h>

// Someone who reads part of an array this small will likely read more, so all of it is fetched.
enum { FETCHED_WHOLE = 256 << 10, LONG_COPY = 1 << 20 };

static uint64_t host_bytes, device_bytes;
static atomic_uint_fast64_t bytes_allocated;

uint64_t sg_host_bytes_in_use(void) {
    return host_bytes;
}

uint64_t sg_device_bytes_in_use(void) {
    return device_bytes;
}

uint64_t sg_take_bytes_allocated(void) {
    return atomic_exchange(&bytes_allocated, 0);
}

static void drop_host_copy(sg_storage *storage) {
    storage->host_is_current = false;
    if (!storage->host || storage->is_borrowed)
        return;
    sg_pages_free(storage->host, storage->size);
    host_bytes -= storage->size;
    storage->host = NULL;
}

static void drop_device_copy(sg_storage *storage) {
    if (!storage->block)
        return;
    storage->device->release(storage->block);
    device_bytes -= storage->size;
    storage->block = NULL;
}

static void destroy_storage(sg_object *object) {
    drop_host_copy((sg_storage *)object);
    drop_device_copy((sg_storage *)object);
}

sg_storage *sg_storage_new(uint64_t size) {
    static const sg_class class = {"storage", destroy_storage};
    sg_storage *storage = sg_object_new(&class, sizeof *storage);
    storage->size = size;
    return storage;
}

void sg_storage_borrow(sg_storage *fresh, void *data) {
    fresh->host = data;
    fresh->host_is_current = fresh->is_borrowed = true;
}

char *sg_storage_on_host(sg_storage *storage, bool writes) {
    if (!storage->host) {
        if (!(storage->host = sg_pages_allocate(storage->size)))
            sg_raise(SG_MEMORY_ERROR, "out of host memory for an array of %" PRIu64 " bytes",
                     storage->size);
        host_bytes += storage->size;
        atomic_fetch_add_explicit(&bytes_allocated, storage->size, memory_order_relaxed);
    }
    if (!storage->host_is_current && storage->block && storage->size)
        storage->device->download(storage->block, 0, storage->host, storage->size);
    storage->host_is_current = true;
    if (writes)
        drop_device_copy(storage);
    return storage->host;
}

typedef struct {
    const sg_storage *storage;
    void *block;
} unfilled_block;

static void release_unless_kept(void *data) {
    const unfilled_block *unfilled = data;
    if (unfilled->block)
        unfilled->storage->device->release(unfilled->block);
}

void *sg_storage_on_device(sg_storage *storage, const sg_device *device, bool writes) {
    if (!storage->block) {
        unfilled_block *unfilled = SG_SCRATCH(unfilled_block, 1);
        sg_defer(release_unless_kept, unfilled);
        storage->device = device;
        *unfilled = (unfilled_block){storage, device->allocate(storage->size)};
        atomic_fetch_add_explicit(&bytes_allocated, storage->size, memory_order_relaxed);
        if (storage->host_is_current && storage->size)
            device->upload(unfilled->block, 0, storage->host, storage->size);
        storage->block = unfilled->block;
        unfilled->block = NULL;
        device_bytes += storage->size;
    }
    if (writes)
        drop_host_copy(storage);
    return storage->block;
}

void sg_storage_read(sg_storage *storage, uint64_t offset, void *out, uint64_t size) {
    if (!size)
        return;
    if (size >= LONG_COPY)
        sg_will_block();
    if (storage->host_is_current || !storage->block ||
        (storage->size <= FETCHED_WHOLE && size < storage->size))
        memcpy(out, sg_storage_on_host(storage, false) + offset, size);
    else
        storage->device->download(storage->block, offset, out, size);
}

static void copy_contents(sg_storage *to, const sg_storage *from) {
    to->host = from->host;
    to->block = from->block;
    to->device = from->device;
    to->host_is_current = from->host_is_current;
}

void sg_storage_swap_contents(sg_storage *a, sg_storage *b) {
    sg_storage held;
    copy_contents(&held, a);
    copy_contents(a, b);
    copy_contents(b, &held);
}
