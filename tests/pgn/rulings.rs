//! FIDE's rulings where they go beyond the primer's, and the promise that no live position is called dead.

use std::collections::HashSet;
use std::time::Duration;

use pretty_assertions::assert_eq;
use zeka::chess::{Chess, Role, Wing};
use zeka::game::{Game, Side};
use zeka::records::rulings::{
    Conduct, Dead, DrawOffers, EXTRA_TIME, Obligation, OfferError, Penalty, PositionHistory, Reason, Rules, Touches,
};

use crate::support::{from, position, report, square, zeka};

const FIDE: Rules = Rules::Fide;

fn dead(board: &Chess) -> Option<Dead> {
    if let Reason::Dead(dead) = FIDE.ending(board, &PositionHistory::new(board))?.reason { Some(dead) } else { None }
}

fn obligation(fen: &str, touched: &str) -> Option<Obligation> {
    let mut touches = Touches::default();
    touched.split(' ').for_each(|name| touches.touch(square(name)));
    touches.obligation(&position(fen))
}

#[test]
fn dead_positions_by_material_and_by_a_wall() {
    assert_eq!(dead(&position("2b1k3/8/8/8/8/8/8/3BKB2 w - -")), Some(Dead::Material));
    assert_eq!(dead(&position("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -")), Some(Dead::Wall));
    assert_eq!(dead(&position("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - -")), Some(Dead::Wall));
}

#[test]
fn positions_that_only_look_dead_are_live() {
    let live = [
        "4k3/8/8/8/8/8/8/1N2K1N1 w - -",
        "1n2k3/8/8/8/8/8/8/1N2K3 w - -",
        "2b1k3/8/8/8/8/8/8/2B1K3 w - -",
        "1n2k3/8/8/8/8/8/8/2B1K3 w - -",
        // A gap, a spare pawn move, a capture en passant, a bishop that can take, a knight, a king behind the wall.
        "4k3/8/8/p2p4/P2P4/8/8/4K3 w - -",
        "4k3/8/8/p2p2p1/P2P2P1/8/P7/4K3 w - -",
        "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - c3",
        "4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4KB2 w - -",
        "4k3/8/8/p2p2p1/P2P2P1/8/8/4K1N1 w - -",
        "K3k3/8/8/p2p2p1/P2P2P1/8/8/8 w - -",
    ];
    for fen in live {
        assert_eq!(dead(&position(fen)), None, "{fen}");
    }
    let mate = position("k7/2N5/1KN5/8/8/8/8/8 b - -");
    assert_eq!(FIDE.ending(&mate, &PositionHistory::new(&mate)).unwrap().winner, Some(Side::White));
}

/// Locked pawns on some files, the kings, and at times a further man, anywhere.
fn random_wall(random: &mut fastrand::Rng) -> Option<Chess> {
    let (mut cells, rank) = (['1'; 64], random.usize(2..5));
    for file in 0..8 {
        let rank = rank + usize::from(random.u8(..4) == 0);
        if random.u8(..8) < 5 {
            (cells[rank * 8 + file], cells[rank * 8 + 8 + file]) = ('p', 'P');
        }
    }
    let further = random.choice(['B', 'b', 'B', 'b', 'N', 'r', 'P', 'p', '1', '1']);
    ['K', 'k'].into_iter().chain(further).for_each(|letter| cells[random.usize(..64)] = letter);
    let ranks: Vec<String> = cells.chunks(8).map(String::from_iter).collect();
    Chess::from_fen(&format!("{} {} - -", ranks.join("/"), if random.bool() { 'w' } else { 'b' })).ok()
}

#[test]
fn no_series_of_moves_mates_in_a_position_that_is_called_dead() {
    let mut random = fastrand::Rng::with_seed(8);
    let walls = std::iter::repeat_with(|| random_wall(&mut random)).take(1_000_000).flatten();
    let walls: Vec<Chess> = walls.filter(|board| dead(board) == Some(Dead::Wall)).take(300).collect();
    assert_eq!(walls.len(), 300);
    assert!(walls.iter().filter(|board| !board.board().role(Role::Bishop).is_empty()).count() > 10);
    for start in walls {
        let (mut seen, mut open) = (HashSet::from([start.key()]), vec![start]);
        while let Some(board) = open.pop() {
            assert!(
                !board.is_checkmate() && board.board().role(Role::Pawn) == start.board().role(Role::Pawn),
                "{start:?}"
            );
            open.extend(board.legal_moves().iter().map(|&mv| board.after(mv)).filter(|next| seen.insert(next.key())));
        }
    }
}

#[test]
fn a_flag_loses_only_if_some_series_of_moves_could_mate() {
    let cases = [
        ("1n2k3/8/8/8/8/8/8/R3K3 w - -", Some(Side::Black)),
        ("2b1k3/8/8/8/8/8/P7/4K3 w - -", Some(Side::Black)),
        ("1n2k3/8/8/8/8/8/8/3QK3 w - -", None),
        ("2b1k3/8/8/8/8/8/8/R3K3 w - -", None),
        // White's only move takes the last piece.
        ("4k3/8/8/8/8/8/6qP/7K w - -", None),
    ];
    for (fen, winner) in cases {
        assert_eq!(FIDE.flag_fall(&position(fen), Side::White).winner, winner, "{fen}");
        assert_eq!(Rules::School.flag_fall(&position(fen), Side::White).winner, Some(Side::Black), "{fen}");
    }
}

