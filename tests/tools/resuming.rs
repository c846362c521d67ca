//! A match that is killed or interrupted goes on to exactly the planned games.

use std::process::{Child, Stdio};
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::support::{Folder, assert_has, engine, outlines, sound_match, wait_until};

fn long_match() -> String {
    let engines = format!("{} {}", engine("a", "style=greedy delay=1"), engine("b", ""));
    format!("match {engines} -each nodes=1 -rounds 30 -maxmoves 20 -concurrency 3 -pgnout g.pgn -json s.json")
}

fn game_count(folder: &Folder) -> usize {
    folder.read("g.pgn").matches("[Event ").count()
}

/// Starts `line`, and returns once the PGN holds `games` games.
fn start(folder: &Folder, line: &str, games: usize) -> Child {
    let runner = folder.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| game_count(folder) >= games);
    runner
}

fn kill(mut runner: Child) {
    runner.kill().unwrap();
    runner.wait().unwrap();
}

/// Checks the folder's match against the same one played without a break.
#[track_caller]
fn assert_as_planned(folder: &Folder) {
    let unbroken = Folder::new();
    let summary = folder.json("s.json");
    unbroken.succeed(&format!("{} -srand {}", long_match(), summary["plan"]["schedule"]["seed"]));
    assert_eq!(outlines(&folder.games("g.pgn")), outlines(&unbroken.games("g.pgn")));
    assert_eq!(summary["standings"], unbroken.json("s.json")["standings"]);
    assert_eq!(summary["games"], 60);
}

#[test]
fn a_match_killed_at_random_moments_plays_each_game_once() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(7);
    let line = long_match() + " -config file=state";
    for kills in 0..10 {
        let runner = start(&folder, &line, kills * 4);
        std::thread::sleep(Duration::from_micros(random.u64(..40_000)));
        kill(runner);
    }
    folder.succeed("match -config file=state");
    assert_as_planned(&folder);
    assert_has(&folder.succeed(&line).out, "Games: 60,");
    assert_eq!(game_count(&folder), 60);
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_the_same_command_goes_on() {
    let folder = Folder::new();
    let mut runner = start(&folder, &long_match(), 3);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", runner.id())]).status().unwrap();
    assert_eq!(runner.wait().unwrap().code(), Some(130));
    assert_eq!(folder.json("s.json")["games"], game_count(&folder));
    assert_eq!(folder.json("s.json")["finished"], false);
    assert_has(&folder.succeed(&long_match()).err, "resuming after");
    assert_as_planned(&folder);
    folder.refuse("match -resume", "no unfinished match");
}

#[test]
fn resume_alone_finds_the_match_and_a_changed_pgn_is_left_as_it_is() {
    let folder = Folder::new();
    kill(start(&folder, &long_match(), 3));
    let written = folder.read("g.pgn");
    folder.write("g.pgn", format!("\n{written}"));
    folder.refuse("match -resume", "g.pgn has been changed");
    assert_eq!(folder.read("g.pgn"), format!("\n{written}"));
    folder.write("g.pgn", written);
    folder.succeed("match -resume -concurrency 2");
    assert_as_planned(&folder);
}

/// Leaves the files as a kill would at each kind of point between or within the last game's two writes.
#[test]
fn torn_writes_are_mended() {
    let folder = Folder::new();
    let line = sound_match() + " -rounds 2 -srand 1 -pgnout g.pgn -config file=state";
    folder.succeed(&line);
    let pgn = folder.read("g.pgn");
    let planned = outlines(&folder.games("g.pgn"));
    let last_game = pgn.rfind("[Event ").unwrap();
    let state = folder.read("state");
    let state = state.strip_suffix("end\n").unwrap();
    for (pgn_bytes, state_bytes) in [
        (last_game, state.len() - 4),
        (last_game, state.len()),
        (last_game + 90, state.len()),
        (pgn.len() - 1, state.len()),
        (0, state.len()),
    ] {
        folder.write("g.pgn", &pgn[..pgn_bytes]);
        folder.write("state", &state[..state_bytes]);
        folder.succeed(&line);
        assert_eq!(outlines(&folder.games("g.pgn")), planned);
    }
}

#[test]
fn a_state_of_another_match_or_in_use_is_refused() {
    let folder = Folder::new();
    let line = long_match() + " -config file=state";
    let runner = start(&folder, &format!("{line} -wait 60000"), 1);
    folder.refuse(&line, "another match is using it");
    kill(runner);
    folder.refuse(&format!("{line} -rounds 1"), "other settings");
    folder.write("notes.txt", "keep me\n");
    folder.refuse(&format!("{line} -config file=notes.txt -fresh"), "not the state file");
    assert_eq!(folder.read("notes.txt"), "keep me\n");
    folder.write("newer", folder.read("state").replace("\"version\":1", "\"version\":2"));
    folder.refuse("match -config file=newer", "version 2");
    assert_has(&folder.succeed(&format!("{line} -rounds 1 -fresh")).out, "Games: 2,");
}
