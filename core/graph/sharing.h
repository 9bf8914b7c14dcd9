// Which calls may run side by side (support/lock.h).
//
// A call may use all that is connected to the objects in its frame: an expression's operands and
// users, an array's storage, a storage's readers, and a graph's storages. It may also use the
// host's memory that it was lent. Two calls are related if those have anything in common.
#pragma once

#include <stdbool.h>

// Returns once the current call is related to no parked one. A call does this before its work.
void sg_wait_for_related_calls(void);

// Whether a parked call may use this array, storage or graph. A call that finds one by other means
// than its arguments may take it only if not, and must hold it before it next parks.
bool sg_is_used_by_parked_call(void *object);
