// Source text, and errors that point into it.
#pragma once

#include "support/origins.h"
#include "support/text.h"

#include <stdint.h>

enum { SG_MAX_SOURCE_BYTES = 4 << 20 };

typedef struct {
    const char *name;
    const char *text; // followed by a NUL
    uint32_t length;
    sg_origins origins;
} sg_source;

_Noreturn void sg_refuse_long_source(const char *name);

// Raises unless the text is UTF-8.
void sg_check_encoding(const sg_source *source);

// The code point at `text` and its length in bytes; 0 bytes if it is not UTF-8.
int sg_decode_utf8(const char *text, uint32_t *code_point);

// "name:line:column: message", then the line and a caret under `position`. In printed source,
// all of that is of the position's origin.
const char *sg_point_at(const sg_source *source, uint32_t position, const char *message);

_Noreturn void sg_source_error(const sg_source *source, uint32_t position, const char *format, ...)
    SG_PRINTF(3, 4);
// With `note`, from sg_point_at(), below it.
_Noreturn void sg_source_error_with_note(const sg_source *source, uint32_t position,
                                         const char *message, const char *note);
