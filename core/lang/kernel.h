// One kernel, from its declaration to IR.
#pragma once

#include "lang/type_checker.h"

// Fills in all but the parameters' access and the axes read, which come from the IR.
sg_signature sg_check_signature(sg_syntax *syntax, const sg_declaration *kernel);

// Optimised, and with its barriers proved.
// The first check fills in how the signature's buffers are indexed. A library kernel has none.
sg_ir sg_check_kernel(sg_syntax *syntax, const sg_declaration *kernel, const sg_variant *variant,
                      sg_signature *signature, bool is_first);
