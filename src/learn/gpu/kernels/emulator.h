// What hardware.h does, on an x86-64 CPU: a warp is 32 coroutines that take turns.
#pragma once
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <functional>

#define DEV inline
#define SHARED inline
#define UNROLL
#define KERNEL(name, Arguments, blocks_per_sm)                 \
    inline void name##_lane(const Arguments& job);             \
    extern "C" void name(const Arguments* job, int warps) {    \
        emulator::launch([job] { name##_lane(*job); }, warps); \
    }                                                          \
    inline void name##_lane(const Arguments& job)

// These lanes do not run in step.
constexpr int STACKS_PER_WARP = 32;
using std::abs, std::max, std::min;
struct uint4 {
    u32 x, y, z, w;
};
struct float4 {
    float x, y, z, w;
};

extern "C" __attribute__((visibility("hidden"))) void switch_stack(void** save, void* resume);
asm(".pushsection .text; switch_stack:"
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15; mov %rsp, (%rdi);"
    "mov %rsi, %rsp; pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; pop %rax; jmp *%rax; .popsection");

namespace emulator {
inline int lane, warp, warps, phase[32];
inline void* stacks[33];
inline u32 posted[2][32];
inline std::function<void()> kernel;

// Posts a value, lets the other lanes catch up, and returns everyone's.
inline const u32* exchange(u32 value) {
    const int me = lane;
    u32* values = posted[phase[me] ^= 1];
    values[me] = value;
    lane = (me + 1) % 32;
    switch_stack(&stacks[me], stacks[lane]);
    return values;
}

template <class F> u32 reduce(u32 value, F combine) {
    const u32* values = exchange(value);
    u32 result = values[0];
    for (int i = 1; i < 32; i++) result = combine(result, values[i]);
    return result;
}

inline void run_lane() {
    kernel();
    const int me = lane++;
    switch_stack(&stacks[me], stacks[lane]);
}

inline void launch(const std::function<void()>& work, int warp_count) {
    constexpr int TOP = 8192, SAVED_REGISTERS = 6;
    alignas(16) static void* memory[32][TOP + 8];
    kernel = work;
    warps = warp_count;
    for (warp = 0; warp < warps; warp++) {
        for (int i = 0; i < 32; i++) {
            memory[i][TOP + SAVED_REGISTERS] = reinterpret_cast<void*>(run_lane);
            stacks[i] = &memory[i][TOP];
            phase[i] = 0;
        }
        lane = 0;
        switch_stack(&stacks[32], stacks[0]);
    }
}

inline float bfloat(u32 pair, int half) { return __builtin_bit_cast(float, pair >> 16 * half << 16); }
}  // namespace emulator

DEV int lane() { return emulator::lane; }
DEV int warp_in_block() { return 0; }
DEV int warp_id() { return emulator::warp; }
DEV int warp_count() { return emulator::warps; }
DEV void sync_warp() { emulator::exchange(0); }
DEV u32 from_lane(u32 value, int source) { return emulator::exchange(value)[source & 31]; }
DEV u32 warp_or(u32 value) { return emulator::reduce(value, std::bit_or()); }
DEV u32 warp_max(u32 value) {
    return emulator::reduce(value, [](u32 a, u32 b) { return max(a, b); });
}
DEV int warp_sum(int value) { return int(emulator::reduce(value, std::plus())); }
DEV u32 votes_for(bool vote) { return warp_or(u32(vote) << lane()); }
DEV int count(u64 bits) { return __builtin_popcountll(bits); }
DEV int lowest(u64 bits) { return bits ? __builtin_ctzll(bits) : -1; }
DEV int highest32(u32 bits) { return 31 - __builtin_clz(bits); }
DEV u64 turned_over(u64 bits) { return __builtin_bswap64(bits); }
DEV u64 reversed(u64 x) {
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    return turned_over((x >> 4 & 0x0F0F0F0F0F0F0F0F) | (x & 0x0F0F0F0F0F0F0F0F) << 4);
}
DEV u32 same_halves(u32 low, u32 high, int half) { return (low >> 16 * half & 0xFFFF) | high >> 16 * half << 16; }
DEV u64 nanoseconds() { return std::chrono::steady_clock::now().time_since_epoch().count(); }
template <class T> T atomicAdd(T* to, T value) {
    const T old = *to;
    *to += value;
    return old;
}
DEV void add_four(float* to, float4 v) { to[0] += v.x, to[1] += v.y, to[2] += v.z, to[3] += v.w; }

// The emulator alone reads these, so it keeps them as 16-bit fractions, which hold every output weight exactly.
DEV u32 half_pair(float low, float high) { return u16(lrintf(low * 64)) | u32(lrintf(high * 64)) << 16; }
DEV u32 bfloat_pair(float low, float high) {
    return same_halves(__builtin_bit_cast(u32, low) + 0x8000, __builtin_bit_cast(u32, high) + 0x8000, 1);
}

DEV float activate(const Words& neurons, const Words& weights) {
    int sum = 0;
    for (int i = 0; i < LANE_WORDS; i++)
        for (const int shift : {0, 16}) {
            const int value = std::clamp(int(neurons[i] >> shift & 0xFFFF) - 0x4000, 0, 255);
            sum += value * value * int16_t(weights[i] >> shift);
        }
    return float(sum) / (256 * 256 * 64);
}

DEV void multiply_add(float (&sums)[4], const u32 (&a)[4], const u32 (&b)[2]) {
    static float left[16][16], right[8][16];
    const int group = lane() / 4, column = 2 * (lane() % 4);
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 4; i++) left[group + i % 2 * 8][column + i / 2 * 8 + half] = emulator::bfloat(a[i], half);
        for (int i = 0; i < 2; i++) right[group][column + i * 8 + half] = emulator::bfloat(b[i], half);
    }
    sync_warp();
    for (int i = 0; i < 4; i++)
        for (int k = 0; k < 16; k++) sums[i] += left[group + i / 2 * 8][k] * right[column + i % 2][k];
    sync_warp();
}
