#include "lang/source.h"

#include <string.h>

// In bytes, so that a very long line or name cannot crowd out the message.
enum { SHOWN_AROUND_CARET = 70, SHOWN_OF_NAME = 300 };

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
    const char *file;
    int line, column;
    const char *line_start, *caret; // in the text to show; NULL if there is none
} location;

static location locate_origin(const sg_origin *origin) {
    location at = {origin->file, origin->line, origin->column, NULL, NULL};
    if (!*origin->text)
        return at;
    at.line_start = at.caret = origin->text;
    for (int column = 1; column < at.column && *at.caret;)
        column += !continues_character(*++at.caret);
    return at;
}

static location locate(const sg_source *source, uint32_t position) {
    const sg_origin *origin = sg_find_origin(source->origins, position);
    if (origin)
        return locate_origin(origin);
    const char *text = source->text;
    uint32_t start = position >= 3 && strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    location at = {source->name, 1, 1, text + start, text + position};
    for (uint32_t i = start; i < position; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            at = (location){at.file, at.line + 1, 1, text + i + 1, at.caret};
        else
            at.column += !continues_character(text[i]);
    }
    return at;
}

// "name:line:column". A very long name loses its start, which says least about a file.
static const char *name_of(location at) {
    size_t length = strlen(at.file);
    const char *name = at.file + length - SG_MIN_OF(length, SHOWN_OF_NAME);
    while (name > at.file && continues_character(*name))
        name++;
    return sg_format("%s%s:%d%s", name > at.file ? "..." : "", name, at.line,
                     at.column ? sg_format(":%d", at.column) : "");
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
        if (!code_point && length) {
            location at = locate(source, i);
            sg_raise_at(SG_COMPILE_ERROR, at.line, at.column,
                        sg_format("%s: the text has a NUL byte here; the file is damaged, is not "
                                  "source, or is in UTF-16",
                                  name_of(at)));
        }
        if (!length) {
            location at = locate(source, i);
            sg_raise_at(SG_COMPILE_ERROR, at.line, at.column,
                        sg_format("%s: byte 0x%02x is not UTF-8 text; the file is in another "
                                  "encoding, such as "
                                  "Latin-1 or UTF-16: save it as UTF-8",
                                  name_of(at), (unsigned char)source->text[i]));
        }
        i += (uint32_t)length;
    }
}

const char *sg_point_at(const sg_source *source, uint32_t position, const char *message) {
    location at = locate(source, position);
    sg_text out = {0};
    sg_text_add(&out, "%s: %s", name_of(at), message);
    if (!at.caret)
        return out.data;
    const char *start = at.caret - SG_MIN_OF(at.caret - at.line_start, SHOWN_AROUND_CARET);
    const char *end = at.caret + SG_MIN_OF(strcspn(at.caret, "\r\n"), SHOWN_AROUND_CARET);
    while (continues_character(*start))
        start++;
    while (continues_character(*end))
        end++;
    sg_text_add(&out, "\n    ");
    for (const char *shown = start; shown < end; shown++) // a terminal would obey a control code
        sg_text_put(&out, (unsigned char)*shown < ' ' && *shown != '\t' ? "?" : shown, 1);
    sg_text_add(&out, "\n    ");
    for (; start < at.caret; start++)
        if (!continues_character(*start))
            sg_text_put(&out, *start == '\t' ? "\t" : " ", 1);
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
