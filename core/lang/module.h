// The kernel language's front end: source to checked kernels, and a kernel to IR at given widths.
#pragma once

#include "ir/host_values.h"
#include "ir/ir.h"
#include "lang/source.h"
#include "lang/stage.h"

typedef struct sg_module sg_module;
extern const sg_class sg_module_class;

typedef struct {
    const char *name;
    const sg_type *type;
    uint32_t position; // in the source
    bool is_uniform;   // spelled Uniform<T>
    bool is_read, is_written;
    const char *group; // the parameter whose field it is, if that is a struct with buffers; or NULL
    // How a buffer is indexed
    uint8_t axes; // the fewest that its array may have; 0 if it is never used by axes
    bool has_exact_axes, is_flat;
} sg_parameter;

// A launch gives each parameter, in order: for a Buffer, a buffer and its length as an Int; for an
// Image, a buffer, its width and its height; for a value, its leaves, or a buffer if it is in
// memory. For an Append it gives SG_LIST_BUFFERS buffers with their lengths (the log, the tags, the
// counts, the ends and the list's own count), then whether all appends are counted, the grid's
// width and height, and the capacity (kernels/lists.c). After all those come, for each buffer with
// `axes`, so many lengths, and if it is strided, as many strides and the place of its first item.
enum { SG_LIST_BUFFERS = 5 };

static inline uint32_t sg_buffers_of(const sg_type *type) {
    return type->kind == SG_TYPE_APPEND ? SG_LIST_BUFFERS : 1;
}

typedef struct {
    const char *name;
    const struct sg_declaration *declaration;
    sg_parameter *parameters;
    uint32_t parameter_count;
    sg_stage stage;
    sg_ports inputs, outputs; // of a vertex or fragment function, in the order of their leaves
    uint32_t workgroup[3];
    sg_widths widths; // where no array decides them
    int axes_read;    // up to the last axis whose id it reads; at least 1
} sg_signature;

static inline bool sg_is_stage_input(const sg_signature *signature, const sg_parameter *parameter) {
    return signature->stage != SG_COMPUTE && sg_is_value_type(parameter->type) &&
           !parameter->is_uniform;
}

// What keeps a kernel from being exported or launched from C, or NULL.
const char *sg_what_needs_a_host(const sg_signature *signature);
const char *sg_access_name(const sg_parameter *parameter);  // "read", "write" or "read_write"
sg_value sg_workgroup_value(const sg_signature *signature); // empty unless it is a compute kernel

// What a kernel is specialised for. Compared as bytes, so start from zero.
typedef struct {
    sg_widths widths;
    bool is_fast;
    bool narrows_floats;    // maths functions work in float32
    bool has_plain_sharing; // as in sg_ir
    uint8_t slope_depth;    // how often it may be differentiated; if 0, it is for a back end
    bool checks_library;    // library kernels are otherwise trusted to stay in range
    struct {
        uint8_t same_as; // 1 + an earlier parameter that is the same array, or 0
        bool in_memory;  // a value that comes in a one-element array
        bool is_strided; // a buffer that is not packed
        bool has_bytes;  // an image of floats that is stored as uint8
    } parameters[SG_MAX_PARAMETERS];
} sg_variant;

// Checks every kernel. `constants` is a record that overrides the source's, or nil.
sg_module *sg_module_compile(const char *name, const char *text, size_t length,
                             const sg_value *constants);
sg_module *sg_module_compile_printed(const char *text, size_t length, sg_origins origins);

const sg_source *sg_module_source(const sg_module *module);
// What it was compiled from: `source`, `name`, `constants`, and `origins` as lists of their
// members.
sg_value sg_module_recipe(const sg_module *module);
const sg_signature *sg_module_kernels(const sg_module *module, uint32_t *count);
const sg_type *const *sg_module_structs(const sg_module *module, uint32_t *count);

// The results are optimised, and in scratch memory.
sg_ir sg_specialize(sg_module *module, const sg_signature *kernel, const sg_variant *variant);
sg_ir sg_compile_library(const char *name, const char *text, const char *kernel,
                         const sg_variant *variant);
