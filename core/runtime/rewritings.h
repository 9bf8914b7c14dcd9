// Other forms of a launch, with the same results, for a device that refuses it as it is.
#pragma once

#include "backend/backend.h"

// The first that the device takes, in scratch memory, or NULL. `remark` is for the report.
const sg_launch *sg_rewritten_for(const sg_backend *device, const sg_launch *launch,
                                  const char **remark);
