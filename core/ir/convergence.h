// Rewriting a kernel so that all lanes make each subgroup call.
//
// Vulkan does not say which lanes take part in a call once they have gone different ways. So here
// none leaves a construct that holds a call: a lane that would is switched off, and gives the call
// nothing.
#pragma once

#include "ir/analysis.h"

// The first subgroup call that only part of a subgroup, or of a workgroup, may make. 0 if there is
// none.
sg_ref sg_first_partial_call(const sg_ir *ir, sg_extent extent);

// The lanes of each subgroup, or of each workgroup, then stay together.
sg_ir sg_ir_converged(const sg_ir *ir, sg_extent extent);

static inline bool sg_is_subgroup_call(sg_op op) {
    return sg_op_class_of(op) == SG_CLASS_SUBGROUP || op == SG_OP_SUBGROUP_BARRIER;
}
