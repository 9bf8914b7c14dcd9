// The bytes of an array. They stay where they were last used: on the host, on the device, or on
// both while neither copy is written. When a device is lost, those that were only there are on
// neither side, and are rebuilt from their version (history.h) when they are next used.
//
// Shared storage is the exception. The host may write to it between any two calls, so its host copy
// is always the current one, and no work that uses it outlasts a call.
#pragma once

#include "runtime/history.h"

typedef struct sg_storage {
    sg_object object;
    uint64_t size;
    char *host;  // NULL unless it is current, or borrowed
    void *block; // NULL unless it is current
    const sg_device *device;
    bool host_is_current;
    bool is_borrowed; // `host` is someone else's
    bool is_shared;   // and borrowed
    bool is_mapped;   // and shared: `host` and `block` are the same memory
    bool is_read_only;
    bool is_new_upload;   // large, and no work on it has been weighed yet
    bool awaits_graph;    // only a graph that has not run gives it contents
    uint64_t made_in;     // the number of the recording that made it, or 0
    struct sg_loan *loan; // what keeps shared memory alive, unless that is ours
    void *fetched;        // a host-visible copy of `block`, ready at `fetched_by`
    uint64_t fetched_by;
    sg_version *version; // of what is on the device. NULL if the host has that, or it is undefined.
    struct sg_storage *used_before, *used_next; // among those with a block that is not mapped
    uint64_t claimed_in, written_in;            // recovery.c's
    uint64_t mapped_after;                      // so many of its device's losses
    double regret;          // the seconds that `auto` has lost by leaving it where it is
    struct sg_use *readers; // the lazy expressions that read it (array/array.h)
} sg_storage;

// With undefined contents and, so far, no memory.
sg_storage *sg_storage_new(uint64_t size);
// Copies the contents in. Large ones that will be used on the GPU go there at once.
void sg_storage_fill(sg_storage *fresh, const void *data);
void sg_storage_borrow(sg_storage *fresh, void *data); // the host's memory, for this call only
// Makes it shared and zero, in the device's mapped memory if one is given.
void sg_storage_pin(sg_storage *fresh, const sg_device *device);
// Makes it shared, in memory that stays valid until `owner` is returned.
void sg_storage_share(sg_storage *fresh, void *data, void *owner, bool is_writable);
void *sg_take_returned_owner(void); // NULL if there is none. Any thread.

// The current contents on the host. If they are to be written, the device's copy is dropped.
char *sg_storage_on_host(sg_storage *storage, bool writes);
// The same on a device. A write there is followed by sg_storage_written_on_device(), which drops
// the host's copy, takes the version, and does not raise.
void *sg_storage_on_device(sg_storage *storage, const sg_device *device);
void sg_storage_written_on_device(sg_storage *storage, sg_version *version);
sg_version *sg_storage_version(sg_storage *on_device);         // NULL if its contents are undefined
void sg_storage_refill(sg_storage *storage, const void *data); // on the side where it is

// Each leaves the contents only on the other side.
void sg_storage_leave_host(sg_storage *on_device);
void sg_storage_leave_device(sg_storage *on_device);
void sg_abandon_device_copies(void); // of all arrays, as the device is gone

// Those on the device, from the longest unused, are linked through `used_next`.
sg_storage *sg_longest_on_device(void);
void sg_storage_note_use(sg_storage *on_device);

void sg_storage_expect_writable(const sg_storage *storage);
void sg_storage_expect_made(const sg_storage *storage); // by its graph, unless one is recorded
void sg_storage_await_graph(sg_storage *storage);       // again, giving up its contents
// After a device has been given work on shared storage: lets the host have it again, with these
// bytes as they were written.
void sg_storage_hand_back(sg_storage *shared, uint64_t offset, uint64_t written);
// Starts bringing it to the host, behind the work so far and ahead of any that follows.
void sg_storage_prefetch(sg_storage *storage);

// Copies some bytes out, from whichever side has them.
void sg_storage_read(sg_storage *storage, uint64_t offset, void *out, uint64_t size);
bool sg_storage_can_swap(const sg_storage *storage);
bool sg_storages_overlap(const sg_storage *a, const sg_storage *b);
void sg_storage_swap_contents(sg_storage *a, sg_storage *b); // of equal size

uint64_t sg_host_bytes_in_use(void);
uint64_t sg_device_bytes_in_use(void);
uint64_t sg_take_bytes_allocated(void); // on either side, since the last call. Any thread.
