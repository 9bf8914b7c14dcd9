// a * b + c rounded once, with no instruction for it. MinGW's fma() and fmaf() round wrongly.
// Generated C takes this text too, so it includes nothing.

static inline float sg_fused_float(float a, float b, float c) {
    double product = (double)a * b, sum = product + c, from_c = sum - product;
    double lost = (product - (sum - from_c)) + (c - from_c);
    // An odd last bit stands for whatever was lost, so that narrowing sees no false tie.
    unsigned long long bits;
    __builtin_memcpy(&bits, &sum, sizeof bits);
    if ((lost < 0 || lost > 0) && bits % 2 == 0)
        bits = (lost < 0) == (sum < 0) ? bits + 1 : bits - 1;
    __builtin_memcpy(&sum, &bits, sizeof sum);
    return (float)sum;
}

__extension__ typedef __int128 sg_fused_digits;

// `x` is the result, which has 53 bits, times 2 to the `exponent`.
static inline sg_fused_digits sg_digits_of(double x, int *exponent) {
    long long digits = (long long)(__builtin_frexp(x, exponent) * 0x1p53);
    *exponent -= 53;
    return digits;
}

// Here too an odd last bit stands for whatever is lost.
static inline sg_fused_digits sg_drop_digits(sg_fused_digits digits, int count) {
    int shift = count < 126 ? count : 126;
    return digits >> shift | ((digits & (((sg_fused_digits)1 << shift) - 1)) != 0);
}

static inline double sg_nearest_double(sg_fused_digits size, int exponent) {
    int extra = 0;
    while (size >> extra >> 53 && extra < 126)
        extra++;
    if (exponent + extra < -1074)
        extra = -1074 - exponent;
    // With two more bits than are kept: the half, and the one for whatever lies below.
    long long longer =
        (long long)(extra < 2 ? size << (2 - extra) : sg_drop_digits(size, extra - 2));
    long long kept = (longer + 1 + (longer >> 2 & 1)) >> 2;
    return __builtin_ldexp((double)kept, exponent + extra);
}

static inline double sg_fused_double(double a, double b, double c) {
    if (!__builtin_isfinite(a) || !__builtin_isfinite(b) || a == 0 || b == 0)
        return a * b + c;
    if (!__builtin_isfinite(c) || c == 0)
        return c == 0 ? a * b : c;
    // Both get about 125 bits, and then the greater's exponent.
    int of_a, of_b, of_c;
    sg_fused_digits product = sg_digits_of(a, &of_a) * sg_digits_of(b, &of_b) * (1 << 19);
    sg_fused_digits addend = sg_digits_of(c, &of_c) * ((sg_fused_digits)1 << 72);
    int of_product = of_a + of_b - 19, of_addend = of_c - 72;
    int exponent = of_product > of_addend ? of_product : of_addend;
    sg_fused_digits sum = sg_drop_digits(product, exponent - of_product) +
                          sg_drop_digits(addend, exponent - of_addend);
    return sum < 0 ? -sg_nearest_double(-sum, exponent) : sg_nearest_double(sum, exponent);
}
