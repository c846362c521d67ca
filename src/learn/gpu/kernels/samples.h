// The positions that self-play leaves for the trainer, in a ring in the GPU's memory.
#pragma once
#include "board.h"

// What a ply takes from a lead, so that a nearer win is worth more.
constexpr float DISCOUNT = 0.9997f;

// The mover's share of the point, in 65,535ths: by this ply's score, by those about 4 and 16 plies on, and by the result.
struct alignas(8) Label {
    u16 own, near, far, result;
};

struct Samples {
    Board* boards;  // turned so that White is to move
    Label* labels;
    u64 capacity;
};

// A position of a game in progress, with White's share of the point by its search.
struct Ply {
    Board board;
    float share;
    int is_sample;
};
static_assert(sizeof(Ply) == PLY_BYTES);

// Stores the samples of `record[first..end)` from `slot` on. `tail` is White's share after them, by the last score where
// the game was cut short.
DEV void keep_samples(const Samples& samples, u64 slot, const Ply* record, int first, int end, float tail, float result) {
    const auto earlier = [](float share) { return 0.5f + (share - 0.5f) * DISCOUNT; };
    float near = tail, far = tail;
    slot %= samples.capacity;
    for (int ply = end - 1; ply >= first; ply--) {
        const float own = record[ply].share;
        near = (own + 4 * earlier(near)) / 5, far = (own + 16 * earlier(far)) / 17, result = earlier(result);
        if (!record[ply].is_sample) continue;
        const bool is_black = ply & 1;
        const auto stored = [&](float white) { return u16(lrintf(65535 * (is_black ? 1 - white : white))); };
        Board b = record[ply].board;
        if (is_black) b = {turned_over(b.side(0)), turned_over(b.p0), turned_over(b.p1), turned_over(b.p2)};
        samples.boards[slot] = b;
        samples.labels[slot] = {stored(own), stored(near), stored(far), stored(result)};
        slot = slot + 1 == samples.capacity ? 0 : slot + 1;
    }
}
