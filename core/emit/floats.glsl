// Float operations with IEEE 754's bits, for devices whose own are loose or flush subnormals. The
// sections are like those of helpers.glsl, with more placeholders:
//   $F the fraction's bits, $E the exponent's bias, $V the function from bits, $P a pair of $U,
//   $Z a zero, hidden from a driver that would turn a test of bits back into a comparison,
//   $L nothing, or sg_loosened in tests
//
// sg_usual_X is quick, and either is right or sets `is_rare`. sg_exact_X works in integers.

//# float_bits signed_bits
$U sg_bits($T a) { return $U(sg_signed_bits(a)) | $U($Z); }
$U sg_sign($T a) { return sg_bits(a) & $U(1) << ($W - 1); }
$U sg_size($T a) { return sg_bits(a) & ~($U(1) << ($W - 1)); }
$T sg_abs($T a) { return $V(sg_bits(a) & (~$U(0) >> 1 | $U(launch.zero))); }
$T sg_negated($T a) { return $V(sg_bits(a) ^ ($U(1) << ($W - 1) | $U(launch.zero))); }
// Whether 0 < |a| < 2^exponent.
bool sg_is_below($T a, int exponent) { return (sg_bits(a) << 1) - 1u < ($U($E + exponent) << ($F + 1)) - 1u; }
bool sg_is_subnormal($T a) { return sg_is_below(a, 1 - $E); }
bool sg_is_ordinary($T a) { return sg_is_below(a, 1 + $E); }
// From here up, less than the least normal number is less than half of the last place.
bool sg_dwarfs_subnormals($T a) { return abs(a) >= $V($U($F + 4) << $F); }
// A normal number in a subnormal's place, for where only its sign and smallness matter.
$T sg_unflushed($T a) { return $V(sg_bits(a) | $U(sg_is_subnormal(a)) << $F); }

//# lifted float_bits
// a * 2^(2 * $F), for a tiny a.
$T sg_lifted($T a) {
    $U least_normal = $U(2 * $F + 1) << $F;
    precise $T of_subnormal = $V(sg_bits(a) | least_normal) - $V(sg_sign(a) | least_normal);
    return sg_size(a) < $U(1) << $F ? of_subnormal : $V(sg_bits(a) + ($U(2 * $F) << $F));
}

//# digits float_bits
int sg_top_digit($U a) {
    uint high = uint(a >> ($W - 32));
    return high != 0u ? $W - 32 + findMSB(high) : findMSB(uint(a));
}
// An ordinary magnitude is digits * 2^(exponent - $E - $F), with bit $F of the digits set.
$U sg_digits($T a, out int exponent) {
    int shift = max($F - sg_top_digit(sg_size(a)), 0);
    exponent = max(int(sg_size(a) >> $F), 1) - shift;
    return (sg_size(a) << shift) & (($U(1) << $F) - 1u) | $U(1) << $F;
}
// The reverse. The digits have two more bits: the half, and whether anything lies below it.
$T sg_rounded($U sign, $U digits, int exponent) {
    int dropped = 2 + clamp(1 - exponent, 0, $F + 3);
    digits = (digits + ($U(1) << (dropped - 1)) - 1u + ((digits >> dropped) & 1u)) >> dropped;
    return $V(sign | min(($U(clamp(exponent - 1, 0, 2 * $E)) << $F) + digits, $U(2 * $E + 1) << $F));
}

//# long_product
// In a pair, x is the low half and y the high.
$P sg_long_product($U a, $U b) {
#if $W == 32
    uint high, low;
    umulExtended(a, b, high, low);
    return uvec2(low, high);
#else
    uint64_t low = (a & 0xfffffffful) * (b & 0xfffffffful), left = (a >> 32) * (b & 0xfffffffful) + (low >> 32);
    uint64_t right = (a & 0xfffffffful) * (b >> 32) + (left & 0xfffffffful);
    return u64vec2(a * b, (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32));
#endif
}

