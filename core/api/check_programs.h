// The fixed programs of `seengpu check`, and their results' digests.
#pragma once

#include "ir/types.h"
#include "support/value.h"

typedef struct {
    const char *name, *calls;
    sg_dtype dtype;
    uint32_t committed; // digest
} sg_fixed_program;

const sg_fixed_program *sg_fixed_programs(size_t *count);       // in scratch memory
uint32_t sg_digest_of_results(const sg_fixed_program *program); // under the settings in force
