//! The NBoard protocol, as the GUI speaks it.

use std::io::Cursor;

use pretty_assertions::assert_eq;
use zeka::catalogue;
use zeka::game::settings::Settings;

const START: &str = "BO[8 ---------------------------O*------*O--------------------------- *]";
/// FFO problem 40 after a2 b1 c1, a pass and b6. White can only lose by 38.
const ENDING: &str =
    "BO[8 O--OOOO* -OOOOOO* OO**OOO* OO*OOO** OOOOOO** ---OOOO* ----O--* -------- *]B[A2]W[B1]B[C1]W[PA]B[B6]";

fn run(commands: &str) -> Vec<String> {
    let mut output = Vec::new();
    zeka::protocol::nboard::serve(Cursor::new(commands), &mut output, Settings::default()).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

fn after<'a>(lines: &'a [String], word: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(word)).collect()
}

#[test]
fn it_answers_a_game_with_a_legal_move_and_does_not_play_it() {
    let lines = run(&format!(
        "nboard 2\nset depth 4\nset contempt 0\nset game (;GM[Othello]PB[a]RE[?]TY[8]{START}B[F5//0.1]W[f6/1.5/2];)\nping 1\nmove E6/0.00/1.0\ngo\ngo\nlearn\n"
    ));
    assert!(lines[0].starts_with("set myname zeka"));
    assert_eq!((after(&lines, "pong "), lines.last().unwrap().as_str()), (vec!["1"], "learned"));
    let mut game = catalogue::find("othello").unwrap().driver();
    ["f5", "f6", "e6"].iter().for_each(|mv| game.play(mv).unwrap());
    let answers = after(&lines, "=== ");
    assert_eq!(answers.len(), 2, "{lines:?}");
    assert!(answers.iter().all(|answer| game.legal().contains(&answer[..2].to_lowercase())), "{lines:?}");
}

#[test]
fn hints_are_in_discs_and_say_when_they_are_exact() {
    let lines = run(&format!("set depth 12\nset game (;GM[Othello]{ENDING};)\nhint 2\n"));
    let exact: Vec<_> = after(&lines, "search ").into_iter().filter(|hint| hint.ends_with(" 0 100%")).collect();
    assert_eq!(exact.len(), 2, "{lines:?}");
    assert!(exact[0].ends_with(" -38.00 0 100%"), "{exact:?}");
    assert_eq!(lines.last().unwrap(), "status");
}

#[test]
fn an_analysis_scores_each_position_for_black_and_keeps_the_game() {
    let lines = run(&format!("set depth 14\nset game (;GM[Othello]{ENDING};)\nanalyze\nmove C7\n"));
    assert_eq!(after(&lines, "analysis "), ["5 38.00", "4 38.00", "3 38.00", "2 38.00", "1 38.00", "0 38.00"]);
    assert_eq!(after(&lines, "status error"), [""; 0]);
}

#[test]
fn a_ping_ends_a_search_that_would_never_end() {
    let lines = run(&format!("set depth 60\nset game (;{START};)\nhint 4\nanalyze\nping 7\n"));
    assert_eq!(lines.last().unwrap(), "pong 7");
}

#[test]
fn a_refused_game_is_named_and_no_other_is_searched_in_its_place() {
    for (record, cause) in [
        (format!("(;{START}B[A1];)"), "A1"),
        (format!("(;{START}W[F5];)"), "other side"),
        (format!("(;TY[8a]{START};)"), "anti"),
        (format!("(;{START}B[F5]"), ";)"),
        ("(;BO[10 ---- *];)".to_owned(), "size 8"),
        ("(;GM[Othello]B[F5];)".to_owned(), "board"),
    ] {
        let lines = run(&format!("set game {record}\nmove F5\ngo\n"));
        let errors = after(&lines, "status error: ");
        assert!(errors.len() == 3 && errors[2].to_uppercase().contains(&cause.to_uppercase()), "{lines:?}");
        assert_eq!(after(&lines, "==="), [""; 0]);
    }
}
