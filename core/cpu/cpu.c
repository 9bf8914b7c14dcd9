// What this processor offers, and what the settings allow.
#include "cpu/cpu.h"

#include "support/settings.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define BASELINE_NAME "sse2"
#elif defined(__aarch64__)
#define BASELINE_NAME "neon"
#else
#define BASELINE_NAME "none"
#endif

#if defined(SG_WIDE_VECTORS)
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

// Not by __builtin_cpu_supports(), which finds nothing in a build with Zig for Windows.
static sg_vector_set widest_set(void) {
    enum { SAVES_256_BITS = 0x06, SAVES_512_BITS = 0xe6 }; // when the system switches threads
    unsigned older, newer, saved, unused;
    if (!__get_cpuid(1, &unused, &unused, &older, &unused) ||
        !has_all(older, bit_OSXSAVE | bit_FMA | bit_POPCNT) ||
        !__get_cpuid_count(7, 0, &unused, &newer, &unused, &unused))
        return SG_BASELINE;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
    if (!has_all(saved, SAVES_256_BITS) || !has_all(newer, bit_AVX2))
        return SG_BASELINE;
    unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL | bit_AVX512CD;
    return has_all(saved, SAVES_512_BITS) && has_all(newer, avx512) ? SG_AVX512 : SG_AVX2;
}

// SEENGPU_TEST_SIMD holds the choice down, so that tests reach the narrower loops.
static sg_vector_set best_set(void) {
    const char *most = getenv("SEENGPU_TEST_SIMD");
    sg_vector_set widest = widest_set();
    if (most && strcmp(most, "sse2") == 0)
        return SG_BASELINE;
    return most && strcmp(most, "avx2") == 0 ? SG_MIN_OF(widest, SG_AVX2) : widest;
}
#else
static sg_vector_set best_set(void) {
    return SG_BASELINE;
}
#endif

sg_vector_set sg_cpu_vector_set(void) {
    static int chosen = -1;
    if (chosen < 0)
        chosen = (int)best_set();
    return (sg_vector_set)chosen;
}

const char *sg_cpu_simd(void) {
    static const char *const names[] = {BASELINE_NAME, "avx2", "avx512"};
    return names[sg_cpu_vector_set()];
}

sg_c_target sg_cpu_target(void) {
    return (sg_c_target){128U << sg_cpu_vector_set(), sg_cpu_vector_set() != SG_BASELINE};
}

bool sg_checker_is_on(void) {
    return sg_setting(SG_SETTING_CHECK) || sg_setting(SG_SETTING_TRACE) >= 0;
}
