// Copying one kernel's code into another that is being built.
#pragma once

#include "ir/builder.h"

// What stands for the parts of the kernel that is copied.
typedef struct {
    const sg_ir *from;
    const uint32_t *memories; // for each of its own; NULL if they keep their numbers
    const sg_ref *arguments;  // for each that it reads; NULL if they keep their numbers
    uint32_t first_variable;
    sg_ref *values; // for each instruction that has been copied
} sg_splice;

sg_splice sg_start_splice(sg_builder *builder, const sg_ir *from, const uint32_t *memories,
                          const sg_ref *arguments);
sg_instruction sg_spliced(const sg_splice *splice, sg_ref at); // as it would be built
void sg_splice_instruction(sg_builder *builder, sg_splice *splice, sg_ref at);

// All of a kernel that has no strings, ids or memories of its own.
void sg_splice_kernel(sg_builder *builder, const sg_ir *from, const uint32_t *memories,
                      const sg_ref *arguments);
