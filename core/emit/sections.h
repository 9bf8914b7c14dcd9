// Helper functions for generated code, taken from embedded files as they are needed.
//
// A section starts at "//# name", followed by the sections that it needs. One with placeholders, a
// "$" and a letter, is written once for each type that it is used at.
#pragma once

#include "ir/types.h"
#include "support/table.h"
#include "support/text.h"

typedef struct {
    const char *files[2]; // The second may be NULL.
    // The letter 'T' must give the same text for two types only if all letters do.
    const char *(*placeholder)(void *context, char letter, sg_dtype dtype);
    void *context;
    sg_text text;
    sg_table written;
} sg_sections;

void sg_need_section(sg_sections *sections, const char *name, sg_dtype dtype);
// For helpers that the caller adds to `text` itself: true only the first time for each name.
bool sg_is_first_need(sg_sections *sections, const char *name);
