// What each function of `fft` means, in terms of the transforms of fft_passes.c.
#include "ops/fourier.h"

#include "ops/compose.h"
#include "ops/compositions.h"
#include "ops/fft.h"

#include <inttypes.h>
#include <math.h>

sg_array *sg_with_length(sg_array *array, int axis, int64_t length) {
    if (sg_length(array, axis) >= length)
        return sg_part(array, axis, 0, length);
    sg_padding padding[SG_MAX_AXES] = {0};
    padding[axis].widths[1] = length - sg_length(array, axis);
    return sg_pad(array, padding, SG_PAD_CONSTANT);
}

static sg_dtype float_type_for(const sg_array *array) {
    sg_dtype dtype = sg_dtype_of_array(array);
    return sg_is_inexact(dtype) ? sg_float_for(dtype) : SG_F64;
}

static sg_array *as_complex(sg_array *array) {
    return sg_astype(array, sg_complex_for(float_type_for(array)));
}

static sg_array *transform_complex(sg_array *array, int axis, sg_transform t) {
    int64_t given = SG_MIN_OF(sg_length(array, axis), t.length);
    return sg_transform_along(as_complex(sg_part(array, axis, 0, given)), axis, t);
}

static sg_array *transform_from_reals(sg_array *array, int axis, sg_transform t) {
    if (sg_is_complex(sg_dtype_of_array(array)))
        sg_raise(SG_TYPE_ERROR, "%s needs real numbers, not %s", t.op,
                 sg_element_name(array->element));
    int64_t half = t.length / 2;
    if (t.length % 2) {
        t.wanted = half + 1;
        return transform_complex(array, axis, t);
    }
    // Neighbours become the parts of one complex number.
    int last = sg_last_axis(array);
    array = sg_with_length(sg_astype(array, float_type_for(array)), axis, t.length);
    sg_array *pairs = sg_array_view(sg_in_memory(sg_move_axis(array, axis, last)));
    pairs->element = sg_scalar_type(sg_complex_for(sg_dtype_of_array(array)));
    pairs->shape.axes[last] = half;
    pairs->size /= 2;
    pairs->strides[last] *= 2;
    t.length = half;
    t.pairing = SG_PAIRS_AFTER;
    t.wanted = half + 1;
    t.scale /= 2;
    return sg_move_axis(sg_transform_along(pairs, last, t), last, axis);
}

static sg_array *transform_to_reals(sg_array *array, int axis, sg_transform t) {
    int64_t half = t.length / 2;
    array = sg_with_length(as_complex(array), axis, half + 1);
    if (t.length % 2) {
        sg_array *first =
            sg_astype(sg_real_part(sg_part(array, axis, 0, 1)), sg_dtype_of_array(array));
        sg_array *rest = sg_part(array, axis, 1, half);
        sg_array *parts[] = {first, rest, sg_conjugated(sg_flip(rest, SG_AXIS(axis)))};
        return sg_real_part(
            sg_transform_along(sg_concatenate(parts, SG_COUNT(parts), axis), axis, t));
    }
    int last = sg_last_axis(array);
    t.length = t.wanted = half;
    t.pairing = SG_PAIRS_BEFORE;
    sg_array *pairs = sg_transform_along(sg_move_axis(array, axis, last), last, t);
    sg_shape shape = pairs->shape;
    shape.axes[last] *= 2;
    const sg_type *real = sg_scalar_type(float_type_for(array));
    return sg_move_axis(sg_array_in_place_of(pairs, real, &shape), last, axis);
}

static bool is_inverse(sg_fft_kind kind) {
    return kind == SG_FFT_INVERSE || kind == SG_FFT_TO_REALS || kind == SG_FFT_TO_HERMITIAN;
}

static bool gives_reals(sg_fft_kind kind) {
    return kind == SG_FFT_TO_REALS || kind == SG_FFT_FROM_HERMITIAN;
}

static int64_t length_of_transform(sg_fft_kind kind, const sg_array *array, sg_fft_axis along,
                                   const char *op) {
    int64_t own = sg_length(array, along.axis);
    int64_t length = along.length ? *along.length : gives_reals(kind) ? 2 * (own - 1) : own;
    if (length < 1)
        sg_raise(SG_VALUE_ERROR, "%s: a transform needs at least one point, not %" PRId64, op,
                 length);
    if (length > SG_LONGEST_TRANSFORM)
        sg_raise(SG_VALUE_ERROR, "%s: a transform has at most 2^30 points, not %" PRId64, op,
                 length);
    return length;
}

