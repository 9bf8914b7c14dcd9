// Where the parts of a kernel's source came from, if a binding printed it from its host's code.
// Messages then name the user's own file and line.
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t position; // of the first printed byte that it covers
    int line, column;  // from 1, in characters; 0 where the host cannot tell
    const char *file;
    const char *text; // of the line, or empty
} sg_origin;

// In order of position. Source that the user wrote has none.
typedef struct {
    const sg_origin *items;
    uint32_t count;
} sg_origins;

const sg_origin *sg_find_origin(sg_origins origins, uint32_t position); // NULL if there are none
sg_origins sg_copy_origins(sg_arena *arena, sg_origins origins);

// "line 4" for that line of written source; else, by the position, "line 12 of blur.py".
const char *sg_line_name(sg_origins origins, uint32_t position, uint32_t line);
