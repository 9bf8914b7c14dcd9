// The operating system.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

// Any thread

double sg_seconds(void);      // monotonic
int sg_available_cores(void); // within the CPU affinity and the cgroup's quota

// A long wait is cut into slices, to look for Ctrl-C between them.
#define SG_WAIT_SLICE_SECONDS 0.02
struct timespec sg_end_of_wait_slice(void); // by the clock of POSIX's timed waits

void sg_yield_thread(void); // to any other that can run

uint64_t sg_random_bits(void); // from the system's entropy

// A detached thread. It inherits the floating-point mode, and leaves signals to the host's threads.
bool sg_start_thread(void *(*body)(void *), void *context);
// Such a thread, to be joined once. NULL if it cannot be started.
typedef struct sg_thread sg_thread;
sg_thread *sg_start_joinable_thread(void *(*body)(void *), void *context);
void sg_join_thread(sg_thread *thread); // NULL is ignored
// Runs `body` on such a thread with a stack of this size, and gives its result; NULL if it cannot.
void *sg_run_on_stack(size_t bytes, void *(*body)(void *), void *context);

// The default floating-point mode, whatever the host or one of its libraries has set.
uint64_t sg_float_mode_enter(void);
void sg_float_mode_leave(uint64_t saved);

// Under the lock

uint64_t sg_physical_memory(void); // in bytes, within the cgroup's limit

// Memory for array data, aligned to 64 bytes and not zeroed. NULL on failure.
void *sg_pages_allocate(size_t size);
void sg_pages_free(void *data, size_t size); // The size is the one asked for. NULL is ignored.

// The file's bytes and a NUL in scratch memory, or NULL with errno set (EFBIG past `limit`).
char *sg_read_file(const char *path, size_t limit, size_t *size);
// It is closed as the call ends. NULL with errno set, also for a folder or a pipe.
FILE *sg_open_regular_file(const char *path, uint64_t *size);
bool sg_write_file(const char *path, const void *data, size_t size); // false with errno set
// The same, but a failure leaves any old file as it was.
bool sg_replace_file(const char *path, const void *data, size_t size);
_Noreturn void sg_raise_for_file(const char *verb,
                                 const char *path); // with the reason that errno gives

void sg_close_descriptor(int descriptor);

void sg_skip_earlier_exit_handlers(void); // the process will end before it gets to them
void sg_call_in_forked_children(void (*function)(void));

void *sg_shared_object_open(const char *name); // NULL on failure
const char *sg_shared_object_failure(void);    // why the last opening failed
void sg_shared_object_close(void *library);    // NULL is ignored
void (*sg_shared_object_function(void *library, const char *name))(void);
