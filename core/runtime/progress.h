// Starting the work that a device has been given, and waiting for it. Work on a device that is lost
// counts as done, as what it made is rebuilt when it is needed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A mark stands for the work so far, which it starts.
uint64_t sg_mark_work(void);
bool sg_reach_mark(uint64_t mark, double most_seconds); // false if the time ran out

void sg_start_work(void);
void sg_finish_work(void);      // starts the work, and waits for it
void sg_start_large_work(void); // Each call ends with this. Small work waits for more to join it.
