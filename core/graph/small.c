#include "graph/small.h"

#include "graph/fusion.h"
#include "graph/plan.h"
#include "graph/tape.h"
#include "graph/walk.h"
#include "ir/loops.h"
#include "runtime/placement.h"
#include "runtime/report.h"

#include <string.h>

enum { LONGEST = 512, MOST_ARRAYS = 8 };

typedef struct {
    _Alignas(64) char bytes[LONGEST * sizeof(sg_bits)];
} row;

bool sg_is_small(const sg_array *array) {
    return array->size <= LONGEST;
}

// The instruction that an operation is, on this type; or none.
static sg_op instruction_for(sg_operation operation, sg_dtype dtype) {
    static const uint8_t instructions[SG_OPERATION_COUNT] = {
        [SG_DO_ADD] = SG_OP_ADD,      [SG_DO_SUBTRACT] = SG_OP_SUB,
        [SG_DO_MULTIPLY] = SG_OP_MUL, [SG_DO_DIVIDE] = SG_OP_DIV,
        [SG_DO_NEGATIVE] = SG_OP_NEG, [SG_DO_SQUARE] = SG_OP_MUL,
        [SG_DO_MINIMUM] = SG_OP_MIN,  [SG_DO_MAXIMUM] = SG_OP_MAX,
        [SG_DO_SQRT] = SG_OP_SQRT,    [SG_DO_AND] = SG_OP_AND,
        [SG_DO_OR] = SG_OP_OR,        [SG_DO_XOR] = SG_OP_XOR,
        [SG_DO_EQUAL] = SG_OP_EQ,     [SG_DO_NOT_EQUAL] = SG_OP_NE,
        [SG_DO_LESS] = SG_OP_LT,      [SG_DO_LESS_EQUAL] = SG_OP_LE,
        [SG_DO_GREATER] = SG_OP_LT,   [SG_DO_GREATER_EQUAL] = SG_OP_LE};
    return dtype == SG_BOOL ? SG_OP_NOP : instructions[operation];
}

static bool is_on_host(const sg_storage *storage) {
    return storage->host_is_current && storage->kind == SG_STORAGE_ORDINARY;
}

// Then a write has no other copy to drop, and no history to keep.
static bool is_only_on_host(const sg_storage *storage) {
    return is_on_host(storage) && !storage->block && !storage->version;
}

static bool is_under_settings_in_force(const sg_array *lazy) {
    return lazy->settings == sg_settings_of_call();
}

// `room` counts down the arrays that may yet be looked at.
static bool can_compute(const sg_array *array, int64_t count, int *room) {
    if (!sg_is_ir_scalar(sg_dtype_of_array(array)))
        return false;
    if (array->form == SG_FILLED)
        return true;
    if (--*room < 0 || (array->size != count && array->size != 1))
        return false;
    if (array->storage)
        return is_on_host(array->storage) && array->element->kind != SG_TYPE_STRUCT;
    if (array->form != SG_COMPUTED || array->formula || !is_under_settings_in_force(array))
        return false;
    sg_dtype dtype = array->map.operand_type;
    if (!sg_is_ir_scalar(dtype))
        return false;
    if (array->map.operation != SG_DO_CONVERT &&
        !sg_loop_for(instruction_for(array->map.operation, dtype), dtype))
        return false;
    for (int i = 0; i < array->operand_count; i++)
        if (!can_compute(sg_operand_of(array, i), array->size, room))
            return false;
    return true;
}

// Why the settings leave the work on the CPU, or NULL if they do not or it has to be a launch.
static const char *why_settings_allow(int64_t count, sg_setting_id floor) {
    return sg_fusion_is_on ? sg_why_no_launch_is_needed(floor, (uint64_t)count) : NULL;
}

static const char *why_here(const sg_array *array, int64_t count, sg_setting_id floor) {
    int room = MOST_ARRAYS;
    if (count > LONGEST || !can_compute(array, count, &room))
        return NULL;
    return why_settings_allow(count, floor);
}

