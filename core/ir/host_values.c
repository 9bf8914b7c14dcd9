#include "ir/host_values.h"

#include "ir/fold.h"

#include <string.h>

static sg_dtype dtype_at(const sg_type *scalar, sg_widths widths) {
    if (!scalar->is_unsized)
        return scalar->dtype;
    return sg_is_float(scalar->dtype) ? widths.float_type : widths.int_type;
}

static sg_value number_at(sg_dtype dtype, const char *data, bool is_swapped) {
    sg_dtype part = sg_part_type(dtype);
    uint32_t size = sg_size_of(part);
    if (part != dtype)
        return sg_complex(number_at(part, data, is_swapped).real,
                          number_at(part, data + size, is_swapped).real);
    sg_bits bits = 0;
    memcpy(&bits, data, size);
    if (is_swapped)
        bits = __builtin_bswap64(bits) >> (64 - 8 * size);
    return sg_number_from_bits(dtype, bits);
}

sg_value sg_buffer_item(const sg_host_buffer *buffer, const char *data) {
    sg_value number = number_at(buffer->dtype, data, buffer->swapped);
    number.dtype = buffer->dtype;
    return number;
}

static sg_value buffer_axis(const sg_host_buffer *buffer, int axis, const char *data) {
    if (axis == buffer->ndim)
        return sg_buffer_item(buffer, data);
    sg_value items = sg_sequence((size_t)buffer->shape[axis]);
    for (int64_t i = 0; i < buffer->shape[axis]; i++)
        items.items[i] = buffer_axis(buffer, axis + 1, data + i * buffer->strides[axis]);
    return items;
}

sg_value sg_as_sequence(const sg_value *value) {
    return value->kind == SG_BUFFER ? buffer_axis(value->buffer, 0, value->buffer->data) : *value;
}

static void expect_fields(const sg_value *value, const sg_type *type, sg_widths widths,
                          sg_bits *leaves, const char *what) {
    if (value->kind != SG_RECORD && (value->kind != SG_SEQUENCE || value->count))
        sg_raise_expected(
            what, sg_format("the fields of %s (%s)", type->name, sg_field_names(type)), value);
    for (size_t i = 0; i < value->count; i++)
        if (!sg_find_field(type, value->items[2 * i].string))
            sg_raise(SG_TYPE_ERROR, "%s: %s has no field '%.60s'; its fields are %s", what,
                     type->name, value->items[2 * i].string, sg_field_names(type));
    for (const sg_field *field = type->fields; field < type->fields + type->count; field++) {
        const sg_value *given = sg_record_get(value, field->name);
        if (!given)
            sg_raise(SG_TYPE_ERROR, "%s lacks the field '%s' of %s", what, field->name, type->name);
        sg_expect_leaves(given, field->type, widths, leaves + field->first_leaf,
                         sg_format("%s, field '%s'", what, field->name));
    }
}

void sg_expect_leaves(const sg_value *value, const sg_type *type, sg_widths widths, sg_bits *leaves,
                      const char *what) {
    if (type->kind == SG_TYPE_STRUCT) {
        expect_fields(value, type, widths, leaves, what);
        return;
    }
    bool is_small_array = value->kind == SG_BUFFER &&
                          (!value->buffer->ndim || value->buffer->shape[0] == type->count);
    sg_value given = is_small_array ? sg_as_sequence(value) : *value;
    if (type->kind == SG_TYPE_SCALAR) {
        *leaves = sg_expect_scalar(&given, dtype_at(type, widths), false, what);
        return;
    }
    if (given.kind != SG_SEQUENCE || given.count != type->count)
        sg_raise_expected(
            what, sg_format("a sequence of %u for %s", type->count, sg_type_name(type)), value);
    for (size_t i = 0; i < type->count; i++)
        sg_expect_leaves(&given.items[i], type->element, widths, leaves + i * type->element->leaves,
                         what);
}

sg_value sg_value_from_memory(const sg_type *type, const char *data) {
    if (type->kind == SG_TYPE_SCALAR)
        return number_at(type->dtype, data, false);
    if (type->kind == SG_TYPE_STRUCT) {
        sg_value record = sg_record(type->count);
        for (const sg_field *field = type->fields; field < type->fields + type->count; field++)
            sg_record_add(&record, field->name,
                          sg_value_from_memory(field->type, data + field->offset));
        return record;
    }
    sg_value items = sg_sequence(type->count);
    for (size_t i = 0; i < type->count; i++)
        items.items[i] = sg_value_from_memory(type->element, data + i * type->element->size);
    return items;
}
