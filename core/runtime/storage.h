// The bytes of an array. They stay where they were last used: on the host, on the device, or on
// both while neither copy is written.
#pragma once

#include "backend/backend.h"

typedef struct sg_storage {
    sg_object object;
    uint64_t size;
    char *host;  // NULL unless it is current, or borrowed
    void *block; // NULL unless it is current
    const sg_device *device;
    bool host_is_current;
    bool is_borrowed;       // `host` is someone else's
    struct sg_use *readers; // the lazy expressions that read it (array/array.h)
} sg_storage;

// With undefined contents and, so far, no memory.
sg_storage *sg_storage_new(uint64_t size);
void sg_storage_borrow(sg_storage *fresh, void *data); // the host's memory, for this call only

// The current contents on one side. If they are to be written, the other side's copy is dropped.
char *sg_storage_on_host(sg_storage *storage, bool writes);
void *sg_storage_on_device(sg_storage *storage, const sg_device *device, bool writes);

// Copies some bytes out, from whichever side has them.
void sg_storage_read(sg_storage *storage, uint64_t offset, void *out, uint64_t size);
void sg_storage_swap_contents(sg_storage *a, sg_storage *b); // of equal size

uint64_t sg_host_bytes_in_use(void);
uint64_t sg_device_bytes_in_use(void);
uint64_t sg_take_bytes_allocated(void); // on either side, since the last call. Any thread.