static void report(const char *op, int64_t count, const char *reason) {
    sg_report_add_constants(op, "interpreter", (uint64_t)count, reason);
}

// Maps

static const char *values_of(const sg_array *array, int64_t count, char *out);

static const char *converted(const sg_array *array, sg_dtype dtype, int64_t count, char *out) {
    if (sg_dtype_of_array(array) == dtype)
        return values_of(array, count, out);
    row own;
    const char *values = values_of(array, count, own.bytes);
    sg_cast_loop_for(sg_dtype_of_array(array), dtype)(out, values, values, (size_t)count);
    return out;
}

static const char *computed(const sg_array *array, int64_t count, char *out) {
    sg_operation operation = array->map.operation;
    sg_dtype dtype = array->map.operand_type;
    if (operation == SG_DO_CONVERT)
        return converted(sg_operand_of(array, 0), dtype, count, out);
    row first, second;
    const char *a = converted(sg_operand_of(array, 0), dtype, count, first.bytes);
    const char *b = array->operand_count > 1
                        ? converted(sg_operand_of(array, 1), dtype, count, second.bytes)
                        : a;
    bool is_reversed = operation == SG_DO_GREATER || operation == SG_DO_GREATER_EQUAL;
    sg_loop_for(instruction_for(operation, dtype), dtype)(out, is_reversed ? b : a,
                                                          is_reversed ? a : b, (size_t)count);
    return out;
}

// Gives `count` packed values: in `out`, or where they are stored.
static const char *values_of(const sg_array *array, int64_t count, char *out) {
    uint32_t size = array->element->size;
    if (array->form == SG_COMPUTED)
        return computed(array, count, out);
    if (array->form == SG_FILLED) {
        sg_repeat_item(out, &array->bits, size, (size_t)count);
        return out;
    }
    char *data = array->storage->host + array->offset;
    if (array->size != count) {
        sg_repeat_item(out, data, size, (size_t)count);
        return out;
    }
    if (sg_array_is_packed(array))
        return data;
    int64_t packed[SG_MAX_AXES];
    sg_packed_strides(&array->shape, size, packed);
    sg_copy_strided((sg_strided){out, packed}, (sg_strided){data, array->strides}, &array->shape,
                    size, false);
    return out;
}

// Reductions, in the order of walk.h. No lane has more than one run.

static void reduce_in_lanes(sg_row_loop *combine, const char *terms, size_t count, uint32_t size,
                            sg_bits identity, char *total) {
    _Alignas(64) char lanes[SG_LANES * sizeof(sg_bits)];
    size_t width = SG_MIN_OF(count, SG_LANES), half = SG_LANES / 2;
    sg_repeat_item(lanes, &identity, size, width);
    for (size_t first = 0; first < count; first += SG_LANES)
        combine(lanes, lanes, terms + first * size, SG_MIN_OF(count - first, SG_LANES));
    for (; half; half /= 2) {
        if (width > half)
            combine(lanes, lanes, lanes + half * size, width - half);
        width = SG_MIN_OF(width, half);
    }
    memcpy(total, lanes, size);
}

static void reduce_in_turn(sg_row_loop *combine, const char *terms, size_t count, uint32_t size,
                           sg_bits identity, char *total) {
    memcpy(total, &identity, size);
    for (size_t first = 0; first < count; first += SG_RUN) {
        _Alignas(sg_bits) char run[sizeof identity];
        memcpy(run, &identity, size);
        for (size_t k = first; k < SG_MIN_OF(count, first + SG_RUN); k++)
            combine(run, run, terms + k * size, 1);
        combine(total, total, run, 1);
    }
}

