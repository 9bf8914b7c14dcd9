// NumPy's `fft`.
#pragma once

#include "ops/ops.h"

typedef enum {
    SG_FFT_FORWARD,
    SG_FFT_INVERSE,
    SG_FFT_FROM_REALS,
    SG_FFT_TO_REALS,
    SG_FFT_FROM_HERMITIAN,
    SG_FFT_TO_HERMITIAN
} sg_fft_kind;

// Which way divides by the length.
typedef enum { SG_NORM_BACKWARD, SG_NORM_ORTHO, SG_NORM_FORWARD } sg_fft_norm;

typedef struct {
    int axis;
    const int64_t *length; // of the transform, or NULL for what follows from the axis
} sg_fft_axis;

// For a kind with real numbers, the last of the axes is the one that is halved.
sg_array *sg_fft(sg_fft_kind kind, sg_array *array, const sg_fft_axis *axes, size_t count,
                 sg_fft_norm norm, const char *op);
sg_array *sg_fft_along(sg_fft_kind kind, sg_array *array, const int64_t *length, int axis,
                       sg_fft_norm norm, const char *op);
sg_array *sg_with_length(sg_array *array, int axis, int64_t length); // cut, or with zeros after it
sg_array *sg_frequencies(int64_t count, double spacing, bool is_half);
sg_array *sg_fft_shift(sg_array *array, const sg_axes *axes, int direction);
sg_array *sg_convolve_by_transforms(sg_array *a, sg_array *b); // in full, of two lines
