// The user's kernels: checking a call's arguments, specialising, and launching.
#pragma once

#include "kernels/host_arrays.h"
#include "lang/module.h"

typedef struct {
    sg_object object;
    sg_module *module;
    const sg_signature *signature;
    bool is_fast;
    struct sg_specialization *specializations;
    sg_program *foreign; // if it is GLSL or SPIR-V (foreign.h), and then it has no module
} sg_kernel;

extern const sg_class sg_kernel_class;

sg_kernel *sg_kernel_new(sg_module *module, const sg_signature *signature, bool is_fast);

sg_module *sg_module_of(const sg_kernel *kernel); // raises for a foreign shader

typedef enum {
    SG_EACH_ELEMENT, // `grid` is not used
    SG_THREADS,
    SG_WORKGROUPS,
} sg_grid_kind;

void sg_call_kernel(sg_kernel *kernel, sg_grid_kind kind, const sg_value *grid,
                    const sg_value *arguments, const sg_value *named);
