//! Scores and moves are right under the rules as they are played.

use pretty_assertions::assert_eq;

use crate::session::*;

const TABLES: &str = concat!("setoption name SyzygyPath value ", env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy");

fn search(setup: &str, fen: &str, limit: &str) -> Vec<String> {
    run(format!("{setup}\nposition fen {fen}\ngo {limit}"))
}

fn centipawns(lines: &[String]) -> i32 {
    score(lines).strip_prefix("cp ").unwrap_or_else(|| panic!("{lines:?}")).parse().unwrap()
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn tables_hide_no_short_mate() {
    let fen = "8/5K2/8/2R3Q1/8/8/8/3k4 w - - 0 1";
    for limit in ["mate 2", "depth 10"] {
        let lines = search(TABLES, fen, limit);
        checked_best(fen, &lines);
        assert_eq!(score(&lines), "mate 2");
    }
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn a_win_that_only_a_rounded_distance_promises_is_a_draw() {
    assert_eq!(score(&search(TABLES, "6k1/8/3R4/4R3/8/8/6K1/8 w - - 97 90", "depth 10")), "cp 0");
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn an_option_without_a_value_clears_the_path() {
    let lines = search(&format!("{TABLES}\nsetoption name SyzygyPath"), "8/8/8/6k1/8/8/r7/3QK3 w - - 0 1", "depth 4");
    assert_eq!(errors(&lines), [""; 0]);
    assert!(centipawns(&lines) < 5_000, "{lines:?}");
}

#[cfg(unix)]
#[test_with::path(../shared/data/syzygy)]
#[test]
fn more_tables_than_open_files_are_read() {
    use std::process::{Command, Stdio};
    let mut capped = Command::new("sh");
    capped.args(["-c", "ulimit -n 12; exec \"$0\"", env!("CARGO_BIN_EXE_zeka")]);
    let mut engine = Session::of(capped.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
    let mut lines = engine.ask(TABLES);
    for men in "QRBN".chars().flat_map(|own| "QRBNqrbn".chars().map(move |other| format!("{own}{other}"))) {
        lines.extend(engine.search(&format!("position fen 8/7k/8/8/8/K7/8/4{men}2 w - - 0 1\ngo depth 2")));
    }
    assert_eq!((errors(&lines), warnings(&lines)), (vec![], vec![]));
}

#[test]
fn book_draws_are_not_scored_as_won() {
    for fen in [
        "7k/8/8/7P/8/8/4B3/4K3 w",
        "4k3/4b3/8/8/7p/8/8/7K b",
        "k7/8/8/P7/P7/8/3B4/4K3 w",
        "k7/8/8/P7/P7/8/8/4K3 w",
        "4k3/8/8/8/8/8/8/1N2K1N1 w",
        "8/8/4k3/8/4P3/4K3/8/8 w",
    ] {
        for evaluation in ["best", "handwritten"] {
            let lines = search(&format!("setoption name Evaluation value {evaluation}"), fen, "nodes 300000");
            assert!(centipawns(&lines).abs() < 50, "{fen}: {}", score(&lines));
        }
    }
    assert!(centipawns(&search("", "7k/8/8/7P/8/8/3B4/4K3 w", "depth 12")) > 300);
}

#[test]
fn no_mate_is_announced_past_the_fifty_move_limit() {
    assert_eq!(score(&search("", "8/8/2k5/8/8/4K3/3P4/8 w - - 96 90", "depth 12")), "cp 0");
}

#[test]
fn a_draw_by_the_counter_is_not_remembered_for_a_fresh_count() {
    for setup in ["", "setoption name MultiPV value 2"] {
        let mut engine = Session::start();
        engine.search(&format!("{setup}\nposition fen 8/8/5K2/k6P/8/8/8/8 b - - 99 90\ngo depth 12"));
        let mut lines = engine.search("position fen 8/8/5K2/k7/7P/8/8/8 w - - 98 90\ngo depth 12");
        lines.retain(|line| !line.contains("multipv 2"));
        assert_eq!(best(&lines), "h4h5");
        assert!(score(&lines).starts_with("mate") || centipawns(&lines) > 300, "{lines:?}");
    }
}

#[test]
fn standard_castling_rights_need_the_king_on_its_square() {
    let fen = "position fen r2k3r/8/8/8/8/8/6PP/R4K1R w KQkq -\nd";
    let lines = run(fen);
    assert!(!warnings(&lines).is_empty());
    assert_eq!(after(starting(&lines, "Fen:")[0], "w")[0], "-");
    let lines = run(format!("setoption name UCI_Chess960 value true\n{fen}"));
    assert_eq!((warnings(&lines).len(), after(starting(&lines, "Fen:")[0], "w")[0].len()), (0, 4));
}

#[test]
fn atomic_castling_that_referees_dispute_is_accepted_and_never_played() {
    let setup = "setoption name UCI_Variant value atomic\nposition fen 8/8/8/8/8/8/4k2n/4K2R w K -";
    assert_eq!(errors(&run(format!("{setup} moves e1g1"))), [""; 0]);
    let lines = run(format!("{setup}\nsetoption name MultiPV value 50\ngo depth 5"));
    assert!(!lines.iter().any(|line| line.contains(" pv e1g1") || line.starts_with("bestmove e1g1")), "{lines:?}");
}