static sg_array *transform(sg_fft_kind kind, sg_array *array, int axis, sg_transform t) {
    switch (kind) {
    case SG_FFT_FROM_REALS: return transform_from_reals(array, axis, t);
    case SG_FFT_TO_HERMITIAN: return sg_conjugated(transform_from_reals(array, axis, t));
    case SG_FFT_TO_REALS: return transform_to_reals(array, axis, t);
    case SG_FFT_FROM_HERMITIAN: return transform_to_reals(sg_conjugated(array), axis, t);
    case SG_FFT_FORWARD:
    case SG_FFT_INVERSE: break;
    }
    return transform_complex(array, axis, t);
}

sg_array *sg_fft_along(sg_fft_kind kind, sg_array *array, const int64_t *length, int axis,
                       sg_fft_norm norm, const char *op) {
    sg_transform t = {.op = op, .scale = 1};
    t.length = t.wanted =
        length_of_transform(kind, sg_expect_numbers(array, op), (sg_fft_axis){axis, length}, op);
    if (norm == SG_NORM_ORTHO)
        t.scale = 1 / sqrt((double)t.length);
    else if (is_inverse(kind) == (norm == SG_NORM_BACKWARD))
        t.scale = 1 / (double)t.length;
    t.is_inverse = kind == SG_FFT_INVERSE || gives_reals(kind);
    bool was_paused = sg_pause_tracing();
    sg_array *result = transform(kind, array, axis, t);
    sg_resume_tracing(was_paused);
    return sg_trace(result, SG_STEP_FFT, SG_OPERANDS(array),
                    SG_DETAILS(kind, t.length, axis, norm));
}

sg_array *sg_fft(sg_fft_kind kind, sg_array *array, const sg_fft_axis *axes, size_t count,
                 sg_fft_norm norm, const char *op) {
    sg_fft_kind of_others = is_inverse(kind) ? SG_FFT_INVERSE : SG_FFT_FORWARD;
    if (!count && kind != of_others)
        sg_raise(SG_INDEX_ERROR, "%s needs at least one axis", op);
    for (size_t step = 0; step < count; step++) {
        size_t i = gives_reals(kind) ? step : count - 1 - step;
        array = sg_fft_along(i == count - 1 ? kind : of_others, array, axes[i].length, axes[i].axis,
                             norm, op);
    }
    return array;
}

sg_array *sg_frequencies(int64_t count, double spacing, bool is_half) {
    if (count < 1)
        sg_raise(SG_VALUE_ERROR, "there must be at least one sample, not %" PRId64, count);
    sg_array *cycles = sg_positions(is_half ? count / 2 + 1 : count);
    if (!is_half)
        cycles = SG_WHERE(SG_DO2(LESS, cycles, count - count / 2), cycles,
                          SG_DO2(SUBTRACT, cycles, count));
    return SG_DO2(MULTIPLY, cycles, 1 / ((double)count * spacing));
}

sg_array *sg_fft_shift(sg_array *array, const sg_axes *axes, int direction) {
    for (int axis = 0; axis < array->shape.ndim; axis++)
        if (sg_has_axis(axes, axis))
            array = sg_roll(array, direction * (sg_length(array, axis) / 2), axis);
    return array;
}

sg_array *sg_convolve_by_transforms(sg_array *a, sg_array *b) {
    sg_dtype dtype = sg_promote(sg_dtype_of_array(a), sg_dtype_of_array(b));
    int64_t count = a->size + b->size - 1, length = 2 * sg_quick_length(sg_pieces_in(count, 2));
    sg_fft_kind there = sg_is_complex(dtype) ? SG_FFT_FORWARD : SG_FFT_FROM_REALS;
    sg_fft_kind back = sg_is_complex(dtype) ? SG_FFT_INVERSE : SG_FFT_TO_REALS;
    a = sg_fft_along(there, sg_astype(a, dtype), &length, 0, SG_NORM_BACKWARD, "convolve");
    b = sg_fft_along(there, sg_astype(b, dtype), &length, 0, SG_NORM_BACKWARD, "convolve");
    sg_array *full =
        sg_fft_along(back, SG_DO2(MULTIPLY, a, b), &length, 0, SG_NORM_BACKWARD, "convolve");
    return sg_astype(sg_part(full, 0, 0, count), dtype);
}
