//! Broken engines lose their games, the match goes on, and no process is left behind.

use pretty_assertions::assert_eq;

use crate::support::{Folder, assert_has, engine, tags};

/// Plays a pair against an engine with `orders`, and returns the log.
#[track_caller]
fn lose_both(orders: &str, limits: &str, termination: &str, reason: &str) -> String {
    let folder = Folder::new();
    let engines = format!("{} {limits} {} nodes=1", engine("broken", &format!("{orders} at=2")), engine("sound", ""));
    let ran =
        folder.succeed(&format!("match {engines} -like zeka -rounds 1 -openings plies=0 -pgnout g.pgn -log file=log"));
    let games = folder.games("g.pgn");
    assert_eq!(tags(&games, "Result"), ["0-1", "1-0"]);
    assert_eq!(tags(&games, "Termination"), [termination; 2]);
    assert_has(&ran.out, &format!("Finished game 1 (broken vs sound): 0-1 {{White{reason}}}"));
    assert_has(&ran.out, "Score of broken vs sound: 0 - 2 - 0");
    assert_has(&ran.err, "warning: game 2: broken ");
    folder.read("log")
}

#[test]
fn a_crash_loses_and_its_last_words_are_logged() {
    let log = lose_both("fault=crash", "nodes=1", "abandoned", " disconnects");
    assert_has(&log, "! assertion failed: the puppet's last words");
    assert_has(&log, "< go nodes 1");
}

#[test]
fn a_move_that_comes_in_two_pieces_is_one_move() {
    let folder = Folder::new();
    let engines = engine("halting", "stammers=yes") + " " + &engine("sound", "");
    folder.succeed(&format!(
        "match {engines} -like zeka -each nodes=1 -games 1 -maxmoves 2 -openings plies=0 -pgnout g.pgn"
    ));
    assert_eq!(tags(&folder.games("g.pgn"), "Termination"), ["adjudication"]);
}

#[test]
fn a_hang_loses_with_or_without_a_clock() {
    lose_both("fault=hang", "tc=1", "time forfeit", " loses on time");
    lose_both("fault=mutter", "tc=0.5", "time forfeit", " loses on time");
    lose_both("fault=hang", "st=0.5", "time forfeit", " loses on time");
    lose_both("fault=hang", "depth=1 timeout=2", "stalled connection", "'s connection stalls");
}

#[test]
fn a_flood_loses_and_the_log_stays_small() {
    // A pondering engine's output is read by a thread of its own.
    for (fault, limits) in [("flood", ""), ("endless-line", ""), ("flood", "ponder"), ("endless-line", "ponder")] {
        let log = lose_both(
            &format!("fault={fault}"),
            &format!("nodes=1 {limits}"),
            "rules infraction",
            " floods its output",
        );
        assert!(log.len() < 10_000, "{}", log.len());
    }
}

#[test]
fn an_illegal_move_loses_whatever_it_holds() {
    assert_has(
        &lose_both("fault=illegal", "nodes=1", "illegal move", " makes an illegal move: e1e8"),
        "> bestmove e1e8",
    );
    let log = lose_both("fault=no-move", "nodes=1", "illegal move", " makes an illegal move: (none)");
    assert_has(&log, "gave no move");
    let log = lose_both("fault=garbage", "nodes=1", "illegal move", " makes an illegal move: \"<b>[2J");
    assert!(!log.contains('\u{1b}'));
}

#[test]
fn a_fallen_flag_draws_against_a_bare_king() {
    let folder = Folder::new();
    folder.write("book.epd", "7k/8/8/8/8/8/8/KR6 w - -\n");
    let engines = format!("{} tc=0.2 {} nodes=1", engine("slow", "fault=hang"), engine("sound", ""));
    folder.succeed(&format!("match {engines} -like zeka -rounds 1 -openings file=book.epd -pgnout g.pgn"));
    let games = folder.games("g.pgn");
    assert_eq!(tags(&games, "Result"), ["1/2-1/2", "1-0"]);
    assert_eq!(tags(&games, "Termination"), ["time forfeit"; 2]);
}

#[test]
fn the_time_margin_forgives_a_late_move() {
    let folder = Folder::new();
    let engines = format!("{} tc=0.01 timemargin=9000 {} nodes=1", engine("late", "delay=30"), engine("sound", ""));
    folder.succeed(&format!("match {engines} -rounds 1 -maxmoves 3 -openings plies=0 -pgnout g.pgn"));
    assert_eq!(tags(&folder.games("g.pgn"), "Termination"), ["adjudication"; 2]);
}

#[test]
fn an_engine_that_cannot_play_at_all_is_refused_before_the_games() {
    let folder = Folder::new();
    let sound = engine("sound", "");
    folder.refuse(&format!("match -engine cmd=./absent {sound}"), "'./absent' cannot be started");
    folder.refuse(&format!("match {} {sound}", engine("mute", "protocol=perftree")), "before it sent 'uciok'");
    folder.refuse(&format!("match {} proto=uci timeout=0.3 {sound}", engine("deaf", "protocol=ugi")), "did not answer");
    folder.refuse(&format!("match {sound} {sound} -variant atomic"), "does not play atomic");
}

#[cfg(target_os = "linux")]
mod leftovers {
    use std::process::{Child, Command, Stdio};

    use crate::puppet;
    use crate::support::{Folder, engine, wait_until};

    /// A match whose first engine is a shell script that ignores a polite request to end.
    fn scripted(folder: &Folder, script: &str) -> String {
        folder.write("engine.sh", format!("trap '' TERM\n{script}\n"));
        format!(
            "match -engine 'cmd=sh engine.sh' {} -each nodes=1 -rounds 1 -log file=log engine=true",
            engine("b", "")
        )
    }

    /// The script starts a bystander and then, without `exec`, a puppet.
    fn wrapped(folder: &Folder, orders: &str) -> String {
        scripted(folder, &format!("sleep 120 &\n{}\nsleep 120", puppet::command(orders)))
    }

    /// The living processes that work in the folder.
    fn process_count(folder: &Folder) -> usize {
        let here = folder.path("").canonicalize().unwrap();
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        processes.filter(|process| process.path().join("cwd").read_link().is_ok_and(|cwd| cwd == here)).count()
    }

    /// Starts the match, and waits until an engine has been asked for a move.
    fn start(folder: &Folder, line: &str) -> Child {
        let runner = folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| folder.read("log").contains("< go nodes 1"));
        runner
    }

    #[test]
    fn none_after_a_match_although_an_engine_ignores_quit() {
        let folder = Folder::new();
        folder.succeed(&wrapped(&folder, "quit=never"));
        wait_until(|| process_count(&folder) == 0);
    }

    #[test]
    fn none_after_the_runner_is_asked_to_end() {
        let folder = Folder::new();
        let mut runner = start(&folder, &wrapped(&folder, "fault=hang"));
        assert!(process_count(&folder) >= 5);
        Command::new("sh").args(["-c", &format!("kill -TERM {}", runner.id())]).status().unwrap();
        runner.wait().unwrap();
        wait_until(|| process_count(&folder) == 0);
    }

    #[test]
    fn no_engine_after_the_runner_is_killed() {
        let folder = Folder::new();
        let mut runner = start(&folder, &scripted(&folder, &format!("exec {}", puppet::command("fault=hang"))));
        assert!(process_count(&folder) >= 3);
        runner.kill().unwrap();
        runner.wait().unwrap();
        wait_until(|| process_count(&folder) == 0);
    }
}
