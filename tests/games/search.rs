//! The shared search, by depth and nodes so that no test depends on the clock.

use std::time::Duration;

use pretty_assertions::assert_eq;
use zeka::boards::reversi::{Othello, Reversi};
use zeka::boards::search::{COUNT_WIN, MARGIN_UNIT, Strategy};
use zeka::catalogue::{self, Driver};
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::{Best, Report};
use zeka::game::score::{Bound, Score};
use zeka::game::settings::{Evaluation, Settings};
use zeka::game::{Game, Side};
use zeka::solve::ending_cache::EndingCache;

fn engine(id: &str, settings: Settings) -> Box<dyn Driver> {
    let mut game = catalogue::find(id).unwrap().driver();
    game.configure(&Settings { hash_mb: 1, ..settings });
    game
}

fn at(id: &str, fen: &str) -> Box<dyn Driver> {
    let mut game = engine(id, Settings::default());
    game.load(fen).unwrap();
    game
}

/// Naming the moves keeps the solver's tables from answering in the search's place.
fn think(game: &mut dyn Driver, limits: Limits) -> (Best<String>, Vec<Report<String>>) {
    let mut reports = Vec::new();
    (game.think(Some(&game.legal()), &limits, &Signals::start(), &mut |report| reports.push(report)), reports)
}

/// Plays until the game ends. Each side has its own engine and number of nodes a move.
fn winner(mut players: [(Box<dyn Driver>, u64); 2]) -> Option<Side> {
    loop {
        if let Some(outcome) = players[0].0.outcome() {
            return outcome.winner;
        }
        let (game, nodes) = &mut players[players[0].0.turn().index()];
        let (best, _) = think(&mut **game, Limits::nodes(*nodes));
        players.iter_mut().for_each(|(game, _)| game.play(&best.line[0]).unwrap());
    }
}

