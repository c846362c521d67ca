// Whole games, one to a warp: self-play that leaves samples, and matches between two networks.
#pragma once
#include "openings.h"
#include "samples.h"
#include "search.h"

// Scores in logits.
constexpr float WON = 3.5f, LEVEL = 0.075f, FAIR_OPENING = 2.f, FAIR_MATCH_OPENING = 0.9f;
constexpr int NO_GAME = -1;

struct Totals {
    u64 samples, nodes, plies, depths, games, draws, pairs[5];
};

struct Player {
    Network net;
    int soft_nodes;
    float scale;  // centipawns to a logit
};

struct Play {
    uint4* tables;
    Ply* records;
    Totals* totals;
    Samples samples;
    Player players[2];
    u64 seed, nanoseconds, games, is_match;
};
static_assert(sizeof(Play) == PLAY_BYTES);

// How one game is played, drawn by lot.
struct Plan {
    bool is_ending, is_played_out;
    int wild_plies, opening_plies;  // played with much noise in the evaluation, and with some
};

DEV Plan plan_of(u64 random, bool is_match) {
    if (!is_match && (random >> 32) % 12 == 0) return {true, true, 0, 0};
    return {false, !is_match && (random >> 24) % 6 == 0, 1 + int(random >> 8 & 7), 10 + int(random >> 16 & 1)};
}

// Ends a game once the scores have long agreed.
struct Referee {
    int white_leads, black_leads, level;

    DEV void hear(float white_logit) {
        white_leads = white_logit > WON ? white_leads + 1 : 0;
        black_leads = white_logit < -WON ? black_leads + 1 : 0;
        level = fabsf(white_logit) <= LEVEL ? level + 1 : 0;
    }
    DEV bool ends(const Position& p, int ply, bool is_played_out) const {
        if (max(white_leads, black_leads) >= 4) return !is_played_out || sure_winner(p.board);
        return level >= 10 && (is_played_out ? p.fifty >= 30 : ply >= 70);
    }
    DEV int half_points() const { return 1 + (white_leads > 0) - (black_leads > 0); }
};

// White's half points, or NO_GAME for an opening that is too one-sided. Player 0 plays the opening for both sides.
DEV int play_game(const Play& play, Searcher& s, u64 random, int white_player, u64 deadline) {
    const Plan plan = plan_of(random, play.is_match);
    Position& root = s.stack.frames[0];
    Ply* record = play.records + size_t(warp_id()) * LONGEST_GAME;
    if (!plan.is_ending) set_up_array(root, random, random % 8 == 0);
    else if (!set_up_ending(s.geometry, root, random)) return NO_GAME;
    start_game(s);
    Referee referee = {};
    int kept = 0, nodes = 0, depths = 0, half_points = 1;
    float tail = 0.5f, result = 0.5f;
    while (true) {
        const int ply = s.game_ply, turn = ply & 1;
        if (is_drawn(s.lists, root, ply)) {
            tail = result = 0.5f;
            break;
        }
        // Self-play stops on time. The last score stands in for the rest of the game.
        if (ply == LONGEST_GAME || (!play.is_match && now() > deadline)) break;
        const bool is_wild = ply < plan.wild_plies, is_opening = ply < plan.opening_plies;
        const bool is_second = !is_opening && play.is_match && turn != white_player;
        const Player player = is_second ? play.players[1] : play.players[0];
        s.net = player.net;
        s.noise = is_wild ? 400 : is_opening ? 60 : 0;
        s.salt = u32(mix(random + (is_opening ? 8 + ply : 2 * white_player + is_second)));
        const Choice choice = think(s, is_wild ? 1 : is_opening ? min(60, player.soft_nodes) : player.soft_nodes);
        nodes += s.nodes;
        if (!choice.move) {
            half_points = root.in_check ? 2 * turn : 1;
            tail = result = float(half_points) / 2;
            break;
        }
        const float logit = float(max(-4000, min(4000, turn ? -choice.value : choice.value))) / player.scale;
        if (ply + 1 == plan.opening_plies && fabsf(logit) > (play.is_match ? FAIR_MATCH_OPENING : FAIR_OPENING)) return NO_GAME;
        if (!is_opening) {
            const bool is_quiet = !root.in_check && !(choice.move & NOISY);
            const bool is_sample = is_quiet && abs(choice.value) < DECIDED && root.fifty < 30 && !sure_winner(root.board);
            tail = result = sigmoid(logit);
            if (lane() == 0) record[ply] = {root.board, tail, is_sample};
            sync_warp();
            kept += is_sample, depths += choice.depth;
            referee.hear(logit);
        }
        advance(s, choice.move);
        if (referee.ends(root, ply, plan.is_played_out)) {
            half_points = referee.half_points();
            result = float(half_points) / 2;
            break;
        }
    }
    const int plies = s.game_ply - plan.opening_plies;
    if (plies <= 0) return NO_GAME;
    if (lane() == 0) {
        Totals* t = play.totals;
        if (!play.is_match) {
            keep_samples(play.samples, atomicAdd(&t->samples, u64(kept)), record, plan.opening_plies, s.game_ply, tail, result);
        }
        atomicAdd(&t->nodes, u64(nodes)), atomicAdd(&t->plies, u64(plies)), atomicAdd(&t->depths, u64(depths));
        atomicAdd(&t->games, 1ull), atomicAdd(&t->draws, u64(half_points == 1));
    }
    sync_warp();
    return half_points;
}

DEV bool is_over(const Play& play, u64 deadline) {
    return now() > deadline || from_lane64(*static_cast<volatile u64*>(&play.totals->games), 0) >= play.games;
}

KERNEL(play_games, Play, SEARCH_BLOCKS_PER_SM) {
    Searcher s = new_searcher(job.tables);
    const u64 deadline = now() + job.nanoseconds;
    u64 random = mix(job.seed + warp_id());
    // A match plays each opening again with the colours swapped.
    for (int white_player = 0, points = 0; white_player || !is_over(job, deadline);) {
        if (!white_player) random = mix(random + 1), points = 0;
        const int result = play_game(job, s, random, white_player, deadline);
        points += white_player ? 2 - result : result;
        if (result != NO_GAME && white_player && lane() == 0) atomicAdd(&job.totals->pairs[points], 1ull);
        sync_warp();
        white_player = job.is_match && result != NO_GAME && !white_player;
    }
}
