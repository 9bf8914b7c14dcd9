// What each arithmetic operation means, as a C expression in `a`, `b` and `c`. Constant folding and
// the interpreter's loops are both made from these lists, and emitters must match them.
#pragma once

#include "ir/ir.h"

#include <math.h>
#include <string.h>

// The C type of each element type, and the unsigned type that its arithmetic wraps in.
#define X(id, name, source_name, type, kind) typedef type sg_c_##id;
SG_DTYPES(X)
#undef X
#define SG_WRAP(x) \
    _Generic((x), int64_t : (uint64_t)(x), uint64_t : (uint64_t)(x), default : (uint32_t)(x))
#define SG_WIDTH(x) (8 * sizeof(x))
#define SG_UNSIGNED(x) \
    (SG_WRAP(x) << (SG_WIDTH(SG_WRAP(x)) - SG_WIDTH(x)) >> (SG_WIDTH(SG_WRAP(x)) - SG_WIDTH(x)))

#define SG_FLOAT_HELPERS(id, bits_type)                                                    \
    static inline bits_type sg_bits_of_##id(sg_c_##id x) {                                 \
        bits_type bits;                                                                    \
        memcpy(&bits, &x, sizeof bits);                                                    \
        return bits;                                                                       \
    }                                                                                      \
    static inline sg_c_##id sg_##id##_from_bits(bits_type bits) {                          \
        sg_c_##id x;                                                                       \
        memcpy(&x, &bits, sizeof x);                                                       \
        return x;                                                                          \
    }                                                                                      \
    /* Equal operands may be zeros of two signs. A NaN in either is passed on. */          \
    static inline sg_c_##id sg_min_##id(sg_c_##id a, sg_c_##id b) {                        \
        sg_c_##id one_way = a < b ? a : b, other_way = b < a ? b : a;                      \
        return sg_##id##_from_bits(sg_bits_of_##id(one_way) | sg_bits_of_##id(other_way)); \
    }
SG_FLOAT_HELPERS(F32, uint32_t)
SG_FLOAT_HELPERS(F64, uint64_t)

// Division of 32 bits or fewer is exact in doubles, which vectorise.
#define SG_QUOTIENT(T, a, b) (sizeof(a) < 8 ? (T)((double)(a) / (double)(b)) : (T)((a) / (b)))
#define SG_SIGNED_DIV(T, a, b)         \
    ((b) == 0    ? 0                   \
     : (b) == -1 ? (T)(0 - SG_WRAP(a)) \
                 : SG_QUOTIENT(T, a, (b) == 0 || (b) == -1 ? 1 : (b)))
#define SG_UNSIGNED_DIV(T, a, b) ((b) == 0 ? 0 : SG_QUOTIENT(T, a, (b) == 0 ? 1 : (b)))
#define SG_REMAINDER(a, b, quotient) \
    ((b) == 0 ? 0 : SG_WRAP(a) - SG_WRAP((__typeof__(a))(quotient)) * SG_WRAP(b))

// X(op, operand type, result type, operand count, expression)

#define SG_COMPARISONS(X, T)  \
    X(EQ, T, BOOL, 2, a == b) \
    X(NE, T, BOOL, 2, a != b) \
    X(LT, T, BOOL, 2, a < b)  \
    X(LE, T, BOOL, 2, a <= b)

#define SG_INTEGER_ARITHMETIC(X, T)                                                                \
    SG_COMPARISONS(X, T)                                                                           \
    X(ADD, T, T, 2, SG_WRAP(a) + SG_WRAP(b))                                                       \
    X(SUB, T, T, 2, SG_WRAP(a) - SG_WRAP(b))                                                       \
    X(MUL, T, T, 2, SG_WRAP(a) * SG_WRAP(b))                                                       \
    X(NEG, T, T, 1, 0 - SG_WRAP(a))                                                                \
    X(MIN, T, T, 2, a < b ? a : b)                                                                 \
    X(MAX, T, T, 2, a < b ? b : a)                                                                 \
    X(AND, T, T, 2, a &b)                                                                          \
    X(OR, T, T, 2, a | b)                                                                          \
    X(XOR, T, T, 2, a ^ b)                                                                         \
    X(NOT, T, T, 1, ~a)                                                                            \
    X(SHL, T, T, 2, SG_WRAP(b) < SG_WIDTH(a) ? SG_WRAP(a) << (SG_WRAP(b) & (SG_WIDTH(a) - 1)) : 0) \
    X(COUNT_BITS, T, T, 1, __builtin_popcountll(SG_UNSIGNED(a)))                                   \
    X(LEADING_ZEROS, T, T, 1,                                                                      \
      a ? SG_WIDTH(a) - 64 + (size_t)__builtin_clzll(SG_UNSIGNED(a)) : SG_WIDTH(a))

