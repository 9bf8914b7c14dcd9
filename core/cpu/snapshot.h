// What a launch's buffers held before it, so that it can be given up half-way and started again.
#pragma once

#include "backend/backend.h"

typedef struct {
    const sg_launch *launch;
    char *bytes;
    uint64_t size;
} sg_snapshot;

// It leaves out the buffers that a second run would only fill with the same values.
uint64_t sg_snapshot_size(const sg_launch *launch);
bool sg_take_snapshot(sg_snapshot *snapshot, const sg_launch *launch); // false if memory ran out
void sg_restore_snapshot(const sg_snapshot *snapshot);
void sg_free_snapshot(sg_snapshot *snapshot);