//# inverse_root
// Vulkan promises 22 bits of the device's own, at either width. Each of Newton's steps doubles them.
$T sg_refined($T a, $T inverse_root) {
#if $W == 64
    precise double better = inverse_root + inverse_root * (0.5lf - 0.5lf * (a * inverse_root * inverse_root));
    return better;
#else
    return inverse_root;
#endif
}
$T sg_near_inverse_root($T a) { return sg_refined(a, $L(inversesqrt(a))); }

//# usual_add float_bits
$T sg_usual_add($T a, $T b, inout bool is_rare) {
    precise $T sum = a + b;
    is_rare = any(bvec2(is_rare, sg_is_below($V(max(sg_size(a), sg_size(b))), $F + 4 - $E)));
    return sum;
}

//# exact_add lifted
// Of two tiny numbers. A subnormal sum is exact, and adding the least normal number lines up its digits.
$T sg_exact_add($T a, $T b) {
    $U least_normal = $U(2 * $F + 1) << $F;
    precise $T sum = sg_lifted(a) + sg_lifted(b), lined_up = abs(sum) + $V(least_normal);
    return $V(sg_size(sum) >= least_normal ? sg_bits(sum) - ($U(2 * $F) << $F)
                                           : sg_sign(sum) | sg_bits(lined_up) - least_normal);
}

//# usual_multiply float_bits
// Flushing gives 0, or NaN beside an infinity.
$T sg_usual_multiply($T a, $T b, inout bool is_rare) {
    precise $T product = a * b;
    bool is_normal = abs(product) >= $V($U(1) << $F), has_zero = min(sg_size(a), sg_size(b)) == 0u;
    is_rare = is_rare || !(is_normal || has_zero);
    return product;
}

//# scaled_multiply lifted
// The smaller factor is tiny. Adding the least normal number rounds the product as a subnormal.
$T sg_scaled_multiply($T a, $T b) {
    $U least_normal = $U(2 * $F + 1) << $F;
    $T small = sg_lifted($V(min(sg_size(a), sg_size(b)))), large = $V(max(sg_size(a), sg_size(b)));
    precise $T product = small * large, lined_up = fma(small, large, $V(least_normal));
    precise $T normal = product * $V($U($E - 2 * $F) << $F);
    $U size = product < $V(least_normal) ? sg_bits(lined_up) - least_normal : sg_bits(normal);
    return $V(size | sg_sign(a) ^ sg_sign(b));
}

//# exact_multiply digits long_product
$T sg_exact_multiply($T a, $T b) {
    int a_exponent, b_exponent;
    $P product = sg_long_product(sg_digits(a, a_exponent) << ($W - 1 - $F), sg_digits(b, b_exponent) << 3);
    $U carry = product.y >> ($F + 3), digits = product.y >> carry | product.y & carry | $U(product.x != 0u);
    $T rounded = sg_rounded(sg_sign(a) ^ sg_sign(b), digits, a_exponent + b_exponent - $E + int(carry));
    precise $T special = sg_unflushed(a) * sg_unflushed(b);
    return all(bvec2(sg_is_ordinary(a), sg_is_ordinary(b))) ? rounded : special;
}

//# usual_divide float_bits inverse_root
// The true quotient is rough - excess / b, where a fused fma gives the excess. Two factors on either
// side of 1 / b bracket it, so if both round to one float, that is the answer.
$T sg_usual_divide($T a, $T b, inout bool is_rare) {
    const $T MARGIN = $W == 32 ? $T(1.0 / 524288.0) : $T(1.0 / 1099511627776.0); // 2^-19 or 2^-40
    $T dividend = $V(sg_bits(a) ^ sg_sign(b)), inverse_root = sg_near_inverse_root(abs(b));
    precise $T inverse = inverse_root * inverse_root, rough = dividend * inverse;
    precise $T step = fma(abs(b), rough, -dividend) * inverse;
    precise $T q = fma(step, -1.0 - MARGIN, rough), other = fma(step, MARGIN - 1.0, rough);
    bool is_clear = any(bvec2(sg_dwarfs_subnormals(min(abs(a), abs(q))), sg_bits(a) << 1 == 0u));
    is_rare = any(bvec3(is_rare, q != other, !is_clear));
    return q;
}

