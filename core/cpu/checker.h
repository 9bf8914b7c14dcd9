// The checker: steps that watch the interpreter's, and raise at a mistake in the kernel.
#pragma once

#include "cpu/machine.h"

typedef struct sg_checker {
    uint32_t tiles_along[3];
    uint64_t tile;
    int64_t traced_tile;
    bool *is_used; // for each value
    bool has_warned_of_order;
    struct sg_access_log *accesses; // races.c
} sg_checker;

// The step to run after instruction `at`, or NULL.
sg_step_function sg_watcher_for(const sg_ir *ir, sg_ref at);

sg_checker *sg_checker_new(const sg_machine *m, const uint32_t tiles_along[3]);
void sg_checker_start_tile(sg_machine *m, uint64_t tile);

typedef struct {
    uint32_t global[3], group[3];
    int axes; // that the launch uses
} sg_invocation;

sg_invocation sg_invocation_at(const sg_machine *m, uint64_t tile, uint32_t lane);
const char *sg_invocation_name(sg_invocation who); // "invocation 70 of workgroup 1"
_Noreturn void sg_raise_check(const sg_step *s, const sg_machine *m, const char *message);

static inline uint32_t sg_access_size(const sg_ir *ir, const sg_instruction *i) {
    return sg_size_of(i->op == SG_OP_STORE ? sg_type_of(ir, i->operands[2]) : i->type);
}

// own_elements.c. For each memory: whether no two invocations can touch the same part of it.
const bool *sg_find_unshared_buffers(const sg_launch *launch);

// races.c
struct sg_access_log *sg_access_log_new(const sg_machine *m);
void sg_access_log_start_tile(struct sg_access_log *accesses);
const sg_step *sg_watch_access(const sg_step *s, sg_machine *m);
const sg_step *sg_watch_barrier(const sg_step *s, sg_machine *m);
