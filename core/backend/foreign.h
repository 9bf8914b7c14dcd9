// A foreign shader: a SPIR-V module of the user's, and what reflection found in it.
#pragma once

#include "ir/types.h"

// No Vulkan device demands more of the place where a bound buffer starts.
enum { SG_BINDING_ALIGNMENT = 256 };

// A storage buffer, a uniform buffer, or one member of the push constants.
typedef struct {
    const char *name;
    const sg_type *type;     // a storage buffer's is only for show; the others are value types
    const uint32_t *offsets; // of a value's leaves, in bytes from the start of its block
    bool is_uniform, is_read, is_written;

    // Of a buffer:
    sg_dtype dtype;      // of all its numbers; SG_VOID if they differ
    uint64_t least_size; // in bytes, like the next two
    uint64_t head;       // what comes before the array that it ends in
    uint64_t stride;     // of that array; 0 if there is none
} sg_foreign_parameter;

// Its program's IR has no code. It lists the buffers, and the push constants as 64-bit words.
typedef struct sg_foreign {
    const uint32_t *words;       // as given
    const uint32_t *bound_words; // the same, with buffer i at binding i of set 0
    size_t size;                 // of each, in bytes
    const char *entry;
    SG_LIST(sg_foreign_parameter) parameters; // the buffers first, by set and binding
    uint32_t push_bytes;
    uint64_t shared_bytes;
    uint64_t needs; // of a device, as vulkan/capabilities.c counts them
    int axes_read;  // as in sg_signature
} sg_foreign;
