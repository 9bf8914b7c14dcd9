#include "array/algorithms.h"
#include "array/fusion.h"
#include "array/read.h"
#include "ir/fold.h"

// As in shaders/reduce.seen.
enum { LANES = 256, BLOCK = 16384 };

static sg_dtype total_type(sg_dtype dtype, sg_operation combine) {
    if (sg_is_float(dtype) || combine == SG_DO_MINIMUM || combine == SG_DO_MAXIMUM)
        return dtype;
    return sg_dtypes[dtype].kind == 'u' ? SG_U64 : SG_I64;
}

static sg_bits identity_of(sg_operation combine, sg_dtype dtype) {
    return combine == SG_DO_ADD ? 0
                                : sg_identity(combine == SG_DO_MULTIPLY  ? SG_OP_MUL
                                              : combine == SG_DO_MINIMUM ? SG_OP_MIN
                                                                         : SG_OP_MAX,
                                              dtype);
}

static sg_array *reduce_blocks(sg_array *array, sg_operation combine, const char *op) {
    sg_dtype dtype = total_type(sg_dtype_of_array(array), combine);
    uint64_t blocks = sg_divide_up((uint64_t)array->size, BLOCK);
    sg_array *totals =
        sg_array_new(sg_scalar_type(dtype), NULL, &(sg_shape){blocks > 1, {(int64_t)blocks}});
    sg_fusion *fusion = sg_fusion_new(&array->shape);
    sg_fuse(fusion, "element", array);
    sg_request *request =
        sg_fused_request(fusion, (sg_template){"shaders/reduce.seen", "reduce", dtype, combine}, op,
                         SG_SETTING_MIN_LEN_REDUCE);
    sg_add_array(request, totals);
    sg_add_argument(request, (sg_bits)array->size);
    sg_add_argument(request, identity_of(combine, dtype));
    sg_run_fused(fusion, request, blocks * LANES);
    return totals;
}

// Dropped elements count as the identity, where the order of the rest does not matter. Null if the
// filter must run after all.
static sg_array *reduce_filtered(sg_array *array, sg_operation combine, const char *op) {
    sg_array *values = array->uses[0].operand;
    sg_dtype dtype = sg_dtype_of_array(values);
    bool is_extreme = combine == SG_DO_MINIMUM || combine == SG_DO_MAXIMUM;
    if (!values->size || (sg_is_float(dtype) && !is_extreme))
        return NULL;
    sg_bits identity = identity_of(combine, dtype), found = 0;
    sg_value choice[] = {sg_operand(array->uses[1].operand), sg_operand(values),
                         sg_operand(sg_array_filled(dtype, &(sg_shape){0}, identity))};
    sg_array *total = sg_reduce(sg_apply(SG_DO_WHERE, choice), combine, op);
    if (!is_extreme)
        return total;
    sg_read_packed(total, &found);
    return found == identity ? NULL : total; // then there may have been no element
}

sg_array *sg_reduce(sg_array *array, sg_operation combine, const char *op) {
    sg_array *total = array->form == SG_FILTERED ? reduce_filtered(array, combine, op) : NULL;
    if (total)
        return total;
    sg_shaped(array);
    sg_dtype dtype = total_type(sg_dtype_of_array(sg_expect_numbers(array, op)), combine);
    if (!array->size && (combine == SG_DO_MINIMUM || combine == SG_DO_MAXIMUM))
        sg_raise(SG_VALUE_ERROR, "%s: the array is empty (shape %s), and there is no %s of nothing",
                 op, sg_shape_text(&array->shape), op);
    if (!array->size)
        return sg_array_filled(dtype, &(sg_shape){0}, identity_of(combine, dtype));
    do
        array = reduce_blocks(array, combine, op);
    while (array->size > 1);
    return array;
}
