"""The same splitter, compiled for AVX2. Import it only where `kernel.RUNS_AVX2`."""

cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
    #pragma GCC target("avx2,bmi,bmi2,lzcnt")
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #endif
    """

from lexspan.sentences.fast.network cimport cuts_in
from lexspan.sentences.fast.vectors cimport USES_AVX2

HAS_AVX2 = bool(USES_AVX2)


def find_cuts(bytes weights not None, str text, bint reading):
    return cuts_in(weights, text, reading)
