#include "api/npy.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

const char sg_npy_magic[] = "\x93NUMPY";

typedef struct {
    const char *name, *at, *end;
} reader;

_Noreturn static void refuse(const reader *r, sg_error_kind kind, const char *why) {
    sg_raise(kind, "cannot load %s: %s", r->name, why);
}

_Noreturn static void refuse_damage(const reader *r) {
    refuse(r, SG_VALUE_ERROR, "its header is damaged");
}

// Python's literals

static bool takes(reader *r, const char *word) {
    while (r->at < r->end && isspace((unsigned char)*r->at))
        r->at++;
    size_t length = strlen(word);
    bool is_there = (size_t)(r->end - r->at) >= length && memcmp(r->at, word, length) == 0;
    r->at += is_there ? length : 0;
    return is_there;
}

static void expect(reader *r, const char *word) {
    if (!takes(r, word))
        refuse_damage(r);
}

// Gives whether another item of a tuple or a dict follows.
static bool has_item(reader *r, bool is_first, const char *closer) {
    if (is_first || takes(r, ","))
        return !takes(r, closer);
    expect(r, closer);
    return false;
}

// Keys and types are short, and plain enough to be shown in a message.
static const char *read_word(reader *r) {
    enum { LONGEST = 32 };
    if (!takes(r, "'") && !takes(r, "\""))
        refuse_damage(r);
    const char *start = r->at;
    while (r->at < r->end && *r->at != start[-1] && isgraph((unsigned char)*r->at))
        r->at++;
    if (r->at == r->end || *r->at != start[-1] || r->at - start > LONGEST)
        refuse_damage(r);
    return sg_format("%.*s", (int)(r->at++ - start), start);
}

static int64_t read_length(reader *r) {
    takes(r, "");
    const char *start = r->at;
    int64_t length = 0;
    for (; r->at < r->end && isdigit((unsigned char)*r->at); r->at++)
        if (__builtin_mul_overflow(length, 10, &length) ||
            __builtin_add_overflow(length, *r->at - '0', &length))
            refuse(r, SG_VALUE_ERROR, "its shape is too large");
    if (r->at == start)
        refuse_damage(r);
    takes(r, "L"); // as Python 2 wrote it
    return length;
}

// The three entries

static void read_shape(reader *r, sg_npy_header *header) {
    expect(r, "(");
    for (sg_shape *shape = &header->shape; has_item(r, !shape->ndim, ")");) {
        if (shape->ndim == SG_MAX_AXES)
            refuse(r, SG_VALUE_ERROR, sg_format("an array has at most %d axes", SG_MAX_AXES));
        shape->axes[shape->ndim++] = read_length(r);
    }
}

// NumPy has no bfloat16 of its own, and writes that of ml_dtypes as two plain bytes.
static const char *code_of(sg_dtype dtype) {
    if (dtype == SG_BF16)
        return "V2";
    int kind = dtype == SG_BOOL       ? 'b'
               : sg_is_complex(dtype) ? 'c'
               : sg_is_inexact(dtype) ? 'f'
               : sg_is_signed(dtype)  ? 'i'
                                      : 'u';
    return sg_format("%c%u", kind, sg_size_of(dtype));
}

static void read_type(reader *r, sg_npy_header *header) {
    if (takes(r, "["))
        refuse(r, SG_UNSUPPORTED_ERROR, "its elements are records, which only NumPy has");
    const char *word = read_word(r), *code = word + (*word && strchr("<>|=", *word));
    if (*code == 'O')
        refuse(r, SG_VALUE_ERROR, "it holds Python objects, which would have to be unpickled");
    for (sg_dtype dtype = SG_VOID + 1; dtype < SG_ARRAY_DTYPE_COUNT; dtype++)
        if (strcmp(code, code_of(dtype)) == 0)
            header->dtype = dtype;
    if (!header->dtype)
        refuse(r, SG_UNSUPPORTED_ERROR, sg_format("seengpu has no element type like '%s'", word));
    header->is_swapped = *word == '>' && sg_size_of(header->dtype) > 1;
}

static void read_order(reader *r, sg_npy_header *header) {
    if (!(header->is_fortran = takes(r, "True")))
        expect(r, "False");
}

