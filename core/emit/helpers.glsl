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

//# unpack
// A finite, nonzero magnitude as digits * 2^(exponent - 150), with bit 23 of digits set.
uint sg_unpack(uint bits, out int exponent) {
    int shift = bits < 0x800000u ? 23 - findMSB(bits) : 0;
    exponent = max(int(bits >> 23), 1) - shift;
    return ((bits << shift) & 0x7fffffu) | 0x800000u;
}

//# divide_exactly unpack
// The device's quotient is within a few units; its integer remainder tells how many.
float sg_div_exactly(float a, float b) {
    uint x = floatBitsToUint(a), y = floatBitsToUint(b), sign = (x ^ y) & 0x80000000u;
    x &= 0x7fffffffu;
    y &= 0x7fffffffu;
    if (x - 1u >= 0x7f7fffffu || y - 1u >= 0x7f7fffffu) {
        bool is_nan = x == y || max(x, y) > 0x7f800000u;
        return uintBitsToFloat(is_nan ? 0x7fc00000u : sign | (x > y ? 0x7f800000u : 0u));
    }
    int x_exponent, y_exponent;
    x = sg_unpack(x, x_exponent);
    y = sg_unpack(y, y_exponent);
    int exponent = x_exponent - y_exponent + 127 - int(x < y), divisor = int(y);
    x <<= int(x < y);
    int q = int(float(x) * 8388608.0 / float(y));
    q += int(floor(float(int(x << 23) - q * divisor) / float(y)));
    int r = int(x << 23) - q * divisor;
    q += int(r >= divisor) - int(r < 0);
    r = int(x << 23) - q * divisor;
    // Two more bits, for the half and for anything below it.
    uint digits = uint(q) << 2 | uint(2 * r >= divisor) << 1 | uint(r != 0 && 2 * r != divisor);
    int dropped = 2 + clamp(1 - exponent, 0, 26);
    digits = (digits + (1u << (dropped - 1)) - 1u + ((digits >> dropped) & 1u)) >> dropped;
    return uintBitsToFloat(sign | min((uint(clamp(exponent - 1, 0, 254)) << 23) + digits, 0x7f800000u));
}

//# root_exactly unpack
float sg_sqrt_exactly(float a) {
    uint x = floatBitsToUint(a);
    if (x - 1u >= 0x7f7fffffu)
        return uintBitsToFloat(x > 0x80000000u ? 0x7fc00000u : x);
    int exponent;
    x = sg_unpack(x, exponent);
    x <<= 1 - (exponent & 1);
    int q = int(sqrt(float(x) * 8388608.0));
    q += int(floor(float(int(x << 23) - q * q) / float(2 * q)));
    int r = int(x << 23) - q * q;
    q += int(r > 2 * q) - int(r < 0);
    q += int(int(x << 23) - q * q > q);
    return intBitsToFloat((((exponent + 125) >> 1) << 23) + q);
}

//# divide_natively
float sg_div(float a, float b) {
    precise float q = a / b;
    return q;
}

//# divide_plainly divide_exactly
float sg_div(float a, float b) { return sg_div_exactly(a, b); }

//# root_plainly root_exactly
float sg_sqrt(float a) { return sg_sqrt_exactly(a); }

//# divide_with_fma divide_exactly
// The true quotient is rough + residue / b. Two factors on either side of 1 / b bracket it, so if both
// round to one float, that is the answer. The other tests keep every step clear of subnormals.
float sg_div(float a, float b) {
    const float MARGIN = 1.0 / 1048576.0;
    const float LEAST_DIVIDEND = uintBitsToFloat(50u << 23), LEAST_QUOTIENT = uintBitsToFloat(7u << 23);
    float inverse = 1.0 / b;
    precise float miss = fma(-b, inverse, 1.0);
    precise float larger = inverse * (1.0 + MARGIN), smaller = inverse * (1.0 - MARGIN);
    precise float rough = a * inverse;
    precise float residue = fma(-b, rough, a);
    precise float q = fma(residue, larger, rough), other = fma(residue, smaller, rough);
    bvec4 tests = bvec4(abs(miss) < 0.5 * MARGIN, abs(a) >= LEAST_DIVIDEND, abs(q) >= LEAST_QUOTIENT, q == other);
    return all(tests) ? q : sg_div_exactly(a, b);
}

