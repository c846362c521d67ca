// The network, with its accumulators in the registers of a warp.
#pragma once
#include "board.h"

constexpr int INPUTS = 768, ROW_WORDS = HIDDEN / 2, BIAS_ROW = KING_BUCKETS * INPUTS;
constexpr int EVALUATION_LIMIT = 3000;

// A word holds two neurons as high * 65536 + low, so that one addition serves both.
struct Network {
    u32* rows;     // [BIAS_ROW + 1][ROW_WORDS]; the biases carry an offset of 0x4000, which keeps both halves positive
    u32* outputs;  // [OUTPUT_BUCKETS][2][ROW_WORDS], pairs of halves, the mover's row first
    float* output_biases;
};

// The king's bucket times 768, plus the bits in which a side's squares differ from the board's.
DEV int view_of(const Board& b, int side) {
    const int king = lowest(b.men(KING) & b.side(side)), flip = 56 * side + (king & 4 ? 7 : 0), seen = king ^ flip;
    const int bucket = seen < 8 ? seen : seen < 16 ? 4 + (seen >> 1 & 1) : seen < 32 ? 6 : 7;
    return bucket * INPUTS + flip;
}
DEV int feature(int view, bool is_theirs, int role, int square) { return (view ^ square) + (6 * is_theirs + role - 1) * 64; }
DEV int output_bucket(const Board& b) { return (count(b.occupied()) - 2) * OUTPUT_BUCKETS / 32; }

DEV void load_row(const u32* table, u32 row, Words& words) {
    const uint4* own = reinterpret_cast<const uint4*>(table) + (row * (ROW_WORDS / 4) + lane());
    UNROLL for (int i = 0; i < LANE_LOADS; i++) {
        const uint4 four = own[32 * i];
        words[4 * i] = four.x, words[4 * i + 1] = four.y, words[4 * i + 2] = four.z, words[4 * i + 3] = four.w;
    }
}

// The sums of one side's view. Each lane works out the rows of two squares, and the loop fetches them from it.
DEV void refresh(const Network& net, Words& sums, const Board& b, int side, int view) {
    u32 rows = 0;
    for (int half = 0; half < 2; half++) {
        const int square = lane() + 32 * half;
        rows |= u32(feature(view, int(b.black >> square & 1) != side, b.role(square), square) & 0xFFFF) << 16 * half;
    }
    u64 left = b.occupied();
    // Two rows at a time, so that their loads overlap.
    const auto next_row = [&] {
        const int square = lowest(left);
        left &= left - 1;
        return from_lane(rows, square) >> (square & 32) / 2 & 0xFFFF;
    };
    Words first, second;
    load_row(net.rows, BIAS_ROW, sums);
    if (count(left) & 1) {
        load_row(net.rows, next_row(), first);
        UNROLL for (int i = 0; i < LANE_WORDS; i++) sums[i] += first[i];
    }
    while (left) {
        load_row(net.rows, next_row(), first), load_row(net.rows, next_row(), second);
        UNROLL for (int i = 0; i < LANE_WORDS; i++) sums[i] += first[i] + second[i];
    }
}

struct Accumulators {
    Words sums[2];
    int views[2];
};

template <int SIGN> DEV void apply_men(const Network& net, Accumulators& a, const Board& b, u64 squares) {
    for (int half = 0; half < 2; half++) {
        u32 left = u32(squares >> 32 * half);
        if (!left) continue;
        const int square = lane() + 32 * half, role = b.role(square);
        const bool is_black = b.black >> square & 1;
        const u32 rows = feature(a.views[0], is_black, role, square) | feature(a.views[1], !is_black, role, square) << 16;
        do {
            const int holder = highest32(left);
            const u32 both = from_lane(rows, holder);
            left ^= 1u << holder;
            Words white, black;
            load_row(net.rows, both & 0xFFFF, white), load_row(net.rows, both >> 16, black);
            UNROLL for (int i = 0; i < LANE_WORDS; i++) {
                a.sums[0][i] += u32(SIGN) * white[i], a.sums[1][i] += u32(SIGN) * black[i];
            }
        } while (left);
    }
}

// Centipawns for the mover. There is no stack: the sums move from `last`, the board judged before, to this one.
DEV int evaluate(const Network& net, Accumulators& a, Board& last, const Board& b, int turn) {
    const Board old = last;
    UNROLL for (int side = 0; side < 2; side++) {
        const int view = view_of(b, side);
        if (view != a.views[side]) refresh(net, a.sums[side], old, side, a.views[side] = view);
    }
    const u64 changed = (old.black ^ b.black) | (old.p0 ^ b.p0) | (old.p1 ^ b.p1) | (old.p2 ^ b.p2);
    apply_men<-1>(net, a, old, changed & old.occupied());
    apply_men<1>(net, a, b, changed & b.occupied());
    const int bucket = output_bucket(b);
    float sum = 0;
    UNROLL for (int side = 0; side < 2; side++) {
        Words weights;
        load_row(net.outputs, 2 * bucket + (side ^ turn), weights);
        sum += activate(a.sums[side], weights);
    }
    const float output = float(warp_sum(int(sum * 65536))) * (1.f / (255 * 255)) + net.output_biases[bucket];
    last = b;
    return max(-EVALUATION_LIMIT, min(EVALUATION_LIMIT, int(output * CENTIPAWNS_PER_OUTPUT)));
}

// Makes the next `evaluate` start from nothing, as another network needs. `b` should be near the board it will judge.
DEV void forget_sums(Accumulators& a, Board& last, const Board& b) {
    a.views[0] = a.views[1] = -1;
    last = b;
}
