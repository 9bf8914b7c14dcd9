// Element types, and the types that kernel source and arrays build from them.
#pragma once

#include "support/value.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "sg_bits assumes little-endian order");

// X(id, name for arrays, name in kernel source, C type, kind)
#define SG_DTYPES(X)                          \
    X(BOOL, "bool", "Bool", uint8_t, 'b')     \
    X(I8, "int8", "Int8", int8_t, 'i')        \
    X(I16, "int16", "Int16", int16_t, 'i')    \
    X(I32, "int32", "Int32", int32_t, 'i')    \
    X(I64, "int64", "Int64", int64_t, 'i')    \
    X(U8, "uint8", "UInt8", uint8_t, 'u')     \
    X(U16, "uint16", "UInt16", uint16_t, 'u') \
    X(U32, "uint32", "UInt32", uint32_t, 'u') \
    X(U64, "uint64", "UInt64", uint64_t, 'u') \
    X(F32, "float32", "Float32", float, 'f')  \
    X(F64, "float64", "Float64", double, 'f')

typedef enum {
    SG_VOID,
#define X(id, name, source_name, type, kind) SG_##id,
    SG_DTYPES(X)
#undef X
        SG_DTYPE_COUNT
} sg_dtype;

typedef struct {
    const char *name, *source_name;
    uint32_t size;
    char kind; // 'b', 'i', 'u' or 'f'
} sg_dtype_info;

extern const sg_dtype_info sg_dtypes[SG_DTYPE_COUNT];

// A scalar of any type: its bytes, then zeros.
typedef uint64_t sg_bits;

static inline uint32_t sg_size_of(sg_dtype dtype) {
    return sg_dtypes[dtype].size;
}

static inline bool sg_is_float(sg_dtype dtype) {
    return sg_dtypes[dtype].kind == 'f';
}

static inline bool sg_is_signed(sg_dtype dtype) {
    return sg_dtypes[dtype].kind == 'i';
}

static inline bool sg_is_integer(sg_dtype dtype) {
    return sg_dtypes[dtype].kind == 'i' || sg_dtypes[dtype].kind == 'u';
}

sg_dtype sg_dtype_of(char kind, size_t size); // SG_VOID if there is none. Any thread.
sg_int128 sg_lowest_integer(sg_dtype dtype);
sg_int128 sg_highest_integer(sg_dtype dtype);

typedef enum {
    SG_TYPE_VOID,
    SG_TYPE_SCALAR,
    SG_TYPE_VECTOR,
    SG_TYPE_MATRIX, // columns of vectors
    SG_TYPE_ARRAY,
    SG_TYPE_STRUCT,
    SG_TYPE_BUFFER,
    SG_TYPE_IMAGE,
    SG_TYPE_LITERAL, // a number that has yet to meet its context; dtype is SG_I64 or SG_F64
    SG_TYPE_STRING,
} sg_type_kind;

typedef struct sg_type sg_type;

typedef struct {
    const char *name;
    const sg_type *type;
    uint32_t offset, first_leaf;
} sg_field;

// Laid out as in C, with vectors as packed arrays. The scalars of a value, in memory order, are its
// leaves.
struct sg_type {
    sg_type_kind kind;
    sg_dtype dtype;  // of all the leaves; SG_VOID where there is a struct in it
    bool is_unsized; // the leaves are `Float` or `Int`, whose width comes from the call
    bool has_array;
    uint32_t count; // components, columns, elements or fields
    uint32_t size, alignment, leaves;
    const sg_type *element;
    const sg_field *fields;
    sg_table fields_by_name;
    const char *name; // of a struct
};

typedef struct {
    sg_dtype dtype;
    uint32_t offset;
} sg_leaf;

static inline bool sg_is_value_type(const sg_type *type) {
    return type->leaves > 0;
}

static inline bool sg_is_scalar_or_vector(const sg_type *type) {
    return type->kind == SG_TYPE_SCALAR || type->kind == SG_TYPE_VECTOR;
}

const sg_type *sg_scalar_type(sg_dtype dtype);
const sg_type *sg_unsized_type(sg_dtype dtype); // `Float` or `Int` at that width
const sg_type *sg_compound_type(sg_arena *arena, sg_type_kind kind, const sg_type *element,
                                uint32_t count);
const sg_type *sg_struct_type(sg_arena *arena, const char *name, sg_field *fields, uint32_t count);

bool sg_same_type(const sg_type *a, const sg_type *b);
const sg_type *sg_innermost_type(const sg_type *type); // the scalar or struct that it is made of
sg_leaf sg_leaf_at(const sg_type *type, uint32_t index);
const sg_field *sg_find_field(const sg_type *type, const char *name); // NULL if absent
const char *sg_field_names(const sg_type *type);
const char *sg_type_name(const sg_type *type); // as kernel source spells it