//# divide_by_inverse
// With a correctly rounded 1 / b, one correction by a fused fma gives the correctly rounded quotient
// (Brisebarre, Muller and Raina, 2004), if no step meets a subnormal. So a divisor is prepared as its
// inverse and the least quotient that is safe. An overflow, or an unsafe divisor, makes the test NaN.
vec2 sg_inverse(float b) {
    const float LEAST_DIVIDEND = uintBitsToFloat(50u << 23), LEAST_NORMAL = uintBitsToFloat(7u << 23);
    float inverse = sg_div(1.0, b);
    bool is_safe = all(bvec2(abs(b) >= LEAST_NORMAL, abs(inverse) >= LEAST_NORMAL));
    precise float least = max(LEAST_DIVIDEND * abs(inverse), LEAST_NORMAL);
    return vec2(inverse, is_safe ? least : uintBitsToFloat(0x7fc00000u));
}
// A zero would send NVIDIA's division down its slow path. Without these few steps that driver would
// also divide every time, in place of a branch.
float sg_div_rarely(float a, float b) {
    bool is_zero = (floatBitsToUint(a) | launch.zero) << 1 == 0u; // hidden, or Mesa would flush
    precise float q = sg_div(is_zero ? uintBitsToFloat(97u << 23) : a, b), zeroed = a * q;
    return is_zero ? zeroed : q;
}
float sg_div(float a, float b, vec2 inverse) {
    precise float rough = a * inverse.x;
    precise float q = fma(fma(-b, rough, a), inverse.x, rough);
    return abs(q) >= inverse.y ? q : sg_div_rarely(a, b);
}

//# guess_root
// A fused fma gives a guess's exact residue, and a residue below `root` units in the guess's last place
// proves it correctly rounded. Zeros, infinities and the ends of the range fail the proof.
float sg_guess_root(float a, out bool is_proved) {
    float inverse = inversesqrt(a);
    precise float rough = a * inverse;
    precise float root = fma(fma(-rough, rough, a), 0.5 * inverse, rough);
    precise float residue = fma(-root, root, a);
    float unit = uintBitsToFloat(((floatBitsToUint(root) - 1u) & 0x7f800000u) - (23u << 23));
    precise float bound = unit * root;
    is_proved = all(bvec2(abs(residue) < bound, a >= uintBitsToFloat(50u << 23)));
    return root;
}

//# root_with_fma guess_root root_exactly
float sg_sqrt(float a) {
    bool is_proved;
    float root = sg_guess_root(a, is_proved);
    return is_proved ? root : sg_sqrt_exactly(a);
}

//# usual_root guess_root
// Zeros and NaN are common in data, so they do not count as rare.
float sg_sqrt(float a, inout bool is_rare) {
    uint x = floatBitsToUint(a);
    bool is_proved, is_special = x - 1u >= 0x7f7fffffu;
    float root = sg_guess_root(a, is_proved), special = uintBitsToFloat(x > 0x80000000u ? 0x7fc00000u : x);
    is_rare = is_rare || !(is_proved || is_special);
    return is_special ? special : root;
}

//# fma32
// The product is exact in a double. Rounding the sum to odd keeps the second rounding right.
float sg_fma(float a, float b, float c) {
    precise double product = double(a) * double(b), sum = product + double(c), part = sum - product;
    precise double error = (product - (sum - part)) + (double(c) - part);
    int64_t bits = doubleBitsToInt64(sum);
    if (abs(error) > 0.0lf && (bits & 1l) == 0l)
        bits += (error < 0.0lf) == (sum < 0.0lf) ? 1l : -1l;
    return float(int64BitsToDouble(bits));
}

