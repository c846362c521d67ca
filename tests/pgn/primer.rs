//! One test for each rule of the school primer that a program can judge, in the primer's order.

use std::time::Duration;

use pretty_assertions::assert_eq;
use zeka::chess::{Bitboard, Chess, Role};
use zeka::game::{Game, Side};
use zeka::records::rulings::{
    Conduct, Dead, DrawOffers, EXTRA_TIME, Obligation, Offence, OfferError, Penalty, Reason, Rules, Ruling, Touches,
};

use crate::support::{TURKISH, convert, fault, final_fen, from, movetext, position, report_under, square};

const SCHOOL: Rules = Rules::School;
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

fn ruling(text: &str) -> Option<Ruling> {
    let report = report_under(SCHOOL, text);
    assert_eq!(report.fault, None);
    report.standing.ruling()
}

fn permit(fen: &str, touched: &str, mv: &str) -> Result<(), Obligation> {
    let (board, mut touches) = (position(fen), Touches::default());
    touched.split_whitespace().for_each(|name| touches.touch(square(name)));
    touches.permit(&board, board.parse_san(mv).unwrap())
}

#[test]
fn the_right_corner_is_light_and_each_queen_starts_on_her_colour() {
    assert_eq!(["h1", "d1", "a1", "d8"].map(|name| Bitboard::DARK.has(square(name))), [false, false, true, true]);
    assert_eq!(final_fen("*"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
}

#[test]
fn mate_wins() {
    assert_eq!(ruling("1. f3 e5 2. g4 Vh4++"), Some(Ruling { winner: Some(Side::Black), reason: Reason::Checkmate }));
}

#[test]
fn the_king_is_never_left_in_check_put_in_check_or_taken() {
    assert!(fault("1. e4 f5 2. Vh5+ a6 3. Vxe8").1.contains("stays in check"));
    assert!(fault("1. e4 e5 2. Şe2 Vg5 3. Şe3").1.contains("the king would stand on e3"));
    assert!(
        fault(&from("4k3/8/8/8/8/8/8/4R1K1 w - -", "Kxe8")).1.contains("Black is in check, but it is White's move")
    );
}

#[test]
fn an_illegal_move_costs_a_point_gives_two_minutes_and_is_taken_back() {
    let taken_back = Penalty::TakenBack { offender: Side::White, costs_point: true, extra_time: EXTRA_TIME };
    let mut conduct = Conduct::default();
    assert_eq!([(); 3].map(|()| conduct.illegal_move(SCHOOL, &Chess::start())), [taken_back; 3]);
    assert_eq!((conduct.penalty_points, EXTRA_TIME), ([3, 0], Duration::from_secs(120)));
    let report = report_under(SCHOOL, "1. e4 e5 2. Şe3");
    assert_eq!((report.fault.unwrap().penalty, report.standing.ruling(), report.plies), (Some(taken_back), None, 2));
    assert_eq!(report_under(SCHOOL, "1. e4 e5 2. Şz3").fault.unwrap().penalty, None);
}

#[test]
fn the_players_may_agree_to_a_draw() {
    let mut offers = DrawOffers::default();
    assert_eq!(offers.accept(SCHOOL, Side::Black, 10), Err(OfferError::NoOffer));
    offers.offer(Side::White);
    assert_eq!(offers.accept(SCHOOL, Side::White, 10), Err(OfferError::NoOffer));
    assert_eq!(offers.accept(SCHOOL, Side::Black, 0), Ok(Ruling::draw(Reason::Agreement)));
}

#[test]
fn stalemate_is_a_draw() {
    assert_eq!(ruling(&from("7k/8/6K1/8/8/8/8/5Q2 w - -", "Vf7")), Some(Ruling::draw(Reason::Stalemate)));
}

#[test]
fn the_four_dead_positions() {
    let dead = |first_rank| ruling(&from(&format!("4k3/8/8/8/8/8/8/{first_rank} w - -"), "*")).map(|r| r.reason);
    assert_eq!(["4K3", "4KB2", "4K1N1"].map(dead), [Some(Reason::Dead(Dead::Material)); 3]);
    assert_eq!(dead("1N2K1N1"), Some(Reason::Dead(Dead::TwoKnights)));
    assert_eq!(["2B1KB2", "4KBN1", "4K2R", "NN2K1N1"].map(dead), [None; 4]);
    assert_eq!(ruling(&from("4k3/p7/8/8/8/8/8/1N2K1N1 w - -", "*")), None);
}

#[test]
fn a_position_that_stands_or_is_about_to_stand_three_times_may_be_claimed() {
    let standing = report_under(SCHOOL, "Af3 Af6 Ag1 Ag8 Af3 Af6 Ag1 Ag8").standing;
    assert_eq!((standing.ruling(), standing.claim), (None, Some(Reason::Threefold)));
    let event = &report_under(SCHOOL, "Af3 Af6 Ag1 Ag8 Af3 Af6 Ag1").standing.events[0];
    assert_eq!((event.reason, event.by.as_ref().unwrap().1.as_str()), (Reason::Threefold, "Ag8"));
}

#[test]
fn fifty_moves_without_a_pawn_move_or_a_capture_may_be_claimed() {
    let claim = |mv| report_under(SCHOOL, from("4k3/8/8/8/8/n7/1P6/Q3K3 w - - 99 70", mv)).standing.claim;
    assert_eq!(["Va2", "b3", "Vxa3"].map(claim), [Some(Reason::FiftyMoves), None, None]);
}

#[test]
fn a_perpetual_check_is_a_draw_once_the_position_has_come_back() {
    let after = |moves| ruling(&from("6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1", moves));
    assert_eq!(after("Ve8+ Şh7 Vh5+"), None);
    assert_eq!(after("Ve8+ Şh7 Vh5+ Şg8"), Some(Ruling::draw(Reason::PerpetualCheck(Side::White))));
    assert_eq!(after("Vh4 Kc2 Vh5 Kcb2"), None);
}

#[test]
fn a_piece_is_adjusted_after_jadoube_or_it_costs_a_point() {
    let (mut conduct, mut touches) = (Conduct::default(), Touches::default());
    assert_eq!(conduct.adjust(SCHOOL, Side::White, square("g1"), true, &mut touches), None);
    assert_eq!((touches.obligation(&Chess::start()), conduct.penalty_points), (None, [0, 0]));
    let penalty = conduct.adjust(SCHOOL, Side::White, square("e7"), false, &mut touches);
    assert_eq!((penalty, conduct.penalty_points), (Some(Penalty::Point(Side::White)), [1, 0]));
}

#[test]
fn a_pawn_becomes_any_piece_even_a_ninth_queen() {
    let made = |letter| final_fen(&from("8/P7/7k/8/8/8/8/4K3 w - -", &format!("a8={letter}"))).remove(0);
    assert_eq!(['V', 'K', 'F', 'A'].map(made), ['Q', 'R', 'B', 'N']);
    let ninth = position(&final_fen(&from("8/P5pk/6pp/8/8/QQQQ4/QQQQ4/K7 w - -", "a8=V")));
    assert_eq!(ninth.board().pieces(Side::White, Role::Queen).len(), 9);
}

#[test]
fn en_passant_takes_a_pawn_right_after_its_double_step() {
    assert!(final_fen("1. e4 a6 2. e5 d5 3. exd6 e.p.").starts_with("rnbqkbnr/1pp1pppp/p2P4/8/"));
    let lapsed = "en passant is allowed only right after the pawn's double step";
    assert_eq!(fault("1. e4 a6 2. e5 d5 3. h3 h6 4. exd6 e.p.").1, lapsed);
    assert_eq!(fault("1. e4 d6 2. e5 d5 3. exd6 e.p.").1, lapsed);
}

#[test]
fn castling_short_and_long() {
    assert_eq!(final_fen(&from(CASTLING, "1. 0-0 0-0-0")), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
}

#[test]
fn castling_needs_unmoved_men_room_and_a_safe_path() {
    let gone = "the right to castle on that wing is gone";
    assert_eq!(fault(&from(CASTLING, "Şe2 Şe7 Şe1 Şe8 0-0")).1, gone);
    assert_eq!(fault(&from(CASTLING, "Kh2 Şe7 Kh1 Şe8 0-0")).1, gone);
    assert_eq!(fault(&from("4k3/8/8/8/8/8/8/RN2K3 w Q -", "0-0-0")).1, "castling is blocked by the knight on b1");
    let short = |fourth_rank| fault(&from(&format!("4k3/8/8/8/{fourth_rank}/8/8/4K2R w K -"), "0-0")).1;
    assert_eq!(short("1b6"), "castling out of check: the bishop on b4 attacks the king");
    assert_eq!(short("2b5"), "castling through check: the king would cross f1, which the bishop on c4 attacks");
    assert_eq!(short("3b4"), "castling into check: the king would stand on g1, which the bishop on d4 attacks");
    // Only the king's squares count.
    assert!(final_fen(&from("rr2k3/8/8/8/8/8/8/R3K3 w Q -", "0-0-0")).contains("2KR4"));
}

#[test]
fn to_castle_the_king_is_touched_first() {
    assert_eq!(permit(CASTLING, "e1 h1", "O-O"), Ok(()));
    assert!(matches!(permit(CASTLING, "h1 e1", "O-O"), Err(Obligation::RookFirst(_))));
    assert_eq!(permit(CASTLING, "h1 e1", "Rf1"), Ok(()));
}

#[test]
fn the_scoresheets_letters_and_signs() {
    let english = "1. e4 d5 2. exd5 Qxd5 3. Nf3 (=) Bg4 4. Bb5+ Kd8 5. O-O Nc6 6. Re1 *";
    let turkish = "1. e4 d5 2. exd5 Vxd5 3. Af3 (=) Fg4 4. Fb5+ Şd8 5. 0-0 Ac6 6. Ke1 *";
    assert_eq!(movetext(&convert(english, TURKISH)), turkish);
    assert_eq!(movetext(&convert(&turkish.replace(" (=)", "="), TURKISH)), turkish);
}

#[test]
fn a_fallen_flag_loses_even_against_one_pawn_but_not_against_a_lone_king() {
    let flag = |fen| SCHOOL.flag_fall(&position(fen), Side::White);
    let lost = Ruling { winner: Some(Side::Black), reason: Reason::Forfeit(Side::White, Offence::FlagFell) };
    assert_eq!(flag("4k3/4p3/8/8/8/8/8/RR1QK3 w - -"), lost);
    let drawn = Ruling::draw(Reason::ForfeitAgainstLoneKing(Side::White, Offence::FlagFell));
    assert_eq!(flag("4k3/8/8/8/8/8/8/RR1QK3 w - -"), drawn);
}

#[test]
fn a_mate_or_stalemate_stands_when_a_flag_falls_after_it() {
    let flag = |fen, side| SCHOOL.flag_fall(&position(fen), side);
    assert_eq!(flag("R5k1/5ppp/8/8/8/8/8/4K3 b - -", Side::White).winner, Some(Side::White));
    assert_eq!(flag("7k/5Q2/6K1/8/8/8/8/8 b - -", Side::Black), Ruling::draw(Reason::Stalemate));
}

#[test]
fn check_need_not_be_announced() {
    assert_eq!(final_fen("1. e4 f5 2. Vh5 g6"), final_fen("1. e4 f5 2. Vh5+ g6"));
}

#[test]
fn a_touched_piece_must_move_but_may_go_to_any_square_until_let_go() {
    let start = Chess::start().fen();
    assert!(matches!(permit(&start, "g1", "e4"), Err(Obligation::Move(_))));
    assert_eq!(["Nf3", "Nh3"].map(|mv| permit(&start, "g1 f3", mv)), [Ok(()); 2]);
}

#[test]
fn the_pieces_are_worth_nine_five_three_three_and_one() {
    for (letter, points) in [('Q', "9"), ('R', "5"), ('B', "3"), ('N', "3"), ('P', "1")] {
        let mut board = zeka::catalogue::chess().driver();
        board.load(&format!("4k3/8/8/8/8/8/{letter}7/4K3 w - -")).unwrap();
        let description = board.describe_evaluation();
        let material = description.lines().find(|line| line.starts_with("Material")).unwrap();
        assert!(material.contains(&format!("+{points}")), "{description}");
    }
}
