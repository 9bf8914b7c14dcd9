// What the passes of this folder share. Everything is in scratch memory.
#pragma once

#include "ir/analysis.h"
#include "ir/splice.h"

// Builds a new kernel from an old one. The variables keep their numbers.
typedef struct {
    const sg_ir *from;
    sg_structure structure;
    sg_builder out;
    sg_splice splice;
} sg_rewriter;

void sg_start_rewriting(sg_rewriter *r, const sg_ir *from); // The constants are copied at once.
void sg_copy_instruction(sg_rewriter *r, sg_ref at);

static inline const sg_instruction *sg_old(const sg_rewriter *r, sg_ref at) {
    return &r->from->code.items[at];
}

static inline sg_ref sg_copied_operand(const sg_rewriter *r, sg_ref at, int operand) {
    return r->splice.values[sg_old(r, at)->operands[operand]];
}

// The next instruction of the same arm.
static inline sg_ref sg_next_in_arm(const sg_ir *ir, const sg_structure *structure, sg_ref at) {
    return 1 + (sg_opens(ir->code.items[at].op) ? sg_construct_end(ir, structure, at) : at);
}

// The outermost loop around an instruction, or 0.
sg_ref sg_outermost_loop(const sg_ir *ir, const sg_structure *structure, sg_ref at);
// For each value: it is the same in all rounds of the loops around it, and can be computed before.
const bool *sg_find_invariants(const sg_ir *ir, const sg_structure *structure);

// The type in which sg_build_load() and sg_build_store() keep a value. Not all devices have bytes.
static inline sg_dtype sg_stored_type(sg_dtype type) {
    return type == SG_BOOL ? SG_U32 : type;
}

sg_ref sg_build_truth(sg_builder *b, bool truth);
sg_ref sg_build_and(sg_builder *b, sg_ref x, sg_ref y);
sg_ref sg_build_or(sg_builder *b, sg_ref x, sg_ref y);
sg_ref sg_build_not(sg_builder *b, sg_ref x);
sg_ref sg_build_argument(sg_builder *b, uint32_t number);
uint32_t sg_build_variable_from(sg_builder *b, sg_ref value);
sg_ref sg_build_load(sg_builder *b, uint32_t memory, sg_dtype type, sg_ref index, sg_ref if_true);
void sg_build_store(sg_builder *b, uint32_t memory, sg_ref index, sg_ref if_true, sg_ref value);
void sg_build_add_to(sg_builder *b, uint32_t memory, sg_ref index, sg_ref if_true, sg_ref value);
void sg_build_atomic_add(sg_builder *b, uint32_t memory, sg_ref index, sg_ref if_true,
                         sg_ref value);
// A sum of cotangents, which may drop a term that turns out to be the constant 0.
sg_ref sg_build_sum(sg_builder *b, sg_ref x, sg_ref y);

// `for counter in 0..rounds`, in the form that sg_find_range() knows.
typedef struct {
    uint32_t variable;
    sg_ref counter;
} sg_counted_loop;

sg_counted_loop sg_begin_counted_loop(sg_builder *b, sg_ref rounds);
void sg_end_counted_loop(sg_builder *b, sg_counted_loop loop);
