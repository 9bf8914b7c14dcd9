// Running a host's function under a tape.
#pragma once

#include "graph/tape.h"
#include "ops/ops.h"

// The operands of an SG_STEP_CALL are its arguments and then the steps that its block captured. Its
// details are these, and then each result's digest, or 0 if that was not traced.
typedef struct {
    int64_t kind, argument_count, result_count, ran_fast_maths;
} sg_call_details;

static inline const sg_call_details *sg_details_of_call(const sg_tape_step *call) {
    return (const sg_call_details *)call->details;
}

// What a tape's function was given and gave. Only their shapes and types are of use.
typedef struct {
    const sg_type *element;
    void *element_owner;
    sg_shape shape;
} sg_array_form;

const sg_array_form *sg_form_of_argument(const sg_tape *tape, size_t position);
const sg_array_form *sg_form_of_result(const sg_tape *tape, size_t position);

// Opens a tape, and puts the copies that its function is to get in place of the arguments.
sg_tape *sg_begin_call(sg_tape_kind kind, sg_arrays arguments);
// Closes it, and puts copies in place of the results. For a block that a gradient has to come back
// to, it gives a number for the host to know it by, and else 0.
uint64_t sg_end_call(sg_tape *tape, sg_arrays results);

// The same for a checkpoint's function when it runs again. The tape's inputs are the call's
// operands. It raises if the function did not do the same as before.
sg_tape *sg_begin_replay(const sg_tape_step *call, sg_arrays *arguments);
void sg_end_replay(sg_tape *tape, const sg_tape_step *call, sg_arrays results);
