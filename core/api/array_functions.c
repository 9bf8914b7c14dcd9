#include "api/arguments.h"
#include "api/functions.h"
#include "api/read.h"
#include "api/upload.h"
#include "runtime/progress.h"
#include "support/os.h"

#include <string.h>

sg_array *sg_host_chain(const sg_value *value) {
    if (value->kind == SG_CLOSED)
        sg_raise(SG_VALUE_ERROR, "the array is closed");
    return sg_expect_object(value, &sg_array_class, "the data");
}

sg_array *sg_host_array(const sg_value *value) {
    return sg_shaped(sg_host_chain(value));
}

// (data, dtype)
sg_value sg_host_upload(const sg_value *arguments) {
    return sg_object_value(sg_upload(&arguments[0], &arguments[1]));
}

// (bytes, dtype)
sg_value sg_host_frombytes(const sg_value *arguments) {
    return sg_object_value(sg_from_bytes(&arguments[0], &arguments[1]));
}

// (shape, value, dtype)
sg_value sg_host_full(const sg_value *arguments) {
    return sg_object_value(sg_full(&arguments[0], &arguments[1], &arguments[2]));
}

// (shape, dtype)
sg_value sg_host_zeros(const sg_value *arguments) {
    return sg_object_value(sg_zeros(&arguments[0], &arguments[1]));
}

// (start, stop, step, dtype)
sg_value sg_host_arange(const sg_value *arguments) {
    const char *what = "arange: a bound or step";
    sg_number start = sg_integer_number(0), stop = sg_expect_number(&arguments[0], what);
    if (arguments[1].kind != SG_NIL) {
        start = stop;
        stop = sg_expect_number(&arguments[1], what);
    }
    sg_number step =
        arguments[2].kind == SG_NIL ? sg_integer_number(1) : sg_expect_number(&arguments[2], what);
    return sg_object_value(sg_arange(start, stop, step, sg_dtype_or(&arguments[3], SG_VOID)));
}

// (start, stop, count, endpoint, dtype)
sg_value sg_host_linspace(const sg_value *arguments) {
    double low = sg_real_of(sg_expect_number(&arguments[0], "linspace: start"));
    double high = sg_real_of(sg_expect_number(&arguments[1], "linspace: stop"));
    sg_value count =
        sg_integer(arguments[2].kind == SG_NIL ? 50 : sg_expect_integer(&arguments[2], "num"));
    bool has_end = arguments[3].kind == SG_NIL || sg_expect_boolean(&arguments[3], "endpoint");
    return sg_object_value(sg_linspace(low, high, sg_expect_shape(&count).axes[0], has_end,
                                       sg_dtype_or(&arguments[4], SG_F64)));
}

static sg_bits expect_seed(const sg_value *seed) {
    if (seed->kind == SG_NIL)
        return sg_random_bits();
    return (sg_bits)(seed->kind == SG_INTEGER ? seed->integer : sg_expect_integer(seed, "seed"));
}

static sg_value samples(sg_distribution distribution, const sg_value *arguments) {
    sg_shape shape = sg_expect_shape(&arguments[0]);
    sg_dtype dtype = sg_dtype_or(&arguments[2], SG_F64);
    if (!sg_is_float(dtype))
        sg_raise_expected("dtype", "float32 or float64", &arguments[2]);
    return sg_object_value(sg_samples(distribution, &shape, expect_seed(&arguments[1]), dtype));
}

// (shape, seed, dtype), like the next
sg_value sg_host_random(const sg_value *arguments) {
    return samples(SG_UNIFORM, arguments);
}

sg_value sg_host_normal(const sg_value *arguments) {
    return samples(SG_NORMAL, arguments);
}

// Each has one of the three functions.
typedef struct {
    const char *name;
    sg_array *(*plain)(sg_array *, const sg_axes *, bool keepdims);
    sg_array *(*spread)(sg_array *, const sg_axes *, bool keepdims, int64_t ddof);
    sg_array *(*place)(sg_array *, int axis, bool keepdims);
} statistic;

static const statistic statistics[] = {
    {"sum", .plain = sg_sum},       {"prod", .plain = sg_prod},     {"min", .plain = sg_min},
    {"max", .plain = sg_max},       {"any", .plain = sg_any},       {"all", .plain = sg_all},
    {"mean", .plain = sg_mean},     {"var", .spread = sg_var},      {"std", .spread = sg_std},
    {"argmin", .place = sg_argmin}, {"argmax", .place = sg_argmax},
};

static const statistic *find_statistic(const sg_value *name) {
    const char *wanted = sg_expect_string(name, "the reduction");
    for (size_t i = 0; i < SG_COUNT(statistics); i++)
        if (strcmp(statistics[i].name, wanted) == 0)
            return &statistics[i];
    sg_raise_expected("the reduction", "one of an array's methods", name);
}

