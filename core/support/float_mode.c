// The part of os.h that depends on the processor, and not on the system.
#include "support/os.h"

#include <fenv.h>

#if defined(__x86_64__)
enum { DEFAULT_MXCSR = 0x1f80, MXCSR_FLAGS = 0x3f };

uint64_t sg_float_mode_enter(void) {
    unsigned saved = __builtin_ia32_stmxcsr();
    if ((saved & ~(unsigned)MXCSR_FLAGS) != DEFAULT_MXCSR)
        __builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
    return saved;
}

void sg_float_mode_leave(uint64_t saved) {
    if (__builtin_ia32_stmxcsr() != saved)
        __builtin_ia32_ldmxcsr((unsigned)saved);
}
#elif defined(__aarch64__)
uint64_t sg_float_mode_enter(void) {
    uint64_t saved;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    sg_float_mode_leave(0);
    return saved;
}

void sg_float_mode_leave(uint64_t saved) {
    __asm__ volatile("msr fpcr, %0" : : "r"(saved));
}
#else
uint64_t sg_float_mode_enter(void) {
    int saved = fegetround();
    fesetround(FE_TONEAREST);
    return (uint64_t)saved;
}

void sg_float_mode_leave(uint64_t saved) {
    fesetround((int)saved);
}
#endif
