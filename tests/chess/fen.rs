//! Reading FENs: dialects, repairs and refusals.

use std::collections::HashSet;

use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zeka::chess::variants::*;
use zeka::chess::{Chess, Position};
use zeka::game::{CastlingStyle, Game};

fn rewritten<V: Variant>(fen: &str) -> String {
    Position::<V>::from_fen(fen).unwrap().fen()
}

fn refusal<V: Variant>(fen: &str) -> String {
    Position::<V>::from_fen(fen).unwrap_err().to_string()
}

#[test]
fn counters_and_an_idle_en_passant_square_are_optional() {
    let (position, repairs) = Chess::from_fen_with_repairs("4k3/8/8/8/4P3/8/8/4K3 b - e3").unwrap();
    assert_eq!((position.fen().as_str(), repairs.len()), ("4k3/8/8/8/4P3/8/8/4K3 b - - 0 1", 0));
    assert_eq!(position.key(), Chess::from_fen(&position.fen()).unwrap().key());
}

#[test]
fn rights_that_the_board_contradicts_are_dropped_with_a_word() {
    let (position, repairs) = Chess::from_fen_with_repairs("r3k3/8/8/8/8/8/8/4K2R w KQkq d6 0 1").unwrap();
    assert_eq!(position.fen(), "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
    assert!(repairs[0].contains("'Qk'") && repairs[1].contains("d6"), "{repairs:?}");
}

#[test]
fn x_fen_names_a_file_only_for_an_inner_rook() {
    let position = Chess::from_fen("rr2k2r/8/8/8/8/8/8/R3K1RR w hbAG - 0 1").unwrap();
    assert_eq!(position.fen(), "rr2k2r/8/8/8/8/8/8/R3K1RR w GQkb - 0 1");
    assert_eq!(
        position.with_castling_style(CastlingStyle::KingTakesRook).fen(),
        "rr2k2r/8/8/8/8/8/8/R3K1RR w GAhb - 0 1"
    );
}

#[test]
fn a_refusal_names_its_cause() {
    for (fen, cause) in [
        ("", "empty"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "7 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w - - 0 1", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w - - 0 1", "'X' on rank 1"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "side to move is 'x'"),
        ("4k3/8/8/8/8/8/8/4K3 w Z - 0 1", "castling field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9 0 1", "en passant field"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "follows the last field"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn on a8"),
        ("4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "Black is in check"),
        ("8/8/8/8/8/8/8/Kk6 w - - 0 1", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1", "crazyhouse"),
    ] {
        assert!(refusal::<Standard>(fen).contains(cause), "{fen}: {}", refusal::<Standard>(fen));
    }
    assert!(refusal::<Horde>(Standard::START).contains("White has 1 king"));
    assert!(refusal::<RacingKings>(Standard::START).contains("no pawns"));
    assert!(refusal::<Crazyhouse>("4k3/8/8/8/8/8/8/4K3[K] w").contains("king"));
}

#[test]
fn every_dialect_of_three_check_and_crazyhouse_is_read() {
    const BOARD: &str = "4k3/8/8/8/8/8/8/Q3K3";
    for fields in ["w - - 3+2 0 1", "w - - 0 1 +0+1"] {
        assert_eq!(rewritten::<ThreeCheck>(&format!("{BOARD} {fields}")), format!("{BOARD} w - - 3+2 0 1"));
    }
    assert_eq!(rewritten::<ThreeCheck>(&format!("{BOARD} w - - 0 1")), format!("{BOARD} w - - 3+3 0 1"));
    for (pocket, written) in
        [("[pPnQ]", "[QPnp]"), ("/QPnp", "[QPnp]"), ("[]", "[]"), ("[-]", "[]"), ("/", "[]"), ("", "[]")]
    {
        let fen = format!("4k3/8/8/8/8/8/8/Q~3K3{pocket} w - - 0 1");
        assert_eq!(rewritten::<Crazyhouse>(&fen), format!("4k3/8/8/8/8/8/8/Q~3K3{written} w - - 0 1"));
    }
}

#[test]
fn a_position_displays_as_its_fen_and_parses_back() {
    const FEN: &str = "4k3/8/8/8/8/8/8/Q~3K3[QPnp] w - - 3 9";
    assert_eq!(FEN.parse::<Position<Crazyhouse>>().unwrap().to_string(), FEN);
    assert_eq!(Standard::START.parse(), Ok(Chess::start()));
    assert!(FEN.parse::<Chess>().unwrap_err().to_string().contains("crazyhouse"));
}

#[test]
fn a_set_holds_a_transposed_position_once_and_tells_counters_apart() {
    let reached = |moves: &str| {
        let mut position = Chess::start();
        for text in moves.split(' ') {
            position = position.after(position.parse_san(text).unwrap());
        }
        position
    };
    let mut set = HashSet::from([Chess::start(), reached("Nf3 Nf6 Nc3")]);
    assert!(!set.insert(reached("Nc3 Nf6 Nf3")));
    assert!(set.contains(&reached("Nf3 Nf6 Nc3").to_string().parse().unwrap()));
    assert!(set.insert(reached("Nf3 Nf6 Ng1 Ng8")), "the start again, with other counters");
}

struct PlaysIfAccepted<'a>(&'a str);

impl Visitor for PlaysIfAccepted<'_> {
    type Output = ();

    fn visit<V: Variant>(self) {
        if let Ok(position) = Position::<V>::from_fen(self.0) {
            assert_eq!(Position::<V>::from_fen(&position.fen()), Ok(position));
            assert_eq!(
                position.perft(2),
                position.legal_moves().iter().map(|&mv| position.after(mv).legal_moves().len() as u64).sum::<u64>()
            );
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 4_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_fen_is_refused_or_plays(edits in prop::collection::vec((0..70_usize, "[KQRBNPkqrbnp1-8a-h/ ~+\\[\\]ş-]{0,2}"), 1..4)) {
        let mut fen: Vec<String> = "r3k2r/pP1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq c6 0 1".chars().map(String::from).collect();
        for (at, text) in edits {
            fen[at] = text;
        }
        for id in ["chess", "3check", "atomic", "giveaway", "crazyhouse", "horde"] {
            visit(id, PlaysIfAccepted(&fen.concat())).unwrap();
        }
    }
}