#define SG_SIGNED_ARITHMETIC(X, T)                                     \
    SG_INTEGER_ARITHMETIC(X, T)                                        \
    X(DIV, T, T, 2, SG_SIGNED_DIV(sg_c_##T, a, b))                     \
    X(REM, T, T, 2, SG_REMAINDER(a, b, SG_SIGNED_DIV(sg_c_##T, a, b))) \
    X(ABS, T, T, 1, a < 0 ? 0 - SG_WRAP(a) : SG_WRAP(a))               \
    X(SHR, T, T, 2, a >> (SG_WRAP(b) < SG_WIDTH(a) ? SG_WRAP(b) : SG_WIDTH(a) - 1))

#define SG_UNSIGNED_ARITHMETIC(X, T)                                     \
    SG_INTEGER_ARITHMETIC(X, T)                                          \
    X(DIV, T, T, 2, SG_UNSIGNED_DIV(sg_c_##T, a, b))                     \
    X(REM, T, T, 2, SG_REMAINDER(a, b, SG_UNSIGNED_DIV(sg_c_##T, a, b))) \
    X(ABS, T, T, 1, a)                                                   \
    X(SHR, T, T, 2, b < SG_WIDTH(a) ? a >> (b & (SG_WIDTH(a) - 1)) : 0)

#define SG_FLOAT_ARITHMETIC(X, T, f)     \
    SG_COMPARISONS(X, T)                 \
    X(ADD, T, T, 2, a + b)               \
    X(SUB, T, T, 2, a - b)               \
    X(MUL, T, T, 2, a *b)                \
    X(DIV, T, T, 2, a / b)               \
    X(NEG, T, T, 1, -a)                  \
    X(ABS, T, T, 1, fabs##f(a))          \
    X(MIN, T, T, 2, sg_min_##T(a, b))    \
    X(MAX, T, T, 2, -sg_min_##T(-a, -b)) \
    X(SQRT, T, T, 1, sqrt##f(a))         \
    X(FMA, T, T, 3, fma##f(a, b, c))     \
    X(FLOOR, T, T, 1, floor##f(a))       \
    X(CEIL, T, T, 1, ceil##f(a))         \
    X(TRUNC, T, T, 1, trunc##f(a))       \
    X(ROUND_EVEN, T, T, 1, rint##f(a))

#define SG_ARITHMETIC(X)                           \
    SG_COMPARISONS(X, BOOL)                        \
    X(AND, BOOL, BOOL, 2, a &b)                    \
    X(OR, BOOL, BOOL, 2, a | b)                    \
    X(XOR, BOOL, BOOL, 2, a ^ b)                   \
    X(NOT, BOOL, BOOL, 1, a ^ 1)                   \
    X(MUL_HIGH, U32, U32, 2, (uint64_t)a *b >> 32) \
    SG_SIGNED_ARITHMETIC(X, I8)                    \
    SG_SIGNED_ARITHMETIC(X, I16)                   \
    SG_SIGNED_ARITHMETIC(X, I32)                   \
    SG_SIGNED_ARITHMETIC(X, I64)                   \
    SG_UNSIGNED_ARITHMETIC(X, U8)                  \
    SG_UNSIGNED_ARITHMETIC(X, U16)                 \
    SG_UNSIGNED_ARITHMETIC(X, U32)                 \
    SG_UNSIGNED_ARITHMETIC(X, U64)                 \
    SG_FLOAT_ARITHMETIC(X, F32, f)                 \
    SG_FLOAT_ARITHMETIC(X, F64, )

// X(from, to, expression)

// `past` is the power of two above the highest value: unlike that value, it is exact as a float.
#define SG_SATURATE(T, low, high, past)     \
    (a >= (__typeof__(a))(past) ? (T)(high) \
     : a <= (__typeof__(a))(low)            \
         ? (T)(low)                         \
         : (T)(a > (__typeof__(a))(low) && a < (__typeof__(a))(past) ? a : 0))
#define SG_JUST_CONVERT(T, low, high, past) (a)

#define SG_CASTS_FROM(X, F, TO_INTEGER)                          \
    X(F, BOOL, a != 0)                                           \
    X(F, I8, TO_INTEGER(int8_t, INT8_MIN, INT8_MAX, 0x1p7))      \
    X(F, I16, TO_INTEGER(int16_t, INT16_MIN, INT16_MAX, 0x1p15)) \
    X(F, I32, TO_INTEGER(int32_t, INT32_MIN, INT32_MAX, 0x1p31)) \
    X(F, I64, TO_INTEGER(int64_t, INT64_MIN, INT64_MAX, 0x1p63)) \
    X(F, U8, TO_INTEGER(uint8_t, 0, UINT8_MAX, 0x1p8))           \
    X(F, U16, TO_INTEGER(uint16_t, 0, UINT16_MAX, 0x1p16))       \
    X(F, U32, TO_INTEGER(uint32_t, 0, UINT32_MAX, 0x1p32))       \
    X(F, U64, TO_INTEGER(uint64_t, 0, UINT64_MAX, 0x1p64))       \
    X(F, F32, a)                                                 \
    X(F, F64, a)

#define SG_CASTS(X)                         \
    SG_CASTS_FROM(X, BOOL, SG_JUST_CONVERT) \
    SG_CASTS_FROM(X, I8, SG_JUST_CONVERT)   \
    SG_CASTS_FROM(X, I16, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, I32, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, I64, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, U8, SG_JUST_CONVERT)   \
    SG_CASTS_FROM(X, U16, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, U32, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, U64, SG_JUST_CONVERT)  \
    SG_CASTS_FROM(X, F32, SG_SATURATE)      \
    SG_CASTS_FROM(X, F64, SG_SATURATE)
