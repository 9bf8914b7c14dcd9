#include "api/arguments.h"
#include "api/functions.h"
#include "api/read.h"
#include "api/upload.h"
#include "graph/scan.h"
#include "graph/tape.h"
#include "graph/views.h"
#include "kernels/host_arrays.h"
#include "kernels/lowered.h"
#include "support/text.h"

#include <string.h>

typedef enum { MAP, FILTER, REDUCE } stage;

typedef struct {
    const char *name;
    stage stage;
    sg_operation operation;
    const char *reported_as;
} named_op;

static const named_op ops[] = {
    {"Add", MAP, SG_DO_ADD, NULL},          {"Mul", MAP, SG_DO_MULTIPLY, NULL},
    {"Scale", MAP, SG_DO_MULTIPLY, NULL},   {"Square", MAP, SG_DO_SQUARE, NULL},
    {"Mul2", MAP, SG_DO_MULTIPLY, NULL},    {"GreaterThan", FILTER, SG_DO_GREATER, NULL},
    {"LessThan", FILTER, SG_DO_LESS, NULL}, {"Sum", REDUCE, SG_DO_ADD, "sum"},
    {"FSum", REDUCE, SG_DO_ADD, "sum"},     {"Min", REDUCE, SG_DO_MINIMUM, "min"},
    {"Max", REDUCE, SG_DO_MAXIMUM, "max"},
};

static const named_op *find_op(const sg_value *op, stage wanted) {
    static const char *const stages[] = {"map", "filter", "reduce"};
    const char *name = sg_expect_string(op, "an op");
    for (const named_op *known = ops; known < ops + SG_COUNT(ops); known++)
        if (known->stage == wanted && strcmp(known->name, name) == 0)
            return known;
    sg_text names = {0};
    for (const named_op *known = ops; known < ops + SG_COUNT(ops); known++)
        if (known->stage == wanted)
            sg_text_add(&names, "%s, ", known->name);
    sg_raise(SG_TYPE_ERROR, "%s takes %sor a function, not %.60s", stages[wanted], names.data,
             name);
}

static sg_array *apply_op(sg_array *array, const named_op *op, const sg_value *operand) {
    if (operand->kind != SG_NIL && !sg_is_number(operand))
        sg_raise_expected(sg_format("the k of %s(k)", op->name), "a number", operand);
    sg_operand k = sg_integer_operand(2); // Mul2's
    if (op->operation != SG_DO_SQUARE && strcmp(op->name, "Mul2") != 0)
        k = sg_expect_operand(operand, sg_operations[op->operation].name);
    return sg_apply_to(op->operation, sg_array_operand(sg_unfiltered(array)), k);
}

// (array, op's name, op's number)
sg_value sg_host_map_op(const sg_value *arguments) {
    sg_array *array = sg_host_chain(&arguments[0]);
    return sg_object_value(
        sg_chain_map(array, apply_op(array, find_op(&arguments[1], MAP), &arguments[2])));
}

// (array, op's name, op's number)
sg_value sg_host_filter_op(const sg_value *arguments) {
    sg_array *array = sg_host_chain(&arguments[0]);
    return sg_object_value(
        sg_chain_filter(array, apply_op(array, find_op(&arguments[1], FILTER), &arguments[2])));
}

// (array, op's name, initial value)
sg_value sg_host_reduce_op(const sg_value *arguments) {
    sg_array *array = sg_host_chain(&arguments[0]);
    const named_op *reduction = find_op(&arguments[1], REDUCE);
    const sg_value *initial = &arguments[2];
    if (strcmp(reduction->name, "FSum") == 0 && !sg_is_inexact(sg_dtype_of_array(array)))
        array = sg_astype(sg_shaped(array), SG_F64);
    if (initial->kind == SG_NIL)
        return sg_total_value(sg_reduce(array, reduction->operation, reduction->reported_as));
    sg_operand start = sg_number_operand(sg_expect_number(initial, "reduce: init"));
    if (reduction->operation != SG_DO_ADD && !sg_shaped(array)->size)
        return *initial;
    sg_array *total = sg_reduce(array, reduction->operation, reduction->reported_as);
    return sg_total_value(sg_apply_to(reduction->operation, start, sg_array_operand(total)));
}

static sg_zip zip_of(const sg_value *list) {
    if (list->kind != SG_SEQUENCE || !list->count)
        sg_raise(SG_TYPE_ERROR, "map takes a function and at least one array");
    sg_array **arrays = SG_SCRATCH(sg_array *, list->count);
    for (size_t i = 0; i < list->count; i++)
        arrays[i] = sg_host_chain(&list->items[i]);
    return sg_zip_arrays(arrays, list->count);
}

static sg_value array_or_nil(sg_array *array) {
    return array ? sg_object_value(array) : sg_nil();
}

// These three take a function's description (lower/lower.h), and give nil if the host must run it.

// (arrays, function)
sg_value sg_host_map_lowered(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    return array_or_nil(sg_map_lowered(sg_current_frame()->host, &arguments[1], &zip));
}

// (array, function)
sg_value sg_host_filter_lowered(const sg_value *arguments) {
    return array_or_nil(
        sg_filter_lowered(sg_current_frame()->host, &arguments[1], sg_host_chain(&arguments[0])));
}

// (array, function, a description of the initial value)
sg_value sg_host_reduce_lowered(const sg_value *arguments) {
    return sg_reduce_lowered(sg_current_frame()->host, &arguments[1], sg_host_chain(&arguments[0]),
                             &arguments[2]);
}

// (arrays) -> the values of each, broadcast and flat
sg_value sg_host_zipped_values(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    sg_value columns = sg_sequence(zip.count);
    for (size_t i = 0; i < zip.count; i++) {
        sg_expect_readable(zip.arrays[i], "map with a function that is not lowered");
        columns.items[i] = sg_to_values(sg_zipped(&zip, i), true);
    }
    return columns;
}

// What a host function gave for each element, as an array of their shape.
static sg_array *gather_results(const sg_zip *zip, const sg_value *results) {
    const sg_array *array = sg_zipped(zip, 0);
    if (results->kind != SG_SEQUENCE || (int64_t)results->count != array->size)
        sg_raise_expected("map: the results", "one for each element", results);
    for (sg_value *result = results->items; result < results->items + results->count; result++) {
        sg_array *scalar = sg_array_in(result); // as sg.exp gives for a number
        if (scalar)
            sg_expect_readable(scalar, "map with a function that has captured a traced array");
        if (scalar && !scalar->shape.ndim)
            *result = sg_only_value(scalar);
        if (!sg_is_any_number(result))
            sg_raise_expected("map: the function's result", "a number or a boolean", result);
    }
    sg_array *flat = sg_upload(results, &(sg_value){0});
    sg_dtype found = array->size                  ? sg_dtype_of_array(flat)
                     : sg_is_inexact(zip->common) ? SG_F64
                                                  : SG_I64;
    return sg_astype(sg_reshaped(flat, &array->shape), sg_mapped_dtype(zip, found));
}

// (arrays, a host function's result for each element)
sg_value sg_host_gather_results(const sg_value *arguments) {
    sg_zip zip = zip_of(&arguments[0]);
    return sg_object_value(gather_results(&zip, &arguments[1]));
}

// (array, whether to keep each element)
sg_value sg_host_filter(const sg_value *arguments) {
    return sg_object_value(sg_filter(sg_host_array(&arguments[0]), sg_host_array(&arguments[1])));
}
