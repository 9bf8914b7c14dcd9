#include "lang/source.h"

#include <string.h>

enum { SHOWN_AROUND_CARET = 70 }; // bytes, so that a very long line cannot crowd out the message

int sg_decode_utf8(const char *text, uint32_t *code_point) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    int length = bytes[0] >= 0xf8   ? 0
                 : bytes[0] >= 0xf0 ? 4
                 : bytes[0] >= 0xe0 ? 3
                 : bytes[0] >= 0xc0 ? 2
                                    : 0;
    *code_point &= 0x7fU >> length;
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code_point = *code_point << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = *code_point >= 0xd800 && *code_point <= 0xdfff;
    return *code_point < lowest[length] || *code_point > 0x10ffff || is_surrogate ? 0 : length;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

typedef struct {
    int line, column;
    uint32_t line_start;
} location;

static location locate(const sg_source *source, uint32_t position) {
    const char *text = source->text;
    uint32_t start = position >= 3 && strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    location at = {1, 1, start};
    for (uint32_t i = start; i < position; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            at = (location){at.line + 1, 1, i + 1};
        else
            at.column += !continues_character(text[i]);
    }
    return at;
}

void sg_refuse_long_source(const char *name) {
    sg_raise_at(SG_COMPILE_ERROR, 1, 1,
                sg_format("%s: the source is longer than the limit of %d MiB", name,
                          SG_MAX_SOURCE_BYTES >> 20));
}

void sg_check_encoding(const sg_source *source) {
    uint32_t code_point;
    const char *nul = memchr(source->text, 0, source->length);
    bool has_mark =
        strncmp(source->text, "\xff\xfe", 2) == 0 || strncmp(source->text, "\xfe\xff", 2) == 0;
    if (has_mark || (nul && nul < source->text + 2))
        sg_raise_at(
            SG_COMPILE_ERROR, 1, 1,
            sg_format("%s: the text is in UTF-16 or UTF-32; save it as UTF-8", source->name));
    for (uint32_t i = 0; i < source->length;) {
        int length = sg_decode_utf8(source->text + i, &code_point);
        if (!length || !code_point) {
            location at = locate(source, i);
            sg_raise_at(SG_COMPILE_ERROR, at.line, at.column,
                        sg_format("%s:%d:%d: byte 0x%02x is not UTF-8 text; the file is in another "
                                  "encoding, such as "
                                  "Latin-1 or UTF-16: save it as UTF-8",
                                  source->name, at.line, at.column,
                                  (unsigned char)source->text[i]));
        }
        i += (uint32_t)length;
    }
}

const char *sg_point_at(const sg_source *source, uint32_t position, const char *message) {
    const char *text = source->text;
    location at = locate(source, position);
    uint32_t start = position - SG_MIN_OF(position - at.line_start, SHOWN_AROUND_CARET);
    uint32_t end =
        position + (uint32_t)SG_MIN_OF(strcspn(text + position, "\r\n"), SHOWN_AROUND_CARET);
    while (continues_character(text[start]))
        start++;
    while (continues_character(text[end]))
        end++;
    sg_text out = {0};
    sg_text_add(&out, "%.200s:%d:%d: %s\n    %.*s\n    ", source->name, at.line, at.column, message,
                (int)(end - start), text + start);
    for (uint32_t i = start; i < position; i++)
        if (!continues_character(text[i]))
            sg_text_put(&out, text[i] == '\t' ? "\t" : " ", 1);
    sg_text_put(&out, "^", 1);
    return out.data;
}

void sg_source_error_with_note(const sg_source *source, uint32_t position, const char *message,
                               const char *note) {
    location at = locate(source, position);
    const char *pointed = sg_point_at(source, position, message);
    sg_raise_at(SG_COMPILE_ERROR, at.line, at.column,
                note ? sg_format("%s\n%s", pointed, note) : pointed);
}

void sg_source_error(const sg_source *source, uint32_t position, const char *format, ...) {
    sg_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_list(&message, format, arguments);
    va_end(arguments);
    sg_source_error_with_note(source, position, message.data, NULL);
}
