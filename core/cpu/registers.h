// Gives each value, variable and mask of a kernel its place in the interpreter's registers. Places
// are reused as soon as possible, so that a tile's work stays in the first-level cache.
#pragma once

#include "cpu/machine.h"
#include "ir/analysis.h"

typedef struct {
    sg_slot *of_value; // for an IF, LOOP or BLOCK at which lanes may part: its mask
    sg_slot *of_variable;
    sg_ref *last_use;
    bool *is_invariant; // the same for the whole launch
    bool *is_alias;     // it shares its operand's or its variable's slot, and needs no step
    size_t size;
    size_t varying_size; // the part that grows with the lanes
} sg_registers;

sg_registers sg_assign_registers(const sg_ir *ir, const sg_structure *structure,
                                 const sg_divergence *divergence, uint32_t lanes);
