//! `--compliance`: whether an engine does all that a match asks of it.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, anyhow, ensure};

use crate::catalogue;
use crate::cli::Verdict;
use crate::testing::client::{ClientDialect, EngineClient, Hooks, Launch, Setup};

const PATIENCE: Duration = Duration::from_secs(10);
const ENDING: &str = "8/5pk1/6p1/8/3R4/6P1/r4PK1/8 b - - 0 40";
/// A position, the moves from it, and the limits.
const SEARCHES: [(Option<&str>, &str, &str); 6] = [
    (None, "", "wtime 100"),
    (None, "d2d4", "btime 100"),
    (None, "d2d4 g8f6", "wtime 100 btime 100 winc 100 binc 100"),
    (Some(ENDING), "", "wtime 500 btime 500 movestogo 5"),
    (Some(ENDING), "a2a3", "movetime 50"),
    (Some(ENDING), "a2a3 d4d7", "depth 2"),
];

fn search(engine: &mut EngineClient, fen: Option<&str>, moves: &str, limits: &str) -> anyhow::Result<()> {
    let mut board = catalogue::chess().driver();
    fen.map(|fen| board.load(fen)).transpose()?;
    moves.split_whitespace().try_for_each(|mv| board.play(mv))?;
    engine.announce_new_game().and_then(|()| engine.await_new_game(PATIENCE))?;
    let position = crate::testing::client::position_command(fen, &mut moves.split_whitespace());
    engine.process.send(&format!("{position}go {limits}\n"))?;
    let answer = engine.await_move(Instant::now() + PATIENCE)?;
    ensure!(board.legal().contains(&answer.best), "its move '{}' is not legal in {}", answer.best, board.fen());
    ensure!(answer.info.score.is_some(), "it printed no info line with a score");
    Ok(())
}

/// `words` are the engine's command and its arguments.
pub fn run(words: &[String]) -> anyhow::Result<Verdict> {
    let (command, arguments) = words.split_first().context("--compliance needs an engine")?;
    let mut launch = Launch::new(command, None).map_err(Error::msg)?;
    launch.arguments.extend_from_slice(arguments);
    let setup = Setup { dialect: Some(ClientDialect::Uci), ..Setup::new(launch) };
    let mut is_right = true;
    let mut tell = |step: &str, outcome: anyhow::Result<()>| {
        is_right &= outcome.is_ok();
        writeln!(
            io::stdout(),
            "{step}: {}",
            outcome.map_or_else(|error| format!("FAILED: {error}"), |()| "ok".to_owned())
        )
    };
    match setup.start(catalogue::chess(), PATIENCE, &Hooks::default()) {
        Ok(mut engine) => {
            tell("uci and isready", engine.name.as_ref().map(drop).context("it sent no 'id name'"))?;
            for (fen, moves, limits) in SEARCHES {
                tell(&format!("go {limits}"), search(&mut engine, fen, moves, limits))?;
            }
            engine.quit();
        }
        Err(error) => tell("uci and isready", Err(anyhow!("it {}", error.in_full())))?,
    }
    Ok(if is_right { Verdict::Done } else { Verdict::Wrong })
}
