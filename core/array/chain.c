#include "array/chain.h"

#include "array/algorithms.h"
#include "array/create.h"
#include "array/read.h"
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

sg_array *sg_unfiltered(sg_array *array) {
    return array->form == SG_FILTERED ? array->uses[0].operand : array;
}

sg_array *sg_chain_map(sg_array *array, sg_array *results) {
    return array->form == SG_FILTERED ? sg_array_filtered(results, array->uses[1].operand)
                                      : results;
}

sg_array *sg_chain_filter(sg_array *array, sg_array *keep) {
    keep = sg_astype(keep, SG_BOOL);
    if (array->form == SG_FILTERED)
        keep = sg_apply_to(SG_DO_AND, sg_operand(array->uses[1].operand), sg_operand(keep));
    return sg_array_filtered(sg_expect_numbers(sg_unfiltered(array), "filter"), keep);
}

static sg_array *apply_op(sg_array *array, const named_op *op, const sg_value *operand) {
    if (operand->kind != SG_NIL && !sg_is_number(operand))
        sg_raise_expected(sg_format("the k of %s(k)", op->name), "a number", operand);
    return sg_apply_to(op->operation, sg_operand(sg_unfiltered(array)),
                       strcmp(op->name, "Mul2") == 0 ? sg_integer(2) : *operand);
}

sg_array *sg_map_op(sg_array *array, const sg_value *op, const sg_value *operand) {
    return sg_chain_map(array, apply_op(array, find_op(op, MAP), operand));
}

sg_array *sg_filter_op(sg_array *array, const sg_value *op, const sg_value *operand) {
    return sg_chain_filter(array, apply_op(array, find_op(op, FILTER), operand));
}

sg_value sg_reduce_op(sg_array *array, const sg_value *op, const sg_value *initial) {
    const named_op *reduction = find_op(op, REDUCE);
    if (strcmp(reduction->name, "FSum") == 0 && !sg_is_float(sg_dtype_of_array(array)))
        array = sg_astype(sg_shaped(array), SG_F64);
    if (initial->kind == SG_NIL)
        return sg_only_value(sg_reduce(array, reduction->operation, reduction->reported_as));
    if (!sg_is_number(initial))
        sg_raise_expected("reduce: init", "a number", initial);
    if (reduction->operation != SG_DO_ADD && !sg_shaped(array)->size)
        return *initial;
    sg_array *total = sg_reduce(array, reduction->operation, reduction->reported_as);
    return sg_only_value(sg_apply_to(reduction->operation, *initial, sg_operand(total)));
}

sg_zip sg_zip_arrays(sg_array **arrays, size_t count) {
    sg_zip zip = {arrays, count, arrays[0]->shape, sg_dtype_of_array(arrays[0])};
    for (size_t i = 0; count > 1 && i < count; i++) {
        zip.shape = i ? sg_broadcast(&zip.shape, &sg_shaped(arrays[i])->shape, "map")
                      : sg_shaped(arrays[i])->shape;
        zip.common = sg_promote(zip.common, sg_dtype_of_array(arrays[i]));
    }
    return zip;
}

sg_array *sg_zipped(const sg_zip *zip, size_t position) {
    sg_array *array = zip->arrays[position];
    if (zip->count == 1 || sg_same_shape(&array->shape, &zip->shape))
        return sg_shaped(array);
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "broadcasting in map"));
    return sg_array_computed(SG_DO_CONVERT, dtype, dtype, &zip->shape, (sg_array *[3]){array});
}

sg_dtype sg_mapped_dtype(const sg_zip *zip, sg_dtype result) {
    if (sg_is_float(result))
        return zip->common == SG_F32 ? SG_F32 : SG_F64;
    return result == SG_BOOL ? SG_BOOL : SG_I64;
}

sg_array *sg_gather_results(const sg_zip *zip, const sg_value *results) {
    const sg_array *array = sg_zipped(zip, 0);
    if (results->kind != SG_SEQUENCE || (int64_t)results->count != array->size)
        sg_raise_expected("map: the results", "one for each element", results);
    for (size_t i = 0; i < results->count; i++)
        if (!sg_is_number(&results->items[i]))
            sg_raise_expected("map: the function's result", "a number or a boolean",
                              &results->items[i]);
    sg_array *flat = sg_upload(results, &(sg_value){0});
    sg_dtype found = array->size                ? sg_dtype_of_array(flat)
                     : sg_is_float(zip->common) ? SG_F64
                                                : SG_I64;
    sg_array *shaped = sg_array_view(flat);
    shaped->shape = array->shape;
    sg_packed_strides(&shaped->shape, shaped->element->size, shaped->strides);
    return sg_astype(shaped, sg_mapped_dtype(zip, found));
}

static int kind_rank(sg_dtype dtype) {
    return dtype == SG_BOOL ? 0 : sg_is_float(dtype) ? 2 : 1;
}

void sg_replace_values(sg_array *array, sg_array *result) {
    sg_dtype dtype = sg_dtype_of_array(sg_expect_numbers(array, "an in-place operation"));
    if (kind_rank(sg_dtype_of_array(result)) > kind_rank(dtype))
        sg_raise(SG_TYPE_ERROR, "the result is %s, which cannot be put in place in an array of %s",
                 sg_element_name(result->element), sg_dtypes[dtype].name);
    sg_update(array, sg_astype(result, dtype));
}
