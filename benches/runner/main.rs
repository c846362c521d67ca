//! The match runner's own cost, with one-node searches: its speed beside a python-chess loop, and its memory.
//!
//! `cargo bench --bench runner -- [speed|memory] [ENGINE...]`. `PYTHON` names a Python that has python-chess.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, ensure};
use zeka::catalogue;
use zeka::records::opening::{MoveOrder, play_random_moves};

const ZEKA: &str = env!("CARGO_BIN_EXE_zeka");
const PLAIN_LOOP: &str = include_str!("plain_loop.py");
const PAIRS: usize = 100;
const OPENING_PLIES: usize = 6;
const TURNS: usize = 5;
const MEMORY_MARKS: [usize; 2] = [2_000, 20_000];

fn book() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut book = Vec::new();
    while book.len() < PAIRS {
        let mut board = catalogue::chess().driver();
        if play_random_moves(&mut *board, OPENING_PLIES, MoveOrder::Generated, &mut random).is_some() {
            book.push(board.fen() + "\n");
        }
    }
    book.concat()
}

/// A match of `engine` against itself on one board, which writes its PGN as a real one does.
fn one_node_match(engine: &str, folder: &Path, rounds: usize) -> Command {
    let mut command = Command::new(ZEKA);
    command.args(["match", engine, engine, "-rounds", &rounds.to_string()]).current_dir(folder).stderr(Stdio::null());
    command.args("-each nodes=1 -concurrency 1 -srand 1 -pgnout games.pgn append=false".split(' '));
    command
}

/// The plies played and the seconds taken, the start of the runner and its engines included.
fn time_runner(engine: &str, folder: &Path) -> anyhow::Result<(u64, f64)> {
    let started = Instant::now();
    let status = one_node_match(engine, folder, PAIRS).args(["-openings", "file=book.epd"]).output()?.status;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(status.success(), "zeka match with {engine}: {status}");
    let pgn = fs::read_to_string(folder.join("games.pgn"))?;
    let lengths = pgn.lines().filter_map(|line| line.strip_prefix("[PlyCount \"")?.strip_suffix("\"]"));
    Ok((lengths.map(str::parse::<u64>).sum::<Result<_, _>>()?, seconds))
}

fn time_loop(python: &str, engine: &str, folder: &Path) -> anyhow::Result<(u64, f64)> {
    let output = Command::new(python).args(["-c", PLAIN_LOOP, engine]).arg(folder.join("book.epd")).output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let (plies, seconds) =
        printed.trim().split_once(' ').with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    Ok((plies.parse()?, seconds.parse()?))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare_speed(engine: &str, folder: &Path) -> anyhow::Result<()> {
    let python = env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    if !Command::new(&python).args(["-c", "import chess"]).output().is_ok_and(|output| output.status.success()) {
        println!("speed: skipped, since {python} has no python-chess");
        return Ok(());
    }
    fs::write(folder.join("book.epd"), book())?;
    let games = 2.0 * PAIRS as f64;
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    let mut plies_per_game = 0.0;
    for _ in 0..TURNS {
        let (plies, seconds) = time_runner(engine, folder)?;
        let (loop_plies, loop_seconds) = time_loop(&python, engine, folder)?;
        ensure!(plies == loop_plies, "the two played different games: {plies} and {loop_plies} plies");
        plies_per_game = plies as f64 / games;
        ours.push(games / seconds);
        theirs.push(games / loop_seconds);
    }
    let ratios: Vec<f64> = ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
    println!("speed with {engine}, the median of {TURNS} turns of {games} games, {plies_per_game:.0} plies a game");
    println!("  zeka match         {:8.1} games a second", median(ours));
    println!("  python-chess loop  {:8.1} games a second", median(theirs));
    println!("  ratio              {:8.1} of {ratios:.1?}", median(ratios.clone()));
    Ok(())
}

fn watch_memory(engine: &str, folder: &Path) -> anyhow::Result<()> {
    if !cfg!(target_os = "linux") {
        println!("memory: skipped, since it is read from Linux's /proc");
        return Ok(());
    }
    println!("the runner's peak resident memory with {engine}");
    // The match is longer than the last mark, so that the runner is still there to be measured.
    let mut runner = one_node_match(engine, folder, MEMORY_MARKS[1]).stdout(Stdio::piped()).spawn()?;
    let lines = BufReader::new(runner.stdout.take().context("no pipe")?).lines().map_while(Result::ok);
    let mut games = lines.filter(|line| line.starts_with("Finished game")).zip(1..);
    for mark in MEMORY_MARKS {
        games.find(|&(_, count)| count == mark).context("the match ended early")?;
        let status = fs::read_to_string(format!("/proc/{}/status", runner.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        println!("  after {mark:6} games {:>10}", peak.trim());
    }
    runner.kill()?;
    runner.wait()?;
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let words = env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (parts, mut engines): (Vec<_>, Vec<_>) = words.partition(|word| ["speed", "memory"].contains(&word.as_str()));
    if engines.is_empty() {
        engines.push(ZEKA.to_owned());
    }
    let is_wanted = |name: &str| parts.is_empty() || parts.iter().any(|part| part == name);
    for engine in engines {
        // The match runs in a folder of its own.
        let engine = fs::canonicalize(&engine).map_or(engine, |path| path.display().to_string());
        if is_wanted("speed") {
            compare_speed(&engine, tempfile::tempdir()?.path())?;
        }
        if is_wanted("memory") {
            watch_memory(&engine, tempfile::tempdir()?.path())?;
        }
    }
    Ok(())
}
