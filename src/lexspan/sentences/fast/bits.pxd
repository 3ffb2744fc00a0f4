# Loads and hashes without branches, which would cost more than the rest of the splitter.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy


cdef inline uint64_t load(const unsigned char* at) noexcept nogil:
    cdef uint64_t codes
    memcpy(&codes, at, 8)
    return codes


cdef inline uint64_t load_first(const unsigned char* at, int count) noexcept nogil:
    """Only the first `count` of the eight, for a count from -8 to 16."""
    cdef const unsigned char* masks = (
        b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
    )
    return load(at) & load(masks + 16 - count)


cdef inline uint32_t half_log(int number) noexcept nogil:
    """Two steps for each doubling from 1, read off a float's exponent and its first binary digit."""
    cdef float real = number
    cdef uint32_t bits
    memcpy(&bits, &real, 4)
    return (bits >> 22) - 254


cdef inline uint32_t mix(uint32_t state, uint32_t value) noexcept nogil:
    return (state + value) * 0x9E3779B1U
