// Memory for a kernel's variables: a block for each of a launch's threads.
#pragma once

#include <stddef.h>

char *sg_thread_memory(int thread, size_t size); // aligned to 64 bytes, until the launch ends
void sg_trim_thread_memory(void);                // as it ends
