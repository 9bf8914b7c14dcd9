#include "ir/types.h"

#include "support/text.h"

#include <string.h>

const sg_dtype_info sg_dtypes[SG_ARRAY_DTYPE_COUNT] = {{"void", "nothing", 0, 0},
#define X(id, name, source_name, type, kind) {name, source_name, sizeof(type), kind},
                                                       SG_DTYPES(X) SG_ARRAY_DTYPES(X)
#undef X
};

const sg_float_info sg_floats[SG_ARRAY_DTYPE_COUNT] = {
    [SG_F16] = {SG_F16, SG_F32, 10, 5}, [SG_BF16] = {SG_BF16, SG_F32, 7, 8},
    [SG_F32] = {SG_F32, SG_F32, 23, 8}, [SG_F64] = {SG_F64, SG_F64, 52, 11},
    [SG_C64] = {SG_F32, SG_C64, 23, 8}, [SG_C128] = {SG_F64, SG_C128, 52, 11},
};

sg_dtype sg_dtype_of(char kind, size_t size) {
    for (sg_dtype dtype = SG_BOOL; dtype < SG_ARRAY_DTYPE_COUNT; dtype++)
        if (sg_dtypes[dtype].kind == kind && sg_dtypes[dtype].size == size)
            return dtype;
    return SG_VOID;
}

sg_int128 sg_highest_integer(sg_dtype dtype) {
    return dtype == SG_BOOL ? 1
                            : ((sg_int128)1 << (8 * sg_size_of(dtype) - sg_is_signed(dtype))) - 1;
}

sg_int128 sg_lowest_integer(sg_dtype dtype) {
    return sg_is_signed(dtype) ? -sg_highest_integer(dtype) - 1 : 0;
}

#define SCALAR(id, type, unsized)             \
    [SG_##id] = {.kind = SG_TYPE_SCALAR,      \
                 .dtype = SG_##id,            \
                 .is_unsized = (unsized),     \
                 .size = sizeof(type),        \
                 .alignment = _Alignof(type), \
                 .leaves = 1},

const sg_type *sg_scalar_type(sg_dtype dtype) {
#define X(id, name, source_name, type, kind) SCALAR(id, type, false)
    static const sg_type types[SG_ARRAY_DTYPE_COUNT] = {SG_DTYPES(X) SG_ARRAY_DTYPES(X)};
#undef X
    return &types[dtype];
}

const sg_type *sg_unsized_type(sg_dtype dtype) {
#define X(id, name, source_name, type, kind) SCALAR(id, type, true)
    static const sg_type types[SG_DTYPE_COUNT] = {SG_DTYPES(X)};
#undef X
    return &types[dtype];
}

const sg_type *sg_compound_type(sg_arena *arena, sg_type_kind kind, const sg_type *element,
                                uint32_t count) {
    sg_type *type = SG_NEW(arena, sg_type, 1);
    *type = (sg_type){
        .kind = kind,
        .dtype = element->dtype,
        .is_unsized = element->is_unsized,
        .has_array = element->has_array || kind == SG_TYPE_ARRAY,
        .count = count,
        .size = element->size * count,
        .alignment = element->alignment,
        .leaves = element->leaves * count,
        .element = element,
    };
    return type;
}

const sg_type *sg_struct_type(sg_arena *arena, const char *name, sg_field *fields, uint32_t count) {
    sg_type *type = SG_NEW(arena, sg_type, 1);
    *type = (sg_type){
        .kind = SG_TYPE_STRUCT, .count = count, .alignment = 1, .fields = fields, .name = name};
    for (sg_field *field = fields; field < fields + count; field++) {
        field->offset = (uint32_t)sg_round_up(type->size, field->type->alignment);
        field->first_leaf = type->leaves;
        type->size = field->offset + field->type->size;
        type->leaves += field->type->leaves;
        type->alignment = SG_MAX_OF(type->alignment, field->type->alignment);
        type->has_array |= field->type->has_array;
        sg_table_set(&type->fields_by_name, arena, field->name, strlen(field->name), field);
    }
    type->size = (uint32_t)sg_round_up(type->size, type->alignment);
    return type;
}

