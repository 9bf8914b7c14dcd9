// What the WGSL emitter's files share. Each instruction becomes one `let`, and no name of the
// user's reaches the code.
#pragma once

#include "emit/export.h"
#include "emit/sections.h"
#include "ir/analysis.h"

typedef struct {
    const sg_export *exported;
    const sg_ir *ir;
    sg_structure structure;
    sg_divergence divergence;
    sg_sections helpers;
    sg_text globals, body;
    int indent;

    sg_dtype *stored_as; // for each memory; SG_VOID if the code never touches it
} sg_wgsl_writer;

// wgsl_limits.c

void sg_wgsl_refuse_lacks(const sg_export *e);

// wgsl_values.c

void sg_wgsl_line(sg_wgsl_writer *w, const char *format, ...) SG_PRINTF(2, 3);
const char *sg_wgsl_type(sg_dtype dtype);
const char *sg_wgsl_constant(sg_wgsl_writer *w, sg_dtype dtype, sg_bits bits);
const char *sg_wgsl_value(sg_wgsl_writer *w, sg_ref value);
const char *sg_wgsl_bitcast(sg_dtype from, sg_dtype to, const char *a); // a Bool is 0 or 1
// A call of the function sg_<helper> of helpers.wgsl.
const char *sg_wgsl_call(sg_wgsl_writer *w, const char *helper, const char *arguments);
const char *sg_wgsl_arithmetic(sg_wgsl_writer *w, sg_op op, sg_dtype dtype, const char *a,
                               const char *b, const char *c);
const char *sg_wgsl_expression(sg_wgsl_writer *w, const sg_instruction *pure);

// wgsl_memory.c

void sg_wgsl_declare_memories(sg_wgsl_writer *w);
void sg_wgsl_access(sg_wgsl_writer *w, sg_ref at); // a load, store, atomic or clear
void sg_wgsl_clear_shared(sg_wgsl_writer *w);
void sg_wgsl_barrier(sg_wgsl_writer *w);

// wgsl_subgroups.c

void sg_wgsl_subgroup_call(sg_wgsl_writer *w, sg_ref at);
