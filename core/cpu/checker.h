// The checker: steps that watch the interpreter's, and raise at a mistake in the kernel.
#pragma once

#include "cpu/machine.h"

typedef struct sg_race_checker {
    uint32_t tiles_along[3];
    uint64_t tile;
    int64_t traced_tile;
    bool *is_used, *is_used_by_user; // for each value
    bool has_warned_of_subnormal, has_warned_of_order;
    struct sg_history *history; // races.c
} sg_race_checker;

// The step to run after instruction `at`, or NULL.
sg_step_function sg_watcher_for(const sg_ir *ir, sg_ref at);

sg_race_checker *sg_checker_new(const sg_machine *m, const uint32_t tiles_along[3]);
void sg_checker_start_tile(sg_machine *m, uint64_t tile);

// "invocation 70 (lane 6 of workgroup 1)"
const char *sg_invocation_name(const sg_machine *m, uint64_t tile, uint32_t lane);
_Noreturn void sg_raise_check(const sg_step *s, const char *message);

// races.c
struct sg_history *sg_history_new(const sg_machine *m);
void sg_history_start_tile(struct sg_history *history);
const sg_step *sg_watch_access(const sg_step *s, sg_machine *m);
const sg_step *sg_watch_barrier(const sg_step *s, sg_machine *m);