static void read_dict(reader *r, sg_npy_header *header) {
    static const struct {
        const char *key;
        void (*read)(reader *, sg_npy_header *);
    } entries[] = {{"descr", read_type}, {"fortran_order", read_order}, {"shape", read_shape}};
    unsigned seen = 0;
    for (expect(r, "{"); has_item(r, !seen, "}");) {
        const char *key = read_word(r);
        size_t i = 0;
        while (i < SG_COUNT(entries) && strcmp(key, entries[i].key) != 0)
            i++;
        if (i == SG_COUNT(entries) || seen >> i & 1)
            refuse_damage(r);
        seen |= 1U << i;
        expect(r, ":");
        entries[i].read(r, header);
    }
    takes(r, "");
    if (seen != (1U << SG_COUNT(entries)) - 1 || r->at != r->end)
        refuse_damage(r);
}

// The whole

// Leaves the reader on the dict alone.
static void read_preamble(reader *r) {
    size_t count = (size_t)(r->end - r->at);
    if (count >= 2 && memcmp(r->at, "PK", 2) == 0)
        refuse(r, SG_UNSUPPORTED_ERROR, "it is an .npz archive; unzip it to get its .npy files");
    if (memcmp(r->at, sg_npy_magic, SG_MIN_OF(count, SG_NPY_MAGIC_BYTES)) != 0)
        refuse(r, SG_VALUE_ERROR, "it is not an .npy file");
    if (count < SG_NPY_LONGEST_PREAMBLE)
        refuse(r, SG_VALUE_ERROR, "it is cut short, inside its header");
    const uint8_t *version = (const uint8_t *)r->at + SG_NPY_MAGIC_BYTES;
    if (version[0] < 1 || version[0] > 3 || version[1])
        refuse(r, SG_VALUE_ERROR,
               sg_format("its version, %d.%d, is unknown", version[0], version[1]));
    uint32_t length = 0;
    size_t length_bytes = version[0] == 1 ? 2 : 4;
    memcpy(&length, version + 2, length_bytes);
    r->at += SG_NPY_MAGIC_BYTES + 2 + length_bytes;
    if (length > SG_NPY_LONGEST_HEADER)
        refuse(r, SG_VALUE_ERROR, "its header is larger than the limit of 1 MiB");
    if (length > (size_t)(r->end - r->at))
        refuse(r, SG_VALUE_ERROR, "it is cut short, inside its header");
    r->end = r->at + length;
}

// Even an empty array's strides have to fit.
static uint64_t bytes_of(const reader *r, const sg_npy_header *header) {
    int64_t bytes = sg_size_of(header->dtype);
    bool is_empty = false;
    for (int axis = 0; axis < header->shape.ndim; axis++) {
        is_empty |= !header->shape.axes[axis];
        if (__builtin_mul_overflow(bytes, SG_MAX_OF(header->shape.axes[axis], 1), &bytes))
            refuse(r, SG_VALUE_ERROR, "its shape is too large");
    }
    return is_empty ? 0 : (uint64_t)bytes;
}

sg_npy_header sg_parse_npy_header(const char *name, const char *text, size_t count,
                                  uint64_t file_size) {
    reader r = {name, text, text + count};
    sg_npy_header header = {0};
    read_preamble(&r);
    read_dict(&r, &header);
    header.start = (uint64_t)(r.end - text);
    header.size = bytes_of(&r, &header);
    if (header.start + header.size > file_size)
        refuse(&r, SG_VALUE_ERROR,
               sg_format("it is cut short: it has %" PRIu64 " bytes, and its header needs %" PRIu64,
                         file_size, header.start + header.size));
    return header;
}

// Version 1, padded so that the elements are aligned.
sg_text sg_print_npy_header(sg_dtype dtype, const sg_shape *shape) {
    enum { PREAMBLE = SG_NPY_MAGIC_BYTES + 4, ALIGNMENT = 64 };
    sg_text dict = {0}, text = {0};
    sg_text_add(&dict, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                sg_size_of(dtype) == 1 ? '|' : '<', code_of(dtype));
    for (int axis = 0; axis < shape->ndim; axis++)
        sg_text_add(&dict, "%s%" PRId64, axis ? ", " : "", shape->axes[axis]);
    sg_text_add(&dict, "%s), }", shape->ndim == 1 ? "," : "");
    uint16_t length = (uint16_t)(sg_round_up(PREAMBLE + dict.length + 1, ALIGNMENT) - PREAMBLE);
    sg_text_put(&text, sg_npy_magic, SG_NPY_MAGIC_BYTES);
    sg_text_put(&text, (const char[]){1, 0, (char)length, (char)(length >> 8)}, 4);
    sg_text_add(&text, "%-*s\n", length - 1, dict.data);
    return text;
}
