// Making an array of each primitive.
#include "graph/operations.h"
#include "graph/scan.h"
#include "graph/tape.h"

#include <string.h>

sg_formula *sg_formula_new(const char *name, const char *source, uint32_t weight) {
    static const sg_class class = {"formula", NULL};
    size_t source_size = strlen(source) + 1, name_size = strlen(name) + 1;
    sg_formula *formula = sg_object_new(&class, sizeof *formula + source_size + name_size);
    memcpy(formula->source, source, source_size);
    formula->name = memcpy(formula->source + source_size, name, name_size);
    formula->digest = sg_digest(0, formula->source, source_size + name_size);
    formula->weight = weight;
    return formula;
}

sg_array *sg_array_filled(sg_dtype dtype, const sg_shape *shape, sg_bits bits) {
    sg_dtype part = sg_part_type(dtype);
    if (part != dtype)
        return sg_from_parts(sg_array_filled(part, shape, bits), sg_array_filled(part, shape, 0));
    sg_array *array = sg_lazy_array(SG_FILLED, dtype, shape, NULL, 0, 0);
    array->bits = bits;
    return array;
}

sg_array *sg_array_stepping(sg_dtype dtype, const sg_shape *shape, const int64_t *steps) {
    size_t size = (size_t)shape->ndim * sizeof *steps;
    sg_array *array = sg_lazy_array(SG_COUNTING, dtype, shape, NULL, 0, size);
    array->steps = memcpy(&array->uses[1], steps, size);
    return array;
}

sg_array *sg_array_counting(const sg_shape *shape) {
    int64_t steps[SG_MAX_AXES];
    sg_check_size(shape, sizeof(int64_t));
    sg_packed_strides(shape, 1, steps);
    return sg_array_stepping(SG_I64, shape, steps);
}

sg_array *sg_array_computed(int operation, sg_dtype operand_type, sg_dtype dtype,
                            const sg_shape *shape, sg_array *const operands[3]) {
    int count = operands[2] ? 3 : operands[1] ? 2 : 1;
    sg_array *array = sg_lazy_array(SG_COMPUTED, dtype, shape, operands, count, 0);
    array->map.operation = (uint8_t)operation;
    array->map.operand_type = (uint8_t)operand_type;
    sg_update_depth(array);
    return sg_may_trace() ? sg_trace_map(array, operation, operand_type, operands) : array;
}

sg_array *sg_array_applied(sg_formula *formula, sg_dtype dtype, const sg_shape *shape,
                           sg_array *const *operands, int count) {
    sg_array *array = sg_lazy_array(SG_COMPUTED, dtype, shape, operands, count, 0);
    array->formula = sg_retain(formula);
    sg_update_depth(array);
    return sg_trace(array, SG_STEP_FORMULA, operands, .count = count, .saved = SG_SAVE_ALL,
                    .details = &formula->digest, .details_size = sizeof formula->digest,
                    .owner = formula);
}

sg_array *sg_array_shifted(sg_array *operand, int axis, int64_t length, int64_t by,
                           sg_pad_mode mode, sg_array *const ends[2]) {
    sg_shape shape = operand->shape;
    shape.axes[axis] = length;
    bool has_ends = mode == SG_PAD_CONSTANT;
    sg_array *operands[] = {operand, has_ends ? ends[0] : NULL, has_ends ? ends[1] : NULL};
    sg_array *array = sg_lazy_array(SG_SHIFTED, sg_dtype_of_array(operand), &shape, operands,
                                    has_ends ? 3 : 1, 0);
    array->shift.axis = axis;
    array->shift.mode = mode;
    array->shift.by = by;
    return sg_trace(array, SG_STEP_SHIFT, SG_OPERANDS(operand), SG_DETAILS(axis, mode, by));
}

sg_array *sg_array_joined(sg_array *const *parts, int count, int axis, const sg_shape *shape) {
    sg_array *array = sg_lazy_array(SG_JOINED, sg_dtype_of_array(parts[0]), shape, parts, count, 0);
    array->axis = axis;
    if (!sg_may_trace())
        return array;
    int64_t *details = SG_SCRATCH(int64_t, count + 1);
    details[0] = axis;
    for (int i = 0; i < count; i++)
        details[i + 1] = parts[i]->shape.axes[axis];
    return sg_trace(array, SG_STEP_JOIN, parts, .count = count, .details = details,
                    .details_size = (size_t)(count + 1) * sizeof *details);
}

sg_array *sg_array_gathered(sg_array *source, int axis, sg_array *const *indices, int count,
                            const sg_shape *shape) {
    sg_array *operands[1 + SG_MAX_AXES] = {source};
    for (int i = 0; i < count; i++)
        operands[1 + i] = indices[i];
    sg_array *array =
        sg_lazy_array(SG_GATHERED, sg_dtype_of_array(source), shape, operands, 1 + count, 0);
    array->axis = axis;
    return sg_trace(array, SG_STEP_GATHER, operands, .count = 1 + count, .saved = ~1,
                    SG_DETAILS(axis));
}

sg_array *sg_array_reduced(sg_array *operand, int combine, sg_extents extents,
                           const sg_shape *shape, const char *op) {
    SG_ASSERT(extents.length > 1 && operand->size);
    sg_array *array = sg_lazy_array(SG_REDUCED, sg_dtype_of_array(operand), shape, &operand, 1, 0);
    array->reduce.extents = extents;
    array->reduce.combine = (uint8_t)combine;
    array->reduce.op = op;
    return array;
}

sg_array *sg_array_filtered(sg_array *values, sg_array *keep) {
    if (sg_is_traced(values)) // A step has a shape.
        return sg_filter(values, keep);
    return sg_lazy_array(SG_FILTERED, sg_dtype_of_array(values), &(sg_shape){.ndim = 1},
                         (sg_array *[]){values, keep}, 2, 0);
}
