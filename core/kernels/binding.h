// Matching a call's values to a kernel's parameters: by position, by name, and a struct of buffers
// field by field.
#pragma once

#include "lang/module.h"

_Noreturn void sg_refuse_argument_count(const sg_signature *signature, size_t given);
// Gives a sequence with a value for each parameter. `named` is a record, or nil.
sg_value sg_bind_arguments(const sg_signature *signature, const sg_value *given,
                           const sg_value *named);
