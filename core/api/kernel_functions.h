#pragma once

#include "lang/module.h"

// The module's kernels and structs by name, as a host gets them.
sg_value sg_module_members(sg_module *module, bool is_fast);
