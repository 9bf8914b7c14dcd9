// Bringing a kernel into the simple form that reverse.c takes.
//
// It has no BLOCK, no check, and no effect but on memory. A loop either counts (sg_find_range())
// or ends with its only EXIT. Three more arguments give the size of the grid.
//
// A memory is *plain* if its loads give what it held before the launch, and an invocation's stores
// to it all come at the end and go to different elements. Any other is *dynamic*. Its loads are
// numbered as they run: the last operand of each is its place in a *log* of the values, so that
// code can be run again without changing memory.
#pragma once

#include "ir/ir.h"

typedef struct {
    sg_ir ir;
    const bool *is_dynamic; // for each memory
    uint32_t log_length;    // a variable
    uint32_t grid;          // the first of those arguments
} sg_prepared;

sg_prepared sg_prepare_for_reverse(const sg_ir *ir);

// The passes

sg_ir sg_unroll_short_loops(const sg_ir *ir);
// Keeps stored values in variables wherever that makes a memory plain.
sg_ir sg_promote_stores(const sg_ir *ir, bool *is_dynamic);
sg_ir sg_exits_to_flags(const sg_ir *ir);