#[test]
fn a_search_by_nodes_repeats_exactly_and_its_lines_are_legal() {
    for entry in crate::board_games() {
        let mut game = engine(entry.id, Settings::default());
        let (best, reports) = think(&mut *game, Limits::nodes(3_000));
        game.forget();
        assert_eq!(think(&mut *game, Limits::nodes(3_000)).0, best, "{}", entry.id);
        assert!(best.nodes <= 3_000, "{}", entry.id);
        assert_eq!(reports.last().unwrap().line[0], best.line[0], "{}", entry.id);
        for report in reports {
            game.reset();
            report.line.iter().for_each(|mv| game.play(mv).unwrap());
        }
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_has_a_move() {
    for entry in crate::board_games() {
        let (mut game, signals) = (engine(entry.id, Settings { threads: 2, ..Settings::default() }), Signals::start());
        signals.stop();
        let best = game.think(None, &Limits::default(), &signals, &mut |_| {});
        assert!(game.legal().contains(&best.line[0]), "{}", entry.id);
    }
}

#[test]
fn several_lines_come_best_first_with_different_moves() {
    let (_, reports) =
        think(&mut *engine("othello", Settings { multi_pv: 9, ..Settings::default() }), Limits::depth(5));
    let last: Vec<_> = reports.iter().filter(|report| report.depth == 5 && report.bound == Bound::Exact).collect();
    assert!(last.is_sorted_by_key(|report| (report.rank, -report.score.to_value())));
    assert!(last.is_sorted_by_key(|report| -report.score.to_value()));
    let mut moves: Vec<_> = last.iter().map(|report| report.line[0].as_str()).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["c4", "d3", "e6", "f5"]);
}

/// The mover's final lead under best play, by plain minimax.
fn exact_margin(game: &mut dyn Driver) -> i32 {
    let mover = game.turn();
    if let Some(outcome) = game.outcome() {
        return i32::from(outcome.margin) * if outcome.winner == Some(mover) { 1 } else { -1 };
    }
    let legal = game.legal();
    let margin_after = |mv: String| {
        game.play(&mv).unwrap();
        let margin = exact_margin(game) * if game.turn() == mover { 1 } else { -1 };
        game.undo();
        margin
    };
    legal.into_iter().map(margin_after).max().unwrap()
}

#[test]
fn counts_are_exact_through_passes_and_extra_turns() {
    for (id, fen) in [
        ("othello-4x4", "4/1wb1/1ww1/2w1 b"),
        ("reversi-4x4", "4/1wb1/1ww1/2w1 b"),
        ("mangala", "1,0,2,0,0,1/0,0,0,4,2,1 w 18 19"),
    ] {
        for threads in [1, 3] {
            let mut game = engine(id, Settings { threads, ..Settings::default() });
            game.load(fen).unwrap();
            let margin = exact_margin(&mut *game);
            let expected = Score::Centipawns(margin.signum() * COUNT_WIN + margin * MARGIN_UNIT);
            assert_eq!(think(&mut *game, Limits::depth(40)).0.score, expected, "{id}");
        }
    }
}

fn minimax<G: Strategy>(position: &G) -> i32 {
    let replies = position.legal_moves().iter().map(|&mv| -minimax(&position.after(mv))).max();
    replies.unwrap_or_else(|| {
        let outcome = position.result();
        i32::from(outcome.margin) * if outcome.winner == Some(position.turn()) { 1 } else { -1 }
    })
}

fn assert_endings_are_exact<G: Strategy>() {
    let mut cache = EndingCache::default();
    for position in crate::learned::random_positions::<G>(2_000).iter().filter(|position| position.plies_left() <= 9) {
        let margin = minimax(position);
        for target in [margin - 9, margin, margin + 1, margin + 30] {
            let bound = position.finish(target, &mut cache, &mut 0);
            let is_sound =
                if margin >= target { (target..=margin).contains(&bound) } else { (margin..target).contains(&bound) };
            assert!(is_sound, "{}: {bound} for {target}, where the margin is {margin}", position.fen());
        }
    }
}

#[test]
fn the_fast_ending_bounds_the_true_margin() {
    assert_endings_are_exact::<Othello>();
    assert_endings_are_exact::<Reversi>();
}

#[test]
fn only_a_search_to_the_last_square_reports_an_othello_game_as_decided() {
    let positions = crate::learned::random_positions::<Othello>(400);
    for position in positions.iter().filter(|position| position.plies_left() == 14) {
        let mut game = at("othello", &position.fen());
        let margin = game.solver().solve(&Default::default(), &zeka::solve::Unwatched).unwrap().proved.low;
        let (best, reports) = think(&mut *game, Limits::depth(14));
        assert_eq!(
            best.score,
            Score::Centipawns(i32::from(margin.signum()) * COUNT_WIN + i32::from(margin) * MARGIN_UNIT)
        );
        assert!(reports.iter().all(|report| report.depth == 14 || report.score.to_value().abs() < COUNT_WIN));
    }
}

#[test]
fn a_sacrifice_is_seen_through_the_forced_captures() {
    let (best, _) = think(&mut *at("turkish-draughts", "8/8/8/3b4/2w1b3/3w4/3w4/3w4 w 0"), Limits::depth(1));
    assert_eq!((best.line[0].as_str(), best.score), ("d3d4", Score::Mate(2)));
}

#[test]
fn a_win_on_the_counters_last_ply_is_a_win() {
    let (best, _) = think(&mut *at("ko-no", "5/5/5/ww3/bb1w1 w 99"), Limits::depth(4));
    assert_eq!((best.line[0].as_str(), best.score), ("d1c1", Score::Mate(1)));
}

#[test]
fn a_side_that_is_losing_takes_a_repetition() {
    let mut game = at("petteia", "bbbbbb2/8/8/8/8/8/8/6ww b 0");
    "a8a7 h1h2 a7a8 h2h1 a8a7 h1h2 a7a8".split(' ').for_each(|mv| game.play(mv).unwrap());
    let (best, _) = think(&mut *game, Limits::depth(4));
    assert_eq!((best.line[0].as_str(), best.score), ("h2h1", Score::Centipawns(0)));
}

#[test]
fn a_level_game_is_played_on_against_a_clock_and_reported_as_level() {
    let timed = Limits { move_time: Some(Duration::from_secs(3600)), ..Limits::nodes(20_000) };
    let mut game = at("alquerque", "b1b1b/bb3/5/3ww/w1w1w w 0");
    "e2e3 a4a3 e3e2 a3a4 e2e3 a4a3 e3e2".split(' ').for_each(|mv| game.play(mv).unwrap());
    let (best, _) = think(&mut *game, timed);
    assert_ne!(best.line[0], "a3a4");
    assert!(best.score.to_value().abs() < 25, "{:?}", best.score);
    let repeating = game.think(Some(&["a3a4".to_owned()]), &Limits::depth(1), &Signals::start(), &mut |_| {});
    assert_eq!(repeating.score, Score::Centipawns(0));
}

#[test]
fn the_networks_beat_counting_pieces() {
    // Reversi's start is far from level, so a level opening is played from both sides.
    let level = "8/4bw2/4wb2/3wb3/2www3/8/8/8 b";
    for (id, fen, side) in [
        ("reversi", level, Side::White),
        ("reversi", level, Side::Black),
        ("alquerque", "bbbbb/bbbbb/bb1ww/wwwww/wwwww w 0", Side::White),
    ] {
        let mut counter = engine(id, Settings { evaluation: Evaluation::Material, ..Settings::default() });
        counter.load(fen).unwrap();
        let mut players = [(at(id, fen), 3_000), (counter, 3_000)];
        players.rotate_left(side.index());
        assert_eq!(winner(players), Some(side), "{id}");
    }
}

#[test]
fn won_endings_are_finished_against_a_defence() {
    for (id, fen) in [
        ("turkish-draughts", "8/5bb1/8/8/8/8/wwww4/8 w 0"),
        ("international-draughts", "W:WK46,K47,K48,K49,K50:BK1"),
        ("alquerque", "4b/5/5/w4/www2 w 0"),
        ("ko-no", "3bb/5/5/5/wwww1 w 0"),
        ("petteia", "6bb/8/8/8/8/8/8/wwwwww2 w 0"),
        ("fanorona", "8b/9/9/9/www6 w 0"),
        ("nine-mens-morris", "b--1--b/-1-b-1-/--3--/1w1-1b1/--w2--/-w-w-w-/w--w--w w 0 0 0"),
        ("four-stones", "--b--/-3-/5/-www-/--w-- w 2 0 0"),
    ] {
        assert_eq!(winner([(at(id, fen), 30_000), (at(id, fen), 3_000)]), Some(Side::White), "{id}");
    }
}

#[test]
fn the_weakest_level_loses_to_full_strength() {
    for id in ["othello", "hexxagon", "turkish-draughts"] {
        let weak = engine(id, Settings { elo: Some(Settings::MIN_ELO), ..Settings::default() });
        assert_eq!(winner([(weak, 10_000), (engine(id, Settings::default()), 10_000)]), Some(Side::Black), "{id}");
    }
}

#[test]
fn five_path_does_not_shut_a_random_mover_into_its_home() {
    let (mut game, mut random) = (engine("five-path", Settings::default()), fastrand::Rng::with_seed(1));
    for side in Side::BOTH.repeat(15) {
        game.reset();
        while game.outcome().is_none() {
            let moves = if game.turn() == side { think(&mut *game, Limits::nodes(3_000)).0.line } else { game.legal() };
            game.play(&moves[if game.turn() == side { 0 } else { random.usize(..moves.len()) }]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner, Some(side), "{}", game.fen());
    }
}
