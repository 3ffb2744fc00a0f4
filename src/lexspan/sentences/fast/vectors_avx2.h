/* vectors.pxd says what each function does. These take 32 codes at once. */
#include <immintrin.h>

#define USES_AVX2 1

static inline __m256i vector_at(const void *at) { return _mm256_loadu_si256((const __m256i *)at); }

static inline __m256i equal(const uint8_t *at, uint8_t code) {
    return _mm256_cmpeq_epi8(vector_at(at), _mm256_set1_epi8(code));
}

static inline uint64_t top_bits(__m256i codes) { return (uint32_t)_mm256_movemask_epi8(codes); }

static inline int highest_bit(uint32_t mask) { return 31 - __builtin_clz(mask); }

static inline int lowest_bit(uint32_t mask) { return __builtin_ctz(mask); }

static inline uint32_t bit_of_each(const uint8_t *at, int bit) {
    return _mm_movemask_epi8(_mm_slli_epi16(_mm_loadu_si128((const __m128i *)at), 7 - bit));
}

static inline uint32_t places_of(const uint8_t *at, uint8_t code) { return (uint16_t)top_bits(equal(at, code)); }

static inline const uint8_t *next_code(const uint8_t *at, const uint8_t *end, uint8_t code) {
    for (; at < end; at += 128) {
        uint64_t low = top_bits(equal(at, code)) | top_bits(equal(at + 32, code)) << 32;
        uint64_t high = top_bits(equal(at + 64, code)) | top_bits(equal(at + 96, code)) << 32;
        if (low | high)
            return at + _tzcnt_u64(low) + (low == 0) * _tzcnt_u64(high);
    }
    return end;
}

static inline uint64_t marks_at(const uint8_t *at, int or_space, int or_wide, uint8_t bullet) {
    __m256i marks = _mm256_cmpgt_epi8(_mm256_set1_epi8(-64), vector_at(at)); /* from 0x80 to 0xBF */
    if (or_space)
        marks |= equal(at, ' ');
    else if (or_wide)
        marks |= equal(at, ' ') & (equal(at + 1, bullet) | (equal(at + 1, ' ') & equal(at + 2, ' ')));
    return top_bits(marks);
}

static inline const uint8_t *next_mark(const uint8_t *at, int or_space, int or_wide, uint8_t bullet) {
    for (;; at += 64) {
        uint64_t marks = marks_at(at, or_space, or_wide, bullet) | marks_at(at + 32, or_space, or_wide, bullet) << 32;
        if (marks)
            return at + _tzcnt_u64(marks);
    }
}

static inline void fetch(const void *address) { __builtin_prefetch(address); }

/* The codes of 32 characters below 128. A shuffle looks up 16 entries, and gives 0 where its index has the top bit. */
static inline __m256i ascii_codes(__m256i characters, const __m256i *steps) {
    __m256i codes = _mm256_setzero_si256();
    for (int row = 0; row < 8; row++) {
        codes ^= _mm256_shuffle_epi8(steps[row], characters);
        characters = _mm256_subs_epi8(characters, _mm256_set1_epi8(16));
    }
    return codes;
}

/* 32 characters of two bytes each as single bytes, where 255 stands for any that is larger. */
static inline __m256i narrowed(const uint16_t *text) {
    __m256i most = _mm256_set1_epi16(255);
    __m256i low = _mm256_min_epu16(vector_at(text), most), high = _mm256_min_epu16(vector_at(text + 16), most);
    return _mm256_permute4x64_epi64(_mm256_packus_epi16(low, high), 0xD8);
}

static inline size_t translate_most(int width, const void *text, size_t length, const uint8_t *alphabet, uint8_t *codes) {
    const uint8_t *narrow = text;
    const uint16_t *wide = text;
    __m256i steps[8], previous = _mm256_setzero_si256();
    size_t done = 0;
    for (int row = 0; row < 8; row++) { /* a character meets the rows up to its own, so each undoes the one before */
        __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(alphabet + 16 * row)));
        steps[row] = entries ^ previous;
        previous = entries;
    }
    for (; width <= 2 && done + 64 <= length; done += 64) {
        uint64_t others = 0;
        fetch(narrow + width * done + 2048); /* the processor does not look past a page by itself */
        fetch(narrow + width * done + 2112);
        for (int half = 0; half < 64; half += 32) {
            __m256i characters = width == 1 ? vector_at(narrow + done + half) : narrowed(wide + done + half);
            _mm256_storeu_si256((__m256i *)(codes + done + half), ascii_codes(characters, steps));
            others |= top_bits(characters) << half;
        }
        for (; others; others &= others - 1) {
            size_t i = done + _tzcnt_u64(others);
            codes[i] = alphabet[width == 1 ? narrow[i] : wide[i]];
        }
    }
    return done;
}

static inline int sum_units(const int8_t *rows, const int32_t *chosen, int count) {
    __m256i zero = _mm256_setzero_si256(), even = zero, odd = zero;
#pragma GCC unroll 8 /* unrolled further, it keeps every row on the stack */
    for (int i = 0; i < count; i++) {
        __m256i pairs = vector_at(rows + (size_t)chosen[i] * UNITS);
        even = _mm256_add_epi16(even, _mm256_maddubs_epi16(_mm256_set1_epi16(1), pairs));
        odd = _mm256_add_epi16(odd, _mm256_srai_epi16(pairs, 8));
    }
    __m256i votes = _mm256_sub_epi16(_mm256_max_epi16(even, zero), _mm256_max_epi16(odd, zero));
    votes = _mm256_madd_epi16(votes, _mm256_set1_epi16(1));
    __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(votes), _mm256_extracti128_si256(votes, 1));
    sums = _mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32(sums, 0xB1)));
}
