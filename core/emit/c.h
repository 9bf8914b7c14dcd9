// IR to C on vector types, which gives the interpreter's bits.
#pragma once

#include "ir/ir.h"

typedef struct {
    uint32_t vector_bits; // 128, 256 or 512
    bool has_avx;         // AVX2 and FMA for 256 bits; AVX-512 F, BW, DQ and VL for 512
} sg_c_target;

// The argument of the generated function, which c_helpers.txt declares in the same way. Each thread
// has its own.
typedef struct {
    char *const *buffers;
    const sg_bits *arguments;
    uint32_t threads[3];
    uint32_t tiles_along[2], tile_width; // a cooperative kernel's tile is a workgroup
    uint32_t bypasses_cache;             // The results are too large to stay in the cache.
    char *scratch;                       // aligned to 64 bytes
    const atomic_int *stop;              // once it is not 0, loops are abandoned
    uint32_t range_site, assertion_site; // the first faults that were met, or 0
    sg_bits range_index, range_limit;
} sg_c_call;

// Runs the tiles from `first` up to `end`.
typedef void sg_c_kernel(sg_c_call *call, uint64_t first, uint64_t end);
typedef size_t sg_c_scratch_size(void);
#define SG_C_KERNEL "seengpu_kernel"
#define SG_C_SCRATCH_SIZE "seengpu_scratch_size"

// The kernel must not print. The text is in scratch memory, and has nothing of the user's own.
const char *sg_emit_c(const sg_ir *ir, sg_c_target target);
