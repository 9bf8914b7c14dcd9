#include "support/text.h"

#include "support/frame.h"
#include "support/os.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(sg_text *text, size_t extra) {
    if (text->data && text->length + extra < text->capacity)
        return;
    size_t capacity = SG_MAX_OF(text->capacity * 2, text->length + extra + 1);
    char *data = SG_SCRATCH(char, capacity);
    if (text->data)
        memcpy(data, text->data, text->length);
    text->data = data;
    text->capacity = capacity;
}

void sg_text_put(sg_text *text, const char *data, size_t length) {
    reserve(text, length);
    memcpy(text->data + text->length, data, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void sg_text_add_list(sg_text *text, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (length < sizeof brief) {
        sg_text_put(text, brief, length);
        return;
    }
    reserve(text, length);
    vsnprintf(text->data + text->length, length + 1, format, arguments);
    text->length += length;
}

void sg_text_add(sg_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_list(text, format, arguments);
    va_end(arguments);
}

void sg_text_add_line(sg_text *text, int indent, const char *format, va_list arguments) {
    sg_text_add(text, "%*s", 4 * indent, "");
    sg_text_add_list(text, format, arguments);
    sg_text_put(text, "\n", 1);
}

size_t sg_cut_length(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    while (length && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

const char *sg_format(const char *format, ...) {
    sg_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sg_text_add_list(&text, format, arguments);
    va_end(arguments);
    return text.data;
}

double sg_parse_real(const char *digits) {
    return sg_parse_plainly(digits, false);
}

void sg_print_real(char out[SG_NUMBER_TEXT], double value, bool single) {
    if (!isfinite(value)) {
        snprintf(out, SG_NUMBER_TEXT, "%s", isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
        return;
    }
    int decimals = 0;
    for (; decimals <= 16; decimals++) {
        sg_print_plainly(out, SG_NUMBER_TEXT, true, decimals, value);
        if (sg_parse_plainly(out, single) == value)
            break;
    }
    int exponent = (int)strtol(strchr(out, 'e') + 1, NULL, 10);
    if (exponent >= -4 && exponent < 16)
        sg_print_plainly(out, SG_NUMBER_TEXT, false, SG_MAX_OF(decimals - exponent, 1),
                         sg_parse_real(out));
}

enum { LONGEST_COMPARED = 48 };

// Edits between two names, ignoring case; swapping two neighbours is one edit.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
                best = SG_MIN_OF(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = SG_MIN_OF(best, cost[i - 1][j - 1] + !same);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = SG_MIN_OF(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void sg_suggest(sg_suggestion *suggestion, const char *name) {
    size_t length = strlen(name), wrong_length = strlen(suggestion->wrong);
    if (length > LONGEST_COMPARED || wrong_length > LONGEST_COMPARED)
        return;
    size_t distance = edit_distance(suggestion->wrong, wrong_length, name, length);
    if (distance * 3 <= SG_MAX_OF(length, wrong_length) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *sg_suggestion_text(const sg_suggestion *suggestion) {
    return suggestion->best ? sg_format("; did you mean '%s'?", suggestion->best) : "";
}
