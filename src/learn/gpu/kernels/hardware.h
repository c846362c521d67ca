// A warp on an NVIDIA GPU of compute capability 9.0 or later.
#pragma once
#include <cuda_fp16.h>

#define DEV __device__ __forceinline__
#define SHARED __shared__
#define UNROLL _Pragma("unroll")
#define KERNEL(name, Arguments, blocks_per_sm) \
    extern "C" __global__ void __launch_bounds__(32 * WARPS_PER_BLOCK, blocks_per_sm) name(const Arguments job)

// The lanes run in step, so they can all write the same values to one stack.
constexpr int STACKS_PER_WARP = 1;
constexpr u32 ALL = ~0u;

DEV int lane() { return threadIdx.x & 31; }
DEV int warp_in_block() { return threadIdx.x >> 5; }
DEV int warp_id() { return blockIdx.x * WARPS_PER_BLOCK + warp_in_block(); }
DEV int warp_count() { return gridDim.x * WARPS_PER_BLOCK; }
DEV void sync_warp() { __syncwarp(); }
DEV u32 votes_for(bool vote) { return __ballot_sync(ALL, vote); }
DEV u32 from_lane(u32 value, int source) { return __shfl_sync(ALL, value, source); }
DEV u32 warp_or(u32 value) { return __reduce_or_sync(ALL, value); }
DEV u32 warp_max(u32 value) { return __reduce_max_sync(ALL, value); }
DEV int warp_sum(int value) { return __reduce_add_sync(ALL, value); }
DEV int count(u64 bits) { return __popcll(bits); }
DEV int lowest(u64 bits) { return __ffsll(bits) - 1; }
DEV int highest32(u32 bits) { return 31 - __clz(bits); }
DEV u64 reversed(u64 bits) { return __brevll(bits); }
DEV u64 turned_over(u64 bits) { return u64(__byte_perm(bits, 0, 0x0123)) << 32 | __byte_perm(bits >> 32, 0, 0x0123); }
DEV u32 same_halves(u32 low, u32 high, int half) { return __byte_perm(low, high, half ? 0x7632 : 0x5410); }
DEV u64 nanoseconds() {
    u64 time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}
DEV void add_four(float* to, float4 value) { atomicAdd(reinterpret_cast<float4*>(to), value); }
DEV u32 half_pair(float low, float high) {
    half2 pair = __floats2half2_rn(low, high);
    return reinterpret_cast<u32&>(pair);
}
DEV u32 bfloat_pair(float low, float high) {
    u32 pair;
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

// The sum of (clipped / 256)^2 times the weight. Neurons carry an offset of 0x4000.
DEV float activate(const Words& neurons, const Words& weights) {
    half2 sum = __float2half2_rn(0);
    UNROLL for (int i = 0; i < LANE_WORDS; i++) {
        // The bits of 1024 + clipped, as halves.
        u32 bits = __viaddmin_s16x2_relu(neurons[i], 0xC000C000, 0x00FF00FF) | 0x64006400;
        half2 value = __hfma2(reinterpret_cast<half2&>(bits), __float2half2_rn(1.f / 256), __float2half2_rn(-4));
        sum = __hfma2(__hmul2(value, value), reinterpret_cast<const half2&>(weights[i]), sum);
    }
    return __low2float(sum) + __high2float(sum);
}

// On the tensor cores, adds the product of a 16 x 16 and a 16 x 8 matrix of bfloats, spread over the lanes.
DEV void multiply_add(float (&sums)[4], const u32 (&a)[4], const u32 (&b)[2]) {
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}
