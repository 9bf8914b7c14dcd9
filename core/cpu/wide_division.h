// Division of 64-bit integers over lanes, which no vector set has an instruction for. It gives what
// ir/scalar.h does. Part of lanes_arithmetic.c.
#pragma once

#include "cpu/machine.h"
#include "ir/scalar.h"

#define SG_INLINE static inline __attribute__((always_inline))

typedef struct {
    bool is_signed, wants_remainder, has_one_divisor;
} sg_division;

// Small operands, in doubles

enum { SG_SMALL_BITS = 50 };

// Adding this rounds a double to a whole number, and leaves that in its low bits. So it converts
// both ways, on every vector set.
static const double SG_SHIFTER = 0x1.8p52;

SG_INLINE double sg_small_to_real(uint64_t x) {
    return sg_F64_from_bits(x + sg_bits_of_F64(SG_SHIFTER)) - SG_SHIFTER;
}

SG_INLINE uint64_t sg_round_small(double x) {
    return sg_bits_of_F64(x + SG_SHIFTER) - sg_bits_of_F64(SG_SHIFTER);
}

// Moving the dividend (|y| - 1) / 2 towards 0 makes rounding truncate. The quotient is then at
// least 1 / 2|y| from a tie, which is more than the error of multiplying by the reciprocal.
SG_INLINE uint64_t sg_divide_small(sg_division d, uint64_t a, uint64_t b) {
    double x = sg_small_to_real(a), y = sg_small_to_real(b);
    double near = (x - copysign((fabs(y) - 1) / 2, x)) * (1 / y);
    return sg_round_small(d.wants_remainder ? x - ((near + SG_SHIFTER) - SG_SHIFTER) * y : near);
}

SG_INLINE bool sg_are_small(const sg_machine *m, sg_slot slot, sg_division d, bool is_divisor) {
    uint64_t all = 0, bias = (uint64_t)d.is_signed << SG_SMALL_BITS;
    size_t count = slot.stride ? (size_t)(m->end - m->first) * SG_CHUNK : 1;
    const uint64_t *values = sg_chunk(m, slot, m->first);
    for (size_t i = 0; i < count; i++)
        all |= (values[i] + bias) | (is_divisor && !values[i] ? UINT64_MAX : 0);
    return !(all >> (SG_SMALL_BITS + d.is_signed));
}

// Any operands, a lane at a time

SG_INLINE uint64_t sg_sign_mask(sg_division d, uint64_t x) {
    return d.is_signed ? (uint64_t)((int64_t)x >> 63) : 0;
}

SG_INLINE uint64_t sg_negated_if(uint64_t mask, uint64_t x) {
    return (x ^ mask) - mask;
}

SG_INLINE uint64_t sg_magnitude(sg_division d, uint64_t x) {
    return sg_negated_if(sg_sign_mask(d, x), x);
}

// For one divisor, `inverse` is (2^64 - 1) / |b|, with which the estimate is at most one short.
SG_INLINE uint64_t sg_divide_large(sg_division d, uint64_t a, uint64_t b, uint64_t inverse) {
    uint64_t x = sg_magnitude(d, a), y = sg_magnitude(d, b);
    if (!y)
        return 0;
    uint64_t estimate = d.has_one_divisor ? (uint64_t)((sg_uint128)x * inverse >> 64) : x / y;
    uint64_t rest = x - estimate * y;
    return d.wants_remainder ? sg_negated_if(sg_sign_mask(d, a), SG_MIN_OF(rest, rest - y))
                             : sg_negated_if(sg_sign_mask(d, a ^ b), estimate + (rest >= y));
}

SG_INLINE void sg_divide_chunks(const sg_step *s, sg_machine *m, sg_division d) {
    bool are_small = sg_are_small(m, s->in[0], d, false) && sg_are_small(m, s->in[1], d, true);
    uint64_t only = *(const uint64_t *)sg_chunk(m, s->in[1], m->first);
    uint64_t inverse = !are_small && only ? UINT64_MAX / sg_magnitude(d, only) : 0;
    for (uint32_t k = m->first, end = m->end; k < end; k++) {
        uint64_t *out = sg_chunk(m, s->out, k);
        const uint64_t *as = sg_chunk(m, s->in[0], k), *bs = sg_chunk(m, s->in[1], k);
        if (are_small) {
            SG_LANES_ARE_APART
            for (int lane = 0; lane < SG_CHUNK; lane++)
                out[lane] = sg_divide_small(d, as[lane], d.has_one_divisor ? only : bs[lane]);
        } else {
            for (int lane = 0; lane < SG_CHUNK; lane++)
                out[lane] =
                    sg_divide_large(d, as[lane], d.has_one_divisor ? only : bs[lane], inverse);
        }
    }
}

// Gives whether the step was such a division.
SG_INLINE bool sg_run_wide_division(const sg_step *s, sg_machine *m, sg_op op, sg_dtype type) {
    if ((op != SG_OP_DIV && op != SG_OP_REM) || (type != SG_I64 && type != SG_U64))
        return false;
    if (s->in[1].stride)
        sg_divide_chunks(s, m, (sg_division){type == SG_I64, op == SG_OP_REM, false});
    else
        sg_divide_chunks(s, m, (sg_division){type == SG_I64, op == SG_OP_REM, true});
    return true;
}