static void reduce(const sg_array *array, char *total) {
    const sg_array *operand = sg_operand_of(array, 0);
    sg_dtype dtype = sg_dtype_of_array(array);
    row own;
    const char *terms = values_of(operand, operand->size, own.bytes);
    (sg_is_reduced_in_lanes(operand->size, 1) ? reduce_in_lanes : reduce_in_turn)(
        sg_loop_for(instruction_for(array->reduce.combine, dtype), dtype), terms,
        (size_t)operand->size, array->element->size, sg_identity_of(array->reduce.combine, dtype),
        total);
}

// The interface

bool sg_evaluate_if_small(sg_array *lazy) {
    bool is_total = lazy->form == SG_REDUCED && lazy->size == 1 && is_under_settings_in_force(lazy);
    const sg_array *terms = is_total ? sg_operand_of(lazy, 0) : lazy;
    const char *reason =
        why_here(terms, terms->size, is_total ? SG_SETTING_MIN_LEN_REDUCE : SG_SETTING_MIN_LEN_MAP);
    if (!reason)
        return false;
    sg_storage *storage = sg_storage_new(sg_bytes_of(lazy));
    char *out = sg_storage_on_host(storage, true);
    if (is_total) {
        reduce(lazy, out);
    } else {
        const char *values = values_of(lazy, lazy->size, out);
        if (values != out)
            memcpy(out, values, storage->size);
    }
    report(is_total ? lazy->reduce.op : "map", terms->size, reason);
    sg_become_whole(lazy, storage);
    return true;
}

// Whether the source is all that reads the storage, and so can follow the write.
static bool is_only_reader(const sg_array *source, const sg_array *target) {
    for (const sg_use *use = target->storage->readers; use; use = use->next)
        if (use->user != source)
            return false;
    return !source->users && sg_same_shape(&source->shape, &target->shape);
}

bool sg_assign_if_small(const sg_array *target, sg_array *source) {
    sg_storage *storage = target->storage;
    const char *reason = why_here(source, target->size, SG_SETTING_MIN_LEN_MAP);
    if (!reason || !is_only_on_host(storage) ||
        (storage->readers && !is_only_reader(source, target)))
        return false;
    row own;
    uint32_t size = target->element->size;
    const char *values = values_of(source, target->size, own.bytes);
    char *data = storage->host + target->offset;
    if (sg_array_is_packed(target)) {
        memmove(data, values, sg_bytes_of(target));
    } else {
        int64_t packed[SG_MAX_AXES];
        sg_packed_strides(&target->shape, size, packed);
        memmove(own.bytes, values, sg_bytes_of(target));
        sg_copy_strided((sg_strided){data, target->strides}, (sg_strided){own.bytes, packed},
                        &target->shape, size, false);
    }
    report("map", target->size, reason);
    if (storage->readers)
        sg_become_copy(source, (sg_array *)target);
    return true;
}

// Single elements

bool sg_read_element_if_on_host(const sg_array *stored, int64_t offset, sg_bits *bits) {
    if (sg_may_trace() || !is_on_host(stored->storage) ||
        !why_settings_allow(1, SG_SETTING_MIN_LEN_MAP))
        return false;
    *bits = 0;
    memcpy(bits, stored->storage->host + offset, stored->element->size);
    return true;
}

bool sg_write_element_if_on_host(const sg_array *stored, int64_t offset, sg_bits bits) {
    sg_storage *storage = stored->storage;
    if (sg_may_trace() || !is_only_on_host(storage) || storage->readers)
        return false;
    const char *reason = why_settings_allow(1, SG_SETTING_MIN_LEN_MAP);
    if (!reason)
        return false;
    storage->write_count++;
    memcpy(storage->host + offset, &bits, stored->element->size);
    report("map", 1, reason);
    return true;
}

bool sg_read_if_filled(const sg_array *array, void *out) {
    const char *reason =
        array->form == SG_FILLED ? why_settings_allow(1, SG_SETTING_MIN_LEN_MAP) : NULL;
    if (!reason)
        return false;
    memcpy(out, &array->bits, array->element->size);
    report("map", 1, reason);
    return true;
}
