// Writing PNG, but for the compression, which a host's zlib may do between these two steps.
#pragma once

#include "support/text.h"

#include <stdint.h>

typedef struct {
    uint32_t width, height;
    int channels; // 1, 3 or 4, of a byte each
} sg_png_format;

// The filtered rows of packed pixels.
sg_text sg_png_rows(sg_png_format format, const uint8_t *pixels);
// For a host with no zlib: a stream that holds the rows as they are.
sg_text sg_png_uncompressed(sg_text rows);
sg_text sg_png_file(sg_png_format format, const char *zlib_stream, size_t size);
