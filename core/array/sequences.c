// Arrays whose elements follow from their positions. They take no memory until they are needed.
#include "array/create.h"
#include "array/operations.h"
#include "ir/fold.h"
#include "support/os.h"

#include <math.h>

static double expect_real(const sg_value *value, const char *what) {
    return sg_number_from_bits(SG_F64, sg_expect_scalar(value, SG_F64, true, what)).real;
}

static sg_value typed(sg_dtype dtype, sg_bits bits) {
    return sg_operand(sg_array_filled(dtype, &(sg_shape){0}, bits));
}

static int64_t count_steps(const sg_value *const bounds[3], bool is_real) {
    double real[3];
    for (int i = 0; i < 3; i++)
        real[i] = expect_real(bounds[i], "arange: a bound or step");
    if (real[2] == 0)
        sg_raise(SG_VALUE_ERROR, "arange: the step cannot be 0");
    double count = ceil((real[1] - real[0]) / real[2]);
    if (!(count < 0x1p62))
        sg_raise(SG_VALUE_ERROR, "arange: these bounds give no length that an array can have");
    if (is_real)
        return count > 0 ? (int64_t)count : 0;
    sg_int128 span = sg_wide_integer(bounds[1]) - sg_wide_integer(bounds[0]),
              step = sg_wide_integer(bounds[2]);
    return (int64_t)SG_MAX_OF((span + step - (step > 0 ? 1 : -1)) / step, 0);
}

// As NumPy does, it takes the first two elements in the result's type and goes on by their
// distance.
sg_array *sg_arange(const sg_value *start, const sg_value *stop, const sg_value *step,
                    const sg_value *dtype) {
    const sg_value zero = sg_integer(0), one = sg_integer(1);
    const sg_value *const bounds[] = {stop->kind == SG_NIL ? &zero : start,
                                      stop->kind == SG_NIL ? start : stop,
                                      step->kind == SG_NIL ? &one : step};
    bool is_real =
        bounds[0]->kind == SG_REAL || bounds[1]->kind == SG_REAL || bounds[2]->kind == SG_REAL;
    sg_shape shape = {1, {count_steps(bounds, is_real)}};
    sg_dtype exact = is_real ? SG_F64 : sg_own_type(bounds[0]) == SG_U64 ? SG_U64 : SG_I64;
    sg_dtype type = dtype->kind == SG_NIL ? exact : sg_expect_dtype(dtype);
    if (type == SG_BOOL)
        sg_raise(SG_TYPE_ERROR, "arange does not work on bool");
    sg_bits first = sg_expect_scalar(bounds[0], type, true, "arange");
    sg_bits distance =
        is_real ? sg_expect_scalar(bounds[2], exact, true, "arange") : (sg_bits)bounds[2]->integer;
    sg_bits second = sg_fold_cast(
        exact, type,
        sg_fold(SG_OP_ADD, exact, sg_expect_scalar(bounds[0], exact, true, "arange"), distance, 0));
    sg_array *scaled =
        sg_apply_to(SG_DO_MULTIPLY, sg_operand(sg_astype(sg_array_counting(&shape), type)),
                    typed(type, sg_fold(SG_OP_SUB, type, second, first, 0)));
    return sg_apply_to(SG_DO_ADD, sg_operand(scaled), typed(type, first));
}

static sg_value with_real(sg_operation operation, sg_value array, double real) {
    return sg_operand(sg_apply_to(operation, array, sg_real(real)));
}

// In NumPy's order of operations, so with its bits.
sg_array *sg_linspace(const sg_value *start, const sg_value *stop, const sg_value *count,
                      const sg_value *endpoint, const sg_value *dtype) {
    double low = expect_real(start, "linspace: start"), high = expect_real(stop, "linspace: stop");
    sg_value length = sg_integer(count->kind == SG_NIL ? 50 : sg_expect_integer(count, "num"));
    sg_shape shape = sg_expect_shape(&length);
    bool has_end = endpoint->kind == SG_NIL || sg_expect_boolean(endpoint, "endpoint");
    sg_dtype type = dtype->kind == SG_NIL ? SG_F64 : sg_expect_dtype(dtype);
    int64_t intervals = SG_MAX_OF(shape.axes[0] - has_end, 1);
    double step = (high - low) / (double)intervals;
    sg_value position = sg_operand(sg_array_counting(&shape));
    sg_value values =
        step == 0 ? with_real(SG_DO_MULTIPLY, with_real(SG_DO_DIVIDE, position, (double)intervals),
                              high - low)
                  : with_real(SG_DO_MULTIPLY, position, step);
    sg_value choice[] = {sg_operand(sg_apply_to(SG_DO_EQUAL, position, sg_integer(intervals))),
                         sg_real(high), with_real(SG_DO_ADD, values, low)};
    sg_array *result = sg_apply(SG_DO_WHERE, choice);
    if (sg_is_integer(type))
        result = sg_apply(SG_DO_FLOOR, (sg_value[]){sg_operand(result)});
    return sg_astype(result, type);
}

static sg_bits expect_seed(const sg_value *seed) {
    if (seed->kind == SG_NIL)
        return sg_random_bits();
    return (sg_bits)(seed->kind == SG_INTEGER ? seed->integer : sg_expect_integer(seed, "seed"));
}

sg_array *sg_samples(sg_distribution distribution, const sg_value *shape, const sg_value *seed,
                     const sg_value *dtype) {
    sg_shape axes = sg_expect_shape(shape);
    sg_dtype type = dtype->kind == SG_NIL ? SG_F64 : sg_expect_dtype(dtype);
    if (!sg_is_float(type))
        sg_raise_expected("dtype", "float32 or float64", dtype);
    sg_array *operands[] = {sg_array_filled(type, &(sg_shape){0}, 0),
                            sg_array_filled(SG_U64, &(sg_shape){0}, expect_seed(seed)),
                            sg_array_counting(&axes)};
    const char *name = distribution == SG_NORMAL ? "normal_sample" : "uniform_sample";
    return sg_array_applied(sg_formula_new(name, ""), type, &axes, operands, 3);
}
