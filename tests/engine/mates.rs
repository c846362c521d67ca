//! The mate search: what it announces is true, is kept, and heeds the draws by rule.

use pretty_assertions::assert_eq;
use zeka::chess::variants::Standard;
use zeka::chess::{Chess, Move};
use zeka::engine::Engine;
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::game::score::Score;
use zeka::game::settings::Settings;
use zeka::game::{Game, Record, Search, Searcher};

use crate::{best_move, random_game};

/// Problems from Joost VandeVondele's matetrack, with their published lengths.
const PROBLEMS: [(&str, u32); 4] = [
    ("3R4/K1k5/p2R4/r7/8/3p3N/r6n/1N3B2 w", 5),
    ("5RKb/4P1n1/2p4p/3p2p1/3B2Q1/5B2/r6k/4r3 w", 5),
    ("2N1n3/7n/5P1k/8/6RK/8/8/5R2 w", 6),
    ("5rr1/2B1n1b1/2p2k2/R4PNP/2P3R1/1p2p3/8/1K6 w", 6),
];

fn engine() -> Engine<Standard> {
    Engine::new(&Settings::default()).unwrap()
}

fn record(fen: &str) -> Record<Chess> {
    Record::new(Chess::from_fen(fen).unwrap())
}

fn seek(engine: &mut Engine<Standard>, record: &Record<Chess>, moves: u32) -> Best<Move> {
    best_move(engine, record, Limits { mate: Some(moves), ..Limits::nodes(500_000) })
}

fn is_mate(position: &Chess) -> bool {
    position.is_check() && position.count_moves() == 0
}

/// By trying everything.
fn mates_within(position: &Chess, mv: Move, moves: i32) -> bool {
    let next = position.after(mv);
    let loses = |position: Chess| position.legal_moves().iter().any(|&mv| mates_within(&position, mv, moves - 1));
    let replies = next.legal_moves();
    is_mate(&next) || (moves > 1 && !replies.is_empty() && replies.iter().all(|&reply| loses(next.after(reply))))
}

#[test]
fn a_problem_is_solved_with_its_whole_line() {
    for (fen, moves) in PROBLEMS {
        let record = record(fen);
        let best = seek(&mut engine(), &record, moves);
        assert_eq!((best.score, best.line.len() as u32), (Score::Mate(moves as i32), 2 * moves - 1), "{fen}");
        let end = best.line.iter().fold(*record.position(), |position, &mv| {
            assert!(position.is_legal(mv), "{fen}");
            position.after(mv)
        });
        assert!(is_mate(&end), "{fen}");
    }
}

#[test]
fn a_mate_once_found_is_played_out_with_no_time_to_think() {
    for (fen, moves) in PROBLEMS {
        let (mut attacker, mut defender) = (engine(), engine());
        let mut record = record(fen);
        record.play(seek(&mut attacker, &record, moves).line[0]);
        while record.outcome().is_none() && (record.past().len() as u32) < 2 * moves - 1 {
            record.play(best_move(&mut defender, &record, Limits::nodes(20_000)).line[0]);
            attacker.configure(&Settings { hash_mb: 1 + record.past().len(), ..Settings::default() });
            record.play(best_move(&mut attacker, &record, Limits::nodes(1)).line[0]);
        }
        assert!(is_mate(record.position()), "{fen}");
    }
}

#[test]
fn a_short_mate_that_is_announced_holds_against_every_defence() {
    let mut engine = engine();
    let mut checked = 0;
    for (position, _) in (0..30).flat_map(|seed| random_game(Chess::start(), seed).into_iter().skip(60).step_by(7)) {
        let best = best_move(&mut engine, &Record::new(position), Limits::nodes(25_000));
        if let Score::Mate(moves @ 2..=3) = best.score {
            assert!(mates_within(&position, best.line[0], moves), "{}", position.fen());
            checked += 1;
        }
    }
    assert!(checked >= 5, "{checked}");
}

#[test]
fn a_remembered_mate_gives_way_to_the_fifty_move_rule() {
    let (fen, moves) = PROBLEMS[0];
    let mut engine = engine();
    seek(&mut engine, &record(fen), moves);
    for (counter, is_in_time) in [(101 - 2 * moves, true), (102 - 2 * moves, false)] {
        let best = best_move(&mut engine, &record(&format!("{fen} - - {counter} 90")), Limits::nodes(1));
        assert_eq!(matches!(best.score, Score::Mate(_)), is_in_time, "{counter}");
    }
}

/// `key` and a reply, both taken back, and all that again: a game that is at `start`, where `key` would draw.
fn game_that_repeats(start: &Chess, key: Move) -> Option<Record<Chess>> {
    start.after(key).legal_moves().into_iter().find_map(|reply| {
        let [back, reply_back] = [key, reply].map(|mv| format!("{}{}", mv.to(), mv.from()));
        let mut record = Record::new(start.after(key));
        for round in 0..2 {
            if round > 0 {
                record.play(key);
            }
            record.play(reply);
            record.play(record.position().parse_move(&back).ok()?);
            record.play(record.position().parse_move(&reply_back).ok()?);
            (record.position().key() == start.key()).then_some(())?;
        }
        Some(record)
    })
}

#[test]
fn a_remembered_mate_does_not_walk_into_a_third_repetition() {
    let mut checked = 0;
    for (fen, moves) in PROBLEMS {
        let mut engine = engine();
        let start = record(fen);
        let key = seek(&mut engine, &start, moves).line[0];
        if let Some(game) = game_that_repeats(start.position(), key) {
            let best = best_move(&mut engine, &game, Limits::nodes(5_000));
            assert!(best.line[0] != key || !matches!(best.score, Score::Mate(_)), "{fen}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn a_remembered_mate_takes_one_place_among_several_lines_and_none_if_its_move_is_left_out() {
    let (fen, moves) = PROBLEMS[3];
    let mut engine = engine();
    let record = record(fen);
    let key = seek(&mut engine, &record, moves).line[0];
    engine.configure(&Settings { multi_pv: 3, hash_mb: 1, ..Settings::default() });
    let mut first_moves = |root_moves: &[Move]| {
        let mut firsts = Vec::new();
        let search = Search { record: &record, root_moves, limits: &Limits::depth(1), signals: &Signals::start() };
        engine.think(&search, &mut |report| firsts.push(report.line[0]));
        firsts
    };
    let mut root_moves = record.position().legal_moves().to_vec();
    assert_eq!(first_moves(&root_moves).iter().map(|&mv| mv == key).collect::<Vec<_>>(), [true, false, false]);
    root_moves.retain(|&mv| mv != key);
    assert!(!first_moves(&root_moves).contains(&key));
}
