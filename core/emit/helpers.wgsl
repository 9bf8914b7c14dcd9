// Functions that exported WGSL calls. A section starts at "//# name", followed by the sections that
// it needs.
//
// WGSL lets a compiler fuse and reorder float operations, and assume that there is no NaN, infinity
// or -0. So each result passes through sg_zero(), a zero that is only known at launch, and whatever
// need not be float arithmetic is done on the bits.

//# float
fn sg_float(bits: u32) -> f32 { return bitcast<f32>(bits | sg_zero()); }

//# bits
fn sg_bits(a: f32) -> u32 { return bitcast<u32>(a) | sg_zero(); }

//# kept float
fn sg_kept(a: f32) -> f32 { return sg_float(bitcast<u32>(a)); }

//# add_f32 kept
fn sg_add_f32(a: f32, b: f32) -> f32 { return sg_kept(a + b); }

//# neg_f32
fn sg_neg_f32(a: f32) -> f32 { return bitcast<f32>(bitcast<u32>(a) ^ (0x80000000u | sg_zero())); }

//# sub_f32 add_f32 neg_f32
// A compiler would take a - a for 0.
fn sg_sub_f32(a: f32, b: f32) -> f32 { return sg_add_f32(a, sg_neg_f32(b)); }

//# mul_f32 kept
fn sg_mul_f32(a: f32, b: f32) -> f32 { return sg_kept(a * b); }

//# abs_f32
fn sg_abs_f32(a: f32) -> f32 { return bitcast<f32>(bitcast<u32>(a) & (0x7fffffffu ^ sg_zero())); }

//# signed_like float bits
fn sg_signed_like(whole: f32, model: f32) -> f32 {
    return sg_float((sg_bits(whole) & 0x7fffffffu) | (sg_bits(model) & 0x80000000u));
}

//# floor_f32 signed_like
fn sg_floor_f32(a: f32) -> f32 { return sg_signed_like(floor(a), a); }

//# ceil_f32 signed_like
fn sg_ceil_f32(a: f32) -> f32 { return sg_signed_like(ceil(a), a); }

//# trunc_f32 signed_like
fn sg_trunc_f32(a: f32) -> f32 { return sg_signed_like(trunc(a), a); }

//# round_f32 signed_like
fn sg_round_f32(a: f32) -> f32 { return sg_signed_like(round(a), a); }

//# is_number bits
fn sg_is_number(a: f32) -> bool { return (sg_bits(a) & 0x7fffffffu) <= 0x7f800000u; }

//# rank is_number
// Orders floats as integers. The two zeros have the same rank.
fn sg_rank(a: f32) -> i32 {
    let magnitude = i32(sg_bits(a) & 0x7fffffffu);
    return select(magnitude, -magnitude, sg_bits(a) >= 0x80000000u);
}

//# eq_f32 rank
fn sg_eq_f32(a: f32, b: f32) -> bool { return sg_is_number(a) & (sg_rank(a) == sg_rank(b)); }

//# ne_f32 eq_f32
fn sg_ne_f32(a: f32, b: f32) -> bool { return !sg_eq_f32(a, b); }

//# lt_f32 rank
fn sg_lt_f32(a: f32, b: f32) -> bool {
    return sg_is_number(a) & sg_is_number(b) & (sg_rank(a) < sg_rank(b));
}

//# le_f32 rank
fn sg_le_f32(a: f32, b: f32) -> bool {
    return sg_is_number(a) & sg_is_number(b) & (sg_rank(a) <= sg_rank(b));
}

//# choose is_number
// Like sg_rank, but -0 is below +0.
fn sg_order(a: f32) -> i32 {
    let bits = bitcast<i32>(sg_bits(a));
    return bits ^ ((bits >> 31u) & 0x7fffffffi);
}
fn sg_choose(a: f32, b: f32, prefers_a: bool) -> f32 {
    return bitcast<f32>(select(sg_bits(b), sg_bits(a), !sg_is_number(a) | (prefers_a & sg_is_number(b))));
}

//# min_f32 choose
fn sg_min_f32(a: f32, b: f32) -> f32 { return sg_choose(a, b, sg_order(a) < sg_order(b)); }

//# max_f32 choose
fn sg_max_f32(a: f32, b: f32) -> f32 { return sg_choose(a, b, sg_order(b) < sg_order(a)); }

//# unpack
fn sg_is_ordinary(magnitude: u32) -> bool { return magnitude - 1u < 0x7f7fffffu; }
// An ordinary magnitude is digits * 2^(exponent - 150), with bit 23 of digits set.
struct Unpacked { digits: u32, exponent: i32 }
fn sg_unpack(magnitude: u32) -> Unpacked {
    let shift = select(0u, 23u - firstLeadingBit(magnitude), magnitude < 0x800000u);
    return Unpacked(((magnitude << shift) & 0x7fffffu) | 0x800000u, max(i32(magnitude >> 23u), 1) - i32(shift));
}

