// The kinds of parameters that are one of a few words.
#include "api/parameters.h"
#include "support/text.h"

#include <string.h>

// None is the first word. `kind` is that of the error for any other.
static int read_word(sg_reader *reader, const char *const *words, sg_error_kind kind) {
    const sg_value *value = reader->value;
    for (int i = 0; words[i]; i++)
        if (value->kind == SG_NIL ||
            (value->kind == SG_STRING && strcmp(value->string, words[i]) == 0))
            return i;
    sg_text list = {0};
    for (int i = 0; words[i]; i++)
        sg_text_add(&list, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
    sg_raise(kind, "%s: %s must be %s, not %s", reader->function, reader->name, list.data,
             sg_value_description(value));
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

int sg_read_sort_kind(sg_reader *reader) {
    return read_word(reader, WORDS("stable", "quicksort", "mergesort", "heapsort"), SG_VALUE_ERROR);
}

// NumPy's programs name its one device. The settings decide where work runs.
int sg_read_device(sg_reader *reader) {
    return read_word(reader, WORDS("seengpu", "cpu"), SG_VALUE_ERROR);
}

bool sg_read_order(sg_reader *reader) {
    return read_word(reader, WORDS("C", "F", "A", "K"), SG_VALUE_ERROR) == 1;
}

bool sg_read_side(sg_reader *reader) {
    return read_word(reader, WORDS("left", "right"), SG_VALUE_ERROR);
}

int sg_read_indexing(sg_reader *reader) {
    return read_word(reader, WORDS("xy", "ij"), SG_VALUE_ERROR);
}

sg_index_mode sg_read_index_mode(sg_reader *reader) {
    return (sg_index_mode)read_word(reader, WORDS("raise", "wrap", "clip"), SG_VALUE_ERROR);
}

sg_overlap sg_read_overlap(sg_reader *reader) {
    return (sg_overlap)read_word(reader, WORDS("valid", "same", "full"), SG_VALUE_ERROR);
}

sg_fft_norm sg_read_fft_norm(sg_reader *reader) {
    return (sg_fft_norm)read_word(reader, WORDS("backward", "ortho", "forward"), SG_VALUE_ERROR);
}

bool sg_read_triangle(sg_reader *reader) {
    return read_word(reader, WORDS("L", "U", "l", "u"), SG_VALUE_ERROR) % 2;
}

sg_qr_mode sg_read_qr_mode(sg_reader *reader) {
    return (sg_qr_mode)read_word(reader, WORDS("reduced", "complete", "r"), SG_UNSUPPORTED_ERROR);
}

sg_norm_order sg_read_norm_order(sg_reader *reader) {
    if (reader->value->kind == SG_NIL)
        return (sg_norm_order){SG_USUAL_NORM, 0};
    if (reader->value->kind != SG_STRING)
        return (sg_norm_order){SG_POWER_NORM, sg_read_real(reader)};
    bool is_nuclear = read_word(reader, WORDS("fro", "nuc"), SG_VALUE_ERROR);
    return (sg_norm_order){is_nuclear ? SG_NUCLEAR_NORM : SG_FROBENIUS_NORM, 0};
}

sg_quantile_method sg_read_quantile_method(sg_reader *reader) {
    return (sg_quantile_method)read_word(
        reader, WORDS("linear", "lower", "higher", "nearest", "midpoint"), SG_UNSUPPORTED_ERROR);
}

sg_operation sg_read_ufunc(sg_reader *reader) {
    static const struct {
        const char *name;
        sg_operation operation;
    } others[] = {{"true_divide", SG_DO_DIVIDE},
                  {"mod", SG_DO_REMAINDER},
                  {"pow", SG_DO_POWER},
                  {"arctan2", SG_DO_ATAN2},
                  {"bitwise_left_shift", SG_DO_LEFT_SHIFT},
                  {"bitwise_right_shift", SG_DO_RIGHT_SHIFT}};
    const char *name = sg_read_string(reader);
    for (size_t i = 0; i < SG_COUNT(others); i++)
        if (strcmp(name, others[i].name) == 0)
            return others[i].operation;
    for (int i = 0; i < SG_OPERATION_COUNT; i++)
        if (strcmp(name, sg_operations[i].name) == 0 && sg_operations[i].operand_count == 2)
            return (sg_operation)i;
    sg_raise_expected(reader->function, "of a function of two operands", reader->value);
}
