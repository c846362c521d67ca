//! The match runner's own cost, with one-node searches: its speed beside fastchess, and its memory.
//!
//! `cargo bench --bench runner -- [speed|memory] [ENGINE...]`. `FASTCHESS` names an optimised fastchess.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, ensure};
use zeka::catalogue;
use zeka::records::opening::{MoveOrder, play_random_moves};

const ZEKA: &str = env!("CARGO_BIN_EXE_zeka");
const RUNNER: [&str; 2] = [ZEKA, "match"];
const PAIRS: usize = 500;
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
fn one_node_match(runner: &[&str], engine: &str, folder: &Path, rounds: usize) -> Command {
    let mut command = Command::new(runner[0]);
    command.args(&runner[1..]).current_dir(folder).stderr(Stdio::null());
    command.args("-engine name=a -engine name=b -each nodes=1".split(' ')).arg(format!("cmd={engine}"));
    command.args(format!("-rounds {rounds} -openings file=book.epd -pgnout file=games.pgn append=false").split(' '));
    command
}

/// The plies played and the seconds taken until the last game, the start of the runner and its engines included.
fn time_runner(runner: &[&str], engine: &str, folder: &Path) -> anyhow::Result<(u64, f64)> {
    let started = Instant::now();
    let mut child = one_node_match(runner, engine, folder, PAIRS).stdout(Stdio::piped()).spawn()?;
    let mut seconds = 0.0;
    // fastchess may sleep for a second after its last game.
    for line in BufReader::new(child.stdout.take().context("no pipe")?).lines() {
        if line?.starts_with("Finished game") {
            seconds = started.elapsed().as_secs_f64();
        }
    }
    ensure!(child.wait()?.success(), "{} failed with {engine}", runner[0]);
    let pgn = fs::read_to_string(folder.join("games.pgn"))?;
    let lengths = pgn.lines().filter_map(|line| line.strip_prefix("[PlyCount \"")?.strip_suffix("\"]"));
    Ok((lengths.map(str::parse::<u64>).sum::<Result<_, _>>()?, seconds))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare_speed(engine: &str, folder: &Path) -> anyhow::Result<()> {
    let Ok(fastchess) = env::var("FASTCHESS") else {
        println!("speed: skipped, since FASTCHESS is not set");
        return Ok(());
    };
    fs::write(folder.join("book.epd"), book())?;
    let games = 2.0 * PAIRS as f64;
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    let mut plies_per_game = 0.0;
    for _ in 0..TURNS {
        let (plies, seconds) = time_runner(&RUNNER, engine, folder)?;
        let (their_plies, their_seconds) = time_runner(&[&fastchess], engine, folder)?;
        ensure!(plies == their_plies, "the two played different games: {plies} and {their_plies} plies");
        plies_per_game = plies as f64 / games;
        ours.push(games / seconds);
        theirs.push(games / their_seconds);
    }
    let ratios: Vec<f64> = ours.iter().zip(&theirs).map(|(ours, theirs)| ours / theirs).collect();
    println!("speed with {engine}, the median of {TURNS} turns of {games} games, {plies_per_game:.0} plies a game");
    println!("  zeka match         {:8.1} games a second", median(ours));
    println!("  fastchess          {:8.1} games a second", median(theirs));
    println!("  ratio              {:8.2} of {ratios:.2?}", median(ratios.clone()));
    Ok(())
}

fn watch_memory(engine: &str, folder: &Path) -> anyhow::Result<()> {
    if !cfg!(target_os = "linux") {
        println!("memory: skipped, since it is read from Linux's /proc");
        return Ok(());
    }
    println!("the runner's peak resident memory with {engine}");
    // The match is longer than the last mark, so that the runner is still there to be measured.
    fs::write(folder.join("book.epd"), book())?;
    let mut runner = one_node_match(&RUNNER, engine, folder, MEMORY_MARKS[1]).stdout(Stdio::piped()).spawn()?;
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
