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
// SEENGPU_TEST_SIMD holds the choice down, so that tests reach the narrower loops.
static sg_vector_set best_set(void) {
    const char *widest = getenv("SEENGPU_TEST_SIMD");
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        (widest && strcmp(widest, "sse2") == 0))
        return SG_BASELINE;
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512cd");
    return has_avx512 && !(widest && strcmp(widest, "avx2") == 0) ? SG_AVX512 : SG_AVX2;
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
