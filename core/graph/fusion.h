// Fusing lazy expressions into a kernel of the library.
//
// Each expression becomes a function of the position in C order, which the library's source calls.
// Its arrays and scalars become further parameters, so new values compile nothing, and a repeated
// expression finds its program by its structure, with no text made.
#pragma once

#include "graph/operations.h"
#include "runtime/launch.h"

// A kernel of the library, and what it is given besides the expressions.
typedef struct {
    const char *file, *kernel;
    sg_dtype result;      // `type Result`
    sg_operation combine; // `fun combine(a, b)`
} sg_template;

typedef struct sg_fusion sg_fusion;

// A launch has fewer than 2^31 invocations an axis, so longer work goes in pieces.
enum { SG_LONGEST_LAUNCH = 1 << 30 };

sg_dtype sg_int_type_for(int64_t size); // a kernel's `Int`, in a fusion of that size

// The expressions are broadcast to `shape`.
sg_fusion *sg_fusion_new(const sg_shape *shape);
void sg_fusion_must_reach(sg_fusion *fusion, int64_t index); // makes `Int` wide enough
void sg_fuse(sg_fusion *fusion, const char *function, sg_array *expression);
// The function gives each element's index among the items that sg_add_array() passes.
void sg_fuse_positions(sg_fusion *fusion, const char *function, sg_array *stored);

// The caller adds the kernel's own parameters, and then runs it with sg_run_fused().
sg_request *sg_fused_request(sg_fusion *fusion, sg_template template, const char *op,
                             sg_setting_id floor);
void sg_run_fused(const sg_fusion *fusion, sg_request *request, uint64_t threads);

void sg_add_array(sg_request *request,
                  const sg_array *stored); // as a Buffer of all that it reaches
