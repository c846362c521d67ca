// Where games start.
#pragma once
#include "board.h"

// With `is_shuffled`, each side has a back rank of its own, and cannot castle.
DEV void set_up_array(Position& p, u64 random, bool is_shuffled) {
    Board b = {};
    for (int side = 0; side < 2; side++) {
        u32 roles = 0x42365324;
        for (int swaps = is_shuffled ? 12 : 0; swaps; swaps--) {
            random = mix(random + 1);
            const int x = 4 * int(random & 7), y = 4 * int(random >> 3 & 7);
            const u32 change = (roles >> x ^ roles >> y) & 15;
            const bool keeps_bishops = (x ^ y) % 8 == 0 || ((roles >> x & 15) != BISHOP && (roles >> y & 15) != BISHOP);
            if (keeps_bishops) roles ^= change << x | change << y;
        }
        for (int file = 0; file < 8; file++) b.put(bit(56 * side + file), side, int(roles >> 4 * file & 15));
        b.put(0xFF00ull << 40 * side, side, PAWN);
    }
    settle(p, b, 0, is_shuffled ? 0 : 15, NO_SQUARE, 0, false);
}

// Four to eleven men anywhere, the sides getting them in turn. False if that puts a king in check.
DEV bool set_up_ending(const Geometry& g, Position& p, u64 random) {
    constexpr u64 ROLES = 0x5444333221111111;
    Board b = {};
    random = mix(random + 1);
    const int men = 4 + int(random & 7), first = int(random >> 3 & 1);
    while (count(b.occupied()) < men) {
        random = mix(random + 1);
        const int placed = count(b.occupied()), role = placed < 2 ? KING : int(ROLES >> 4 * (random >> 6 & 15) & 15);
        b.put(bit(int(random & 63)) & ~b.occupied() & ~(role == PAWN ? BACK_RANKS : 0), (placed ^ first) & 1, role);
    }
    settle(p, b, 0, 0, NO_SQUARE, 0, false);
    return !attacked_kings(g, b);
}
