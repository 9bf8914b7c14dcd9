// Runs: integers that count up by one from lane to lane, as most indices do. The interpreter keeps
// only a run's start, so a check of it is one comparison and an access is one copy. Its lanes are
// written out only for other uses.
#pragma once

#include "ir/analysis.h"

typedef struct {
    sg_ref *start_from; // for each value: the instruction that computes its start, or 0 if no run
    bool *needs_lanes;
} sg_runs;

sg_runs sg_find_runs(const sg_ir *ir, const sg_divergence *divergence);

// Whether the instruction is a check or an access that needs only the start of its index.
bool sg_indexes_by_run(const sg_ir *ir, const sg_runs *runs, const sg_instruction *instruction);
