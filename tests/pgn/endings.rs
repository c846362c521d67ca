//! How a game stands by FIDE's Laws, and when a draw could first be claimed.

use pretty_assertions::assert_eq;
use zeka::game::messages::{Lang, Say};

use crate::support::{fault, from, report};

const ROUND_TRIP: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn ending(text: &str) -> Option<&'static str> {
    let report = report(text);
    assert_eq!(report.fault, None);
    report.standing.ending()
}

fn events(text: &str) -> Vec<String> {
    report(text).standing.events.iter().map(|event| event.say(Lang::English)).collect()
}

fn rook_ending(quiet_plies: u32) -> String {
    format!("7k/8/6K1/8/8/8/P7/1R6 w - - {quiet_plies} 90")
}

#[test]
fn threefold_is_claimed_and_fivefold_is_not() {
    let endings = [1, 2, 3, 4].map(|trips| ending(&ROUND_TRIP.repeat(trips)));
    assert_eq!(endings, [None, Some("threefold"), Some("threefold"), Some("fivefold")]);
    assert_eq!(
        events(&ROUND_TRIP.repeat(4)),
        ["threefold repetition could first be claimed with 4... Ng8", "with 8... Ng8: fivefold repetition"]
    );
}

#[test]
fn a_claim_is_reported_though_the_game_went_another_way() {
    let text = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 e5";
    assert_eq!(events(text), ["threefold repetition could first be claimed with 4... Ng8, which was not played"]);
    assert_eq!(ending(text), None);
    assert_eq!(ending(&(ROUND_TRIP.repeat(2) + "e4")), None);
}

#[test]
fn lost_rights_make_another_position() {
    assert_eq!(ending("e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8"), None);
    assert_eq!(ending(&format!("e4 a6 e5 d5 {}", ROUND_TRIP.repeat(2))), None);
    // No pawn can take on e6 here, so the double step leaves nothing to lose.
    assert_eq!(ending(&format!("e4 e5 {}", ROUND_TRIP.repeat(2))), Some("threefold"));
}

#[test]
fn fifty_and_seventy_five_moves_yield_to_a_mate() {
    let endings = [98, 99, 148, 149].map(|plies| ending(&from(&rook_ending(plies), "Rb2")));
    assert_eq!(endings, [None, Some("fifty-moves"), Some("fifty-moves"), Some("seventy-five-moves")]);
    assert_eq!(ending(&from(&rook_ending(149), "Rb8#")), Some("checkmate"));
    assert_eq!(ending(&from(&rook_ending(149), "a3")), None);
    let claim = "fifty moves without a capture or a pawn move could first be claimed with 91. Rb3";
    assert_eq!(events(&from(&rook_ending(97), "Rb2 Kg8 Rb3 Kh8")), [claim]);
}

#[test]
fn a_perpetual_check_is_named_but_ends_nothing() {
    let start = "6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1";
    let text = from(start, "Qe8+ Kh7 Qh5+ Kg8");
    assert_eq!(events(&text), ["with 2... Kg8: a repetition by perpetual check from White"]);
    assert_eq!((ending(&text), report(&text).standing.ruling()), (None, None));
    assert_eq!(events(&from(start, "Qe8+ Kh7 Qe7 Kh8 Qe8+ Kh7")), Vec::<String>::new());
}

#[test]
fn a_result_that_contradicts_the_board_is_a_fault() {
    let reason = "the result 1-0 contradicts the board (Black wins: checkmate)";
    assert_eq!(fault("[Result \"1-0\"]\n1. f3 e5 2. g4 Qh4#"), (4, reason.to_owned()));
    assert_eq!(fault("1. f3 e5 2. g4 Qh4# 1-0"), (4, reason.to_owned()));
    assert!(fault(&from("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7 1-0")).1.contains("a draw: stalemate"));
    assert!(fault(&(ROUND_TRIP.repeat(4) + "0-1")).1.contains("fivefold"));
    assert!(fault("[Result \"1-0\"]\n1. e4 0-1").1.contains("tag says 1-0"));
    for fine in ["1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. g4 Qh4# *", "1. e4 0-1", &(ROUND_TRIP.repeat(2) + "1-0")] {
        assert_eq!(report(fine).fault, None);
    }
}

#[test]
fn a_win_on_time_needs_a_winner_who_could_mate() {
    let on_time = |result| format!("[Termination \"time forfeit\"]\n{}", from("4k3/8/8/8/8/8/8/3QK3 w - -", result));
    assert!(fault(&on_time("0-1")).1.contains("White's flag fell, but Black has a lone king"));
    assert_eq!(report(on_time("1-0")).fault, None);
}

#[test]
fn moves_after_the_end_of_the_game_are_read_with_a_warning() {
    let report = report(ROUND_TRIP.repeat(4) + "e4 e5 1/2-1/2");
    assert_eq!((report.plies, report.standing.ending(), report.fault), (18, None, None));
    let warning = "the moves go on, though the game was drawn with 8... Ng8: fivefold repetition";
    assert_eq!(report.warnings[0].say(Lang::English), warning);
}