// (array, name, axis, keepdims, ddof) -> a number, unless `axis` or `keepdims` is given
sg_value sg_host_reduction(const sg_value *arguments) {
    sg_array *array = sg_host_chain(&arguments[0]);
    const statistic *s = find_statistic(&arguments[1]);
    const sg_value *axis = &arguments[2];
    bool keepdims = arguments[3].kind != SG_NIL && sg_expect_boolean(&arguments[3], "keepdims");
    int64_t ddof = arguments[4].kind == SG_NIL ? 0 : sg_expect_integer(&arguments[4], "ddof");
    if (ddof < 0)
        sg_raise_expected("ddof", "0 or more", &arguments[4]);
    int ndim = axis->kind == SG_NIL ? 0 : sg_shaped(array)->shape.ndim;
    sg_array *result;
    if (s->place) {
        result = s->place(array, sg_axis_or_none(axis, ndim, "axis"), keepdims);
    } else {
        sg_axes given = axis->kind == SG_NIL ? (sg_axes){0} : sg_expect_axes(axis, ndim);
        const sg_axes *axes = axis->kind == SG_NIL ? NULL : &given;
        result =
            s->plain ? s->plain(array, axes, keepdims) : s->spread(array, axes, keepdims, ddof);
    }
    if (axis->kind != SG_NIL || keepdims)
        return sg_object_value(result);
    sg_value number = sg_only_value(result);
    if (s->place)
        number.integer += sg_current_frame()->first_position;
    return number;
}

// () -> the number of each element-wise operation, by name
sg_value sg_host_operations(const sg_value *arguments) {
    (void)arguments;
    sg_value numbers = sg_record(SG_OPERATION_COUNT);
    for (int operation = 0; operation < SG_OPERATION_COUNT; operation++)
        sg_record_add(&numbers, sg_operations[operation].name, sg_integer(operation));
    return numbers;
}

// (operation's number, operands...)
sg_value sg_host_apply(const sg_value *arguments) {
    int64_t operation = sg_expect_integer(&arguments[0], "the operation");
    if (operation < 0 || operation >= SG_OPERATION_COUNT)
        sg_raise(SG_VALUE_ERROR, "there is no such operation");
    const sg_operation_info *info = &sg_operations[operation];
    sg_operand operands[3];
    for (int i = 0; i < info->operand_count; i++)
        operands[i] = sg_expect_operand(&arguments[1 + i], info->name);
    return sg_object_value(sg_apply((sg_operation)operation, operands));
}

// The same, into its first operand. As one call, a small step costs the host less.
sg_value sg_host_apply_in_place(const sg_value *arguments) {
    sg_array *result = (sg_array *)sg_host_apply(arguments).object;
    sg_replace_values(sg_host_array(&arguments[1]), result);
    return sg_nil();
}

// (array, dtype) -> always a new array
sg_value sg_host_astype(const sg_value *arguments) {
    sg_array *array = sg_expect_numbers(sg_host_array(&arguments[0]), "astype");
    return sg_object_value(sg_converted(array, sg_expect_dtype(&arguments[1])));
}

sg_value sg_host_copy(const sg_value *arguments) {
    return sg_object_value(sg_array_copy(sg_host_array(&arguments[0])));
}

// (array, result): the host must drop `result` unread
sg_value sg_host_update(const sg_value *arguments) {
    sg_replace_values(sg_host_array(&arguments[0]), sg_host_array(&arguments[1]));
    return sg_nil();
}

sg_value sg_host_shape(const sg_value *arguments) {
    return sg_shape_value(&sg_host_array(&arguments[0])->shape);
}

sg_value sg_host_dtype(const sg_value *arguments) {
    return sg_string(sg_element_name(sg_host_array(&arguments[0])->element));
}

// (array) -> its struct, or its type's name
sg_value sg_host_element(const sg_value *arguments) {
    const sg_array *array = sg_host_array(&arguments[0]);
    return array->element->kind == SG_TYPE_STRUCT
               ? sg_object_value(sg_struct_new(array->element_owner, array->element))
               : sg_host_dtype(arguments);
}

sg_value sg_host_only_value(const sg_value *arguments) {
    return sg_only_value(sg_host_array(&arguments[0]));
}

sg_value sg_host_values(const sg_value *arguments) {
    return sg_to_values(sg_host_array(&arguments[0]), false);
}

sg_value sg_host_flat_values(const sg_value *arguments) {
    return sg_to_values(sg_host_array(&arguments[0]), true);
}

sg_value sg_host_tobytes(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    char *data = sg_alloc(sg_scratch(), (size_t)array->size, array->element->size);
    sg_read_packed(array, data);
    return sg_bytes(data, (size_t)array->size * array->element->size);
}

// (array, a packed host array of as many bytes)
sg_value sg_host_read_into(const sg_value *arguments) {
    sg_array *array = sg_host_array(&arguments[0]);
    const sg_host_buffer *out = arguments[1].kind == SG_BUFFER ? arguments[1].buffer : NULL;
    if (!out || !out->writable || out->ndim != 1 ||
        out->shape[0] != array->size * array->element->size ||
        (out->shape[0] > 1 && out->strides[0] != 1))
        sg_raise_expected("the destination", "as many writable bytes as the array has",
                          &arguments[1]);
    sg_read_packed(array, out->data);
    return sg_nil();
}

sg_value sg_host_show(const sg_value *arguments) {
    return sg_string(arguments[0].kind == SG_CLOSED ? "Array(closed)"
                                                    : sg_show(sg_host_array(&arguments[0])));
}

sg_value sg_host_evaluate(const sg_value *arguments) {
    sg_evaluate(sg_host_array(&arguments[0]));
    sg_start_work();
    return sg_nil();
}