#[test]
fn a_second_illegal_move_loses_unless_the_opponent_cannot_mate() {
    for (board, winner) in [(Chess::start(), Some(Side::Black)), (position("4k3/8/8/8/8/8/8/R3K3 w - -"), None)] {
        let mut conduct = Conduct::default();
        assert_eq!(
            conduct.illegal_move(FIDE, &board),
            Penalty::TakenBack { offender: Side::White, costs_point: false, extra_time: EXTRA_TIME }
        );
        assert!(matches!(conduct.illegal_move(FIDE, &board), Penalty::GameOver(ruling) if ruling.winner == winner));
        assert_eq!(conduct.penalty_points, [0, 0]);
    }
}

#[test]
fn the_first_touched_man_that_can_move_or_be_taken_decides() {
    let fen = "rnbqkbnr/ppp1pppp/8/3pP3/8/2N5/PPPP1PPP/R1BQKBNR w KQkq d6";
    let man = |name| position(fen).man(square(name));
    assert_eq!(obligation(fen, "h1 c1"), None);
    assert_eq!(obligation(fen, "h1 g1 c3"), Some(Obligation::Move(man("g1"))));
    assert_eq!(obligation(fen, "e7 d5"), Some(Obligation::Take(man("d5"))));
    assert_eq!(obligation(fen, "d5 e5"), Some(Obligation::TakeWith { own: man("e5"), target: man("d5") }));
    assert_eq!(obligation(fen, "g1 d5"), Some(Obligation::Move(man("g1"))));
}

#[test]
fn king_then_rook_means_castling_or_else_a_king_move() {
    assert_eq!(obligation("4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1 a1"), Some(Obligation::Castle(Wing::Queen)));
    assert!(matches!(obligation("4kr2/8/8/8/8/8/8/R3K2R w KQ -", "e1 h1"), Some(Obligation::Move(_))));
    assert_eq!(obligation("3rkr2/8/8/8/8/8/4P3/4K2R w K -", "e1 h1"), None);
}

#[test]
fn adjusting_without_jadoube_is_touching() {
    let (mut conduct, mut touches) = (Conduct::default(), Touches::default());
    assert_eq!(conduct.adjust(FIDE, Side::White, square("g1"), false, &mut touches), Some(Penalty::Touched));
    assert!(matches!(touches.obligation(&Chess::start()), Some(Obligation::Move(_))));
}

#[test]
fn an_offer_stands_until_declined_and_needs_a_move_from_each() {
    let mut offers = DrawOffers::default();
    offers.offer(Side::White);
    offers.decline(Side::White);
    assert_eq!(offers.accept(FIDE, Side::Black, 1), Err(OfferError::TooEarly));
    assert!(offers.accept(FIDE, Side::Black, 2).is_ok());
    offers.decline(Side::Black);
    assert_eq!(
        (offers.stands_from(Side::White), offers.accept(FIDE, Side::Black, 4)),
        (false, Err(OfferError::NoOffer))
    );
}

#[test]
fn a_draw_that_needs_no_claim_stands_though_play_goes_on_to_mate() {
    let fivefold = "Nf3 Nf6 Ng1 Ng8 ".repeat(4) + "f3 e5 g4 Qh4#";
    let seventy_five = from("6k1/8/6K1/8/8/8/8/R7 w - - 148 100", "Ra2 Kh8 Ra8#");
    for (moves, reason) in [(fivefold, "fivefold"), (seventy_five, "seventy-five-moves")] {
        let drawn = report(format!("{moves} 1/2-1/2"));
        let ruling = drawn.standing.ruling().unwrap();
        assert_eq!((drawn.fault, ruling.winner, ruling.reason.code()), (None, None, reason));
        assert!(report(format!("{moves} 1-0")).fault.is_some() && report(format!("{moves} 0-1")).fault.is_some());
    }
}

#[test]
fn resigning_against_a_side_that_cannot_mate_is_a_draw() {
    let board = position("4k3/8/8/8/8/8/8/3QK3 w - -");
    assert_eq!(Side::BOTH.map(|side| FIDE.resignation(&board, side).winner), [None, Some(Side::White)]);
    let resigned = |result: &str| report(from("4k3/8/8/8/8/8/8/3QK3 w - -", &format!("1. Qd2 {result}"))).fault;
    assert!(resigned("0-1").is_some() && resigned("1-0").is_none());
}

#[test]
fn a_flag_in_a_blocked_position_is_settled_by_a_helpmate_or_said_to_be_undecided() {
    let flag = |fen: &str| zeka(&["flag", "black", "--fen", fen], "").out;
    for fen in ["4k3/8/8/p2p2p1/P2P2P1/8/P7/4K3 b", "Bb1k1b2/bKp1p1p1/1pP1P1P1/1P6/p5P1/P7/8/8 b"] {
        assert!(flag(fen).starts_with("1/2-1/2"), "{fen}");
    }
    // Here h6-h5 opens the wall.
    assert_eq!(flag("4k3/7p/8/p1p1p1p1/P1P1P1P1/7P/B7/4K3 b"), "1-0 (White wins: Black's flag fell)\n");
    assert!(flag("1b1k4/p1p1pBp1/P1P1P1P1/p1p1p1p1/8/8/P1P1P1P1/3K4 b").contains("undecided"));
}

#[test]
fn an_illegal_move_gives_one_minute_in_rapid_and_blitz() {
    let minutes = |base: u64, increment: u64| {
        let mut conduct = Conduct::on_clock(Duration::from_secs(base * 60), Duration::from_secs(increment));
        let Penalty::TakenBack { extra_time, .. } = conduct.illegal_move(FIDE, &Chess::start()) else { panic!() };
        extra_time.as_secs() / 60
    };
    assert_eq!([minutes(3, 2), minutes(25, 10), minutes(30, 30), minutes(90, 30)], [1, 1, 2, 2]);
}
