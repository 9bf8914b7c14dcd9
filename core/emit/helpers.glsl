// Functions that emitted shaders call. A section starts at "//# name", followed by the sections that
// it needs. It is written once for each type that it is used at, with these filled in:
//   $T the type, $W its width in bits, $U and $I the integers as wide, $J "Int" or "Int64"

//# divide_unsigned
$T sg_div($T a, $T b) { return b == $T(0) ? $T(0) : a / max(b, $T(1)); }
$T sg_rem($T a, $T b) { return b == $T(0) ? $T(0) : a % max(b, $T(1)); }

//# divide_signed
// Through magnitudes, because % of a negative number and MIN / -1 are undefined.
$U sg_magnitude($T a) { return a < $T(0) ? $U(0) - $U(a) : $U(a); }
$T sg_div($T a, $T b) {
    $U q = sg_magnitude(a) / max(sg_magnitude(b), $U(1));
    return b == $T(0) ? $T(0) : $T((a ^ b) < $T(0) ? $U(0) - q : q);
}
$T sg_rem($T a, $T b) {
    $U r = sg_magnitude(a) % max(sg_magnitude(b), $U(1));
    return $T(a < $T(0) ? $U(0) - r : r);
}

//# mul_high
uint sg_mul_high(uint a, uint b) {
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

//# bits64
int sg_count_bits(uint64_t a) { return bitCount(uint(a)) + bitCount(uint(a >> 32)); }
int sg_top_bit(uint64_t a) { return (a >> 32) != 0ul ? 32 + findMSB(uint(a >> 32)) : findMSB(uint(a)); }

//# unsigned_to_float
// SwiftShader rounds twice from 2^31 up. Here only the sum rounds.
float sg_unsigned_to_float(uint a) {
    precise float sum = float(a >> 16) * 65536.0 + float(a & 0xffffu);
    return sum;
}

//# long_to_float bits64
// Some drivers go through a double and so round twice.
float sg_to_float(uint64_t a) {
    int dropped = max(sg_top_bit(a) - 30, 0);
    uint kept = uint(a >> dropped) | uint((a & ((1ul << dropped) - 1ul)) != 0ul);
    precise float scaled = float(kept) * intBitsToFloat((127 + dropped) << 23);
    return scaled;
}
float sg_to_float(int64_t a) {
    float magnitude = sg_to_float(a < 0l ? 0ul - uint64_t(a) : uint64_t(a));
    return a < 0l ? -magnitude : magnitude;
}

//# signed_bits
$I sg_signed_bits($T a) { return $TBitsTo$J(a); }

//# rank signed_bits
// Orders floats as integers, which no device flushes. The two zeros have the same rank.
$I sg_rank($T a) {
    $I bits = sg_signed_bits(a);
    $I negated = ($I(1) << ($W - 1)) - bits;
    return bits < $I(0) ? negated : bits;
}

//# compare rank
// A call after && or ?: would be a branch.
bool sg_eq($T a, $T b) { return all(bvec2(a == b, sg_rank(a) == sg_rank(b))); }
bool sg_ne($T a, $T b) { return !sg_eq(a, b); }
bool sg_lt($T a, $T b) { return all(bvec2(a <= b, sg_rank(a) < sg_rank(b))); }
bool sg_le($T a, $T b) { return all(bvec2(a <= b, sg_rank(a) <= sg_rank(b))); }

//# compare_by_difference
// For a device that keeps subnormals in sums and products: a difference is scaled out of their range.
$T sg_difference($T a, $T b) {
    precise $T scaled = (a - b) * $T(1152921504606846976.0); // 2^60
    return scaled;
}
bool sg_eq($T a, $T b) { return all(bvec2(a == b, !(abs(sg_difference(a, b)) > 0.0))); }
bool sg_ne($T a, $T b) { return !sg_eq(a, b); }
bool sg_lt($T a, $T b) { return sg_difference(a, b) < 0.0; }
bool sg_le($T a, $T b) { return all(bvec2(a <= b, !(sg_difference(a, b) > 0.0))); }

//# extremes signed_bits
// Like sg_rank, but -0 is below +0.
$I sg_order($T a) {
    $I bits = sg_signed_bits(a);
    return bits ^ $I($U(bits >> ($W - 1)) >> 1);
}
$T sg_choose($T a, $T b, bool prefers_a) {
    bool a_is_nan = isnan(a), b_is_nan = isnan(b), wins = prefers_a && !b_is_nan;
    return a_is_nan || wins ? a : b;
}
$T sg_min($T a, $T b) { return sg_choose(a, b, sg_order(a) < sg_order(b)); }
$T sg_max($T a, $T b) { return sg_choose(a, b, sg_order(a) > sg_order(b)); }

//# round64
// lavapipe's own functions get ties and the sign of a zero wrong.
double sg_signed_like(double magnitude, double model) {
    return uint64BitsToDouble(doubleBitsToUint64(magnitude) | (doubleBitsToUint64(model) & 1ul << 63));
}
double sg_trunc(double a) { return sg_signed_like(floor(abs(a)), a); }
double sg_round_even(double a) {
    double whole = uint64BitsToDouble(0x4330000000000000ul); // 2^52, whose last place is 1
    precise double lifted = abs(a) + whole, rounded = lifted - whole;
    return abs(a) < whole ? sg_signed_like(rounded, a) : a;
}

//# loop_watch
// A driver that cuts loops short does so for the rest of the invocation, so one more loop tells.
bool sg_loops_were_cut(uint zero) {
    uint state = zero;
    for (uint round = 0u; round < zero + 3u; round++)
        state = state * 3u + 1u;
    return state != 13u;
}
