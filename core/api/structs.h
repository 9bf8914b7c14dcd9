// A struct of a module, as an element type that a host can name.
#pragma once

#include "ir/types.h"

typedef struct {
    sg_object object;
    void *module;
    const sg_type *type;
} sg_struct;

extern const sg_class sg_struct_class;
sg_struct *sg_struct_new(void *module, const sg_type *type);
