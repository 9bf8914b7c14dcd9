// Measuring this machine, for the cost model.
#pragma once

#include "support/value.h"

// Times both sides, checks that they agree, and stores the speeds. Gives the `device`, the file's
// `path`, the `speeds`, and the `crossover` for `resident` and for `host` data, each nil if the GPU
// never won.
sg_value sg_tune(void);
