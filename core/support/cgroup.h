// The limits of this process's control group and of those above it, in Linux's version 1 or 2.
#pragma once

#include <stdint.h>

// Each is UINT64_MAX if there is none.
uint64_t sg_cgroup_cores(void);
uint64_t sg_cgroup_memory(void);
