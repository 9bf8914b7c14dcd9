// One launch of a fused kernel, which walks a domain, and may reduce one of its axes.
//
// The order of a reduction depends on its `length` and `inner` alone, so a row has the same bits in
// any batch, however a kernel shares it out:
//
// - If `inner` is 1 and `length` is 32 or more, a part has 16,384 terms. Term k goes to lane
//   k % 256. Each lane combines runs of 16 of its terms in turn, and then its runs in turn. The
//   lanes are folded in halves: first those 128 apart, then 64, and so on.
// - Otherwise runs of 16 terms are combined in turn, and then runs of 16 of those totals. A part
//   has 16 or 256 terms, which give the same order.
//
// The parts' totals are reduced again by the same rules. No chain is longer than 16, so a sum is as
// accurate as a pairwise one.
#pragma once

#include "graph/array.h"

enum { SG_LANES = 256, SG_RUN = 16, SG_BLOCK = 16384, SG_SHORTEST_FOR_LANES = 32 };

// A kernel does all of a last axis up to this long in one invocation, and so shares what its
// elements have in common.
enum { SG_LONGEST_UNROLLED_AXIS = 4 };

// From this many elements a launch gets a program that is made for its short lengths.
enum { SG_LARGE_LAUNCH = 1 << 15 };

static inline bool sg_is_reduced_in_lanes(int64_t length, int64_t inner) {
    return inner == 1 && length >= SG_SHORTEST_FOR_LANES;
}

typedef struct {
    sg_array *value; // It is broadcast to the target's shape.
    const sg_array *target;
    bool is_total; // It has an element for each total, and not for each term.
} sg_output;

typedef struct {
    sg_extents extents; // With no reductions, only `inner` is not 1.
    SG_LIST(sg_array *) reductions;
    SG_LIST(sg_output) outputs;
    const char *op;
    bool is_for_gpu;  // Either side can run it, but its form suits this one.
    bool must_finish; // It replaces what it reads, so it could not start again.
} sg_fused_launch;

void sg_run_fused_launch(const sg_fused_launch *launch);
// A launch with one output and no reduction.
void sg_run_map(const sg_array *target, sg_array *source, bool is_for_gpu, bool must_finish);
