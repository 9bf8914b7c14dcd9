// The CPU back ends: a lock-step interpreter and native code, on a pool of threads.
#pragma once

#include "backend/backend.h"
#include "emit/c.h"
#include "support/pool.h"

extern const sg_backend sg_interpreter, sg_native;

// The one of those for a kernel's next launch. Raises if the settings demand native code and there
// can be none. Under `auto`, or for a library kernel that is too large, that gives a reason
// instead.
const sg_backend *sg_choose_tier(sg_program *program, bool is_users_kernel,
                                 const char **why_not_native);

typedef enum { SG_BASELINE, SG_AVX2, SG_AVX512 } sg_vector_set;

sg_vector_set sg_cpu_vector_set(void);
const char *sg_cpu_simd(void); // its name
sg_c_target sg_cpu_target(void);
bool sg_checker_is_on(void);
