// Filling in a launch, placing it and running it.
#pragma once

#include "runtime/storage.h"
#include "support/settings.h"

typedef struct {
    sg_launch launch;
    const char *op;                        // for the report
    sg_setting_id floor;                   // the min_len of its class
    uint64_t length;                       // the elements that it works on
    uint32_t buffer_count, argument_count; // added so far
} sg_request;

sg_request *sg_request_new(sg_program *program, const char *op, sg_setting_id floor,
                           uint64_t length);

// In the order that lang/module.h gives.
void sg_add_span(sg_request *request, sg_storage *storage, uint64_t offset, uint64_t size);
void sg_add_argument(sg_request *request, sg_bits bits);

// Does nothing if an axis has no threads.
void sg_run(sg_request *request, uint64_t x, uint64_t y, uint64_t z);

void sg_start_work(void);  // that a device has been given
void sg_finish_work(void); // and wait for it
