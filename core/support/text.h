// Building text in the call's scratch memory. Numbers read and print alike in every locale.
#pragma once

#include "support/error.h"

#include <stdarg.h>
#include <stddef.h>

// A zeroed sg_text is empty and ready. Once added to, `data` ends in a NUL.
typedef struct {
    char *data;
    size_t length, capacity;
} sg_text;

void sg_text_put(sg_text *text, const char *data, size_t length);
void sg_text_add(sg_text *text, const char *format, ...) SG_PRINTF(2, 3);
void sg_text_add_list(sg_text *text, const char *format, va_list arguments) SG_PRINTF(2, 0);
// A line of code, indented by so many levels.
void sg_text_add_line(sg_text *text, int indent, const char *format, va_list arguments)
    SG_PRINTF(3, 0);
const char *sg_format(const char *format, ...) SG_PRINTF(1, 2);

// The length of the text's longest start that has at most `most` bytes and whole characters of
// UTF-8.
size_t sg_cut_length(const char *text, size_t most);

double sg_parse_real(const char *digits);

// Any thread. The shortest digits that read back as the same number: "2.0", "0.1", "1e+30", "nan".
enum { SG_NUMBER_TEXT = 32 };
void sg_print_real(char out[SG_NUMBER_TEXT], double value, bool single);

// Picks, of the names offered, the one that a wrong name was most likely meant to be.
typedef struct {
    const char *wrong;
    const char *best; // NULL while none is near
    size_t distance;
} sg_suggestion;

void sg_suggest(sg_suggestion *suggestion, const char *name);
const char *sg_suggestion_text(const sg_suggestion *suggestion); // "; did you mean 'x'?" or ""
