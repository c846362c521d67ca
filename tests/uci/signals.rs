//! What reaches a search while it runs.

use std::io::Write;

use pretty_assertions::assert_eq;

use crate::session::*;

#[test]
fn isready_is_answered_during_a_search_and_leaves_it_running() {
    let mut engine = Session::start();
    engine.send("go infinite");
    engine.until("info depth 3");
    assert!(starting(&engine.ask(""), "bestmove").is_empty());
    let deeper = engine.until("info depth");
    checked_best(START, &[deeper, engine.search("stop")].concat());
}

#[test]
fn quit_ends_any_work() {
    for work in ["go infinite", "go depth 100", "go ponder wtime 1000 btime 1000", "go movetime 999999"] {
        let mut engine = Session::start();
        engine.send(&format!("{work}\nquit"));
        checked_best(START, &engine.exit());
    }
}

#[test]
fn no_stop_is_lost_in_many_quick_searches_on_several_threads() {
    let mut engine = Session::start();
    engine.send("setoption name Threads value 3\nsetoption name Hash value 1");
    for round in 0..150 {
        let fresh = if round % 10 == 0 { "ucinewgame\n" } else { "" };
        checked_best(START, &engine.search(&format!("{fresh}position startpos\ngo infinite\nstop")));
    }
    assert!(engine.finish().is_empty());
}

#[test]
fn signals_while_idle_do_not_touch_the_next_search() {
    let lines = run("stop\nponderhit\ngo depth 8\n");
    assert_eq!(starting(&lines, "info depth 8 ").len(), 1);
    checked_best(START, &lines);
}

#[test]
fn an_endless_search_holds_its_answer_whatever_it_finds() {
    let only_move = "7k/8/8/8/8/8/6q1/7K w - - 0 1";
    for (fen, answer) in [(MATE_IN_ONE, "a1a8"), (only_move, "h1g2"), (MATED, "(none)")] {
        for (go, release) in
            [("infinite depth 2", "stop"), ("ponder depth 2", "stop"), ("ponder wtime 9 btime 9", "ponderhit")]
        {
            let mut engine = Session::start();
            engine.send(&format!("position fen {fen}\ngo {go}"));
            engine.until("info depth");
            std::thread::sleep(std::time::Duration::from_millis(30));
            assert!(starting(&engine.ask(""), "bestmove").is_empty(), "{fen} {go}");
            assert_eq!(best(&engine.search(release)), answer);
        }
    }
}

#[test]
fn commands_during_a_search_wait_their_turn() {
    let mut engine = Session::start();
    engine.send(&format!("go infinite\nsetoption name Hash value 2\nposition fen {MATE_IN_ONE}"));
    checked_best(START, &engine.search("stop"));
    assert_eq!(best(&engine.search("go depth 2")), "a1a8");
    checked_best(
        START,
        &engine.search(&format!("position startpos\ngo depth 7\nposition fen {MATE_IN_ONE}\ngo depth 2")),
    );
    assert_eq!(best(&engine.until("bestmove")), "a1a8");
}

#[test]
fn at_the_end_of_input_a_finite_search_finishes_and_an_endless_one_stops() {
    assert_eq!(starting(&run("go depth 9"), "info depth 9 ").len(), 1);
    for go in ["go", "go infinite", "go ponder"] {
        checked_best(START, &run(go));
    }
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = zeka().spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    // The engine may be gone already.
    let _ = input.write_all(b"go infinite\n");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
