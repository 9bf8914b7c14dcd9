// Launches for a device with no 64-bit integers or no doubles.
#pragma once

#include "backend/backend.h"

// The same launch in 32-bit words (ir/words.h), in scratch memory, and what the report says of it.
// NULL if it has no 64-bit types, or no such form.
const sg_launch *sg_launch_in_words(const sg_launch *launch, const char **remark);
