#include "api/fourier_rows.h"

#include "api/arguments.h"

sg_array *sg_fft_given(sg_fft_kind kind, sg_array *array, const sg_value *lengths,
                       const sg_value *axes, int usual_count, sg_fft_norm norm, const char *op) {
    int ndim = array->shape.ndim;
    sg_shape given = lengths->kind == SG_NIL ? (sg_shape){0} : sg_expect_new_shape(lengths);
    sg_value listed = sg_as_list(axes);
    size_t count = listed.count;
    if (axes->kind == SG_NIL)
        count = (size_t)(usual_count ? usual_count : lengths->kind == SG_NIL ? ndim : given.ndim);
    if (lengths->kind != SG_NIL && (size_t)given.ndim != count)
        sg_raise(SG_VALUE_ERROR, "%s: there are %d lengths in s, for %zu axes", op, given.ndim,
                 count);
    sg_fft_axis *steps = SG_SCRATCH(sg_fft_axis, count);
    for (size_t i = 0; i < count; i++) {
        sg_value from_end = sg_integer((int64_t)i - (int64_t)count);
        int axis = sg_expect_axis(axes->kind == SG_NIL ? &from_end : &listed.items[i], ndim);
        if (given.ndim && given.axes[i] < 0)
            given.axes[i] = array->shape.axes[axis];
        steps[i] = (sg_fft_axis){axis, given.ndim ? &given.axes[i] : NULL};
    }
    return sg_fft(kind, array, steps, count, norm, op);
}
