// The worker threads. They never raise, and never enter the rest of the core.
#pragma once

enum { SG_MOST_THREADS = 256 };

int sg_cpu_threads(void); // as the settings in force allow

typedef void sg_parallel_work(void *context, int thread);

// Calls `work(context, n)` on the calling thread, with n = 0, and on up to `threads` - 1 others.
// Fewer may join, so `work` takes its share from a common counter until none is left.
void sg_run_in_parallel(int threads, sg_parallel_work *work, void *context);
// The same, while other calls run (lock.h).
void sg_run_parked(int threads, sg_parallel_work *work, void *context);