//# exact_divide digits inverse_root
// A first quotient is within a few units; its integer remainder tells how many.
$T sg_exact_divide($T a, $T b) {
    $U sign = sg_sign(a) ^ sg_sign(b), infinity = $U(2 * $E + 1) << $F;
    if (!all(bvec2(sg_is_ordinary(a), sg_is_ordinary(b)))) {
        bool is_nan = any(bvec2(sg_size(a) == sg_size(b), max(sg_size(a), sg_size(b)) > infinity));
        return $V(is_nan ? infinity | $U(1) << ($F - 1) : sign | (sg_size(a) > sg_size(b) ? infinity : $U(0)));
    }
    int x_exponent, y_exponent;
    $I x = $I(sg_digits(a, x_exponent)), y = $I(sg_digits(b, y_exponent));
    int exponent = x_exponent - y_exponent + $E - int(x < y);
    x <<= int(x < y);
    $T inverse_root = sg_refined($T(y), sg_near_inverse_root($T(y))), inverse = inverse_root * inverse_root;
    $I q = $I($T(x) * $T($U(1) << $F) * inverse);
    q += int(floor($T((x << $F) - q * y) * inverse));
    $I r = (x << $F) - q * y;
    q += int(r >= y) - int(r < 0);
    r = (x << $F) - q * y;
    return sg_rounded(sign, $U(q) << 2 | $U(2 * r >= y) << 1 | $U(r != 0 && 2 * r != y), exponent);
}

//# bracket_root float_bits inverse_root
// As for a quotient.
$T sg_bracket_root($T a, $T inverse_root, inout bool is_rare) {
    const $T MARGIN = $W == 32 ? $T(1.0 / 1048576.0) : $T(1.0 / 2199023255552.0); // 2^-20 or 2^-41
    precise $T rough = a * inverse_root, step = fma(rough, rough, -a) * inverse_root;
    precise $T root = fma(step, -0.5 - MARGIN, rough), other = fma(step, MARGIN - 0.5, rough);
    is_rare = any(bvec2(is_rare, root != other));
    return root;
}

//# usual_root_of_positive bracket_root
$T sg_usual_root_of_positive($T a, inout bool is_rare) {
    is_rare = any(bvec2(is_rare, !sg_dwarfs_subnormals(a)));
    return sg_bracket_root(a, sg_near_inverse_root(a), is_rare);
}

//# usual_root bracket_root
// The least normal number is added so that a zero comes through.
$T sg_usual_root($T a, inout bool is_rare) {
    precise $T positive = a + $V($U(1) << $F);
    is_rare = any(bvec2(is_rare, sg_is_below(a, $F + 4 - $E)));
    return sg_bracket_root(a, sg_near_inverse_root(positive), is_rare);
}

//# special_root float_bits
bool sg_has_special_root($T a) { return sg_bits(a) - 1u >= ($U(2 * $E + 1) << $F) - 1u; }
$T sg_special_root($T a) { return sg_bits(a) > $U(1) << ($W - 1) ? $V(~$U(0) >> 1) : a; }

//# usual_root_of_any usual_root special_root
// NaN is common in arrays, so here it does not count as rare.
$T sg_usual_root_of_any($T a, inout bool is_rare) {
    bool fails = false, is_special = sg_has_special_root(a);
    $T root = sg_usual_root(a, fails), special = sg_special_root(a);
    is_rare = is_rare || (fails && !is_special);
    return is_special ? special : root;
}

//# exact_root digits inverse_root special_root
$T sg_exact_root($T a) {
    if (sg_has_special_root(a))
        return sg_special_root(a);
    int exponent;
    $I x = $I(sg_digits(a, exponent));
    x <<= 1 - (exponent & 1);
    $T square = $T(x) * $T($U(1) << $F), inverse_root = sg_refined(square, sg_near_inverse_root(square));
    $I q = $I(square * inverse_root);
    q += int(floor($T((x << $F) - q * q) * 0.5 * inverse_root));
    $I r = (x << $F) - q * q;
    q += int(r > 2 * q) - int(r < 0);
    q += int((x << $F) - q * q > q);
    return $V(($U((exponent + $E - 2) >> 1) << $F) + $U(q));
}

