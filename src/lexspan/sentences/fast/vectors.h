/* The loops that take many codes at once. Each has a form for AVX2 and a portable one, with the same result. */
#include <stdint.h>
#include <string.h>

#define UNITS 32

#ifdef __AVX2__
#include "vectors_avx2.h"
#else
#include "vectors_portable.h"
#endif

/* Whether this processor can run kernel_avx2.pyx. */
static inline int runs_avx2(void) {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
    return 0;
#endif
}
