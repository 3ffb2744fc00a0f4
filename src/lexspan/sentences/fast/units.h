/* The network's one layer. It is C for the vector types: left to itself, GCC keeps this loop scalar. */
#include <stdint.h>
#include <string.h>

#define UNITS 32

/* Sums the chosen rows of signed bytes and rectifies them. Even units count for the cut, odd ones against. */
static inline int sum_units(const int8_t *rows, const int32_t *chosen, int count) {
    int score = 0;
#ifdef __GNUC__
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