//# divide_by_inverse float_bits
// With a correctly rounded 1 / b, one correction by a fused fma gives the correctly rounded quotient
// (Brisebarre, Muller and Raina, 2004), if no step meets a subnormal. So a divisor is prepared as its
// inverse and the least quotient that is safe. An overflow, or an unsafe divisor, makes the test NaN.
vec2 sg_inverse(float b) {
    const float LEAST_DIVIDEND = uintBitsToFloat(50u << 23), LEAST_NORMAL = uintBitsToFloat(7u << 23);
    float inverse = sg_divide(1.0, b);
    bool is_safe = all(bvec2(abs(b) >= LEAST_NORMAL, abs(inverse) >= LEAST_NORMAL));
    precise float least = max(LEAST_DIVIDEND * abs(inverse), LEAST_NORMAL);
    return vec2(inverse, is_safe ? least : uintBitsToFloat(0x7fc00000u));
}
// A zero would send NVIDIA's division down its slow path. Without these few steps that driver would
// also divide every time, in place of a branch.
float sg_divide_rarely(float a, float b) {
    bool is_zero = sg_bits(a) << 1 == 0u;
    precise float q = sg_divide(is_zero ? uintBitsToFloat(97u << 23) : a, b), zeroed = a * q;
    return is_zero ? zeroed : q;
}
float sg_divide(float a, float b, vec2 inverse) {
    precise float rough = a * inverse.x;
    precise float q = fma(fma(-b, rough, a), inverse.x, rough);
    return abs(q) >= inverse.y ? q : sg_divide_rarely(a, b);
}

//# divide_natively
$T sg_divide($T a, $T b) {
    precise $T q = a / b;
    return q;
}

//# fma_natively
$T sg_flushing_fma($T a, $T b, $T c) {
    precise $T sum = fma(a, b, c);
    return sum;
}

//# fma_in_doubles
// The product is exact in a double. Rounding the sum to odd keeps the second rounding right.
float sg_flushing_fma(float a, float b, float c) {
    precise double product = double(a) * double(b), sum = product + double(c), part = sum - product;
    precise double error = (product - (sum - part)) + (double(c) - part);
    int64_t bits = doubleBitsToInt64(sum);
    if (abs(error) > 0.0lf && (bits & 1l) == 0l)
        bits += (error < 0.0lf) == (sum < 0.0lf) ? 1l : -1l;
    return uintBitsToFloat(floatBitsToUint(float(int64BitsToDouble(bits))) | launch.zero); // as in glsl_floats.c
}

//# usual_fma float_bits
// Unless an operand is below its bound, the result is a multiple of the least normal number.
$T sg_usual_fma($T a, $T b, $T c, inout bool is_rare) {
    const int FACTOR = $F - ($E - 1) / 2, ADDEND = $F + 1 - $E;
    is_rare = any(bvec4(is_rare, sg_is_below(a, FACTOR), sg_is_below(b, FACTOR), sg_is_below(c, ADDEND)));
    return sg_flushing_fma(a, b, c);
}

//# flushed_fma float_bits
// A closer look, which most small operands pass. A subnormal factor is no loss beside a large addend.
bool sg_fma_was_right($T a, $T b, $T c, $T result) {
    bool has_factor = any(bvec2(sg_is_subnormal(a), sg_is_subnormal(b))), has_addend = sg_is_subnormal(c);
    precise $T largest_harmless = abs(c) * $V($U(2 * $E - $F - 4) << $F);
    bool is_harmless = largest_harmless >= max(abs(a), abs(b)), is_normal = abs(result) >= $V($U(1) << $F);
    bool has_no_product = all(bvec2(min(sg_size(a), sg_size(b)) == 0u, result == result));
    return !has_addend && (has_no_product || (is_normal && (is_harmless || !has_factor)));
}

