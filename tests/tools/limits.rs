//! Limits on time and size are kept. The patience here tells seconds from minutes, and measures no speed.

use std::fs::File;
use std::io::Write;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::{Folder, assert_has};

const PATIENCE: Duration = Duration::from_secs(20);
/// Nearly every move here earns another.
const MANGALA: &str = "mangala --fen '2,3,4,5,6,4/4,6,5,4,3,2 w 0 0'";

fn start(folder: &Folder, line: &str) -> Child {
    let answer = File::create(folder.path("answer")).unwrap();
    folder.command(line).stdout(answer).stderr(Stdio::null()).spawn().unwrap()
}

#[track_caller]
fn answer_in_time(folder: &Folder, mut solver: Child) -> Value {
    let deadline = Instant::now() + PATIENCE;
    while solver.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            solver.kill().unwrap();
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(Instant::now() < deadline, "the solver ran on");
    folder.json("answer")
}

#[test]
fn every_kind_of_solver_stops_at_its_time() {
    let folder = Folder::new();
    for position in [MANGALA, "chess", "othello", "nine-mens-morris", "ko-no", "fanorona", "trap", "corners"] {
        let answer = answer_in_time(&folder, start(&folder, &format!("solve {position} --time 0.01 --json")));
        assert_eq!(answer["limit"], "out of time", "{position}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_solver() {
    let folder = Folder::new();
    let solver = start(&folder, &format!("solve {MANGALA} --json --tables t"));
    crate::support::wait_until(|| folder.path("t").read_dir().is_ok_and(|mut files| files.next().is_some()));
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", solver.id())]).status().unwrap();
    assert_eq!(answer_in_time(&folder, solver)["value"], "unknown");
}

#[test]
fn a_mate_in_one_needs_no_long_search() {
    let folder = Folder::new();
    let line = "solve chess --moves 'e4 e5 Bc4 Nc6 Qh5 Nf6' --json --threads 1 --memory 8";
    let answer = answer_in_time(&folder, start(&folder, line));
    assert_eq!((&answer["plies"], &answer["line"][0]), (&1.into(), &"h5f7".into()));
}

#[test]
fn a_huge_file_is_refused_by_merge_unread() {
    let folder = Folder::new();
    let mut file = File::create(folder.path("huge.json")).unwrap();
    file.write_all(format!("[{}", "0,".repeat(9 << 20)).as_bytes()).unwrap();
    file.set_len(195 << 20).unwrap();
    folder.refuse("merge huge.json", "16 MiB");
}

#[test]
fn a_comment_past_the_limit_names_the_limit() {
    let folder = Folder::new();
    folder.write("long.pgn", format!("1. e4 {{{}}} e5 *\n", format!("{}\n", "word ".repeat(200)).repeat(46_000)));
    assert_has(&folder.run("pgn check long.pgn --lang en").out, "32 MiB");
}
