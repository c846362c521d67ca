// What the kernels need of a warp, whichever machine runs it.
#pragma once
#include <cstdint>

using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = unsigned long long;

// A lane's share of a row of neurons: two to a word, and four words to a load.
constexpr int LANE_WORDS = HIDDEN / 64, LANE_LOADS = LANE_WORDS / 4;
using Words = u32[LANE_WORDS];

#ifdef __CUDACC__
#include "hardware.h"
#else
#include "emulator.h"
#endif

DEV u64 from_lane64(u64 value, int source) {
    return from_lane(u32(value), source) | u64(from_lane(u32(value >> 32), source)) << 32;
}
DEV u64 warp_or64(u64 value) { return warp_or(u32(value)) | u64(warp_or(u32(value >> 32))) << 32; }
// Each lane reads the clock for itself, and they must agree.
DEV u64 now() { return from_lane64(nanoseconds(), 0); }
DEV u64 mix(u64 x) {
    x = (x ^ x >> 31) * 0xBF58476D1CE4E5B9ull;
    x = (x ^ x >> 29) * 0x94D049BB133111EBull;
    return x ^ x >> 32;
}
DEV float sigmoid(float logit) { return 1 / (1 + expf(-logit)); }
