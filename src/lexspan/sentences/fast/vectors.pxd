# The loops that take many codes at once. They read up to PADDING codes past the one that they find.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t

cdef extern from "vectors.h" nogil:
    enum: UNITS, USES_AVX2
    bint runs_avx2()

    # Of a mask that is not 0.
    int highest_bit(uint32_t mask)
    int lowest_bit(uint32_t mask)

    # A mask with that bit of each of the next sixteen codes.
    uint32_t bit_of_each(const uint8_t* at, int bit)

    # A mask with a bit for each of the next sixteen codes that is this one.
    uint32_t places_of(const uint8_t* at, uint8_t code)

    # The next such code, or `end`. The padding must not hold it.
    const uint8_t* next_code(const uint8_t* at, const uint8_t* end, uint8_t code)

    # The next mark or blank that is no space; or any space; or a space before two more, or before a bullet.
    const uint8_t* next_mark(const uint8_t* at, bint or_space, bint or_wide, uint8_t bullet)

    # Asks for memory early. Any address will do.
    void fetch(const void* address)

    # Looks up as many of a string's first characters as vectors can, and returns how many.
    size_t translate_most(int width, const void* text, size_t length, const uint8_t* alphabet, uint8_t* codes)

    # Sums the chosen rows of signed bytes and rectifies them. Even units count for the cut, odd ones against.
    int sum_units(const int8_t* rows, const int32_t* chosen, int count)
