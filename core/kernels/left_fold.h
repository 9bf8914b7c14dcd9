// A left fold with a formula, which one invocation has to run.
#pragma once

#include "backend/backend.h"
#include "graph/array.h"

// The formula takes the total, an element and then `numbers`, of which only the types count here.
sg_program *sg_fold_program(const sg_formula *formula, sg_dtype total, sg_dtype element,
                            sg_array *const *numbers, uint32_t count);

typedef struct {
    sg_program *program;
    const char *remark; // for the report
    sg_array *values;
    int64_t first;     // the element to start at, in C order
    sg_array *initial; // this and the numbers are filled arrays
    sg_array *const *numbers;
    uint32_t count;
} sg_left_fold;

sg_value sg_run_left_fold(const sg_left_fold *fold);