//# pack float
// `digits` has two more bits than a float, for the half and for anything below it.
fn sg_pack(sign_bit: u32, exponent: i32, digits: u32) -> f32 {
    let dropped = u32(2 + clamp(1 - exponent, 0, 26));
    let rounded = (digits + (1u << (dropped - 1u)) - 1u + ((digits >> dropped) & 1u)) >> dropped;
    return sg_float(sign_bit | min((u32(clamp(exponent - 1, 0, 254)) << 23u) + rounded, 0x7f800000u));
}

//# div_f32 bits unpack pack
// The device's quotient is within a few units; its integer remainder tells how many.
fn sg_div_f32(a: f32, b: f32) -> f32 {
    let sign_bit = (sg_bits(a) ^ sg_bits(b)) & 0x80000000u;
    let top = sg_bits(a) & 0x7fffffffu;
    let bottom = sg_bits(b) & 0x7fffffffu;
    if !(sg_is_ordinary(top) & sg_is_ordinary(bottom)) {
        let is_nan = (top == bottom) | (max(top, bottom) > 0x7f800000u);
        return sg_float(select(sign_bit | select(0u, 0x7f800000u, top > bottom), 0x7fc00000u, is_nan));
    }
    let x = sg_unpack(top);
    let y = sg_unpack(bottom);
    let is_less = u32(x.digits < y.digits);
    let dividend = i32(x.digits << is_less);
    let divisor = i32(y.digits);
    var q = i32(f32(dividend) * 8388608.0 / f32(divisor));
    q += i32(floor(f32((dividend << 23u) - q * divisor) / f32(divisor)));
    var r = (dividend << 23u) - q * divisor;
    q += i32(r >= divisor) - i32(r < 0);
    r = (dividend << 23u) - q * divisor;
    let digits = (u32(q) << 2u) | (u32(2 * r >= divisor) << 1u) | u32((r != 0) & (2 * r != divisor));
    return sg_pack(sign_bit, x.exponent - y.exponent + 127 - i32(is_less), digits);
}

//# sqrt_f32 float bits unpack
fn sg_sqrt_f32(a: f32) -> f32 {
    let bits = sg_bits(a);
    if !sg_is_ordinary(bits) {
        return sg_float(select(bits, 0x7fc00000u, bits > 0x80000000u));
    }
    let x = sg_unpack(bits);
    let square = i32(x.digits << u32(1 - (x.exponent & 1)));
    var q = i32(sqrt(f32(square) * 8388608.0));
    q += i32(floor(f32((square << 23u) - q * q) / f32(2 * q)));
    let r = (square << 23u) - q * q;
    q += i32(r > 2 * q) - i32(r < 0);
    q += i32((square << 23u) - q * q > q);
    return sg_float(u32((((x.exponent + 125) >> 1u) << 23u) + q));
}

//# fma_f32 bits unpack pack add_f32 mul_f32 mul_high_u32 shl_u32 shr_u32
// In 64-bit integers: x is the low word and y the high.
fn sg_shift_up(a: vec2u, n: u32) -> vec2u {
    return vec2u(sg_shl_u32(a.x, n), sg_shl_u32(a.y, n) | sg_shr_u32(a.x, 32u - n) | sg_shl_u32(a.x, n - 32u));
}
// Whatever falls off sets the lowest bit.
fn sg_shift_down(a: vec2u, n: u32) -> vec2u {
    let kept = vec2u(sg_shr_u32(a.x, n) | sg_shl_u32(a.y, 32u - n) | sg_shr_u32(a.y, n - 32u), sg_shr_u32(a.y, n));
    return vec2u(kept.x | u32(any(sg_shift_up(kept, n) != a)), kept.y);
}
fn sg_fma_f32(a: f32, b: f32, c: f32) -> f32 {
    let magnitudes = vec3u(sg_bits(a), sg_bits(b), sg_bits(c)) & vec3u(0x7fffffffu);
    if !(sg_is_ordinary(magnitudes.x) & sg_is_ordinary(magnitudes.y)) {
        return sg_add_f32(sg_mul_f32(a, b), c);
    }
    if magnitudes.z >= 0x7f800000u {
        return c;
    }
    let x = sg_unpack(magnitudes.x);
    let y = sg_unpack(magnitudes.y);
    let z = sg_unpack(magnitudes.z);
    let p_exponent = x.exponent + y.exponent - 300 - 14;
    let q_exponent = select(z.exponent - 150 - 38, p_exponent, magnitudes.z == 0u);
    let exponent = max(p_exponent, q_exponent);
    let product = sg_shift_up(vec2u(x.digits * y.digits, sg_mul_high_u32(x.digits, y.digits)), 14u);
    let p = sg_shift_down(product, u32(exponent - p_exponent));
    let q = sg_shift_down(vec2u(0u, select(z.digits << 6u, 0u, magnitudes.z == 0u)), u32(exponent - q_exponent));
    let p_sign = (sg_bits(a) ^ sg_bits(b)) & 0x80000000u;
    let q_sign = sg_bits(c) & 0x80000000u;
    let q_is_larger = (p.y < q.y) | ((p.y == q.y) & (p.x < q.x));
    let large = select(p, q, q_is_larger);
    let small = select(q, p, q_is_larger);
    let sum = select(large - small - vec2u(0u, u32(large.x < small.x)),
                     large + small + vec2u(0u, u32(large.x + small.x < large.x)), p_sign == q_sign);
    if (sum.x | sum.y) == 0u {
        return sg_float(0u);
    }
    let top = select(firstLeadingBit(sum.x), 32u + firstLeadingBit(sum.y), sum.y != 0u);
    let digits = sg_shift_down(sg_shift_up(sum, 63u - top), 38u).x;
    return sg_pack(select(p_sign, q_sign, q_is_larger), exponent + i32(top) + 127, digits);
}

