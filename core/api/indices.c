// What a host's index means.
#include "api/arguments.h"
#include "api/upload.h"

#include <string.h>

static sg_array *index_array(const sg_value *value) {
    sg_array *array = sg_expect_array(value, "index");
    if (value->kind == SG_SEQUENCE && !array->size) // which has no type of its own
        return sg_astype(array, SG_I64);
    if (!sg_is_integer(sg_dtype_of_array(array)) &&
        (sg_dtype_of_array(array) != SG_BOOL || !array->shape.ndim))
        sg_raise(SG_INDEX_ERROR, "an array of %s with shape %s cannot be an index",
                 sg_element_name(array->element), sg_shape_text(&array->shape));
    return array;
}

sg_array *sg_expect_indices(const sg_value *indices, int64_t length) {
    if (!sg_is_number(indices))
        return index_array(indices);
    return sg_array_filled(SG_I64, &(sg_shape){0},
                           (sg_bits)sg_expect_position(indices, length, "index"));
}

int64_t sg_expect_step(const sg_value *step) {
    int64_t value = step->kind == SG_NIL ? 1 : sg_expect_integer(step, "a slice's step");
    if (!value)
        sg_raise(SG_VALUE_ERROR, "a slice's step cannot be 0");
    return value;
}

static const sg_value *slice_part(const sg_value *slice, const char *name) {
    const sg_value *part = sg_record_get(slice, name);
    if (!part)
        sg_raise_expected("index", "an integer, a slice or an array", slice);
    return part;
}

static sg_slice expect_slice(const sg_value *value) {
    const sg_value *start = slice_part(value, "start"), *stop = slice_part(value, "stop");
    sg_slice slice = {.step = sg_expect_step(slice_part(value, "step")),
                      .has_start = start->kind != SG_NIL,
                      .has_stop = stop->kind != SG_NIL};
    if (slice.has_start)
        slice.start = sg_expect_integer(start, "a slice's bound");
    if (slice.has_stop)
        slice.stop = sg_expect_integer(stop, "a slice's bound");
    return slice;
}

// A position is left to be filled in, once its axis is known.
static sg_key_entry parse_entry(const sg_value *value) {
    if (value->kind == SG_SEQUENCE || value->kind == SG_BUFFER || value->kind == SG_OBJECT) {
        sg_array *array = index_array(value);
        return (sg_key_entry){sg_dtype_of_array(array) == SG_BOOL ? SG_KEY_MASK : SG_KEY_INDICES,
                              .array = array};
    }
    if (value->kind == SG_RECORD)
        return (sg_key_entry){SG_KEY_SLICE, .slice = expect_slice(value)};
    if (value->kind == SG_STRING && strcmp(value->string, "...") == 0)
        return (sg_key_entry){.kind = SG_KEY_ELLIPSIS};
    return (sg_key_entry){.kind = value->kind == SG_NIL ? SG_KEY_NEW_AXIS : SG_KEY_POSITION};
}

sg_key sg_expect_key(const sg_array *array, const sg_value *given) {
    if (given->kind != SG_SEQUENCE || given->count > 2 * SG_MAX_AXES + 1)
        sg_raise_expected("the index", "at most one entry for each axis", given);
    sg_key key = {SG_SCRATCH(sg_key_entry, given->count), (int)given->count};
    for (int i = 0; i < key.count; i++)
        key.entries[i] = parse_entry(&given->items[i]);
    int spare_axes = sg_spare_axes(array, &key), axis = 0;
    for (int i = 0; i < key.count; i++) {
        sg_key_entry *entry = &key.entries[i];
        if (entry->kind == SG_KEY_POSITION)
            entry->position =
                sg_expect_position(&given->items[i], array->shape.axes[axis], "index");
        axis += sg_axes_used_by(entry, spare_axes);
    }
    return key;
}
