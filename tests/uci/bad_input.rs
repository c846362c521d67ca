//! Untidy lines are read, and bad ones are reported without harm.

use pretty_assertions::assert_eq;

use crate::session::*;

#[test]
fn untidy_lines_are_read_as_if_tidy() {
    let fen = MATE_IN_ONE.replace(' ', " \t ");
    let lines =
        run(format!("\u{feff}uci\r\n\r\n\n  joho\tposition  fen {fen} moves \r\nwell go quickly depth\t2 please"));
    assert_eq!((starting(&lines, "uciok").len(), errors(&lines).len(), best(&lines)), (1, 0, "a1a8"));
}

#[test]
fn an_unusable_line_gets_one_short_report() {
    let mut engine = Session::start();
    for line in [b"xyzzy".to_vec(), vec![b'x'; 5_000], b"\xff\xfe\x00go".to_vec(), vec![b'x'; 3 << 20]] {
        engine.send_bytes(&line);
        let lines = engine.ask("");
        assert!(lines.len() == 1 && errors(&lines)[0].len() < 300, "{lines:?}");
    }
    checked_best(START, &engine.search("go depth 1"));
}

#[test]
fn an_unreadable_limit_is_reported_and_still_gets_one_move() {
    for go in ["depth", "depth ten", "movetime 1.5", "nodes depth 2", "wtime x btime 99999999"] {
        let lines = Session::start().search(&format!("go {go}"));
        assert_eq!(errors(&lines).len(), 1, "{go}");
        checked_best(START, &lines);
    }
}

#[test]
fn a_refused_position_is_never_replaced_by_another() {
    let mut engine = Session::start();
    let too_long = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000));
    for (position, cause) in [
        ("", "startpos"),
        ("fen", "FEN"),
        ("fen 8/8/8 w - - 0 1", "rank"),
        ("fen 4k3/8/8/8/8/8/8/8 w - - 0 1", "no king"),
        ("fen 4k3/8/8/8/8/8/8/K3K3 w - - 0 1", "2 kings"),
        ("fen P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn"),
        ("fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1", "check"),
        ("startpos moves e2e4 e7e4", "e7e4"),
        ("startpos moves e2e4 hello", "hello"),
        ("startpos moves 0000", "0000"),
        (&too_long, "1 MiB"),
    ] {
        let refusal = engine.ask(&format!("position {position}"));
        assert!(refusal.len() == 1 && errors(&refusal)[0].contains(cause), "{cause}: {refusal:?}");
        assert_eq!(engine.search("go depth 1"), [&refusal[0], "bestmove (none)"]);
        checked_best(START, &engine.search("position startpos\ngo depth 1"));
    }
}

#[test]
fn rights_that_the_board_contradicts_are_dropped_with_a_warning() {
    for (given, kept, warning_count) in [
        ("4k3/8/8/8/8/8/8/R3K3 w KQ - 0 1", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", 1),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6 0 1", "4k3/8/8/4P3/8/8/8/4K3 w - - 0 1", 1),
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6", "4k3/8/8/3p4/8/8/8/4K3 w - - 0 1", 0),
    ] {
        let lines = run(format!("position fen {given}\nd\ngo depth 2"));
        assert_eq!(
            (warnings(&lines).len(), starting(&lines, "Fen: ")),
            (warning_count, vec![&*format!("Fen: {kept}")])
        );
        checked_best(kept, &lines);
    }
}

#[test]
fn a_limit_out_of_range_gets_a_warning() {
    for limit in ["nodes 99999999999999999999999", "movetime 99999999999999999999999", "nodes -5"] {
        let lines = run(format!("go depth 2 {limit}"));
        assert_eq!(warnings(&lines).len(), 1, "{limit}: {lines:?}");
        best(&lines);
    }
}

#[test]
fn a_query_is_answered_after_a_refused_position() {
    let lines = run("ugi\nposition fen 8/8 w\nquery result\nquery gameover\nquery p1turn\nquery nothing");
    assert_eq!(starting(&lines, "response ").len(), 4, "{lines:?}");
}
