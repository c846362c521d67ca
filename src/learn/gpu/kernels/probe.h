// A position's perft and static score, for zeka to compare with its own. A warp takes each position.
#pragma once
#include "search.h"

struct Question {
    Board board;
    int turn, castling, en_passant, depth;
    int leaves, value, padding[2];
};

struct Probe {
    Question* questions;
    u64 count;
    Network net;
};
static_assert(sizeof(Probe) == PROBE_BYTES && sizeof(Question) == QUESTION_BYTES);

// It judges the positions that it passes too, so that the score at the end rests on every kind of update.
DEV int perft(Searcher& s, int root_turn, int depth) {
    Frame* f = s.stack.frames;
    int leaves = 0;
    f->first = 0, f->total = generate(s.geometry, s.lists, 0, *f, root_turn, true, 0, 0);
    for (int ply = 0; ply >= 0;) {
        const int turn = root_turn ^ (ply & 1);
        const u32 picked = pick(s.lists.moves + f[ply].first, f[ply].total);
        if (!(picked >> 16)) ply--;
        else if (!make_move(s.geometry, f[ply], turn, int(picked & 0xFFFF), f[ply + 1])) continue;
        else if (ply + 1 == depth) leaves++;
        else {
            ply++;
            evaluate(s.net, s.accumulators, s.stack.last_judged, f[ply].board, !turn);
            f[ply].first = f[ply - 1].first + f[ply - 1].total;
            f[ply].total = generate(s.geometry, s.lists, f[ply].first, f[ply], !turn, true, 0, 0);
        }
    }
    return leaves;
}

KERNEL(probe_positions, Probe, 1) {
    Searcher s = new_searcher(nullptr);
    s.net = job.net;
    for (u64 index = warp_id(); index < job.count; index += warp_count()) {
        const Question q = job.questions[index];
        start_game(s);
        settle(s.stack.frames[0], q.board, q.turn, q.castling, q.en_passant, 0, attacked_kings(s.geometry, q.board));
        forget_sums(s.accumulators, s.stack.last_judged, q.board);
        job.questions[index].leaves = perft(s, q.turn, q.depth);
        job.questions[index].value = evaluate(s.net, s.accumulators, s.stack.last_judged, q.board, q.turn);
    }
}
