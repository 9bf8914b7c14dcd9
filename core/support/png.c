#include "support/png.h"

#include "support/frame.h"

#include <stdlib.h>
#include <string.h>

enum { PAETH_FILTER = 4, LONGEST_CHUNK = 1 << 20, ADLER_MODULUS = 65521 };

static void put_big_endian(sg_text *out, uint32_t value) {
    uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                       (uint8_t)value};
    sg_text_put(out, (const char *)bytes, sizeof bytes);
}

// The neighbour that is nearest to the plane through all three.
static int paeth(int left, int above, int corner) {
    int plane = left + above - corner;
    int nearest = abs(plane - left) <= abs(plane - above) ? left : above;
    return abs(plane - nearest) <= abs(plane - corner) ? nearest : corner;
}

sg_text sg_png_rows(sg_png_format format, const uint8_t *pixels) {
    size_t step = (size_t)format.channels, length = format.width * step;
    uint8_t *rows = sg_alloc(sg_scratch(), format.height, length + 1), *out = rows;
    const uint8_t *above = SG_SCRATCH(uint8_t, length), *row = pixels;
    for (uint32_t y = 0; y < format.height; y++, above = row, row += length) {
        *out++ = PAETH_FILTER;
        for (size_t i = 0; i < length; i++)
            *out++ =
                (uint8_t)(row[i] -
                          (i < step ? above[i] : paeth(row[i - step], above[i], above[i - step])));
    }
    return (sg_text){.data = (char *)rows, .length = (size_t)(out - rows)};
}

static uint32_t adler32(const char *data, size_t size) {
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (sum + (uint8_t)data[i]) % ADLER_MODULUS;
        sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
    }
    return sum_of_sums << 16 | sum;
}

sg_text sg_png_uncompressed(sg_text rows) {
    sg_text stream = {0};
    sg_text_put(&stream, "\x78\x01", 2);
    for (size_t start = 0; start < rows.length; start += UINT16_MAX) {
        size_t size = SG_MIN_OF(rows.length - start, UINT16_MAX);
        uint8_t header[] = {start + size == rows.length, (uint8_t)size, (uint8_t)(size >> 8),
                            (uint8_t)~size, (uint8_t)(~size >> 8)};
        sg_text_put(&stream, (const char *)header, sizeof header);
        sg_text_put(&stream, rows.data + start, size);
    }
    put_big_endian(&stream, adler32(rows.data, rows.length));
    return stream;
}

static uint32_t crc32(const char *data, size_t size) {
    uint32_t of_byte[256], crc = UINT32_MAX;
    for (uint32_t byte = 0; byte < SG_COUNT(of_byte); byte++) {
        of_byte[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            of_byte[byte] = of_byte[byte] >> 1 ^ (of_byte[byte] & 1 ? 0xedb88320 : 0);
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ of_byte[(uint8_t)crc ^ (uint8_t)data[i]];
    return ~crc;
}

static void put_chunk(sg_text *file, const char *type, const char *data, size_t size) {
    put_big_endian(file, (uint32_t)size);
    size_t start = file->length;
    sg_text_put(file, type, strlen(type));
    sg_text_put(file, data, size);
    put_big_endian(file, crc32(file->data + start, file->length - start));
}

sg_text sg_png_file(sg_png_format format, const char *zlib_stream, size_t size) {
    static const char colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
    char depth_and_methods[5] = {8, colour_types[format.channels]};
    sg_text header = {0}, file = {0};
    put_big_endian(&header, format.width);
    put_big_endian(&header, format.height);
    sg_text_put(&header, depth_and_methods, sizeof depth_and_methods);

    sg_text_put(&file, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(&file, "IHDR", header.data, header.length);
    for (size_t start = 0; start < size; start += LONGEST_CHUNK)
        put_chunk(&file, "IDAT", zlib_stream + start, SG_MIN_OF(size - start, LONGEST_CHUNK));
    put_chunk(&file, "IEND", "", 0);
    return file;
}