//# exact_fma digits long_product
$P sg_shift_up($P a, int n) {
    $U moved = a.x << (n & $W - 1);
    return n >= $W ? $P(0u, moved) : $P(moved, a.y << (n & $W - 1) | (a.x >> 1) >> (~n & $W - 1));
}
// Whatever falls off sets the lowest bit.
$P sg_shift_down($P a, int n) {
    n = min(n, 2 * $W - 1);
    $U moved = a.y >> (n & $W - 1);
    $P kept = n >= $W ? $P(moved, 0u) : $P(a.x >> (n & $W - 1) | (a.y << 1) << (~n & $W - 1), moved);
    kept.x |= $U(sg_shift_up(kept, n) != a);
    return kept;
}
$T sg_exact_fma($T a, $T b, $T c) {
    precise $T product = sg_unflushed(a) * sg_unflushed(b), unfused = product + c;
    if (!all(bvec2(sg_is_ordinary(a), sg_is_ordinary(b))))
        return all(bvec2(product == 0.0, sg_size(c) != 0u)) ? c : unfused;
    if (sg_size(c) >= $U(2 * $E + 1) << $F)
        return c;
    // Both terms start just below the top of a pair, which leaves room for a carry.
    int a_exponent, b_exponent, q_exponent;
    $P p = sg_long_product(sg_digits(a, a_exponent) << ($W - 2 - $F), sg_digits(b, b_exponent) << ($W - 2 - $F));
    $P q = $P(0u, sg_digits(c, q_exponent) << ($W - 4 - $F));
    int p_exponent = a_exponent + b_exponent - $E, exponent = max(p_exponent, q_exponent);
    p = sg_shift_down(p, exponent - p_exponent);
    q = sg_size(c) == 0u ? $P(0u) : sg_shift_down(q, exponent - q_exponent);
    $U p_sign = sg_sign(a) ^ sg_sign(b);
    bool q_is_larger = q.y > p.y || (q.y == p.y && q.x > p.x);
    $P large = q_is_larger ? q : p, small = q_is_larger ? p : q;
    $P sum = p_sign == sg_sign(c) ? large + small + $P(0u, large.x + small.x < large.x)
                                  : large - small - $P(0u, large.x < small.x);
    int top = sum.y != 0u ? $W + sg_top_digit(sum.y) : sg_top_digit(sum.x);
    sum = sg_shift_up(sum, min(2 * $W - 1 - top, 2 * $W - 1));
    $U digits = sum.y >> ($W - 3 - $F) | $U((sum.y << ($F + 3) | sum.x) != 0u);
    $T rounded = sg_rounded(q_is_larger ? sg_sign(c) : p_sign, digits, exponent + top - (2 * $W - 4));
    return top < 0 ? $V(sum.x) : rounded;
}

//# usual_widen float_bits
double sg_usual_widen(float a, inout bool is_rare) {
    is_rare = any(bvec2(is_rare, sg_is_subnormal(a)));
    return double(a);
}

//# exact_widen lifted
double sg_exact_widen(float a) {
    precise double scaled = double(sg_lifted(a)) * uint64BitsToDouble(uint64_t(1023 - 46) << 52);
    return scaled;
}

//# usual_narrow float_bits
float sg_usual_narrow(double a, inout bool is_rare) {
    is_rare = any(bvec2(is_rare, sg_is_below(a, -126)));
    return uintBitsToFloat(floatBitsToUint(float(a)) | launch.zero); // as in glsl_floats.c
}

//# exact_narrow float_bits
// Of a number below the normal floats. The last place of 2^-97 is the least subnormal.
float sg_exact_narrow(double a) {
    precise double lined_up = abs(a) + uint64BitsToDouble(uint64_t(1023 - 97) << 52);
    return uintBitsToFloat(uint(sg_sign(a) >> 32) | uint(sg_bits(lined_up)));
}

//# loosened float_bits
// For tests. A result has only the 22 bits that Vulkan promises.
$T sg_loosened($T a) { return sg_is_ordinary(a) ? $V(sg_bits(a) >> ($F - 22) << ($F - 22)) : a; }