//# fma64 bits64
// In 128-bit integers: x is the low half and y the high.
u64vec2 sg_shift_up(u64vec2 a, int n) {
    uint64_t moved = a.x << (n & 63);
    return n >= 64 ? u64vec2(0ul, moved) : u64vec2(moved, a.y << (n & 63) | (a.x >> 1) >> (~n & 63));
}
// Whatever falls off sets the lowest bit.
u64vec2 sg_shift_down(u64vec2 a, int n) {
    n = min(n, 127);
    uint64_t moved = a.y >> (n & 63);
    u64vec2 kept = n >= 64 ? u64vec2(moved, 0ul) : u64vec2(a.x >> (n & 63) | (a.y << 1) << (~n & 63), moved);
    kept.x |= uint64_t(sg_shift_up(kept, n) != a);
    return kept;
}
uint64_t sg_digits(double a, out int exponent) {
    uint64_t bits = doubleBitsToUint64(a) & ~(1ul << 63);
    int shift = max(52 - sg_top_bit(bits), 0);
    exponent = max(int(bits >> 52), 1) - shift - 1075;
    return ((bits << shift) & ((1ul << 52) - 1ul)) | 1ul << 52;
}
bool sg_is_ordinary(double a) { return (doubleBitsToUint64(a) << 1) - 1ul < (0x7fful << 53) - 1ul; }
double sg_fma(double a, double b, double c) {
    precise double product = a * b, unfused = product + c;
    if (!sg_is_ordinary(a) || !sg_is_ordinary(b))
        return unfused;
    if (!sg_is_ordinary(c))
        return isnan(c) || isinf(c) ? c : product;
    int a_exponent, b_exponent, c_exponent;
    uint64_t x = sg_digits(a, a_exponent), y = sg_digits(b, b_exponent), z = sg_digits(c, c_exponent);
    uint64_t low = (x & 0xfffffffful) * (y & 0xfffffffful);
    uint64_t middle = (x >> 32) * (y & 0xfffffffful) + (x & 0xfffffffful) * (y >> 32) + (low >> 32);
    u64vec2 p = u64vec2(middle << 32 | (low & 0xfffffffful), (x >> 32) * (y >> 32) + (middle >> 32));
    int p_exponent = a_exponent + b_exponent - 20, q_exponent = c_exponent - 72;
    int exponent = max(p_exponent, q_exponent);
    p = sg_shift_down(sg_shift_up(p, 20), exponent - p_exponent);
    u64vec2 q = sg_shift_down(u64vec2(0ul, z << 8), exponent - q_exponent);
    uint64_t p_sign = (doubleBitsToUint64(a) ^ doubleBitsToUint64(b)) >> 63, q_sign = doubleBitsToUint64(c) >> 63;
    bool q_is_larger = q.y > p.y || (q.y == p.y && q.x > p.x);
    u64vec2 large = q_is_larger ? q : p, small = q_is_larger ? p : q;
    u64vec2 sum = p_sign == q_sign ? large + small + u64vec2(0ul, uint64_t(large.x + small.x < large.x))
                                   : large - small - u64vec2(0ul, uint64_t(large.x < small.x));
    if (sum == u64vec2(0ul))
        return uint64BitsToDouble(sum.x);
    int top = sum.y != 0ul ? 64 + sg_top_bit(sum.y) : sg_top_bit(sum.x);
    int field = exponent + top + 1023, dropped = top - 54 + max(1 - field, 0);
    uint64_t digits = (dropped >= 0 ? sg_shift_down(sum, max(dropped, 0)) : sg_shift_up(sum, max(-dropped, 0))).x;
    digits = (digits + 1ul + ((digits >> 2) & 1ul)) >> 2;
    uint64_t magnitude = min((uint64_t(clamp(field - 1, 0, 2046)) << 52) + digits, 0x7fful << 52);
    return uint64BitsToDouble((q_is_larger ? q_sign : p_sign) << 63 | magnitude);
}

//# loop_watch
// A driver that cuts loops short does so for the rest of the invocation, so one more loop tells.
bool sg_loops_were_cut(uint zero) {
    uint state = zero;
    for (uint round = 0u; round < zero + 3u; round++)
        state = state * 3u + 1u;
    return state != 13u;
}
