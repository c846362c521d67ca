//! `zeka pgn check` on a large file: its CPU time beside python-chess's reading of it, and its memory.
//!
//! `cargo bench --bench arbiter -- [full]`. Without `full` python-chess reads only the smaller file, since the larger
//! takes it many minutes. `PYTHON` names a Python that has python-chess. GNU time does the measuring.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use zeka::chess::Chess;
use zeka::game::Game;
use zeka::records::write::GameWriter;

const GNU_TIME: &str = "/usr/bin/time";
const MEGABYTES: [usize; 2] = [20, 200];
const READ_ALL: &str = include_str!("read_all.py");

/// A random game of a tournament game's length, with the usual tags and a few comments.
fn game(random: &mut fastrand::Rng, number: usize) -> String {
    let mut writer = GameWriter::default();
    let mut board = Chess::start();
    let [white, black] = [(); 2].map(|()| format!("Player {}", random.u32(..500)));
    let tags = [("Event", "Open"), ("Site", "Ankara"), ("Date", "2024.05.19"), ("Round", &number.to_string())];
    for (name, value) in tags.into_iter().chain([("White", &*white), ("Black", &black), ("Result", "*")]) {
        writer.tag(name, value);
    }
    for _ in 0..random.usize(40..120) {
        let Some(mv) = random.choice(board.legal_moves()) else { break };
        writer.play(board.move_number(), board.turn(), &board.notation(mv));
        if random.u8(..20) == 0 {
            writer.comment("after a long thought");
        }
        board = board.after(mv);
    }
    writer.finish("*")
}

/// Writes the file and returns its number of games.
fn write_games(path: &Path, megabytes: usize) -> anyhow::Result<usize> {
    let mut out = BufWriter::new(File::create(path)?);
    let mut random = fastrand::Rng::with_seed(1);
    let mut bytes = 0;
    let mut games = 0;
    while bytes < megabytes * 1_000_000 {
        games += 1;
        let text = game(&mut random, games);
        out.write_all(text.as_bytes())?;
        bytes += text.len();
    }
    out.flush()?;
    Ok(games)
}

/// The CPU seconds and peak kilobytes of a command whose last line begins with the number of games that it read.
fn measure(command: &[&str], file: &Path, games: usize) -> anyhow::Result<(f64, f64)> {
    let printed = file.with_extension("out");
    let run = Command::new(GNU_TIME)
        .args(["-f", "%U %S %M"])
        .args(command)
        .arg(file)
        .stdout(File::create(&printed)?)
        .output()?;
    let figures = String::from_utf8(run.stderr)?;
    ensure!(run.status.success(), "{} failed: {figures}", command[0]);
    let count = fs::read_to_string(printed)?.lines().last().and_then(|line| line.split(' ').next()?.parse().ok());
    ensure!(count == Some(games), "{} read {count:?} of {games} games", command[0]);
    let figures: Vec<f64> = figures.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    let [user, system, kilobytes] = figures.try_into().ok().context("this is not GNU time")?;
    Ok((user + system, kilobytes))
}

fn main() -> anyhow::Result<()> {
    let works =
        |program: &str, args: &[&str]| Command::new(program).args(args).output().is_ok_and(|o| o.status.success());
    if !works(GNU_TIME, &["--version"]) {
        println!("skipped, since GNU time is not at {GNU_TIME}");
        return Ok(());
    }
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let has_peer = works(&python, &["-c", "import chess"]);
    if !has_peer {
        println!("python-chess: skipped, since {python} does not have it");
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("games.pgn");
    for megabytes in MEGABYTES {
        let games = write_games(&file, megabytes)?;
        let show = |name: &str, (seconds, kilobytes): (f64, f64)| {
            println!(
                "  {name:14} {seconds:7.2} s {:7.2} MB/s {kilobytes:7} KB at the peak",
                megabytes as f64 / seconds
            );
        };
        println!("{megabytes} MB, {games} games");
        let ours = measure(&[env!("CARGO_BIN_EXE_zeka"), "pgn", "check", "--lang", "en"], &file, games)?;
        show("zeka pgn check", ours);
        if has_peer && (megabytes == MEGABYTES[0] || std::env::args().any(|word| word == "full")) {
            let theirs = measure(&[&python, "-c", READ_ALL], &file, games)?;
            show("python-chess", theirs);
            println!("  {:14} {:7.1}", "ratio", theirs.0 / ours.0);
        }
    }
    Ok(())
}
