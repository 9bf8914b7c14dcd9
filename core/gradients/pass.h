// A backward pass: from the cotangents of a tape's results to those of its arguments.
//
// The core never calls the host, so a pass stops wherever it needs a function of the host's to run,
// and goes on with the answer.
#pragma once

#include "gradients/calls.h"

typedef struct {
    uint64_t ticket;     // of the call that the host has to answer for; 0 if the pass has ended
    sg_arrays arguments; // of that call. At the end they are the gradients.
    sg_arrays results, cotangents; // only for custom_vjp
} sg_pass_state;

// The cotangents are as JAX's, and any may be NULL. If the pass `is_last`, it lets go of what the
// tape has saved as it goes.
sg_tape *sg_begin_pass(sg_tape *tape, sg_arrays cotangents, bool is_last);

// The answer for a checkpoint is its function's results. For custom_vjp it is a cotangent or NULL
// for each argument. At first there is none.
sg_pass_state sg_continue_pass(sg_tape *pass, sg_arrays answer);
void sg_abandon_pass(sg_tape *pass);
