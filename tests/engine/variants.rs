//! Each variant is searched for its own aim.

use pretty_assertions::assert_eq;
use zeka::chess::Position;
use zeka::chess::variants::*;
use zeka::engine::Engine;
use zeka::game::limits::{Limits, Signals};
use zeka::game::score::Score;
use zeka::game::settings::Settings;
use zeka::game::{Game, Record, Search, Searcher};

use crate::{best_move, random_game};

/// The search announces a win in `moves`, and its line ends in that win.
fn check_win<V: Variant>(fen: &str, moves: i32) {
    let mut record = Record::new(Position::<V>::from_fen(fen).unwrap());
    let winner = record.position().turn();
    let best = best_move(&mut Engine::new(&Settings::default()).unwrap(), &record, Limits::depth(9));
    assert_eq!(best.score, Score::Mate(moves), "{fen}");
    for mv in best.line {
        record.play(mv);
    }
    assert_eq!(record.outcome().unwrap().winner, Some(winner), "{fen}");
}

#[test]
fn a_win_by_the_variants_own_rule_is_found() {
    check_win::<ThreeCheck>("rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 1+3 0 1", 1);
    check_win::<KingOfTheHill>("k6n/8/8/8/8/8/4K3/8 w - - 0 1", 2);
    check_win::<RacingKings>("8/8/6K1/8/8/k7/8/8 w - - 0 1", 2);
    check_win::<Horde>("4k3/8/8/8/8/8/P6r/8 b - - 0 1", 1);
    check_win::<Atomic>("rnbqkbnr/pppppppp/8/4N3/8/8/PPPPPPPP/RNBQKB1R w KQkq - 0 1", 1);
    check_win::<Antichess>("r7/8/8/8/8/8/8/1R6 w - - 0 1", 1);
    check_win::<Crazyhouse>("6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1", 1);
}

fn check_lines<V: Variant>() {
    let mut engine = Engine::<V>::new(&Settings { hash_mb: 1, ..Settings::default() }).unwrap();
    for (start, _) in (0..6).flat_map(|seed| random_game(Position::<V>::start(), seed)).step_by(5) {
        let line = best_move(&mut engine, &Record::new(start), Limits::nodes(1_500)).line;
        assert!(!line.is_empty());
        let mut position = start;
        for mv in line {
            assert!(position.legal_moves().contains(&mv), "{mv} from {start}");
            position = position.after(mv);
        }
    }
}

#[test]
fn every_line_is_legal_in_random_positions() {
    check_lines::<Standard>();
    check_lines::<ThreeCheck>();
    check_lines::<KingOfTheHill>();
    check_lines::<RacingKings>();
    check_lines::<Horde>();
    check_lines::<Atomic>();
    check_lines::<Antichess>();
    check_lines::<Giveaway>();
    check_lines::<Suicide>();
    check_lines::<Crazyhouse>();
}

fn score<V: Variant>(fen: &str) -> Score {
    let record = Record::new(fen.parse::<Position<V>>().unwrap());
    best_move(&mut Engine::new(&Settings::default()).unwrap(), &record, Limits::depth(4)).score
}

#[test]
fn the_losing_variants_share_a_search_but_not_their_stalemates() {
    // The only move, a5, leaves Black's three pawns blocked by White's two.
    const FEN: &str = "8/7p/p6p/7P/P7/8/8/8 w - - 0 1";
    assert_eq!(score::<Antichess>(FEN), Score::Mate(-1));
    assert_eq!(score::<Giveaway>(FEN), Score::Mate(-1));
    assert_eq!(score::<Suicide>(FEN), Score::Mate(1));
    // Here it leaves two against two.
    const EVEN: &str = "8/8/p6p/7P/P7/8/8/8 w - - 0 1";
    assert_eq!(score::<Giveaway>(EVEN), Score::Mate(-1));
    assert_eq!(score::<Suicide>(EVEN), Score::Centipawns(0));
}

#[test]
fn suicide_accepts_castling_but_never_offers_it() {
    let position = Position::<Suicide>::from_fen("r3k2r/8/8/8/8/8/8/1N2K3 b kq - 0 1").unwrap();
    let record = Record::new(position);
    let legal = position.legal_moves();
    assert_eq!(legal.iter().filter(|mv| mv.is_castle()).count(), 2);
    let mut engine = Engine::<Suicide>::new(&Settings { multi_pv: 99, ..Settings::default() }).unwrap();
    let search = Search { record: &record, root_moves: &legal, limits: &Limits::depth(1), signals: &Signals::start() };
    let mut offered = Vec::new();
    engine.think(&search, &mut |report| offered.push(report.line[0].is_castle()));
    assert_eq!(offered, vec![false; legal.len() - 2]);
}