// Structs compare by name and fields, so arrays outlast a second compile of the same source.
bool sg_same_type(const sg_type *a, const sg_type *b) {
    if (a == b)
        return true;
    if (a->kind != b->kind || a->dtype != b->dtype || a->is_unsized != b->is_unsized ||
        a->count != b->count)
        return false;
    if (a->kind != SG_TYPE_STRUCT && a->kind != SG_TYPE_GROUP)
        return !a->element || sg_same_type(a->element, b->element);
    for (uint32_t i = 0; i < a->count; i++)
        if (strcmp(a->fields[i].name, b->fields[i].name) != 0 ||
            !sg_same_type(a->fields[i].type, b->fields[i].type))
            return false;
    return strcmp(a->name, b->name) == 0;
}

const sg_type *sg_innermost_type(const sg_type *type) {
    while (type->element)
        type = type->element;
    return type;
}

static const sg_field *field_with_leaf(const sg_type *type, uint32_t index) {
    uint32_t low = 0, high = type->count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (type->fields[middle].first_leaf <= index)
            low = middle;
        else
            high = middle;
    }
    return &type->fields[low];
}

sg_leaf sg_leaf_at(const sg_type *type, uint32_t index) {
    uint32_t offset = 0;
    while (type->dtype == SG_VOID) {
        if (type->kind == SG_TYPE_STRUCT) {
            const sg_field *field = field_with_leaf(type, index);
            offset += field->offset;
            index -= field->first_leaf;
            type = field->type;
        } else {
            type = type->element;
            offset += index / type->leaves * type->size;
            index %= type->leaves;
        }
    }
    return (sg_leaf){type->dtype, offset + index * sg_size_of(type->dtype)};
}

const sg_field *sg_find_field(const sg_type *type, const char *name) {
    return sg_table_get(&type->fields_by_name, name, strlen(name));
}

const char *sg_field_names(const sg_type *type) {
    sg_text names = {0};
    for (uint32_t i = 0; i < type->count; i++)
        sg_text_add(&names, "%s%s", i ? ", " : "", type->fields[i].name);
    return names.data;
}

static const char *vector_name(const sg_type *type) {
    const char *shape = type->kind == SG_TYPE_MATRIX ? "Mat" : "Vec";
    if (type->dtype == SG_U32)
        return sg_format("U%s%u", shape, type->count);
    if (type->is_unsized)
        return sg_format("%s%s%u", sg_is_float(type->dtype) ? "" : "I", shape, type->count);
    return sg_format("%s%u of %s", shape, type->count, sg_dtypes[type->dtype].source_name);
}

const char *sg_type_name(const sg_type *type) {
    switch (type->kind) {
    case SG_TYPE_VOID: return "nothing";
    case SG_TYPE_SCALAR:
        if (type->is_unsized)
            return sg_is_float(type->dtype) ? "Float" : "Int";
        return sg_dtypes[type->dtype].source_name;
    case SG_TYPE_VECTOR:
    case SG_TYPE_MATRIX: return vector_name(type);
    case SG_TYPE_ARRAY: return sg_format("[%s; %u]", sg_type_name(type->element), type->count);
    case SG_TYPE_STRUCT:
    case SG_TYPE_GROUP: return type->name;
    case SG_TYPE_SHAPE: return "a shape";
    case SG_TYPE_BUFFER: return sg_format("Buffer<%s>", sg_type_name(type->element));
    case SG_TYPE_IMAGE: return sg_format("Image<%s>", sg_type_name(type->element));
    case SG_TYPE_APPEND: return sg_format("Append<%s>", sg_type_name(type->element));
    case SG_TYPE_LITERAL:
        return sg_is_float(type->dtype) ? "a float literal" : "an integer literal";
    case SG_TYPE_STRING: break;
    }
    return "a string";
}

// A bit for each scalar type in it.
static uint32_t types_in(const sg_type *type) {
    if (type->dtype)
        return 1U << type->dtype;
    uint32_t found = type->element ? types_in(type->element) : 0;
    for (uint32_t i = 0; type->fields && i < type->count; i++)
        found |= types_in(type->fields[i].type);
    return found;
}

sg_dtype sg_float_type_in(const sg_type *type) {
    uint32_t floats = types_in(type) & (1U << SG_F32 | 1U << SG_F64);
    return floats == 1U << SG_F32 ? SG_F32 : floats == 1U << SG_F64 ? SG_F64 : SG_VOID;
}
