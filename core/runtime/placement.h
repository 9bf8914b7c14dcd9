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

// The launches of one algorithm, which has a form in kernels and one in routines.
typedef struct {
    sg_setting_id floor;
    uint64_t length;
    double core_seconds; // that the routines are expected to take
    SG_LIST(const sg_storage *) inputs;
    void (*run)(void *context, bool uses_routines); // writes only to arrays that it makes
    void *context;
} sg_work;

// Places all of it on one side, and runs the form that suits that side. If a device then refuses a
// kernel, it starts again with the routines.
void sg_run_work(const sg_work *work);
