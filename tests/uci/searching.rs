//! Limits, lines, mates and draws.

use pretty_assertions::assert_eq;

use crate::session::*;

fn search(fen: &str, go: &str) -> Vec<String> {
    run(format!("position fen {fen}\ngo {go}\n"))
}

#[test]
fn every_limit_however_small_gives_a_legal_move() {
    let mut engine = Session::start();
    for go in [
        "depth 0",
        "depth 1",
        "depth -3",
        "nodes 0",
        "nodes 1",
        "movetime 0",
        "movetime 1",
        "wtime 0 btime 0",
        "wtime -500 btime 60000",
        "wtime 100",
        "btime 100",
        "wtime 50 btime 50 movestogo 0",
        "wtime 50 btime 50 movestogo 1",
        "wtime 20 btime 20 winc 99999999 binc 99999999",
        "wtime 99999999999999999999 btime 1 depth 3",
        "movetime 999999 depth 2 wtime 999999 btime 999999",
    ] {
        let lines = engine.search(&format!("go {go}"));
        checked_best(START, &lines);
        assert!(errors(&lines).is_empty(), "{go}");
    }
}

#[test]
fn a_node_limit_is_kept_and_repeats_exactly_after_a_new_game() {
    let mut engine = Session::start();
    let mut outcome = || {
        let lines = engine.search("ucinewgame\nposition startpos moves e2e4\ngo nodes 20000");
        let last = *starting(&lines, "info depth").last().unwrap();
        (after(last, "nodes")[0].to_owned(), score(&lines), after(last, "pv").join(" "))
    };
    let first = outcome();
    assert_eq!(first.0, "20000");
    assert_eq!(first, outcome());
}

#[test]
fn go_mate_finds_the_shortest_mate_and_ends_where_there_is_none() {
    for (fen, moves, key) in [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2, "a1a6"),
        ("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1", 3, "f8c5"),
    ] {
        let lines = search(fen, &format!("mate {moves}"));
        assert_eq!((checked_best(fen, &lines), score(&lines)), (key, format!("mate {moves}")));
    }
    let blocked = "4k3/8/8/p7/P7/8/8/4K3 w - - 0 1";
    checked_best(blocked, &search(blocked, "mate 1"));
}

#[test]
fn the_side_being_mated_counts_below_zero() {
    let fen = "kbK5/pp6/RP6/8/8/8/8/8 b - - 0 1";
    let lines = search(fen, "depth 8");
    checked_best(fen, &lines);
    assert_eq!(score(&lines), "mate -1");
}

#[test]
fn every_reported_mate_has_its_whole_line() {
    for fen in ["8/8/8/8/8/2k5/8/K2R4 w - - 0 1", "8/8/8/4k3/8/8/2Q5/K6R w - - 0 1", "7k/8/5K2/8/8/8/8/6R1 b - - 0 1"] {
        checked_best(fen, &run(format!("setoption name Threads value 2\nposition fen {fen}\ngo nodes 300000")));
    }
}

#[test]
fn a_finished_game_gets_a_score_and_no_move() {
    assert_eq!(search(MATED, "depth 5"), ["info depth 0 score mate 0", "bestmove (none)"]);
    assert_eq!(search("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "depth 5"), ["info depth 0 score cp 0", "bestmove (none)"]);
}

#[test]
fn an_unclaimed_draw_still_gets_a_move() {
    for fen in ["4k3/8/8/8/8/8/8/4K3 w - - 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 140 200"] {
        checked_best(fen, &search(fen, "depth 4"));
    }
    checked_best(START, &run(format!("position startpos moves {}\ngo depth 4", "g1f3 g8f6 f3g1 f6g8 ".repeat(5_000))));
}

#[test]
fn a_draw_is_taken_when_losing_and_avoided_when_winning() {
    let shuffle = "h1g1 a3b3 g1h1 b3a3 h1g1 a3b3 g1h1 b3a3";
    let losing = run(format!("position fen 6k1/8/8/8/8/q7/6PP/7K w - - 0 1 moves {shuffle}\ngo depth 8"));
    assert_eq!((best(&losing), score(&losing).as_str()), ("h1g1", "cp 0"));
    let fen = "4k3/8/8/8/8/8/P7/1Q2K3 w - - 99 80";
    assert!(checked_best(fen, &search(fen, "depth 6")).starts_with("a2"));
    let last_chance = search("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80", "depth 4");
    assert_eq!((best(&last_chance), score(&last_chance).as_str()), ("a1a8", "mate 1"));
}

#[test]
fn crowded_boards_are_played() {
    for fen in [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w - - 0 1",
        "knqqqqqq/nnqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQNN/QQQQQQNK w - - 0 1",
    ] {
        checked_best(fen, &search(fen, "movetime 50"));
    }
}

#[test]
fn searchmoves_keeps_to_the_legal_ones() {
    assert_eq!(best(&search(MATE_IN_ONE, "depth 3 searchmoves e1e2 e1e5")), "e1e2");
    for moves in ["e1e5", "0000", ""] {
        let lines = search(MATE_IN_ONE, &format!("depth 3 searchmoves {moves}"));
        assert_eq!((best(&lines), errors(&lines).len()), ("(none)", 1));
    }
}

#[test]
fn several_lines_come_in_order_one_for_each_move() {
    let fen = "4k3/8/8/8/8/8/P7/K7 w - - 0 1";
    let lines = run(format!("setoption name MultiPV value 9\nposition fen {fen}\ngo nodes 5000"));
    checked_best(fen, &lines);
    for round in starting(&lines, "info depth").chunks(4) {
        let column = |name| round.iter().map(|line| after(line, name)[0]).collect::<Vec<_>>();
        assert_eq!(column("multipv"), ["1", "2", "3", "4"]);
        assert_eq!(column("depth"), [column("depth")[0]; 4]);
        assert!(column("cp").iter().map(|score| -score.parse::<i32>().unwrap()).is_sorted());
        assert!(!round.concat().contains("bound"));
    }
}

#[test]
fn go_perft_counts_and_never_moves() {
    let lines = run("go perft 3");
    assert_eq!(lines[20..], ["", "Nodes searched: 8902", ""]);
    assert!(lines.contains(&"e2e4: 600".to_owned()));
    assert_eq!(run(format!("position fen {MATED}\ngo perft 2")), ["", "Nodes searched: 0", ""]);
}

#[test]
fn the_bench_count_is_the_same_on_the_portable_path() {
    for evaluation in ["best", "handwritten", "material"] {
        let count = |cpu| {
            let output = zeka().args(["bench", "6", "--evaluation", evaluation]).env("ZEKA_CPU", cpu).output().unwrap();
            let last = String::from_utf8(output.stdout).unwrap();
            assert!(matches!(last.split_whitespace().collect::<Vec<_>>()[..], [_, "nodes", _, "nps"]), "{last}");
            last.split(' ').next().unwrap().to_owned()
        };
        assert_eq!([count("portable"), count("avx2")], [count("best"), count("best")]);
    }
}
