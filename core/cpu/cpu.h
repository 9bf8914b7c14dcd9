// The CPU back end: a lock-step interpreter on a pool of threads.
#pragma once

#include "backend/backend.h"

extern const sg_backend sg_interpreter;

const char *sg_cpu_simd(void); // the vector instructions in use
int sg_cpu_threads(void);      // as the settings in force allow
bool sg_checker_is_on(void);
