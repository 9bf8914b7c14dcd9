#include "api/functions.h"
#include "array/algorithms.h"
#include "array/chain.h"
#include "array/create.h"
#include "array/operations.h"
#include "array/read.h"
#include "runtime/progress.h"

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
    return sg_object_value(sg_arange(&arguments[0], &arguments[1], &arguments[2], &arguments[3]));
}

// (start, stop, count, endpoint, dtype)
sg_value sg_host_linspace(const sg_value *arguments) {
    return sg_object_value(
        sg_linspace(&arguments[0], &arguments[1], &arguments[2], &arguments[3], &arguments[4]));
}

// (shape, seed, dtype), like the next
sg_value sg_host_random(const sg_value *arguments) {
    return sg_object_value(sg_samples(SG_UNIFORM, &arguments[0], &arguments[1], &arguments[2]));
}

sg_value sg_host_normal(const sg_value *arguments) {
    return sg_object_value(sg_samples(SG_NORMAL, &arguments[0], &arguments[1], &arguments[2]));
}

// (array, name, axis, keepdims, ddof)
sg_value sg_host_reduction(const sg_value *arguments) {
    return sg_statistic(sg_host_chain(&arguments[0]), &arguments[1], &arguments[2], &arguments[3],
                        &arguments[4]);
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
    return sg_object_value(sg_apply((sg_operation)operation, arguments + 1));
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
    sg_dtype dtype = sg_expect_dtype(&arguments[1]);
    return sg_object_value(
        sg_array_computed(SG_DO_CONVERT, dtype, dtype, &array->shape, (sg_array *[3]){array}));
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
