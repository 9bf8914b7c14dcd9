// For rows_fft.def.
#pragma once

#include "ops/fourier.h"

// `lengths` and `axes` may be nil. If both are, it takes the last `usual_count` axes, or all for 0.
sg_array *sg_fft_given(sg_fft_kind kind, sg_array *array, const sg_value *lengths,
                       const sg_value *axes, int usual_count, sg_fft_norm norm, const char *op);
