// Copying large runs of bytes on several threads.
#pragma once

#include <stddef.h>

// As memcpy. One thread reaches only a fraction of a machine's bandwidth, and less still where it
// has to fault fresh pages in.
void sg_copy_bytes(void *to, const void *from, size_t size);
// The same, while other calls run (lock.h). No other call may be able to reach either side.
void sg_copy_bytes_parked(void *to, const void *from, size_t size);
// Reads the source once. Both targets are aligned to 64 bytes, and `to` may have fresh pages.
void sg_copy_bytes_twice(void *to, void *also, const void *from, size_t size);
