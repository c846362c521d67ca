//! The perft suites, to a node cap.

use pretty_assertions::assert_eq;
use zeka::chess::stats::Stats;
use zeka::chess::variants::*;
use zeka::chess::{Chess, Position};
use zeka::game::Game;

fn check<V: Variant>(suite: &str, max_nodes: u64) {
    let text = std::fs::read_to_string(format!("{}/perft/{suite}.epd", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut checked = 0;
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split(';');
        let position = Position::<V>::from_fen(fields.next().unwrap()).unwrap();
        for (depth, count) in fields.map(|field| field.trim()[1..].split_once(' ').unwrap()) {
            let count: u64 = count.parse().unwrap();
            if count <= max_nodes {
                assert_eq!(position.perft(depth.parse().unwrap()), count, "{line} at depth {depth}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 20, "{suite} has only {checked} counts");
}

#[test]
fn standard_suites() {
    for suite in ["chess", "castling", "en-passant", "promotion", "chess960"] {
        check::<Standard>(suite, 5_000_000);
    }
}

#[test]
fn variant_suites() {
    const CAP: u64 = 1_000_000;
    check::<ThreeCheck>("3check", CAP);
    check::<KingOfTheHill>("kingofthehill", CAP);
    check::<RacingKings>("racingkings", CAP);
    check::<Horde>("horde", CAP);
    check::<Atomic>("atomic", CAP);
    check::<Antichess>("antichess", CAP);
    check::<Crazyhouse>("crazyhouse", CAP);
}

#[test]
fn kinds_of_move_match_the_published_counts_for_kiwipete() {
    let position = Chess::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -").unwrap();
    assert_eq!(
        Stats::count(&position, 4),
        Stats { nodes: 4_085_603, by_kind: [757_163, 1_929, 128_013, 15_172, 25_523, 43] }
    );
}
