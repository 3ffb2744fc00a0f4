/* vectors.pxd says what each function does. These take eight codes at once, in a 64-bit integer. */

#define USES_AVX2 0
#define EACH(code) (0x0101010101010101ULL * (code))

static inline uint64_t eight(const uint8_t *at) {
    uint64_t codes;
    memcpy(&codes, at, 8);
    return codes;
}

/* The top bit of each byte that equals the code. */
static inline uint64_t equal(uint64_t codes, uint8_t code) {
    codes ^= EACH(code);
    return ~(((codes & EACH(0x7F)) + EACH(0x7F)) | codes) & EACH(0x80);
}

static inline int highest_bit(uint32_t mask) {
    float real = (float)mask; /* exact, as a mask has 17 bits at most */
    uint32_t bits;
    memcpy(&bits, &real, 4);
    return (int)(bits >> 23) - 127;
}

static inline int lowest_bit(uint32_t mask) { return highest_bit(mask & (~mask + 1)); }

static inline uint32_t top_bits(uint64_t codes) { return (codes & EACH(0x80)) * 0x0002040810204081ULL >> 56; }

static inline uint32_t bit_of_each(const uint8_t *at, int bit) {
    return top_bits(eight(at) << (7 - bit)) | top_bits(eight(at + 8) << (7 - bit)) << 8;
}

static inline uint32_t places_of(const uint8_t *at, uint8_t code) {
    return top_bits(equal(eight(at), code)) | top_bits(equal(eight(at + 8), code)) << 8;
}

static inline const uint8_t *next_code(const uint8_t *at, const uint8_t *end, uint8_t code) {
    const uint8_t *found = memchr(at, code, end - at);
    return found ? found : end;
}

static inline const uint8_t *next_mark(const uint8_t *at, int or_space, int or_wide, uint8_t bullet) {
    for (;; at += 8) {
        uint64_t codes = eight(at), spaces = equal(codes, ' '), marks = codes & ~(codes << 1) & EACH(0x80);
        if (or_space)
            marks |= spaces;
        else if (or_wide)
            marks |= spaces & (equal(eight(at + 1), bullet) | (equal(eight(at + 1), ' ') & equal(eight(at + 2), ' ')));
        if (marks)
            return at + lowest_bit(top_bits(marks));
    }
}

static inline void fetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

static inline size_t translate_most(int width, const void *text, size_t length, const uint8_t *alphabet, uint8_t *codes) {
    return 0;
}

static inline int sum_units(const int8_t *rows, const int32_t *chosen, int count) {
    int score = 0;
#ifdef __GNUC__ /* left to itself, GCC keeps the plain loop scalar */
    typedef int16_t Lanes __attribute__((vector_size(16)));
    typedef uint16_t UnsignedLanes __attribute__((vector_size(16)));
    Lanes even[UNITS / 16] = {{0}}, odd[UNITS / 16] = {{0}}, votes = {0}, pairs;
    for (int i = 0; i < count; i++)
        for (int part = 0; part < UNITS / 16; part++) {
            memcpy(&pairs, rows + (size_t)chosen[i] * UNITS + 16 * part, 16);
            even[part] += (Lanes)((UnsignedLanes)pairs << 8) >> 8;
            odd[part] += pairs >> 8;
        }
    for (int part = 0; part < UNITS / 16; part++)
        votes += (even[part] & (even[part] > 0)) - (odd[part] & (odd[part] > 0));
    for (int lane = 0; lane < 8; lane++)
        score += votes[lane];
#else
    int16_t units[UNITS] = {0};
    for (int i = 0; i < count; i++)
        for (int unit = 0; unit < UNITS; unit++)
            units[unit] += rows[(size_t)chosen[i] * UNITS + unit];
    for (int unit = 0; unit < UNITS; unit++)
        score += units[unit] < 0 ? 0 : unit % 2 ? -units[unit] : units[unit];
#endif
    return score;
}
