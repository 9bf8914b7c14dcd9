// Where a launch runs.
#pragma once

#include "runtime/launch.h"

typedef struct {
    const sg_backend *backend;
    const sg_device *device; // NULL on the CPU
    const char *reason;
} sg_placement;

// Raises if the settings demand the GPU and it cannot run the launch.
sg_placement sg_place(const sg_request *request);
