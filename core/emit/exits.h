// Leaving loops and blocks in a shader. GLSL and WGSL can only break out of the innermost loop or
// switch, so an exit that goes further sets a flag, which each construct on the way then tests.
#pragma once

#include "ir/analysis.h"

typedef struct {
    SG_LIST(sg_ref) targets;
} sg_passing_exits;

sg_ref sg_breakable_around(const sg_ir *ir, const sg_structure *structure, sg_ref at);

// For each loop and block: the targets of the exits that pass through it, or itself if it has a
// flag.
sg_passing_exits *sg_find_passing_exits(const sg_ir *ir, const sg_structure *structure);

// Whether `operand` of a comparison may be a loop's counter just after its step. Mesa 22 miscounts
// the rounds if such a test would have held for the first value, so the operand must be hidden.
bool sg_tests_stepped_counter(const sg_ir *ir, const sg_instruction *i, int operand);
