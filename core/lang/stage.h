// What a kernel is for, and the values that pass into and out of a renderer's stages.
#pragma once

#include "ir/types.h"

typedef enum { SG_COMPUTE, SG_VERTEX, SG_FRAGMENT, SG_STAGE_COUNT } sg_stage;
extern const char *const sg_stage_names[SG_STAGE_COUNT];

// In place of a location. The position is a vertex's result and a fragment's `frag_coord`.
enum { SG_POSITION = -1, SG_VERTEX_INDEX = -2, SG_INSTANCE_INDEX = -3 };

// A scalar or a vector, of 32 bits at every width.
typedef struct {
    const char *name;
    sg_dtype dtype;
    uint32_t count;
    int location;
} sg_port;

typedef SG_LIST(sg_port) sg_ports;
