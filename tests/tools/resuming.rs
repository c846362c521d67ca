//! A match that is killed or interrupted goes on to exactly the planned games.

use std::process::{Child, Stdio};
use std::time::Duration;

use pretty_assertions::assert_eq;

use crate::support::{Folder, ZEKA, assert_has, engine, outlines, sound_match, wait_until};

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
    folder.write("newer", folder.read("state").replace("\"version\":2", "\"version\":3"));
    folder.refuse("match -config file=newer", "version 3");
    assert_has(&folder.succeed(&format!("{line} -rounds 1 -fresh")).out, "Games: 2,");
}

#[test]
fn a_finished_shard_says_that_it_is_done() {
    let folder = Folder::new();
    let line = sound_match() + " -rounds 4 -shard 1/2 -pgnout g.pgn";
    folder.succeed(&line);
    let played = folder.read("g.pgn");
    assert_has(&folder.succeed(&line).err, "done");
    assert_eq!((game_count(&folder), folder.read("g.pgn")), (4, played));
}

/// Either file may have lost any part of its end, or hold zeros there.
#[test]
fn a_power_cut_doubles_no_game() {
    let folder = Folder::new();
    let line = sound_match() + " -rounds 3 -srand 1 -pgnout g.pgn -config file=state";
    folder.succeed(&line);
    let (pgn, state) = (folder.read("g.pgn"), folder.read("state"));
    let planned = outlines(&folder.games("g.pgn"));
    for (state_lines, pgn_bytes, zeros) in
        [(1, pgn.len(), 0), (3, pgn.len(), 0), (2, pgn.len() - 40, 0), (2, pgn.len() / 2, 300), (6, pgn.len() / 2, 300)]
    {
        folder.write("state", state.split_inclusive('\n').take(state_lines).collect::<String>());
        folder.write("g.pgn", pgn[..pgn_bytes].to_owned() + &"\0".repeat(zeros));
        folder.succeed(&line);
        assert_eq!(outlines(&folder.games("g.pgn")), planned, "{state_lines} lines, {pgn_bytes} bytes");
    }
}

#[test]
fn another_file_behind_an_option_makes_another_match() {
    let folder = Folder::new();
    let weights = include_str!("../../src/engine/eval/weights/chess.txt");
    folder.write("weights.txt", weights);
    let engines = format!("-engine 'cmd={ZEKA}' name=new option.EvalFile=weights.txt -engine 'cmd={ZEKA}' name=old");
    let line = format!("match {engines} -each depth=1 -rounds 2 -pgnout g.pgn");
    kill(start(&folder, &format!("{line} -wait 60000"), 1));
    folder.write("weights.txt", include_str!("../release/files/weights.txt"));
    folder.refuse("match -resume", "");
    assert!(!folder.succeed(&line).err.contains("resuming"));
    assert_eq!(game_count(&folder), 5);
}