//# i32_to_f32 kept
// A conversion may round either way. Here only the sum rounds.
fn sg_i32_to_f32(a: i32) -> f32 { return sg_kept(sg_kept(f32(a >> 16u) * 65536.0) + f32(a & 0xffff)); }

//# u32_to_f32 kept
fn sg_u32_to_f32(a: u32) -> f32 { return sg_kept(sg_kept(f32(a >> 16u) * 65536.0) + f32(a & 0xffffu)); }

//# f32_to_bool bits
fn sg_f32_to_bool(a: f32) -> bool { return (sg_bits(a) << 1u) != 0u; }

//# f32_to_i32 float is_number
fn sg_f32_to_i32(a: f32) -> i32 {
    let bits = sg_bits(a);
    let fits = (bits & 0x7fffffffu) < 0x4f000000u;
    let limit = select(0, bitcast<i32>(0x7fffffffu + (bits >> 31u)), sg_is_number(a));
    return select(limit, i32(sg_float(select(0u, bits, fits))), fits);
}

//# f32_to_u32 float bits
// Some implementations stop short of the largest floats that fit, so those go by their digits.
fn sg_f32_to_u32(a: f32) -> u32 {
    let bits = sg_bits(a);
    let large = select(select(0u, 0xffffffffu, bits <= 0x7f800000u), 0x80000000u | (bits << 8u), bits < 0x4f800000u);
    let is_small = bits < 0x4f000000u;
    return select(large, u32(i32(sg_float(select(0u, bits, is_small)))), is_small);
}

//# neg_u32
fn sg_neg_u32(a: u32) -> u32 { return sg_zero() - a; }

//# neg_i32
fn sg_neg_i32(a: i32) -> i32 { return i32(sg_zero()) - a; }

//# div_u32
fn sg_div_u32(a: u32, b: u32) -> u32 { return select(a / max(b, 1u), 0u, b == 0u); }

//# rem_u32
fn sg_rem_u32(a: u32, b: u32) -> u32 { return a % max(b, 1u); }

//# div_i32 div_u32
// Through magnitudes, because drivers differ on negative operands.
fn sg_div_i32(a: i32, b: i32) -> i32 {
    let q = sg_div_u32(u32(abs(a)), u32(abs(b)));
    return i32(select(q, 0u - q, (a ^ b) < 0));
}

//# rem_i32 rem_u32
fn sg_rem_i32(a: i32, b: i32) -> i32 {
    let r = sg_rem_u32(u32(abs(a)), u32(abs(b)));
    return i32(select(r, 0u - r, a < 0));
}

//# mul_high_u32
fn sg_mul_high_u32(a: u32, b: u32) -> u32 {
    let middle = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u);
}

//# shl_u32
fn sg_shl_u32(a: u32, n: u32) -> u32 { return select(0u, a << (n & 31u), n < 32u); }

//# shl_i32 shl_u32
fn sg_shl_i32(a: i32, n: i32) -> i32 { return i32(sg_shl_u32(u32(a), u32(n))); }

//# shr_u32
fn sg_shr_u32(a: u32, n: u32) -> u32 { return select(0u, a >> (n & 31u), n < 32u); }

//# shr_i32
fn sg_shr_i32(a: i32, n: i32) -> i32 { return a >> min(u32(n), 31u); }

//# leading_zeros_u32
fn sg_leading_zeros_u32(a: u32) -> u32 { return 31u - firstLeadingBit(a); }

//# leading_zeros_i32 leading_zeros_u32
fn sg_leading_zeros_i32(a: i32) -> i32 { return i32(sg_leading_zeros_u32(u32(a))); }

//# agree
// Proves to WGSL's analysis that all of a workgroup has one value.
var<workgroup> sg_agreed: u32;
fn sg_agree(local_index: u32, value: u32) -> u32 {
    if local_index == 0u {
        sg_agreed = value;
    }
    return workgroupUniformLoad(&sg_agreed);
}

//# shuffle
// The value of a lane of this subgroup, or `otherwise` if it has no such lane.
var<workgroup> sg_exchange: array<u32, WORKGROUP>;
fn sg_shuffle(local_index: u32, value: u32, lane: u32, otherwise: u32) -> u32 {
    let first = local_index - local_index % SUBGROUP;
    sg_exchange[local_index] = value;
    workgroupBarrier();
    var result = otherwise;
    if lane < min(SUBGROUP, WORKGROUP - first) {
        result = sg_exchange[first + lane];
    }
    workgroupBarrier();
    return result;
}
