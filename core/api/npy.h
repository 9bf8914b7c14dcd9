// NumPy's .npy files: a short preamble, a header that is a Python dict as text, and the elements.
#pragma once

#include "graph/array.h"
#include "support/text.h"

enum { SG_NPY_LONGEST_HEADER = 1 << 20, SG_NPY_LONGEST_PREAMBLE = 12, SG_NPY_MAGIC_BYTES = 6 };

extern const char sg_npy_magic[];

typedef struct {
    sg_dtype dtype;
    bool is_swapped, is_fortran;
    sg_shape shape;
    uint64_t start, size; // of the elements, in bytes
} sg_npy_header;

// npy_header.c. `text` has the file's first `count` bytes: all of it, or enough for any header.
// `name` is for messages. The file is known to hold all the elements if this returns.
sg_npy_header sg_parse_npy_header(const char *name, const char *text, size_t count,
                                  uint64_t file_size);
sg_text sg_print_npy_header(sg_dtype dtype, const sg_shape *shape);

// npy_files.c
sg_array *sg_load_npy(const sg_value *file, const sg_value *mmap_mode);
void sg_save_npy(const sg_value *file, sg_array *array);
